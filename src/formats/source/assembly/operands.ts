import { ItemReader } from '../items.ts';
import { errorAt } from '../syntax/source-text.ts';
import { bracketStep, checkDepth, closingIndex, splitAt, type Token } from '../syntax/tokens.ts';
import type { DataDirective } from './directives.ts';

const isDup = ({ text }: Token) => text.length === 3 && text.toLowerCase() === 'dup';

/** The MIPS and RISC-V simulators need no commas: `1 2 -3` is three values. */
function splitAtSpaces(item: Token[]): Token[][] {
  const parts: Token[][] = [[]];
  const isValue = (token?: Token) => token !== undefined && token.kind !== 'mark';
  const isList = item.some((token, index) => isValue(token) && isValue(item[index - 1]));
  item.forEach((token, index) => {
    const isSign =
      token.text === '-' &&
      token.start > item[index - 1]?.end &&
      item[index + 1]?.start === token.end;
    const isNewLine = token.line !== item[index - 1]?.line;
    if (isValue(item[index - 1]) && (isValue(token) || (isSign && (isList || isNewLine))))
      parts.push([]);
    parts[parts.length - 1].push(token);
  });
  return parts;
}

function topLevelIndex(tokens: Token[], test: (token: Token) => boolean): number {
  let depth = 0;
  return tokens.findIndex((token) => (depth += bracketStep(token)) === 0 && test(token));
}

/** Reads the list of values after a data directive. */
export class OperandReader extends ItemReader {
  /** Whether any element is more than reserved space. */
  hasValues = false;
  label = '';
  /** The index of the element that `label` stands at. */
  readonly first = this.elements.count;
  /** The arguments of a macro come from other lines, and start no line of the table. */
  inMacro = false;
  #line = -1;

  /** The count of a repeat. */
  count(tokens: Token[]): number {
    const { elements, label, first } = this;
    if (!tokens.some(({ text }) => text === '$')) return this.value(tokens);
    // Only the distance from the table's own label is known, so any base address must give one count.
    const length = (elements.count - first) * this.notation.size;
    const [one, other] = [0, 4099].map((base) =>
      this.symbols.value(
        tokens,
        this.time,
        new Map([
          ['$', base + length],
          [label, base],
        ]),
      ),
    );
    if (one !== other || new Set(elements.notations.map(({ size }) => size)).size > 1) {
      throw errorAt(tokens[0], 'this count depends on an address');
    }
    return one;
  }

  items(tokens: Token[], head: Token, directive: DataDirective, depth = 0): void {
    checkDepth(depth, head);
    if (depth === 0) this.#line = head.line;
    const items = this.symbols.dialects[0].looseLists
      ? splitAt(tokens).flatMap(splitAtSpaces)
      : splitAt(tokens);
    const addItem = (item: Token[]) => this.#item(item, directive, depth);
    items.forEach((item, index) => {
      if (item.length === 0) {
        // NASM allows a comma at the end of a line.
        if (index > 0 && index === items.length - 1) return;
        throw errorAt(items[index - 1]?.at(-1) ?? head, 'a value is missing after this');
      }
      if (
        item[0].line !== this.#line &&
        item[0].source === head.source &&
        depth === 0 &&
        !this.inMacro
      ) {
        this.elements.startLine(item[0], true);
        this.#line = item[0].line;
      }
      this.hasValues ||= item[0].kind === 'commaList';
      if (item[0].kind === 'commaList') this.addCommaList(item[0], addItem);
      else if (item.length > 1 || !this.#addPlain(item[0])) addItem(item);
      const isLast = index === items.length - 1 || this.symbols.dialects[0].zeroAfterEach;
      if (directive.endsWithZero && isLast)
        this.elements.add(0, this.elements.notationId(this.notation), 0, 0);
    });
  }

  #addPlain(token: Token): boolean {
    const isAdded =
      token.kind === 'string'
        ? this.notation.size === 1 && this.addPlainString(token)
        : this.addLiteral(token);
    this.hasValues ||= isAdded;
    return isAdded;
  }

  #item(written: Token[], directive: DataDirective, depth: number): void {
    const first = this.elements.count;
    const span = () => this.spanOf(written);
    const item = this.symbols.expand(written, this.time);
    const dup = item.length > 2 ? topLevelIndex(item, isDup) : -1;
    const colon = item.length > 2 ? topLevelIndex(item, ({ text }) => text === ':') : -1;
    if (item !== written && splitAt(item).length > 1) {
      this.items(item, written[0], directive, depth + 1);
      this.elements.group(first, { ...span(), as: 'items', isRepeat: true });
    } else if (dup > 0) {
      const inBrackets =
        item[dup + 1]?.text === '(' && closingIndex(item, dup + 1) === item.length - 1;
      const times = this.count(item.slice(0, dup));
      this.items(
        inBrackets ? item.slice(dup + 2, -1) : item.slice(dup + 1),
        item[dup],
        directive,
        depth + 1,
      );
      this.elements.repeat(first, times, written[0]);
      if (this.elements.count - first === times) this.hintFrom(written.slice(0, dup));
      this.elements.group(first, { ...span(), as: 'items', isRepeat: true });
    } else if (colon > 0 && this.symbols.dialects[0].looseLists) {
      // The MIPS simulators' `value : count`.
      this.#item(item.slice(0, colon), directive, depth + 1);
      this.elements.repeat(
        first,
        this.symbols.valueOfExpanded(item.slice(colon + 1), this.time, written[0]),
        written[0],
      );
      this.elements.group(first, { ...span(), as: 'items', isRepeat: true });
    } else if (item.length === 1 && item[0].text === '?') {
      this.elements.add(0, this.elements.notationId(this.notation), span().start, span().end);
    } else {
      this.#value(item, written, directive);
    }
  }

  #value(item: Token[], written: Token[], { takes }: DataDirective): void {
    const first = this.elements.count;
    this.hasValues = true;
    const string =
      item.length === 1 && item[0].kind === 'string' ? this.decode(item[0]) : undefined;
    if (!string || (string.codes.length === 1 && takes !== 'strings') || this.notation.size > 1) {
      return this.addScalar(item, written);
    }
    this.addString(item[0], string);
    if (item !== written)
      this.elements.group(first, { ...this.spanOf(written), as: 'items', isRepeat: true });
  }
}
