import { InputError } from '../../level/errors.ts';
import type { InputFile } from '../format.ts';
import { scanAssembly } from './assembly/scan.ts';
import { scanLists } from './lists/scan.ts';
import { Budget } from './syntax/budget.ts';
import { Conditions } from './syntax/conditions.ts';
import { detectDialects } from './syntax/detect-dialects.ts';
import { Includes } from './syntax/includes.ts';
import { tokenize } from './syntax/lexer.ts';
import { SourceText } from './syntax/source-text.ts';
import { Symbols } from './syntax/symbols.ts';
import type { Table } from './table.ts';

/** What a pass over a file works with. */
export interface Scan {
  source: SourceText;
  symbols: Symbols;
  conditions: Conditions;
  includes: Includes;
}

export interface ScannedFile extends Scan {
  /** Those of the file itself and of the files that it includes. */
  tables: Table[];
}

/** Tells `map#1` from `map#2` where a name is used again. */
function numberRepeatedLabels(tables: Table[]): void {
  const byLabel = new Map<string, Table[]>();
  for (const table of tables) {
    if (!byLabel.get(table.label)?.push(table)) byLabel.set(table.label, [table]);
  }
  for (const [label, same] of byLabel) {
    if (same.length > 1) same.forEach((table, index) => (table.label = `${label}#${index + 1}`));
  }
}

export async function scanFile(file: InputFile): Promise<ScannedFile> {
  const source = new SourceText(file.name, file.bytes);
  const dialects = detectDialects(file.name, source.text.slice(source.start));
  if (source.text.includes('\0\0') || /^(?:[^\0]\0){4}|^(?:\0[^\0]){4}/.test(source.text)) {
    throw new InputError('this is not text, or is UTF-16 with no byte order mark', {
      file: file.name,
    });
  }
  const tokens = tokenize(source, dialects[0]);
  const scanAs = async (otherBuild: boolean): Promise<ScannedFile> => {
    const symbols = new Symbols(dialects, new Budget(source.text.length));
    const scan = {
      source,
      symbols,
      conditions: new Conditions(symbols, otherBuild),
      includes: new Includes(file, symbols),
    };
    const scanner = dialects[0].family === 'assembly' ? scanAssembly : scanLists;
    return { ...scan, tables: await scanner(scan, tokens) };
  };
  const scanned = await scanAs(false);
  const isOwn = ({ at }: Table) => at.source === source;
  if (scanned.conditions.skippedForFlag) {
    // A table under `#ifdef LEVEL_2` is in no build without that flag, and can be edited all the same.
    const seen = new Set(scanned.tables.filter(isOwn).map(({ at }) => at.start));
    const others = await scanAs(true).then(
      ({ tables }) => tables,
      () => [],
    );
    scanned.tables = scanned.tables.concat(
      others.filter((table) => isOwn(table) && !seen.has(table.at.start)),
    );
  }
  const labels = new Set(
    scanned.tables.filter(({ isRecord }) => !isRecord).map(({ label }) => label),
  );
  const own = scanned.tables
    .filter((table) => isOwn(table) && !(table.isRecord && labels.has(table.label)))
    .sort((one, other) => one.at.start - other.at.start);
  const included = scanned.tables.filter((table) => !isOwn(table));
  numberRepeatedLabels(own);
  return { ...scanned, tables: [...own, ...included] };
}
