import { type GridSize } from '../../../level/grid.ts';
import type { Elements, Group } from '../elements.ts';
import { errorAt } from '../syntax/source-text.ts';
import type { Token } from '../syntax/tokens.ts';
import type { PlainRows } from '../table-rows.ts';
import type { TextEdit } from './edits.ts';
import { Expander, isMeasured } from './expand.ts';
import { Spacing } from './spacing.ts';
import { Speller } from './speller.ts';

/** The first element of a row and its last, with the padding that a stride gives it. */
function boundsOfRow(tableRows: PlainRows, row: number): [number, number] {
  const first = tableRows.elementOf(0, row);
  const { stride } = tableRows.shape;
  const length =
    stride === undefined
      ? tableRows.rowLength()
      : tableRows.elementOf(0, 1) - tableRows.elementOf(0, 0);
  const last = tableRows.isText
    ? tableRows.elementOf(tableRows.shape.width - 1, row)
    : first + length - 1;
  return [first, Math.min(last, tableRows.elements.count - 1)];
}

export function checkResizable(tableRows: PlainRows, { width, height }: GridSize): void {
  const { table, tables, shape, elements } = tableRows;
  const grows =
    shape.stride !== undefined &&
    tableRows.rowLength(width) > boundsOfRow(tableRows, 0)[1] - tableRows.elementOf(0, 0) + 1;
  const because =
    tables.find(({ whyNotResizable: fixedBecause }) => fixedBecause)?.whyNotResizable ??
    (tables.length > 1 && height !== shape.height
      ? 'its rows run through several labels'
      : undefined) ??
    (elements.groups.length > 0 && isMeasured(tableRows)
      ? 'SIZEOF or LENGTHOF measures its repeat'
      : undefined) ??
    (grows ? 'its rows would be longer than its stride' : undefined) ??
    (elements.notations.some(({ isHexPair }) => isHexPair)
      ? 'it is written as bare hex'
      : undefined) ??
    (Number.isInteger(tableRows.rowLength(width)) && Number.isInteger(tableRows.rowLength())
      ? undefined
      : 'a row would end within an element');
  if (because)
    throw errorAt(
      table.at,
      `${table.label} is ${shape.width}x${shape.height} and cannot be made ${width}x${height}: ${because}`,
    );
}

/** Gives every cell a token of its own, which is what rows and columns are cut from. */
export function writeOut(tableRows: PlainRows, numbersOnly: boolean): TextEdit[] {
  const { elements, shape } = tableRows;
  const groupOf = elements.groupFinder();
  const needed = new Map<Group, number>();
  for (let row = 0; row < shape.height && elements.groups.length > 0; row++) {
    const [first, last] = boundsOfRow(tableRows, row);
    for (let index = first; index <= last; index++) {
      const group = groupOf(index);
      if (group) needed.set(group, (index = Math.min(last, group.first + group.count - 1)));
    }
  }
  if (needed.size === 0) return [];
  const expander = new Expander(
    new Spacing(tableRows),
    new Speller(tableRows, !numbersOnly),
    elements.values,
    true,
  );
  return [...needed].map(([group, last]) => expander.expand(group, last));
}

/** Puts each row of a flat list of numbers on a line of its own. */
export function reflow(tableRows: PlainRows): TextEdit[] {
  const { elements, shape } = tableRows;
  if (elements.hasRows || elements.notations.some(({ inString }) => inString)) return [];
  const spacing = new Spacing(tableRows);
  const { starts, source } = elements;
  const hasBreak = (index: number) =>
    /[\r\n]/.test(source.text.slice(elements.endOf(index - 1), starts[index]));
  const rows = Array.from({ length: shape.height }, (_, row) => boundsOfRow(tableRows, row));
  if (rows.slice(1).every(([first]) => hasBreak(first))) return [];
  const rowBreak = spacing.rowBreak(starts[rows[0][0]], elements.notationAt(rows[0][0]));
  const edits: TextEdit[] = [];
  for (const [row, [first, last]] of rows.entries()) {
    for (let index = first + Number(row === 0); index <= last; index++) {
      const gap = { start: elements.endOf(index - 1), end: starts[index] };
      if (hasBreak(index) === (index === first) || spacing.commentsIn(gap).length > 0) continue;
      edits.push({ ...gap, text: index === first ? rowBreak : spacing.comma });
    }
  }
  return edits;
}

