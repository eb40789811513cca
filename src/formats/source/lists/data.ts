import { attempt, InputError } from '../../../base/errors.ts';
import { counted } from '../../../base/words.ts';
import type { Elements, Group } from '../elements.ts';
import { type BinaryToken, ItemReader } from '../items.ts';
import { checkRows, rowsOf, withoutFirst } from '../rows.ts';
import { errorAt } from '../syntax/source-text.ts';
import { checkDepth, excerpt, splitAt, type Token } from '../syntax/tokens.ts';
import type { Table } from '../table.ts';
import { applyEffect } from './effects.ts';
import { isOneCharacter, type List, rankOf, type Value } from './values.ts';

class ListReader extends ItemReader {
  readonly isC = this.symbols.dialects[0].family === 'c';
  /** The row last read, whose brackets and length stand for those of the rest. */
  rows?: Group['rows'];
  #line = -1;

  /** `sizes` are those declared for `value`, outermost first. */
  add(value: Value, rank: number, sizes: (number | undefined)[], isRow: boolean): void {
    const { elements } = this;
    const first = elements.count;
    if (isRow) elements.startLine(value.tokens[0]);
    this.#contents(value, rank, sizes);
    if (isRow) {
      const brackets = this.isC ? '{}' : '[]';
      const mark = elements.count > first && !this.isC ? elements.quoteAround(first) : '';
      this.rows = {
        length: elements.count - first,
        open: mark || brackets[0],
        close: mark || brackets[1],
      };
    }
    if (sizes.length > 0 && sizes[0] !== undefined) this.#fillTo(value, first, sizes, rank);
    if (isRow) this.rows!.length = elements.count - first;
    if (value.isReference && value.kind !== 'joined') this.#groupWhole(value, first, rank);
  }

  #contents(value: Value, rank: number, sizes: (number | undefined)[]): void {
    const first = this.elements.count;
    if (value.kind === 'string') {
      this.#noteLine(value.tokens[0]);
      if (!this.addPlainString(value.tokens[0])) this.addString(value.tokens[0]);
      this.#noteContinuedLines(value.tokens[0], first);
    } else if (value.kind === 'joined') {
      for (const part of value.parts) this.#contents(part, rank, sizes);
      if (value.isReference) this.#groupWhole(value, first, rank);
    } else if (value.kind === 'repeated') {
      this.#contents(value.part, rank, sizes);
      if (rank > 1) this.#checkRepeatedRows(first);
      this.elements.repeat(first, Math.max(0, this.value(value.count)), value.count[0]);
      if (rank === 1) this.hintFrom(value.count);
      this.#groupWhole(value, first, rank);
    } else if (value.kind === 'list') {
      for (const item of value.items) {
        if (rank > 1) this.add(item, rank - 1, sizes.slice(1), rank === 2);
        else this.#item(item, value);
      }
      const { end } = this.spanOf(value.items.at(-1)?.tokens ?? []);
      const isBareTuple = value.open.text === '(' && value.tokens.at(-2)!.text !== ',';
      if (isBareTuple && end > 0)
        this.elements.tuples.push({ end: value.tokens.at(-2)!.end, holdsRows: rank > 1 });
    }
    for (const effect of value.shape?.effects ?? []) applyEffect(this.elements, first, effect);
  }

  #checkRepeatedRows(first: number): void {
    const { elements } = this;
    const length = (elements.repeatedRow ??= this.rows?.length);
    if (length) checkRows(withoutFirst(rowsOf(elements), first), length);
  }

  #item(item: Value, list: List): void {
    const [first] = item.tokens;
    const isWhole =
      item.kind === 'joined' || (item.kind === 'string' && (this.isC || !isOneCharacter(item)));
    if (isWhole && list.items.length === 1) return this.#contents(item, 1, []);
    this.#noteLine(first);
    if ('binary' in first) this.#embed(first as BinaryToken, item);
    else if (item.kind === 'commaList')
      this.addCommaList(first, (word) => this.#scalar(this.#expandWord(word), word));
    else if (item.tokens.length > 1 || !this.addLiteral(first))
      this.#scalar(item.kind === 'scalar' ? item.expanded : item.tokens, item.tokens);
  }

  #embed(token: BinaryToken, { tokens }: Value): void {
    const { binary } = token;
    if (!binary || tokens.length > 1 || this.notation.size !== 1)
      throw errorAt(
        token,
        '#embed is read only for a whole file that is found, in an array of bytes',
      );
    this.elements.addBinary(binary, 0, binary.bytes.length, token);
  }

  #expandWord(word: Token[]): Token[] {
    const body = !this.isC && this.symbols.find(word[0].text, this.time)?.body;
    return body && body[0]?.kind === 'string'
      ? this.symbols.definitionOf(word[0], this.time).body
      : this.symbols.expand(word, this.time);
  }

  #scalar(expanded: Token[], written: Token[], depth = 0): void {
    checkDepth(depth, written[0]);
    const parts = expanded === written ? [] : splitAt(expanded);
    if (parts.length <= 1) return this.addScalar(expanded, written);
    const first = this.elements.count;
    for (const part of parts) if (part.length > 0) this.addScalar(part);
    this.elements.group(first, { ...this.spanOf(written), as: 'items', isRepeat: true });
  }

  /** Without rows in brackets, the lines of the source are all there is to go by. */
  #noteLine(token: Token): void {
    if (this.elements.hasRows || token.line === this.#line) return;
    this.elements.startLine(token);
    this.#line = token.line;
  }

  /** A backslash carries a string on to the next line, which is then the next row. */
  #noteContinuedLines({ text, source }: Token, first: number): void {
    const { elements } = this;
    if (elements.hasRows || !/\\[\r\n]/.test(text)) return;
    for (let index = first + 1; index < elements.count; index++) {
      const start = elements.starts[index];
      if (start > elements.endOf(index - 1))
        elements.lines.push({ first: index, at: { source, start } });
    }
  }

  /** A repeat or a name is written out as a list or a string of its own. */
  #groupWhole(value: Value, first: number, rank: number): void {
    const { elements } = this;
    if (elements.count === first) return;
    const { inString, quoting } = elements.notationAt(first);
    const [before, after] =
      inString && rank === 1 ? [quoting!.quote, quoting!.quote] : this.isC ? '{}' : '[]';
    const as = inString && (rank === 1 || !this.isC) ? 'characters' : 'items';
    const span = rank > 2 ? { start: 0, end: 0 } : this.spanOf(value.tokens);
    elements.group(first, {
      ...span,
      as,
      before,
      after,
      rows: rank > 1 ? this.rows : undefined,
      isRepeat: true,
    });
  }

  /** C fills what an initialiser leaves out with zeros. */
  #fillTo(value: Value, first: number, sizes: (number | undefined)[], rank: number): void {
    const { elements } = this;
    const [given, declared] = [
      elements.count,
      sizes.reduce<number>((product, size) => product * (size ?? NaN), 1),
    ];
    const missing = first + declared - given;
    if (missing < 0) {
      throw errorAt(
        elements.textPositionOf(first + Math.max(0, declared)),
        `there are ${counted(given - first, 'element')} here, but ${declared} are declared`,
      );
    }
    if (!(missing > 0)) return;
    const last = value.kind === 'list' ? value.items.at(-1) : value;
    const inString = rank === 1 && last !== undefined && rankOf(last, true) === 1;
    const { end } = this.spanOf(last?.tokens ?? [(value as List).open]);
    const at = end && end - Number(inString);
    if (rank > 1) elements.startLine(value.tokens.at(-1)!);
    const notation = inString
      ? { ...this.notation, inString, quoting: { quote: '"', escapes: 'backslash' as const } }
      : this.notation;
    elements.add(0, elements.notationId(notation), 0, 0);
    elements.repeat(given, missing, value.tokens[0]);
    if (
      rank === 1 &&
      sizes.length === 2 &&
      value.kind === 'list' &&
      given - first <= 1 &&
      !inString
    ) {
      // `{0}` has no rows yet, and is given them.
      const rows = { length: sizes[1]!, open: '{', close: '}' };
      const block = { before: '{', after: '}', isBlock: true, isFill: true, isRepeat: true };
      return elements.group(first, { ...this.spanOf(value.tokens), ...block, as: 'items', rows });
    }
    const rows = rank > 1 ? { length: sizes.at(-1)!, open: '{', close: '}' } : undefined;
    const span = rank > 2 ? { start: 0, end: 0 } : { start: at, end: at };
    elements.group(given, {
      ...span,
      as: inString ? 'characters' : 'items',
      before: last && !inString ? ', ' : '',
      rows,
      isFill: true,
      isRepeat: true,
    });
  }
}

