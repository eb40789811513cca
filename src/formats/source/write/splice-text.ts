import { lastAtMost } from '../../../base/numbers.ts';
import type { Splice } from '../../storage/splices.ts';
import type { Range } from '../../storage/strips.ts';
import { errorAt } from '../syntax/source-text.ts';
import type { TextEdit } from './edits.ts';
import type { Spacing } from './spacing.ts';

/** A longer run of new items goes on in a new line. */
const MAX_IN_LINE = 32;

/** The elements whose text `resizeText` needs: those of the splice, or else one beside it. */
export function touchedBy({ start, end, leads }: Splice): [number, number] {
  return start < end ? [start, end] : leads ? [start, start + 1] : [start - 1, start];
}

/**
 * Adds or removes items, so that each splice has as many as it has values. New items copy the `unit`
 * before them, and are painted afterwards.
 */
export function resizeText(spacing: Spacing, splices: Splice[], unit: number): TextEdit[] {
  const { elements } = spacing.tableText;
  const edits: TextEdit[] = [];
  const cuts: Range[] = [];
  const firsts = elements.lines.map(({ first }) => first);
  for (const splice of splices) {
    const { start, end, values, breaks } = splice;
    const [first, last] = touchedBy(splice);
    const unwritten = elements.lengths.subarray(first, last).indexOf(0);
    if (unwritten >= 0) {
      const reason = 'this is not written in the file being saved, so its length cannot change';
      throw errorAt(elements.textPositionOf(first + unwritten), reason);
    }
    // New rows get lines of their own, and do not take over the items of an old one.
    const kept = Math.min(end, start + (breaks?.[0] ?? values.length));
    if (start + values.length > kept)
      edits.push(insertion(spacing, { ...splice, end: kept }, unit, firsts));
    if (cuts.at(-1)?.end === kept) cuts.at(-1)!.end = end;
    else if (kept < end) cuts.push({ start: kept, end });
  }
  return edits.concat(cuts.flatMap((cut) => removals(spacing, cut, firsts)));
}

function insertion(spacing: Spacing, splice: Splice, unit: number, firsts: number[]): TextEdit {
  const { elements } = spacing.tableText;
  const { starts, source } = elements;
  const { start, end, values, breaks = [] } = splice;
  const anchor = touchedBy(splice)[1] - 1;
  const notation = elements.notationAt(anchor);
  const quote = elements.quoteAround(anchor);
  const gapBefore = (index: number) => {
    const gap = source.text.slice(elements.endOf(index - 1), starts[index]);
    return index > 0 && (notation.isHexPair ? /^ ?$/ : /^, *$/).test(gap) ? gap : undefined;
  };
  const isOwn = (index: number) =>
    elements.hasText(index) && elements.notationAt(index) === notation;
  // The items that new ones copy: the last count and value, or else the last item alone.
  const models = [anchor - 1, anchor].slice(unit > 1 && isOwn(anchor - 1) ? 0 : 1);
  const plainGap = notation.isHexPair ? '' : spacing.comma;
  const gaps = models.map((model, nth) =>
    quote
      ? ''
      : (gapBefore(model) ??
        gapBefore(model + unit) ??
        (nth === 0 && unit > 1 && spacing.spacesRuns ? ', ' : plainGap)),
  );
  const line = elements.lines[lastAtMost(firsts, anchor)];
  const lineStart =
    (starts[line.first] || starts[anchor]) - (elements.notationAt(line.first).inString ? 1 : 0);
  const lineBreak = quote + spacing.rowBreak(lineStart, notation) + quote;
  const mayBreak = !notation.isHexPair && !elements.hasRows;
  const rowStarts = new Set(breaks);
  const isBefore = anchor === end;
  let [text, inLine] = ['', 0];
  for (let index = end - start; index < values.length; index++, inLine++) {
    const wraps = breaks.length === 0 && !quote && inLine === MAX_IN_LINE;
    if (rowStarts.has(index) || wraps) inLine = 0;
    const nth = inLine % models.length;
    const gap = mayBreak && (rowStarts.has(index) || wraps) ? lineBreak : gaps[nth];
    const item = elements.textAt(models[nth]);
    text += isBefore ? item + gap : gap + item;
  }
  const at = isBefore ? starts[anchor] : elements.endOf(anchor);
  return { start: at, end: at, text };
}

/** A line at a time, so that comments and labels between the items stay. */
function removals(spacing: Spacing, { start: from, end: to }: Range, firsts: number[]): TextEdit[] {
  const { elements } = spacing.tableText;
  const { starts, lines, source, count } = elements;

  const edits: TextEdit[] = [];
  for (let line = lastAtMost(firsts, from); from < to; line++) {
    const lineEnd = firsts[line + 1] ?? count;
    const end = Math.min(to, lineEnd);
    if (end === from) continue;
    // The cut may start inside a string and end outside one, or the other way round.
    if (from > firsts[line]) {
      const [opens, closes] = [elements.quoteAround(from - 1), elements.quoteAround(end - 1)];
      const cutEnd = elements.endOf(end - 1) + (opens ? 0 : closes.length);
      edits.push({ start: elements.endOf(from - 1), end: cutEnd, text: closes ? '' : opens });
    } else if (end < lineEnd) {
      const [opens, closes] = [elements.quoteAround(from), elements.quoteAround(end)];
      edits.push({ start: starts[from] - opens.length, end: starts[end], text: closes });
    } else {
      let start = spacing.isAssembly
        ? lines[line].at.start
        : starts[from] - elements.quoteAround(from).length;
      let stop = elements.endOf(end - 1) + elements.quoteAround(end - 1).length;
      stop += /^[ \t]*,?[ \t]*/.exec(source.text.slice(stop, source.lineEnd(stop)))![0].length;
      const isAlone =
        stop === source.lineEnd(stop) && !source.text.slice(source.lineStart(start), start).trim();
      if (isAlone) {
        start = source.lineStart(start);
        stop += /^\r?\n?/.exec(source.text.slice(stop, stop + 2))![0].length;
      }
      edits.push({ start, end: stop, text: '' });
    }
    from = end;
  }
  return edits;
}