/** Adds or removes columns and rows. New cells copy their neighbours, and are painted afterwards. */
export function reshape(tableRows: PlainRows, size: GridSize): TextEdit[] {
  const { elements, shape, table } = tableRows;
  const { starts, source } = elements;
  const spacing = new Spacing(tableRows);
  const more =
    shape.stride === undefined ? tableRows.rowLength(size.width) - tableRows.rowLength() : 0;
  const kept = Math.min(shape.height, size.height);
  const rows = Array.from({ length: shape.height }, (_, row) => boundsOfRow(tableRows, row));
  if (rows.flat().some((index) => !elements.hasText(index)))
    throw errorAt(table.at, `${table.label} is not all written in this file`);
  const edits = rows.slice(0, kept).map(([first, last]): TextEdit => {
    if (more <= 0) {
      // The cut may start inside a string and end outside one, or the other way round.
      const [opens, closes] = [last + more, last].map((index) => elements.quoteAround(index));
      return {
        start: elements.endOf(last + more),
        end: elements.endOf(last) + (opens ? 0 : closes.length),
        text: closes ? '' : opens,
      };
    }
    const gap = last > first ? source.text.slice(elements.endOf(last - 1), starts[last]) : '';
    const separator = elements.notationAt(last).inString
      ? ''
      : /^, *$/.test(gap)
        ? gap
        : spacing.comma;
    return {
      start: elements.endOf(last),
      end: elements.endOf(last),
      text: (separator + elements.textAt(last)).repeat(more),
    };
  });
  if (size.height === shape.height) return edits;

  const [lastFirst, lastIndex] = rows[rows.length - 1];
  const end = elements.endOf(lastIndex);
  const comments = spacing.commentsIn({ start: table.at.start, end: source.lineEnd(end) });
  // A comment at the end of a row stays with that row.
  const commentAfter = (offset: number): TextEdit => {
    const lineEnd = source.lineEnd(offset);
    const found = comments.find((comment) => comment.start >= offset && comment.end === lineEnd);
    let start = found?.start ?? lineEnd;
    while (found && ' \t'.includes(source.text[start - 1])) start--;
    return { start, end: lineEnd, text: source.text.slice(start, lineEnd) };
  };
  const lastComment = commentAfter(end);
  if (size.height < shape.height) {
    const from = elements.endOf(rows[kept - 1][1]);
    const moved =
      source.lineEnd(from) < end ? [{ ...lastComment, text: commentAfter(from).text }] : [];
    return [...edits, { start: from, end, text: '' }, ...moved];
  }
  const edge = edits[edits.length - 1];
  const row = withoutComments(source.text, starts[lastFirst], edge.start, comments) + edge.text;
  const between =
    rows.length > 1
      ? withoutComments(
          source.text,
          elements.endOf(rows[rows.length - 2][1]),
          starts[lastFirst],
          comments,
        )
      : newRowBreak(spacing, lastFirst);
  const joint = between.replace(/[ \t]*(\r\n?|\n)(?:[ \t]*(?:\r\n?|\n))*/g, '$1');
  const lineBreak = joint.search(/[\r\n]/);
  const firstJoint =
    lineBreak < 0 ? joint : joint.slice(0, lineBreak) + lastComment.text + joint.slice(lineBreak);
  edge.text += firstJoint + row + (joint + row).repeat(size.height - shape.height - 1);
  return lineBreak < 0 ? edits : [...edits, { ...lastComment, text: '' }];
}

function withoutComments(text: string, start: number, end: number, comments: Token[]): string {
  const inside = comments.filter((comment) => comment.start >= start && comment.end <= end);
  return [...inside, { start: end }]
    .map((next, index) => text.slice(inside[index - 1]?.end ?? start, next.start))
    .join('');
}

/** For a table of one row, which has no break to copy. */
function newRowBreak(spacing: Spacing<PlainRows>, first: number): string {
  const { elements } = spacing.tableText;
  const notation = elements.notationAt(first);
  const quote = elements.quoteAround(first);
  const start = elements.starts[first] - quote.length;
  const bracket = elements.hasRows && !quote ? elements.lines[0].at.start : undefined;
  if (bracket === undefined) return quote + spacing.rowBreak(start, notation) + quote;
  const open = elements.source.text[bracket];
  return `${{ '{': '}', '(': ')' }[open] ?? ']'},${spacing.breakTo(bracket)}${open}`;
}

/** Python takes `(1)` for a number, so a tuple that a resize leaves with one item needs a comma. */
export function tupleCommas(
  { elements }: { elements: Elements },
  { width, height }: { width: number; height: number },
): TextEdit[] {
  return elements.tuples
    .filter(({ holdsRows }) => (holdsRows ? height === 1 : width === 1))
    .map(({ end }) => ({ start: end, end, text: ',' }));
}
