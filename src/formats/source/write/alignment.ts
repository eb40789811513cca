import type { Elements } from '../elements.ts';
import type { TextEdit } from './edits.ts';

const SAMPLE = 4096;

/** Makes the edit that puts `text` in place of an element. */
export type Replace = (index: number, text: string) => TextEdit;

/** Keeps the columns of a table whose items are padded with spaces to line up. */
export function alignedReplacer(elements: Elements): Replace {
  const { starts, source } = elements;
  const gapAfter = (index: number) =>
    index + 1 < elements.count && elements.hasText(index)
      ? source.text.slice(elements.endOf(index), Math.max(elements.endOf(index), starts[index + 1]))
      : '';

  const pairs = Array.from(
    { length: Math.min(elements.count, SAMPLE) },
    (_, index) => index,
  ).filter((index) => /^, *$/.test(gapAfter(index)));
  const gaps = new Set(pairs.map((index) => gapAfter(index).length));
  const isSteady = (pitch: (index: number) => number) => {
    const counts = new Map<number, number>();
    for (const index of pairs) counts.set(pitch(index), (counts.get(pitch(index)) ?? 0) + 1);
    const steadiest = Math.max(0, ...counts.values());
    const ofOneGap = Math.max(
      0,
      ...[...gaps].map((gap) => pairs.filter((index) => gapAfter(index).length === gap).length),
    );
    // Items that are all as long line up without any padding, and show nothing.
    return steadiest > ofOneGap || (gaps.size === 1 && !gaps.has(1) && !gaps.has(2));
  };
  const toRight = isSteady((index) => elements.endOf(index + 1) - elements.endOf(index));
  const toLeft =
    !toRight && (gaps.size > 2 || isSteady((index) => starts[index + 1] - starts[index]));
  const fewestSpaces = Math.min(2, ...gaps) - 1;

  return (index, text) => {
    const [start, end] = [starts[index], elements.endOf(index)];
    const room = elements.lengths[index] - text.length;
    if (toLeft && /^, +$/.test(gapAfter(index))) {
      const spaces = Math.max(fewestSpaces, gapAfter(index).length - 1 + room);
      return { start, end: starts[index + 1], text: `${text},${' '.repeat(spaces)}` };
    }
    if (!toRight) return { start, end, text };
    let from = start;
    while (source.text[from - 1] === ' ') from--;
    const before = source.text[from - 1];
    const fewest = before === ',' ? fewestSpaces : Number(!'{[(\t'.includes(before));
    return {
      start: from,
      end,
      text: ' '.repeat(Math.max(Math.min(fewest, start - from), start - from + room)) + text,
    };
  };
}
