import { InputError } from '../../base/errors.ts';
import type { InputFile } from '../format.ts';
import { detectDialects } from './dialects/detect.ts';
import { SAMPLE_ALLOWANCE } from './elements.ts';
import { includersOf } from './includers.ts';
import { requireAgreement, scanBuild, type ScannedBuild } from './scan-build.ts';
import { SourceFiles } from './syntax/files.ts';
import type { SourceText } from './syntax/source-text.ts';
import type { SourceSymbols } from './syntax/symbols.ts';
import { elementsOf, identityOf, stemOf, type Table } from './table.ts';

export interface ScannedFile {
  source: SourceText;
  /** The name of the file that its build starts from, which may be its own. */
  root: string;
  symbols: SourceSymbols;
  /** Those of the file itself, and then those of the rest of its build. */
  tables: Table[];
  /** Each file that it includes and that has tables, by its path from the file that was scanned. */
  parts: { path: string; scanned: ScannedFile }[];
}

/** Bounds on comparing the builds that a file is part of. */
const MAX_BUILDS = 16;
const MAX_TRIED = 32;

const DEFINES_MAIN = /^(?:int|void)[ \t]+main[ \t]*\(/m;

const tablesOf = ({ tables }: ScannedBuild, source: SourceText) => tables.get(source) ?? [];

/** A build as one of its files sees it. */
function seenFrom(source: SourceText, build: ScannedBuild, files: SourceFiles): ScannedFile {
  const others = [...build.tables].flatMap(([other, tables]) => (other === source ? [] : tables));
  return {
    source,
    root: build.root.name,
    symbols: build.symbols,
    tables: tablesOf(build, source).concat(others),
    get parts() {
      const below = new Set([source]);
      for (const each of below) for (const included of build.tree.get(each)!) below.add(included);
      return [...below]
        .filter((part) => part !== source && build.tables.has(part))
        .map((part) => ({ path: files.pathOf(part), scanned: seenFrom(part, build, files) }));
    },
  };
}

/** Of several builds of `source`, the one that reads most of it. The others must agree with it. */
function likeliest(builds: ScannedBuild[], source: SourceText): ScannedBuild {
  if (builds.length === 1) return builds[0];
  const scores = builds.map(
    (build) =>
      tablesOf(build, source)
        .filter(({ items, needsFlag }) => items > 0 && !needsFlag)
        .slice(0, MAX_TRIED)
        .filter((table) => !elementsOf(table, source, SAMPLE_ALLOWANCE).error).length,
  );
  const best = builds[scores.indexOf(Math.max(...scores))];
  const others = builds.filter((build) => build !== best);
  const indexes = others.map((build) => {
    const live = tablesOf(build, source).filter(({ needsFlag }) => !needsFlag);
    return new Map<string, Table>([
      ...live.map((table) => [stemOf(table), table] as const),
      ...live.map((table) => [identityOf(table), table] as const),
    ]);
  });
  for (const table of tablesOf(best, source).filter(({ needsFlag }) => !needsFlag)) {
    const copies = indexes.map((index) => index.get(identityOf(table)) ?? index.get(stemOf(table)));
    requireAgreement(
      table,
      copies.filter((copy) => copy !== undefined),
      (copy) =>
        `${best.root.name} and ${others[copies.indexOf(copy)].root.name} give it different cells; --root chooses one`,
    );
  }
  return best;
}

/** The build of whichever file includes this one, or else its own. */
async function findBuild(files: SourceFiles): Promise<ScannedBuild> {
  const { own } = files;
  const [{ flags }] = detectDialects(own.name, []);
  // Only languages with flags are affected by what includes them, and nothing includes a `main`.
  const includers = flags && !DEFINES_MAIN.test(own.text) ? await includersOf(files) : [];
  let unseen = includers ? undefined : 'a file that includes this one; --root names it';
  const builds: ScannedBuild[] = [];
  let scans = 0;
  for (const root of includers ?? []) {
    if (builds.some(({ tree }) => tree.has(root))) continue;
    if (++scans > MAX_BUILDS) break;
    const build = await scanBuild(files, root).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      unseen = `${root.name}, which includes this file and cannot be read (${error.reason})`;
    });
    if (build && build.tree.has(own)) builds.push(build);
  }
  if (builds.length === 0) return scanBuild(files, own, unseen);
  return likeliest(builds, own);
}

async function buildOf(files: SourceFiles): Promise<ScannedBuild> {
  const name = files.file.build?.root;
  if (name === undefined) return findBuild(files);
  const root = await files.sourceAt(files.pathTo(name));
  if (!root) throw new InputError('the root source cannot be read', { file: name });
  const rooted = await scanBuild(files, root);
  // A file may be compiled on its own, and linked with the root.
  return rooted.tree.has(files.own) ? rooted : findBuild(files);
}

/** Finds the tables of a file, as the build that it is part of makes them. */
export async function scanFile(file: InputFile): Promise<ScannedFile> {
  const files = new SourceFiles(file);
  const { own } = files;
  if (own.text.includes('\0\0') || /^(?:[^\0]\0){4}|^(?:\0[^\0]){4}/.test(own.text)) {
    throw new InputError('this is not text, or is UTF-16 with no byte order mark', {
      file: file.name,
    });
  }
  return seenFrom(own, await buildOf(files), files);
}
