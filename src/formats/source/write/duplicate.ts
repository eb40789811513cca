import { attempt, InputError } from '../../../base/errors.ts';
import type { InputFile, ReadOptions, WriteResult } from '../../format.ts';
import { levelOfRows, openRows } from '../codec.ts';
import { findTable } from '../find-table.ts';
import { scanFile, type ScannedFile } from '../scan.ts';
import { tokenize } from '../syntax/lexer.ts';
import { errorAt } from '../syntax/source-text.ts';
import { bracketStep } from '../syntax/tokens.ts';
import { elementsOf, type Table } from '../table.ts';

const NAME = /^[A-Za-z_]\w*$/;
const TAKES_A_FILE = /\b(?:incbin|embed|binary)\b/i;
/** A line that measures the table above it, as `size equ $ - maze` or `.end:` does. */
const MEASURES = /[$*@.][ \t]*-[ \t]*\.?\w|^\s*[\w.@]*end\w*:*\s*(?:;.*)?$/i;

/**
 * The end of the line on which the table's data, and any brackets around it, end. Undefined if data
 * that cannot be read follows its rows, and no next table shows how far that goes.
 */
function endOf(table: Table, { source, symbols }: ScannedFile): number | undefined {
  // A block may end with its line's end.
  const lineBefore = (end: number) => source.lineEnd(source.text.slice(0, end).trimEnd().length);
  const elements = elementsOf(table, source);
  const { count, groups, lines, error } = elements;
  const next = table.next?.at;
  if (error) return next?.source === source ? lineBefore(source.lineStart(next.start)) : undefined;
  const last = Math.max(
    elements.endOf(count - 1),
    groups.at(-1)?.end ?? 0,
    lines.at(-1)?.at.start ?? 0,
  );
  let [depth, end] = [0, last];
  for (const token of tokenize(source, symbols.dialects[0], { start: table.at.start })) {
    if (token.start >= last && depth <= 0) break;
    depth += bracketStep(token);
    end = Math.max(last, token.end);
  }
  return lineBefore(end);
}

/** Past the lines after `end` that would give another answer if a table came before them. */
function pastMeasures({ source }: ScannedFile, end: number): number {
  const next = /(?:\r\n?|\n)\s*([^\r\n]*)/y;
  for (;;) {
    next.lastIndex = end;
    if (!MEASURES.test(next.exec(source.text)?.[1] ?? '')) return end;
    end = next.lastIndex;
  }
}

/** `file` with a copy of one table below it, under a new label. */
export async function duplicateTable(
  file: InputFile,
  options: ReadOptions,
  label: string,
): Promise<WriteResult> {
  if (!NAME.test(label))
    throw new InputError(`${label} cannot be a label: use letters, digits and _`);
  const scanned = await scanFile(file);
  const { source, symbols, tables } = scanned;
  const table = findTable(scanned, options.label);
  if (tables.some((other) => other.label === label) || symbols.find(label, Infinity))
    throw new InputError(`the name ${label} is taken`, { file: file.name });
  const { at } = table;
  const end = endOf(table, scanned);
  const copy =
    source.text.slice(source.lineStart(at.start), at.start) +
    label +
    source.text.slice(at.end, end);
  const refusal = errorAt(
    at,
    `${table.label} cannot simply be copied. Copy it in your editor, and add that table`,
  );
  if (!end || at.source !== source || options.rowPointers || TAKES_A_FILE.test(copy)) throw refusal;

  const place = symbols.dialects[0].family === 'assembly' ? pastMeasures(scanned, end) : end;
  const { text, newline } = source;
  const bytes = source.encode(text.slice(0, place) + newline + newline + copy + text.slice(place));
  const after = await scanFile({ ...file, bytes });
  const cellsOf = (within: ScannedFile, label: string) =>
    String(attempt(() => levelOfRows(openRows(within, { ...options, label })).level.grid.cells));
  const cells = cellsOf(scanned, table.label);
  // Any further table would be a second label that came along with the copy.
  const countOf = (within: ScannedFile) =>
    within.tables.filter(({ isRecord, isUnlisted }) => !isRecord && !isUnlisted).length;
  const isAlone = countOf(after) === countOf(scanned) + 1;
  if (!isAlone || cellsOf(after, label) !== cells || cellsOf(after, table.label) !== cells)
    throw refusal;
  const notes = [`the game does not use ${label} until you add it to its list of levels`];
  return { bytes, notes, needsReview: true };
}
