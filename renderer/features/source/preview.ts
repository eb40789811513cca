import { attempt, InputError } from '../../../src/base/errors.ts';
import { MAX_SIDE } from '../../../src/base/limits.ts';
import { counted } from '../../../src/base/words.ts';
import type { InputFile, ReadOptions } from '../../../src/formats/format.ts';
import { likelyWidths } from '../../../src/formats/likely-widths.ts';
import { levelOfRows, type LevelRows, openRows } from '../../../src/formats/source/codec.ts';
import { findTable } from '../../../src/formats/source/find-table.ts';
import { summarize, type TableSummary } from '../../../src/formats/source/list-tables.ts';
import { scanFile, type ScannedFile } from '../../../src/formats/source/scan.ts';
import { ArrangedRows } from '../../../src/formats/source/stored/arranged-rows.ts';
import { valuesOf } from '../../../src/formats/source/stored/stored-rows.ts';
import { PlainRows } from '../../../src/formats/source/table-rows.ts';
import { elementsOf } from '../../../src/formats/source/table.ts';
import { tableOptions } from '../../../src/formats/storage/arrangement.ts';
import { sizesOfForm } from '../../../src/formats/storage/suggest.ts';
import { isPlain, isRearranged } from '../../../src/level/storage.ts';
import type { Imported } from '../files/api.ts';

/** A table of the chosen file, or of one that it includes. */
export interface ListedTable extends TableSummary {
  scanned: ScannedFile;
  /** The included file that holds it. */
  within?: string;
}

export async function entriesOf(file: InputFile): Promise<ListedTable[]> {
  const scanned = await scanFile(file);
  return [{ scanned, path: undefined }, ...scanned.parts].flatMap((part) =>
    summarize(part.scanned).map((table) => ({
      ...table,
      scanned: part.scanned,
      within: part.path,
    })),
  );
}

/** The table that most looks like a level: named like one, and then the largest. */
export function likeliestLevel(entries: ListedTable[]): ListedTable {
  const score = ({ label, width, height, error, suggested, forms }: ListedTable) => {
    const isNamed =
      /maze|map|level|board|field|grid|stage|world|room|layout/i.test(label) &&
      !/sprite|sheet|font/i.test(label);
    const rows = suggested?.height ?? height ?? 0;
    const isShaped = rows >= 3 && rows <= 8 * (width ?? 0) * (suggested?.bits ? 8 : 1);
    return (
      (width ?? 0) * rows +
      1e8 * (Number(isNamed) + 2 * Number(isShaped) + Number(!error || !!forms))
    );
  };
  return entries.reduce((best, entry) => (score(entry) > score(best) ? entry : best));
}

export interface Preview extends Imported {
  /** Widths that use every element, the likeliest first. */
  widths: number[];
}

const GUESSED = 'the source does not show the width, so check that the picture lines up';

/** While a width is being tried, the whole rows are shown, and the rest is left in the file. */
function wholeRows(
  scanned: ScannedFile,
  options: ReadOptions,
  fault: InputError,
): [LevelRows, string[]] {
  if (isRearranged(options)) {
    const [written, notes] = wholeRows(scanned, tableOptions(options), fault);
    return [written instanceof ArrangedRows ? written : new ArrangedRows(written, options), notes];
  }
  const elements = elementsOf(findTable(scanned, options.label), scanned.source);
  if (elements.error || options.height) throw fault;
  if (!isPlain(options)) {
    const stored = { values: valuesOf([{ elements, base: 0 }]), elementBits: 8 as const };
    const width = options.width ? undefined : sizesOfForm(stored, options)[0]?.[0];
    if (!width) throw fault;
    return [openRows(scanned, { ...options, width }), [GUESSED]];
  }
  const all = attempt(() =>
    openRows(scanned, { ...options, width: options.width ?? 1, height: 1 }),
  );
  if (!(all instanceof PlainRows)) throw fault;
  const units = all.units();
  const guessed = options.width || options.stride ? undefined : likelyWidths(units)[0];
  const isRagged =
    elements.lines.length > 1 && !elements.lines.every(({ isRepeated }) => isRepeated);
  const width = options.width ?? (isRagged || !guessed ? undefined : guessed * all.cellsPerUnit);
  if (!width && !options.stride) throw fault;
  const inRow = options.stride ?? Math.ceil(width! / all.cellsPerUnit);
  const [height, rest] = [
    Math.min(MAX_SIDE, Math.floor(units.length / inRow)),
    units.length % inRow,
  ];
  if (height === 0) throw fault;
  const notes = [
    ...(options.width || options.stride ? [] : [GUESSED]),
    ...(rest > 0
      ? [`${counted(rest, 'element')} after the last whole row will stay as written`]
      : []),
  ];
  return [openRows(scanned, { ...options, width, height }), notes];
}

export function previewOf({ scanned, label }: ListedTable, chosen: ReadOptions): Preview {
  const options = { ...chosen, label };
  const exact = attempt(() => openRows(scanned, options));
  const [view, notes] =
    exact instanceof InputError ? wholeRows(scanned, options, exact) : [exact, []];
  const read = levelOfRows(view);
  return {
    level: read.level,
    notes: [...notes, ...read.notes],
    get options() {
      return { ...view.fewestOptions(), ...(chosen.kind && { kind: chosen.kind }) };
    },
    get widths() {
      if (view instanceof ArrangedRows) return [];
      if (!(view instanceof PlainRows))
        return sizesOfForm(view.mapping.stored, view.options)
          .slice(0, 4)
          .map(([width]) => width);
      return likelyWidths(view.units())
        .slice(0, 4)
        .map((width) => width * view.cellsPerUnit);
    },
  };
}
