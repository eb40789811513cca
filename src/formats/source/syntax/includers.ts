import { basename, dirname, extname, join } from 'pathe';
import type { InputFile } from '../../format.ts';
import { readable, SourceText } from './source-text.ts';

const MAY_INCLUDE =
  /^\.(?:asm|nasm|inc|mac|[asi]|a65|65s|a80|(?:gb)?z80|[ch](?:pp|xx)?|cc|hh|ino)$/i;
const INCLUDE = /(?:include|!source|!src)[ \t]*["'< \t](?:\.[/\\])?([^"'<>;\r\n]{1,200})/gi;
const MOST_FILES = 300;
const MOST_BUILDS = 16;
const MOST_BYTES = 8 << 20;

/**
 * The files beside `file` that a build of it may start from: they include it, perhaps through
 * others, and are not included themselves. It goes by their text, so a scan has the last word.
 */
export async function includersOf(file: InputFile): Promise<SourceText[]> {
  const own = basename(file.name);
  // A folder or a file that cannot be read only means that a name stays undefined.
  const listed = (await file.listBeside?.('.').catch(() => undefined)) ?? [];
  const names = listed.filter((name) => name !== own && MAY_INCLUDE.test(extname(name)));
  if (names.length > MOST_FILES) return [];
  const others: { name: string; source: SourceText; included: string[] }[] = [];
  let room = MOST_BYTES;
  for (const name of names.sort()) {
    const bytes = await file.readBeside(name).catch(() => undefined);
    if (!bytes) continue;
    if ((room -= bytes.length) < 0) return [];
    const source = new SourceText(join(dirname(file.name), name), bytes);
    const included = Array.from(source.text.matchAll(INCLUDE), ([, path]) =>
      readable(path.trim()).toLowerCase(),
    );
    others.push({ name: name.toLowerCase(), source, included });
  }
  const above = new Set([own.toLowerCase()]);
  const includersOfName = (name: string) =>
    others.filter(({ included }) => included.includes(name));
  for (const name of above) for (const other of includersOfName(name)) above.add(other.name);
  const roots = others.filter(({ name }) => above.has(name) && includersOfName(name).length === 0);
  return roots.length > MOST_BUILDS ? [] : roots.map(({ source }) => source);
}
