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
import { elementsOf, type Table } from './table.ts';

/** Bounds on the search for names in the files that include one, which reads its tables twice. */
const LARGEST_PART = 256 * 1024;
const MOST_COMPARED = 256;
const MOST_REPEATED = 1 << 16;

/** What a pass over a file works with. */
export interface Scan {
  source: SourceText;
  /** The file that the pass starts from: `source`, or one that includes it. */
  root: SourceText;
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

/** Scans `source` as a part of the build that starts from `root`, which may be itself. */
async function scanFrom(
  root: SourceText,
  source: SourceText,
  file: InputFile,
): Promise<ScannedFile> {
  const texts = [...new Set([source, root])].map(({ text, start }) => text.slice(start));
  const dialects = detectDialects(root.name, texts.join('\n'));
  const tokens = tokenize(root, dialects[0]);
  const scanAs = async (otherBuild: boolean): Promise<ScannedFile> => {
    const symbols = new Symbols(dialects, new Budget(source.text.length));
    const scan = {
      source,
      root,
      symbols,
      conditions: new Conditions(symbols, otherBuild),
      includes: new Includes(file, source, symbols),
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

/** Those of each table, or undefined for one that cannot be read. */
type Values = (string | undefined)[];

function ownValues({ tables, source, symbols }: ScannedFile): Values {
  const values = tables
    .filter(({ at, items }) => at.source === source && items > 0)
    .slice(0, MOST_COMPARED)
    .map((table) => {
      const elements = elementsOf(table, source, MOST_REPEATED);
      return elements.fault ? undefined : elements.values.subarray(0, elements.count).join();
    });
  symbols.budget.renew();
  return values;
}

/** As `scanned`, with the names that the files which include it give, if all that can read it agree. */
async function withIncluders(scanned: ScannedFile, file: InputFile): Promise<ScannedFile> {
  const { source, symbols } = scanned;
  const readIn = (values: Values) => values.filter((each) => each !== undefined).length;
  const alone = ownValues(scanned);
  if (!symbols.hasMissedName) return scanned;
  const { includersOf } = await import('./syntax/includers.ts');
  const builds: { build: ScannedFile; values: Values }[] = [];
  for (const root of await includersOf(file)) {
    const build = await scanFrom(root, source, file).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
    });
    const values = build ? ownValues(build) : [];
    if (build && readIn(values) >= Math.max(1, readIn(alone))) builds.push({ build, values });
  }
  const [best] = builds.sort((one, other) => readIn(other.values) - readIn(one.values));
  const agrees = ({ values }: typeof best) =>
    values.every((each, index) => each === undefined || each === best.values[index]);
  if (!best || !builds.every(agrees)) return scanned;
  const isOwn = ({ at }: Table) => at.source === source;
  return {
    ...best.build,
    includes: scanned.includes,
    tables: [
      ...best.build.tables.filter(isOwn),
      ...scanned.tables.filter((table) => !isOwn(table)),
    ],
  };
}

export async function scanFile(file: InputFile): Promise<ScannedFile> {
  const source = new SourceText(file.name, file.bytes);
  if (source.text.includes('\0\0') || /^(?:[^\0]\0){4}|^(?:\0[^\0]){4}/.test(source.text)) {
    throw new InputError('this is not text, or is UTF-16 with no byte order mark', {
      file: file.name,
    });
  }
  const scanned = await scanFrom(source, source, file);
  const { family } = scanned.symbols.dialects[0];
  const mayBeIncluded =
    (family === 'assembly' || family === 'c') && source.text.length <= LARGEST_PART;
  return mayBeIncluded ? withIncluders(scanned, file) : scanned;
}
