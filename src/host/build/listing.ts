import type { SourceFile } from '../../machines/built-game.ts';
import type { SourcePlace } from '../../machines/symbols.ts';

/** What one line of a listing put into a section. */
export interface Listed extends SourcePlace {
  section: string;
  offset: number;
  length: number;
  /** Absent for code. */
  elementSize?: number;
  macro?: SourcePlace;
}

/** A line's number, an offset and bytes, how deep in includes and macros it is, and its text. */
const ROW =
  /^ *(\d+) (?:([\dA-F]{8}) ((?:<[a-z][^<>]*>|[^\s<-])+)(-?)(?= |$))? *(?:<(\d+)> )?(.*)$/;
const DATA = /(?:^|[\s:,)])(?:(?:d|res)([bwdqt])|incbin|alignb|iend|at)(?=$|[\s'"`(])/i;
const SIZES: Record<string, number> = { b: 1, w: 2, d: 4, q: 8, t: 10 };
const SECTION = /^\s*\[?\s*(?:(?:section|segment)\s+([^\s\];]+)|(absolute|struc)\s|(endstruc)\b)/i;
const INCLUDE = /^\s*%\s*include\b\s*(?:["'`<](.*?)["'`>])?/i;

/** Of hex digits, runs of them as in `00<rep 2h>`, and blocks as in `<res 10h>`, in any order. */
function lengthOf(bytes: string): number {
  let length = 0;
  for (const [, digits, word, count] of bytes.matchAll(/([^<]*)(?:<(\w+) (\w+?)h?>|<[^>]*>|$)/g)) {
    const shown = digits.replace(/[^\dA-F?]/g, '').length / 2;
    if (word === 'rep') length += shown * parseInt(count, 16);
    else length += shown + (word ? parseInt(count, 16) : 0);
  }
  return length;
}

const squeezed = (text = '') => text.replace(/;.*|\s+/g, '');

/** A file or a macro that the listing is within. */
interface Level {
  file: string | undefined;
  line: number;
  inMacro: boolean;
}

/**
 * Reads what `nasm -l` writes. It names no files, so each is known by the `%include` that leads
 * into it and by its lines' text.
 */
export function readListing(listing: string, sources: SourceFile[]): Listed[] {
  const texts = sources.map(({ path, text }) => ({ path, lines: text.split(/\r\n?|\n/) }));
  const filesWith = (line: number, text: string) =>
    texts
      .filter(({ lines }) => squeezed(lines[line - 1]) === squeezed(text))
      .map(({ path }) => path);

  function enter(outer: Level, opener: string, line: number, text: string): Level {
    if (/^\s*%\s*endrep\b/i.test(opener)) return { ...outer, line };
    const include = INCLUDE.exec(opener);
    if (!include) return { file: undefined, line, inMacro: true };
    const name = `/${include[1]?.replaceAll('\\', '/').replace(/^(\.{0,2}\/)+/, '')}`.toLowerCase();
    const isNamed = (path: string) => `/${path}`.toLowerCase().endsWith(name);
    const fitting = filesWith(line, text).filter((path) => path !== outer.file);
    const file = fitting.find(isNamed) ?? texts.find(({ path }) => isNamed(path))?.path;
    return { file: file ?? fitting[0], line, inMacro: false };
  }

  const listed: Listed[] = [];
  const levels: Level[] = [{ file: sources[0].path, line: 1, inMacro: false }];
  let [section, absolute, previous, goesOn] = ['.text', false, '', false];
  for (const row of listing.split(/\r?\n/)) {
    const [, number, offset, bytes, dash, depth = 0, text] = ROW.exec(row) ?? [];
    if (!number || text.startsWith('***')) continue;
    if (goesOn) {
      if (!absolute && offset) listed[listed.length - 1].length += lengthOf(bytes);
      goesOn = dash === '-';
      continue;
    }
    const line = Number(number);
    levels.splice(Number(depth) + 1);
    while (levels.length <= Number(depth)) {
      levels.push(enter(levels[levels.length - 1], previous, line, text));
    }
    const level = levels[levels.length - 1];
    level.line = line;
    [previous, goesOn] = [text, dash === '-'];

    const [isSection, name, opens] = SECTION.exec(text) ?? [];
    if (isSection) [section, absolute] = [name ?? section, !!opens];
    const user = levels.findLast(({ file, inMacro }) => file && !inMacro);
    if (!offset || absolute || !user?.file) continue;
    const data = DATA.exec(text.replace(/;.*/, ''));
    const body = level.inMacro ? filesWith(line, text)[0] : undefined;
    listed.push({
      section,
      offset: parseInt(offset, 16),
      length: lengthOf(bytes),
      file: user.file,
      line: user.line,
      ...(data && { elementSize: SIZES[data[1]?.toLowerCase()] ?? 1 }),
      ...(body && { macro: { file: body, line } }),
    });
  }
  return listed;
}
