import picomatch from 'picomatch/posix.js';
import { attempt, InputError } from '../base/errors.ts';
import type { InputFile, ReadOptions } from '../formats/format.ts';
import { levelOfRows, openRows } from '../formats/source/codec.ts';
import { summarize } from '../formats/source/list-tables.ts';
import { scanFile } from '../formats/source/scan.ts';
import type { Files } from './files.ts';
import type { NewLevel } from './init.ts';
import { type Opened, plainLink } from './open.ts';

/** `pattern` may hold * and ?, and letter case does not count. */
export function labelMatcher(pattern = ''): (label: string) => boolean {
  const matches = picomatch(pattern || '*', { nocase: true, dot: true });
  return (label) => label === pattern || matches(label);
}

/** Tables as levels of the project at `home`, which states their build once for them all. */
export function newLevelsFor(files: Files, home: string, tables: Opened[]): Promise<NewLevel[]> {
  const members = tables.map(async ({ level, options, path }) => {
    return { name: options.label!, level, link: await plainLink(files, home, path!, options) };
  });
  return Promise.all(members);
}

/**
 * The tables of a source and of the files that it includes whose labels are `wanted`, and why
 * each other one of those is no level.
 */
export async function findTables(
  file: InputFile,
  wanted: (label: string) => boolean,
  options: ReadOptions,
) {
  const root = await scanFile(file);
  const tables: Opened[] = [];
  const refused: string[] = [];
  for (const scanned of [root, ...root.parts.map((part) => part.scanned)]) {
    for (const { label, pieces } of summarize(scanned)) {
      if (pieces || !wanted(label)) continue;
      const table = attempt(() => {
        const view = openRows(scanned, { ...options, label });
        return { ...levelOfRows(view), options: view.fewestOptions(), path: scanned.source.name };
      });
      if (table instanceof InputError) refused.push(`${label} is left out: ${table.message}`);
      else if (table.level.grid.height === 1) refused.push(`${label} is left out: it has one row`);
      else tables.push(table);
    }
  }
  return { tables, refused };
}
