import { InputError } from '../../level/errors.ts';
import type { InputFile, ReadOptions } from '../format.ts';
import type { Elements } from './elements.ts';
import { pieceMasksIn } from './piece-masks.ts';
import { RaggedError } from './rows.ts';
import { scanFile, type ScannedFile } from './scan.ts';
import { parseNumber } from './syntax/numbers.ts';
import { attempt } from './syntax/source-text.ts';
import { NoTableError } from './syntax/symbols.ts';
import type { Table } from './table.ts';
import { elementsOf, View } from './view.ts';

export interface TableSummary {
  label: string;
  line: number;
  /** With an `error`, they are the likeliest size, or null. */
  width: number | null;
  height: number | null;
  error?: string;
  /** Options that the way it is written points to, such as one bit a cell for binary literals. */
  suggested?: ReadOptions;
  /** For a table of 16-bit piece masks, those of each piece. */
  pieces?: number[][];
}

const FEWEST_ELEMENTS = 4;

export function isBinary(table: Table, elements: Elements): boolean {
  const sample = Array.from({ length: Math.min(elements.count, 64) }, (_, index) =>
    elements.textAt(index),
  );
  const binary = sample.filter((text) => parseNumber(text, table.symbols.dialects[0])?.radix === 2);
  return binary.length * 2 > sample.length;
}

/** How many tables of one row, all as wide, follow each other from this one on. */
function rowsUnderLabels(table: Table, views: Map<Table, View | InputError>): number {
  const widthOf = (each?: Table) => {
    const view = each && views.get(each);
    return view instanceof View && view.shape.height === 1 ? view.shape.width : undefined;
  };
  const stem = (each: Table) => each.label.replace(/\d+/g, '');
  let rows = 1;
  for (
    let next = table.next;
    next && widthOf(next) === widthOf(table) && widthOf(next);
    next = next.next
  ) {
    if (rows > 1 && stem(next) !== stem(table.next!)) break;
    rows++;
  }
  return rows;
}

function looksLikeTable({ items, lines, symbols }: Table): boolean {
  if (symbols.dialects[0].family === 'assembly') return items >= FEWEST_ELEMENTS;
  return items >= 16 || (items >= FEWEST_ELEMENTS && lines > 1);
}

/** The tables of the file itself, without its variables, messages and lists of addresses. */
export function summarize({ tables, source }: ScannedFile): TableSummary[] {
  const views = new Map<Table, View | InputError>();
  const summaries = new Map<Table, TableSummary & { isMessage?: boolean }>();
  for (const table of tables) {
    if (table.isUnlisted || table.at.source !== source) continue;
    const elements = elementsOf(table, source);
    if (
      elements.fault
        ? elements.fault instanceof NoTableError || !looksLikeTable(table)
        : elements.count < FEWEST_ELEMENTS
    )
      continue;
    const view = attempt(() => new View(table, source, {}, elements));
    const pieces = pieceMasksIn(table, elements);
    const size = view instanceof View ? view.shape : pieces && { width: 4, height: pieces.length };
    const suggested = {
      ...(view instanceof RaggedError && view.suggested),
      ...(!pieces && isBinary(table, elements) && { bits: 1 as const }),
    };
    const likely = view instanceof RaggedError ? view.size : undefined;
    const isText = elements.forms.some(({ inString }) => inString);
    summaries.set(table, {
      label: table.label,
      line: source.placeOf(table.at.start).line,
      width: (size ?? likely)?.width ?? null,
      height: (size ?? likely)?.height ?? null,
      ...(!size && { error: (view as InputError).message }),
      ...(Object.keys(suggested).length > 0 && { suggested }),
      ...(pieces && { pieces }),
      isMessage: isText && (size ? size.height === 1 : table.lines === 1),
    });
    // Only tables of one row are looked at again, and the rest may be large.
    if (size?.height === 1) views.set(table, view);
  }
  const chained = new Set<Table>();
  for (const [table, summary] of summaries) {
    const height = chained.has(table) ? 1 : rowsUnderLabels(table, views);
    if (height < 3) continue;
    summary.suggested = { ...summary.suggested, height };
    for (let [each, left] = [table, height]; left-- > 0; each = each.next!) chained.add(each);
  }
  return [...summaries].flatMap(([table, { isMessage, ...summary }]) =>
    isMessage && !chained.has(table) ? [] : summary,
  );
}

export async function listTables(file: InputFile): Promise<TableSummary[]> {
  return summarize(await scanFile(file));
}
