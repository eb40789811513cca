import { dirname, isAbsolute, join } from 'pathe';
import { InputError } from '../../level/errors.ts';
import type { Grid } from '../../level/grid.ts';
import type { Level } from '../../level/level.ts';
import { checksumOf, linkTo, type SourceLink } from '../../level/links.ts';
import type { InputFile, ReadOptions, ReadResult } from '../format.ts';
import { readView, viewOf } from './codec.ts';
import { scanFile, type ScannedFile } from './scan.ts';
import type { WrittenBack } from './write/write-back.ts';

/** Opens a file by the path that a level gives. Undefined if it is not there. */
type OpenLinked = (path: string) => Promise<InputFile | undefined>;

/** Which side has changed since a table and its level last agreed. */
export type Standing = 'agreed' | 'table-newer' | 'level-newer' | 'both-changed';

export interface LinkedTable extends ReadResult {
  link: SourceLink;
  file: InputFile;
  checksum: string;
}

export function nameOfLink({ label, path }: SourceLink): string {
  return `${label} in ${path}`;
}

function optionsOf({ label, bits, skip, stride, width, height }: SourceLink): ReadOptions {
  return { label, bits, skip, stride, width, height };
}

/** As `linkTo`, with the table's full label and no size that it shows for itself. */
export async function linkFor(
  file: InputFile,
  path: string,
  options: ReadOptions,
): Promise<SourceLink> {
  const view = viewOf(await scanFile(file), options);
  return linkTo(path, view.fewestOptions(), { grid: view.grid(), table: view.layout });
}

/** The file at `path` from `file`, which reaches no further than `file` may. */
export function fileBeside(file: InputFile, path: string, bytes: Uint8Array): InputFile {
  const beside = (other: string) => join(dirname(path), other);
  return {
    name: isAbsolute(path) ? path : join(dirname(file.name), path),
    bytes,
    readBeside: (other) => file.readBeside(beside(other)),
    listBeside: async (folder) => (await file.listBeside?.(beside(folder))) ?? [],
  };
}

/** For files that `level`, a level's own file, may reach. */
export function openBeside(level: InputFile): OpenLinked {
  return async (path) => {
    const bytes = await level.readBeside(path);
    return bytes && fileBeside(level, path, bytes);
  };
}

/** The tables that could be found, and the links whose file is not there. */
export async function readLinked(links: SourceLink[], open: OpenLinked) {
  const files = new Map<string, [InputFile, ScannedFile] | undefined>();
  const tables: LinkedTable[] = [];
  for (const link of links) {
    if (!files.has(link.path)) {
      const file = await open(link.path);
      files.set(link.path, file && [file, await scanFile(file)]);
    }
    const [file, scanned] = files.get(link.path) ?? [];
    const result = scanned && readView(viewOf(scanned, optionsOf(link)));
    if (result)
      tables.push({ ...result, link, file: file!, checksum: checksumOf(result.level.grid) });
  }
  return { tables, missing: links.filter(({ path }) => !files.get(path)) };
}

export function standingOf({ link, checksum }: LinkedTable, own: string): Standing {
  if (checksum === own) return 'agreed';
  if (checksum === link.synced) return 'level-newer';
  return own === link.synced ? 'table-newer' : 'both-changed';
}

/**
 * The table whose cells the level should take, if one has changed and nothing else has. Otherwise
 * any changed tables are `rivals`, and only the user can choose between them and the level.
 */
export function compareLinked(
  tables: LinkedTable[],
  grid: Grid,
): { newer?: LinkedTable; rivals: LinkedTable[] } {
  const own = checksumOf(grid);
  const changed = tables.filter(
    (table) => !['agreed', 'level-newer'].includes(standingOf(table, own)),
  );
  const isClear = changed.every(
    (table) => standingOf(table, own) === 'table-newer' && table.checksum === changed[0].checksum,
  );
  return isClear ? { newer: changed[0], rivals: [] } : { rivals: changed };
}

/** The links once these tables have been seen, and any writes made. A table that still differs is the older side. */
export function markSeen(
  links: SourceLink[],
  tables: LinkedTable[],
  writes: LinkedWrite[] = [],
): SourceLink[] {
  return links.map((link) => {
    const written = writes.find((write) => write.links.has(link))?.links.get(link);
    const seen = tables.find((table) => table.link === link);
    return written ?? (seen ? { ...link, synced: seen.checksum } : link);
  });
}

export interface LinkedWrite extends WrittenBack {
  file: InputFile;
  /** What each link into this file becomes once it is written. */
  links: Map<SourceLink, SourceLink>;
}

/** What must be written to give the tables the level's cells, for each file that needs it. */
export async function planWrites(tables: LinkedTable[], grid: Grid): Promise<LinkedWrite[]> {
  const { writeBack } = await import('./write/write-back.ts');
  const own = checksumOf(grid);
  const stale = tables.filter(({ checksum }) => checksum !== own);
  const writes: LinkedWrite[] = [];
  for (const file of new Set(stale.map((table) => table.file))) {
    const inFile = stale.filter((table) => table.file === file);
    const targets = inFile.map(({ link, level }) => ({
      grid,
      options: { ...optionsOf(link), width: level.grid.width, height: level.grid.height },
    }));
    const written = await writeBack(file, targets);
    const { options } = written;
    const links = inFile.map(
      ({ link, level }, index) =>
        [link, linkTo(link.path, options[index], { grid, table: level.table })] as const,
    );
    writes.push({ ...written, file, links: new Map(links) });
  }
  return writes;
}

export function conflictError(
  rivals: LinkedTable[],
  levelName: string,
  source?: string,
): InputError {
  const names = rivals.map(({ link }) => nameOfLink(link)).join(' and ');
  const remedy = source
    ? 'Add --take source or --take level'
    : `Open the level in the editor, or run: tileprobe link "${levelName}" --take source (or --take level)`;
  return new InputError(
    `this level and ${names} hold different cells, and it is not known which are newer. ${remedy}`,
    { file: levelName },
  );
}

/** The level with the newest cells that it or its linked tables have, and notes on what is behind. */
export async function followLinks(level: Level, file: InputFile): Promise<ReadResult> {
  const { tables, missing } = await readLinked(level.links, openBeside(file));
  const { newer, rivals } = compareLinked(tables, level.grid);
  if (rivals.length > 0) throw conflictError(rivals, file.name);
  const grid = newer?.level.grid ?? level.grid;
  const checksum = checksumOf(grid);
  const notes = [
    ...missing.map(
      (link) =>
        `${link.path} is not there, so ${link.label} could not be compared with the cells in this file`,
    ),
    ...(newer
      ? [`${nameOfLink(newer.link)} has changed since this level was saved; its cells are used`]
      : []),
    ...tables
      .filter((table) => table.checksum !== checksum)
      .map(
        ({ link }) =>
          `${nameOfLink(link)} is behind; to write it, run: tileprobe link "${file.name}"`,
      ),
  ];
  const placeOfCell = tables.find((table) => table.checksum === checksum)?.placeOfCell;
  return {
    level: newer ? { ...level, grid, links: markSeen(level.links, tables) } : level,
    notes,
    ...(placeOfCell && { placeOfCell }),
  };
}
