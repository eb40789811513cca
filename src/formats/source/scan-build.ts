import { InputError } from '../../base/errors.ts';
import { scanAssembly } from './assembly/scan.ts';
import { detectDialects } from './dialects/detect.ts';
import type { Elements } from './elements.ts';
import { scanLists } from './lists/scan.ts';
import type { Dialect } from './syntax/dialect.ts';
import type { SourceFiles } from './syntax/files.ts';
import { Pass } from './syntax/pass.ts';
import { errorAt, type SourceText } from './syntax/source-text.ts';
import type { SourceSymbols } from './syntax/symbols.ts';
import { elementsOf, identityOf, type Table } from './table.ts';

/** All that one root makes. */
export interface ScannedBuild {
  root: SourceText;
  symbols: SourceSymbols;
  /** Each file, the root first, with those that it includes. */
  tree: Map<SourceText, Set<SourceText>>;
  /** Those of each file, in the order that they are written in. */
  tables: Map<SourceText, Table[]>;
}

function grouped<Key>(tables: Table[], keyOf: (table: Table) => Key): Map<Key, Table[]> {
  const groups = new Map<Key, Table[]>();
  for (const table of tables) {
    if (!groups.get(keyOf(table))?.push(table)) groups.set(keyOf(table), [table]);
  }
  return groups;
}

/** The tables of one file, each once, with `map#1` and `map#2` where a name is used again. */
function distinctTables(all: Table[]): Table[] {
  const labels = new Set(all.filter(({ isRecord }) => !isRecord).map(({ label }) => label));
  const kept = all.filter(({ isRecord, label }) => !isRecord || !labels.has(label));
  const visits = grouped(kept, identityOf);
  const tables = Array.from(visits.values(), ([first, ...later]) => {
    const copies = later.filter(({ needsFlag }) => !needsFlag);
    requireAgreement(
      first,
      copies,
      () => 'its file is included twice, and gives other cells each time',
    );
    return first;
  }).sort((one, other) => one.at.start - other.at.start);
  for (const [label, same] of grouped(tables, (table) => table.label)) {
    if (same.length > 1) same.forEach((table, index) => (table.label = `${label}#${index + 1}`));
  }
  return tables;
}

/** `unseen` says what else may define names before the root begins. */
export async function scanBuild(
  files: SourceFiles,
  root: SourceText,
  unseen?: string,
): Promise<ScannedBuild> {
  const run = async (dialects: Dialect[], takesFlagged: boolean) => {
    const pass = new Pass(files, root, dialects, takesFlagged);
    if (unseen) pass.conditions.unseen.push({ what: unseen });
    const tables = await (dialects[0].family === 'assembly' ? scanAssembly : scanLists)(pass);
    return { pass, tables };
  };
  const detect = (sources: Iterable<SourceText>) =>
    detectDialects(
      root.name,
      Array.from(sources, ({ text, start }) => text.slice(start)),
    );
  let { pass, tables } = await run(detect([root]), false);
  const { dialects: first, includes } = pass;
  // A root that is mostly includes shows little of its assembler, so those files are asked too.
  const dialects =
    includes.tree.size > 1 && first[0].family === 'assembly' ? detect(includes.tree.keys()) : first;
  const isSame = dialects.length === first.length && dialects.every((each) => first.includes(each));
  if (!isSame) ({ pass, tables } = await run(dialects, false));
  const { tree } = pass.includes;

  // A table under `#ifdef LEVEL_2` is in no build without that flag, and can be edited all the same.
  const flagged =
    pass.conditions.skippedForFlag &&
    (await run(pass.dialects, true).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
    }));
  if (flagged) {
    for (const table of flagged.tables) table.needsFlag = true;
    tables = tables.concat(flagged.tables);
    for (const [source, included] of flagged.pass.includes.tree)
      tree.set(source, new Set([...(tree.get(source) ?? []), ...included]));
  }
  const { defines = [], includeDirs = [] } = files.file.build ?? {};
  const [{ flags, name }] = pass.dialects;
  if (!flags && defines.length + includeDirs.length > 0)
    for (const table of tables) table.note ??= `-D and -I mean nothing to ${name}`;
  const bySource = grouped(tables, ({ at }) => at.source);
  for (const [source, own] of bySource) bySource.set(source, distinctTables(own));
  return { root, symbols: pass.symbols, tree, tables: bySource };
}

function differ(elements: Elements, first: number, other: Elements): boolean {
  const own = elements.values.subarray(first, elements.count);
  return own.length !== other.count || own.some((value, index) => value !== other.values[index]);
}

/**
 * Makes an error of reading `table` if one of `copies`, which are the same table as it is built
 * elsewhere, can be read and has other values.
 */
export function requireAgreement(
  table: Table,
  copies: Table[],
  why: (copy: Table) => string,
): void {
  if (copies.length === 0) return;
  const { fill } = table;
  table.fill = (elements) => {
    const first = elements.count;
    fill(elements);
    for (const copy of copies) {
      copy.symbols.budget.renew();
      const other = elementsOf(copy, elements.source, elements.allowance);
      if (other.error || !differ(elements, first, other)) continue;
      // The elements before an error count as good, and none of these is.
      elements.count = first;
      throw errorAt(table.at, `${table.label} has no one reading: ${why(copy)}`);
    }
  };
}
