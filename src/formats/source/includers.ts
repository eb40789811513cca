import { basename, dirname, extname } from 'pathe';
import type { SourceFiles } from './syntax/files.ts';
import { readable, type SourceText } from './syntax/source-text.ts';

const MAY_INCLUDE =
  /^\.(?:asm|nasm|inc|mac|[asi]|a65|65s|a80|(?:gb)?z80|[ch](?:pp|xx)?|cc|hh|ino)$/i;
const INCLUDE =
  /(?:include|!source|!src)[ \t]*(?:["'<]([^"'<>;\r\n]{1,200})|[ \t]([^\s"'<>;]{1,200}))/gi;
/** Where a game keeps its code, from where it keeps its data. */
const FOLDERS = ['.', '..', '../..', '../src', '../source'];
const MAX_FILES = 1000;
const MAX_BYTES = 16 << 20;

interface Candidate {
  path: string;
  source: SourceText;
  /** In lower case, and without their folders. */
  included: Set<string>;
}

async function pathsNear(files: SourceFiles): Promise<string[]> {
  const paths = new Set<string>();
  for (const folder of new Set(FOLDERS.map((each) => files.pathIn(each, '.')))) {
    const names = (await files.file.listBeside?.(folder).catch(() => undefined)) ?? [];
    for (const name of names.filter((each) => MAY_INCLUDE.test(extname(each))).sort())
      paths.add(files.pathIn(folder, name));
  }
  return [...paths].filter((path) => !files.isOwn(path));
}

function includedBy({ text }: SourceText): Set<string> {
  const names = Array.from(text.matchAll(INCLUDE), ([, quoted, bare]) => quoted ?? bare);
  return new Set(names.map((name) => basename(readable(name.trim())).toLowerCase()));
}

/**
 * The files nearby that a build of this one may start from: they include it, perhaps through
 * others. It goes by their text, so a scan has the last word. Each comes before those that it
 * includes. Undefined if the file's own folder holds too much to be searched.
 */
export async function includersOf(files: SourceFiles): Promise<SourceText[] | undefined> {
  const candidates: Candidate[] = [];
  let room = MAX_BYTES;
  for (const path of await pathsNear(files)) {
    if (room < 0 || candidates.length === MAX_FILES) {
      if (dirname(path) === '.') return undefined;
      break;
    }
    // A neighbour that cannot be read is no reason to refuse this file.
    const source = await files.sourceAt(path).catch(() => undefined);
    room -= source?.text.length ?? 0;
    if (source) candidates.push({ path, source, included: includedBy(source) });
  }
  const includersOfPath = (path: string) =>
    candidates.filter(({ included }) => included.has(basename(path).toLowerCase()));
  const above = new Set(includersOfPath(files.pathOf(files.own)));
  const ordered: SourceText[] = [];
  const place = (candidate: Candidate, seen: Set<Candidate>) => {
    if (seen.has(candidate)) return;
    seen.add(candidate);
    for (const higher of includersOfPath(candidate.path)) place(higher, seen);
    ordered.push(candidate.source);
  };
  const seen = new Set<Candidate>();
  for (const candidate of above) place(candidate, seen);
  return ordered;
}
