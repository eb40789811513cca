import { InputError } from '../base/errors.ts';
import { readLevel } from '../formats/formats.ts';
import { propertiesOf } from '../level/history.ts';
import type { Level } from '../level/level.ts';
import { keyOfLink, type SourceLink } from '../level/links.ts';
import { type KnownTable, type OpenDocument, WHOLE_LEVEL } from './document.ts';
import { blankLevel } from './project-file.ts';
import { ENTRY_SETTINGS, movedLevel } from './settings.ts';
import { MissingError, type TableReader } from './tables.ts';

export interface ReadTable extends KnownTable {
  link: SourceLink;
  table: Level['table'];
}

/** For `Disk.merged`: the level's own file, or one of its tables or lists as it is read. */
export function readingKey({ id }: OpenDocument, link?: object): string {
  return JSON.stringify([id, link && { ...link, synced: undefined }]);
}

/** The level as its own file or its entry has it now. Undefined if there is nothing new to know. */
export async function readKept(open: OpenDocument): Promise<Level | undefined> {
  const { project, levelFile, known } = open;
  const { disk, file, front, home } = project;
  if (open.isBare || (open.isRead && disk.merged.has(readingKey(open)))) return undefined;
  const entry = file?.entry(open.name);
  if (!levelFile) {
    const own = propertiesOf({ ...blankLevel(known.kept.kind), ...entry }, ENTRY_SETTINGS);
    return { ...known.kept, ...own } as Level;
  }
  const input = await disk.open(entry ? await disk.locate(entry.path!) : levelFile);
  open.isLost = !input && open.isRead;
  if (!input && !open.isRead) throw new MissingError(levelFile);
  if (!input) return undefined;
  const { level, placeOfCell, placeOfCase } = await readLevel(input, { format: 'level' });
  if (file && level.kind !== file.saved.kind) {
    const reason = `this is a ${level.kind}, unlike the rest of its project`;
    throw new InputError(reason, { file: levelFile });
  }
  open.places.set(WHOLE_LEVEL, { placeOfCell, placeOfCase });
  return movedLevel(front.files, level, levelFile, home!);
}

/** Undefined if it cannot be read, which is then one of the level's problems. */
export async function readPart<Part>(open: OpenDocument, key: string, read: () => Promise<Part>) {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    open.problems.set(key, error);
    return undefined;
  }
}

/** Those of the tables that have not been merged as they now are. */
export async function readTables(open: OpenDocument, links: SourceLink[], reader: TableReader) {
  const tables: ReadTable[] = [];
  for (const link of links) {
    if (open.isRead && open.project.disk.merged.has(readingKey(open, link))) continue;
    const key = keyOfLink(link);
    const read = await readPart(open, key, () => reader.read(link));
    if (open.isBare) open.isLost = open.problems.get(key) instanceof MissingError;
    if (!read) continue;
    const { level, names, placeOfCell, file } = read;
    tables.push({ link, names, grid: level.grid, table: level.table });
    open.places.set(key, { placeOfCell });
    if (open.isBare) open.known.bytes = file.bytes;
  }
  return tables;
}
