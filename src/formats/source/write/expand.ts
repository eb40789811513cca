import type { Group, Notation, Numbers } from '../elements.ts';
import { errorAt } from '../syntax/source-text.ts';
import type { TextEdit } from './edits.ts';
import type { Spacing } from './spacing.ts';
import type { Speller } from './speller.ts';

/** The elements from one index up to another. */
type IndexRange = [from: number, to: number];

/** Of a larger repeat, the rows that are alike stay a repeat. */
const LARGEST_WRITTEN_OUT = 1 << 16;

/** MASM's SIZEOF and LENGTHOF count only the statement that has the label, so it must not be split. */
export function isMeasured({ table, tables, elements }: Spacing['tableText']): boolean {
  if (!table.symbols.dialects[0].measuresStatements) return false;
  const uses = elements.source.text.matchAll(/\b(?:size|length)(?:of)?[ \t(]+([\w@?$]+)/gi);
  return [...uses].some(([, name]) =>
    tables.some(({ at }) => at.text.toLowerCase() === name.toLowerCase()),
  );
}

/** Writes out the elements of a repeat, a macro or a zero fill one by one. */
export class Expander {
  readonly #rowStarts: number[];
  readonly #keepsStatement: boolean;

  constructor(
    readonly spacing: Spacing,
    readonly speller: Speller,
    readonly values: Numbers,
    /** No shorter repeat may be written, since the table is about to be cut. */
    readonly inFull = false,
  ) {
    const { tableText } = spacing;
    this.#rowStarts = Array.from({ length: tableText.shape.height }, (_, row) =>
      tableText.elementOf(0, row),
    );
    this.#keepsStatement = isMeasured(tableText);
  }

  /** `needed` is the last element that must be written, which matters only to a zero fill. */
  expand(group: Group, needed: number): TextEdit {
    const { spacing } = this;
    const { elements } = spacing.tableText;
    const { first, end, rows } = group;
    if (end === 0)
      throw errorAt(
        elements.textPositionOf(first),
        'these cells are made in a way that cannot be written out; type them in full',
      );
    const unit = rows?.length ?? 1;
    const count = group.isFill ? Math.ceil((needed + 1 - first) / unit) * unit : group.count;
    const lines = this.#lines(group, first + count);
    const comments = spacing.commentsIn(group).map(({ text }) => text);
    if (group.as === 'statements') return this.#statements(group, lines, comments);
    const text = rows ? this.#rows(group, lines) : this.#items(group, lines);
    const lineBreak = spacing.breakTo(group.start);
    return { start: group.start, end, text: [...comments, text].join(lineBreak) };
  }

  /** The new statements are indented as those in the loop were, or else as the group was. */
  #statements(group: Group, lines: IndexRange[], comments: string[]): TextEdit {
    const { spacing } = this;
    const { source, lines: written } = spacing.tableText.elements;
    const marginAt = (offset: number) => source.text.slice(source.lineStart(offset), offset);
    const inner = written.find(({ first }) => first >= group.first)?.at;
    const isInside =
      inner?.source === source && inner.start >= group.start && inner.start < group.end;
    const hasLabel = /\S/.test(marginAt(group.start));
    const own = marginAt(isInside && !/\S/.test(marginAt(inner.start)) ? inner.start : group.start);
    const margin = /\S/.test(own) ? spacing.breakTo(group.start).slice(source.newline.length) : own;
    const stays = !this.inFull && group.count > LARGEST_WRITTEN_OUT;
    const { loop, fill } = stays ? group : {};
    const texts = this.#alike(lines).flatMap(({ length: times, 0: [from, to] }) => {
      const directive = spacing.directiveFor(spacing.tableText.elements.notationAt(from));
      const isOne =
        fill && this.values.subarray(from, to).every((each) => each === this.values[from]);
      const filled = (rows: number) =>
        margin + fill!(rows * (to - from), this.#line([from, from + 1], group), directive);
      if (isOne && !loop) return filled(times);
      const line = isOne ? filled(1) : `${margin}${directive} ${this.#line([from, to], group)}`;
      return loop && times > 1 ? loop(times, line) : Array<string>(times).fill(line);
    });
    const text = [...comments.map((comment) => margin + comment), ...texts].join(source.newline);
    return hasLabel
      ? { start: group.start, end: group.end, text: text.trimStart() }
      : { start: source.lineStart(group.start), end: group.end, text };
  }

  #rows(group: Group, lines: IndexRange[]): string {
    const { spacing, values } = this;
    const { source, lines: written } = spacing.tableText.elements;
    const { start, before = '', after = '', isFill } = group;
    const { open, close } = group.rows!;
    const isLarge = isFill && !this.inFull && group.count > LARGEST_WRITTEN_OUT;
    const rows = this.#alike(lines).flatMap((alike) => {
      const [[from, to]] = alike;
      const filled = values.subarray(from, to).findLastIndex((value) => value !== 0);
      const row = this.#line([from, isLarge ? from + Math.max(0, filled) + 1 : to], group);
      return Array<string>(alike.length).fill(open + row + close);
    });
    if (!group.isBlock) {
      const lineBreak = `,${spacing.breakTo(isFill ? written[0].at.start : start + 1)}`;
      return (isFill && before ? lineBreak : before) + rows.join(lineBreak) + after;
    }
    const margin = /^[ \t]*/.exec(source.text.slice(source.lineStart(start), start))![0];
    const step = /^(?:\t| {2,4})(?=[^\s*])/m.exec(source.text)?.[0] ?? '    ';
    const outer = source.newline + margin;
    return before + rows.map((row) => `${outer}${step}${row},`).join('') + outer + after;
  }

  #items(group: Group, lines: IndexRange[]): string {
    const { spacing } = this;
    const { start, before = '', after = '' } = group;
    const texts = lines.map((line, index) => {
      const notation = spacing.tableText.elements.notationAt(line[0]);
      return (
        (index > 0 ? spacing.rowBreak(start + before.length, notation) : '') +
        this.#line(line, group)
      );
    });
    return before + texts.join('') + after;
  }

  /** Runs of lines that hold the same. */
  #alike(lines: IndexRange[]): IndexRange[][] {
    const { values } = this;
    const { notationIds } = this.spacing.tableText.elements;
    const isSame = ([from, to]: IndexRange, [other, end]: IndexRange) => {
      for (let at = 0; at < to - from; at++) {
        if (
          values[from + at] !== values[other + at] ||
          notationIds[from + at] !== notationIds[other + at]
        )
          return false;
      }
      return to - from === end - other;
    };
    const runs: IndexRange[][] = [];
    for (const line of lines) {
      if (runs.length > 0 && isSame(runs.at(-1)![0], line)) runs.at(-1)!.push(line);
      else runs.push([line]);
    }
    return runs;
  }

  #lines({ first, rows, as }: Group, end: number): IndexRange[] {
    const { elements } = this.spacing.tableText;
    if (!rows && (as === 'characters' || (as === 'items' && this.#keepsStatement)))
      return [[first, end]];
    const breaks = rows
      ? Array.from({ length: (end - first) / rows.length }, (_, row) => first + row * rows.length)
      : [...this.#rowStarts];
    const hasSizes = !rows && new Set(elements.notations.map(({ size }) => size)).size > 1;
    for (let index = first + 1; hasSizes && index < end; index++) {
      if (elements.notationAt(index).size !== elements.notationAt(index - 1).size)
        breaks.push(index);
    }
    const inner = new Set(breaks.filter((index) => index > first && index < end));
    const starts = [first, ...Int32Array.from(inner).sort()];
    return starts.map((start, at) => [start, starts[at + 1] ?? end]);
  }

  #line([from, to]: IndexRange, { as }: Group): string {
    const { spacing, speller, values } = this;
    const { elements } = spacing.tableText;
    const items: string[] = [];
    const packsRuns =
      !this.inFull && (this.#keepsStatement || to - from > (spacing.dialect.mostItems ?? Infinity));
    let open: Notation | undefined;
    for (let index = from; index < to; index++) {
      const notation = elements.notationAt(index);
      const character =
        notation.inString && (as === 'characters' || spacing.isAssembly)
          ? speller.character(values[index], notation)
          : undefined;
      if (as === 'characters') {
        if (character === undefined)
          throw errorAt(
            elements.textPositionOf(index),
            `the byte ${values[index]} cannot be written in this string`,
          );
        items.push(character);
      } else if (character !== undefined) {
        const { quote } = notation.quoting!;
        items.push(
          (open === notation ? items.pop()!.slice(0, -quote.length) : quote) + character + quote,
        );
      } else {
        let run = 1;
        while (packsRuns && index + run < to && values[index + run] === values[index]) run++;
        const item = speller.item(values[index], index);
        items.push(run > 3 ? `${run} dup(${item})` : item);
        if (run > 3) index += run - 1;
      }
      open = character === undefined ? undefined : notation;
    }
    return items.join(as === 'characters' ? '' : spacing.comma);
  }
}