export function readList(table: Table, value: Value, elements: Elements): void {
  const reader = new ListReader(elements, table.symbols);
  const rank = rankOf(value, reader.isC);
  if (rank === undefined) throw irregularityError(value, reader.isC);
  const declared = table.sizes ?? [];
  reader.moveTo(table.time, { size: table.type?.size ?? 0 });
  const sizes = declared.map((size) => {
    const value = size.length > 0 ? attempt(() => reader.value(size)) : undefined;
    if (!(value instanceof InputError)) return value;
    // A size often comes from a header that only the build knows where to find.
    elements.notes.push(
      `the declared size of ${table.label} is not known, so it is read as written: ${value.reason}`,
    );
    return undefined;
  });
  elements.hasRows = rank > 1;
  elements.startLine(value.tokens[0]);
  // `char *rows[25]` says how many rows there are, and nothing of their length.
  const rowsOnly = sizes.length < rank || (rank > 1 && sizes.length > rank);
  const width = sizes.length > 1 ? sizes.at(-1) : undefined;
  if (width !== undefined) elements.widthHints.push({ width, isCertain: true });
  reader.add(value, rank, rowsOnly ? [] : sizes, false);
  if (sizes.length === 1 && rank === 1 && sizes[0] !== undefined) reader.hintFrom(declared[0]);
}

/** Names the first item that is neither a value nor like the items before it. */
function irregularityError(value: Value, isC: boolean): Error {
  const parts = value.kind === 'list' ? value.items : value.kind === 'joined' ? value.parts : [];
  const inner = parts.find((part) => rankOf(part, isC) === undefined);
  if (inner) return irregularityError(inner, isC);
  const odd = parts.find((part) => rankOf(part, isC) !== rankOf(parts[0], isC));
  if (value.kind === 'computed')
    return errorAt(
      value.by,
      `the program changes this with ${excerpt(value.by.text)}, which is not followed`,
    );
  const { tokens } = odd ?? value;
  const isDesignated = tokens[0].text === '[' && isC;
  const reason = isDesignated
    ? 'cannot be read: designators must count up from 0 with no gap'
    : odd
      ? 'is not like the items before it'
      : 'cannot be resolved without running the program';
  const [{ source, start }] = tokens;
  const { end } = tokens.findLast((token) => token.source === source)!;
  const written = source.text.slice(start, Math.min(end, start + 200)).replace(/\s+/g, ' ');
  return errorAt(tokens[0], `${excerpt(written || tokens[0].text)} ${reason}`);
}
