import { closest } from 'fastest-levenshtein';
import { InputError } from '../../level/errors.ts';
import { summarize } from './list-tables.ts';
import { RaggedError } from './rows.ts';
import type { ScannedFile } from './scan.ts';
import { attempt } from './syntax/source-text.ts';
import type { Table } from './table.ts';
import { View } from './view.ts';

function some(names: string[]): string {
  return (
    names.slice(0, 12).join(', ') + (names.length > 12 ? ` and ${names.length - 12} more` : '')
  );
}

function onlyTable(scanned: ScannedFile): Table {
  const { tables, source, includes } = scanned;
  const own = tables.filter(({ at, isRecord }) => at.source === source && !isRecord);
  const withData = own.filter(({ lines }) => lines > 0);
  if (own.length === 1 || withData.length === 1) return withData[0] ?? own[0];
  const listed = summarize(scanned);
  const levels = listed.some(({ pieces }) => !pieces)
    ? listed.filter(({ pieces }) => !pieces)
    : listed;
  if (levels.length === 1) return tables.find(({ label }) => label === levels[0].label)!;
  // What was taken for prose may be the level, and then its fault says more than that there is none.
  const faulty =
    levels.length === 0 &&
    own.filter(
      (table) =>
        table.lines > 2 &&
        table.items > 0 &&
        attempt(() => new View(table, source, {})) instanceof RaggedError,
    );
  if (faulty && faulty.length === 1) return faulty[0];
  const elsewhere = includes.found.filter((file) =>
    tables.some(({ at }) => at.source === file.source),
  );
  const hint =
    elsewhere.length > 0 ? `. It includes ${some(elsewhere.map(({ path }) => path))}` : '';
  const labels = some(levels.map(({ label }) => label));
  const reason =
    levels.length > 0
      ? `there are ${levels.length} tables; choose one with --label: ${labels}`
      : `there is no table in this file${hint}`;
  throw new InputError(reason, { file: source.name });
}

/** The table with this label or, without one, the only table of the file. */
export function findTable(scanned: ScannedFile, label?: string): Table {
  if (label === undefined) return onlyTable(scanned);
  const { tables, source } = scanned;
  const exact = tables.find((table) => table.label === label);
  if (exact) return exact;
  // `map` will do for `Map`, `Game.map` or `map#1`, if only one of them is there.
  const bare = (name: string) => name.toLowerCase().replace(/#\d+$/, '');
  const near =
    [(name: string) => name, (name: string) => name.replace(/^.*(?:\.|::)/, '')]
      .map((part) => tables.filter((table) => part(bare(table.label)) === label.toLowerCase()))
      .find((found) => found.length > 0) ?? [];
  const likely =
    near.length > 1 ? near.filter(({ items, isUnlisted }) => items > 0 && !isUnlisted) : near;
  if (likely.length === 1) return likely[0];
  if (near.length > 1) {
    const places = near.map(
      (table) => `${table.label} (line ${table.at.source.placeOf(table.at.start).line})`,
    );
    throw new InputError(`more than one table is called ${label}; choose one of ${some(places)}`, {
      file: source.name,
    });
  }
  const labels = summarize(scanned).map((table) => table.label);
  const hint =
    labels.length > 12
      ? `; did you mean ${closest(label, labels)}?`
      : labels.length > 0
        ? `; there is ${some(labels)}`
        : '';
  throw new InputError(`there is no table called ${label}${hint}`, { file: source.name });
}
