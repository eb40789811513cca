import { closest } from 'fastest-levenshtein';
import { attempt, InputError } from '../../base/errors.ts';
import { summarize } from './list-tables.ts';
import { RaggedError } from './rows.ts';
import type { ScannedFile } from './scan.ts';
import { PlainRows } from './table-rows.ts';
import { stemOf, type Table } from './table.ts';

function some(names: string[]): string {
  return (
    names.slice(0, 12).join(', ') + (names.length > 12 ? ` and ${names.length - 12} more` : '')
  );
}

function onlyTable(scanned: ScannedFile): Table {
  const { tables, source, parts } = scanned;
  const own = tables.filter(({ at, isRecord }) => at.source === source && !isRecord);
  const withData = own.filter(({ lines }) => lines > 0);
  if (own.length === 1 || withData.length === 1) return withData[0] ?? own[0];
  // What a table is computed from is taken only when it is asked for.
  const inputs = new Set(own.filter(({ isInput }) => isInput).map(({ label }) => label));
  const listed = summarize(scanned).filter(({ label }) => !inputs.has(label));
  const levels = listed.some(({ pieces }) => !pieces)
    ? listed.filter(({ pieces }) => !pieces)
    : listed;
  if (levels.length === 1) return tables.find(({ label }) => label === levels[0].label)!;
  // Ragged strings are not listed, as they may be prose. Their error says more than "no table".
  const broken =
    levels.length === 0 &&
    own.filter(
      (table) =>
        table.lines > 2 &&
        table.items > 0 &&
        attempt(() => new PlainRows(table, source, {})) instanceof RaggedError,
    );
  if (broken && broken.length === 1) return broken[0];
  const elsewhere =
    levels.length > 0 ? [] : parts.filter((part) => summarize(part.scanned).length > 0);
  if (elsewhere.length === 1) return onlyTable(elsewhere[0].scanned);
  const hint =
    elsewhere.length > 0 ? `. It includes ${some(elsewhere.map(({ path }) => path))}` : '';
  const labels = some(levels.map(({ label }) => label));
  const reason =
    levels.length > 0
      ? `there are ${levels.length} tables: ${labels}; --label chooses one`
      : `there is no table in this file${hint}`;
  throw new InputError(reason, { file: source.name });
}

/** `map` will do for `Map`, `Game.map` or `map#1`, where none has just that name. */
function called(tables: Table[], label: string): Table[] {
  const exact = tables.filter((table) => table.label === label);
  if (exact.length > 0) return exact;
  const [stems, wanted] = [tables.map((table) => stemOf(table).toLowerCase()), label.toLowerCase()];
  const whole = tables.filter((_, index) => stems[index] === wanted);
  return whole.length > 0
    ? whole
    : tables.filter((_, index) => stems[index].replace(/^.*(?:\.|::)/, '') === wanted);
}

/** The table with this label or, without one, the only table of the file. */
export function findTable(scanned: ScannedFile, label?: string): Table {
  if (label === undefined) return onlyTable(scanned);
  const { tables, source } = scanned;
  const own = tables.filter(({ at }) => at.source === source);
  const near =
    [own, tables].map((each) => called(each, label)).find(({ length }) => length > 0) ?? [];
  const likely = [
    () => true,
    ({ items, isUnlisted }: Table) => items > 0 && !isUnlisted,
    ({ needsFlag }: Table) => !needsFlag,
  ]
    .map((test) => near.filter(test))
    .find(({ length }) => length === 1);
  if (likely) return likely[0];
  if (near.length > 1) {
    const places = near.map(
      ({ label: name, at }) =>
        `${name} (${at.source === source ? '' : `${at.source.name}, `}line ${at.source.placeOf(at.start).line})`,
    );
    throw new InputError(`more than one table is called ${label}; choose one of ${some(places)}`, {
      file: source.name,
    });
  }
  const labels = [scanned, ...scanned.parts.map((part) => part.scanned)]
    .flatMap((each) => summarize(each))
    .map((table) => table.label);
  const hint =
    labels.length > 12
      ? `; did you mean ${closest(label, labels)}?`
      : labels.length > 0
        ? `; there is ${some(labels)}`
        : '';
  throw new InputError(`there is no table called ${label}${hint}`, { file: source.name });
}
