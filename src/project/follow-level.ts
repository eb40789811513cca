import { copyGrid, type Grid } from '../level/grid.ts';
import { propertiesOf, withProperties } from '../level/history.ts';
import type { Level } from '../level/level.ts';
import { checksumOf, keyOfLink, nameOfLink } from '../level/links.ts';
import { linkOf } from '../level/objects.ts';
import { keyOfList, type OpenDocument } from './document.ts';
import { renumbered, sameCells } from './merge.ts';
import {
  keptEdit,
  listEdit,
  mergeSettings,
  type OutsideEdit,
  tableEdits,
} from './outside-edits.ts';
import { readingKey, readKept, readPart, type ReadTable, readTables } from './read-level.ts';
import type { TableReader } from './tables.ts';

/** Gives a level its first cells: its file's, or else those of a table that is as it was last saved. */
function begin(open: OpenDocument, kept: Level, tables: ReadTable[]): void {
  const level = withProperties(open.level, propertiesOf(kept, open.keptSettings));
  const first = tables.find(({ link, grid }) => link.synced === checksumOf(grid)) ?? tables[0];
  const grid = open.levelFile ? kept.grid : first?.grid;
  if (!grid) throw open.problems.get(keyOfLink(level.links[0]))!;
  open.known = { kept, tables: {}, lists: {} };
  open.isRead = true;
  const shared = open.project.file?.settingsOf(open.name, kept) ?? {};
  open.amend({ ...withProperties(level, shared), grid: copyGrid(grid) });
}

/** A painted WALL stays a WALL when that constant gets another value. */
function renumber(open: OpenDocument, tables: ReadTable[], gesture: object): boolean {
  const { known, level } = open;
  let mine: Grid | undefined;
  for (const { link, names } of tables) {
    const before = known.tables[keyOfLink(link)];
    if (!before?.names) continue;
    const base = renumbered(before.grid, before.names, names);
    known.tables[keyOfLink(link)] = { grid: base, names };
    if (base === before.grid || mine) continue;
    mine = renumbered(level.grid, before.names, names);
    known.keptNames ??= before.names;
    open.change('Reload', { grid: mine }, gesture);
    const note = `the constants of ${nameOfLink(link)} have new values, and the cells have followed. The rules and the tile set still go by the old numbers`;
    open.project.front.tell(open, note);
  }
  return mine !== undefined;
}

/** After an outside edit, no state of the history is the saved one, so compare with the files. */
function updateSavedMark(open: OpenDocument, wasSaved: boolean): void {
  const { level, known, levelFile } = open;
  const tables = open.tables.map((link) => known.tables[keyOfLink(link)]);
  const holding = [...(levelFile ? [known.kept] : []), ...tables].map((each) =>
    sameCells(each?.grid, level.grid),
  );
  const isHeld = wasSaved
    ? holding.includes(true)
    : !holding.includes(false) && !open.hasUnkeptSettings() && open.listsBehind().length === 0;
  if (isHeld) open.markSaved();
  else open.markUnsaved();
  // Whoever made the edit may have exported again too, so a changed export is no surprise.
  for (const path of open.exported.keys()) open.exported.set(path, undefined);
}

/** The lists of objects come last, since an edit of the settings may change which there are. */
async function* editsOf(
  open: OpenDocument,
  kept: Level | undefined,
  tables: ReadTable[],
  reader: TableReader,
) {
  yield* tableEdits(open, tables);
  if (kept) yield keptEdit(open, kept, tables);
  for (const list of open.level.objects ?? []) {
    if (list.records && open.project.disk.merged.has(readingKey(open, linkOf(list)))) continue;
    const read = await readPart(open, keyOfList(list), () =>
      reader.readList(list, open.level.links[0]?.build),
    );
    if (read) yield listEdit(open, list, read);
  }
}

/** Whether a question was asked. Undefined if it was not answered. */
async function take(open: OpenDocument, edit: OutsideEdit, gesture: object) {
  const { front, disk } = open.project;
  if (edit.hasChanged) open.finishStroke?.();
  let merged = edit.merge('mine');
  const { cells, settings } = merged;
  const isClash = cells !== 0 || settings.length > 0;
  if (isClash) {
    const side = await front.ask.conflict({ level: open.name, place: edit.place, cells, settings });
    if (!side) return undefined;
    merged = edit.merge(side);
  }
  if (Object.keys(merged.changes).length > 0) {
    open.change('Reload', merged.changes, gesture);
    front.tell(open, `${edit.place} has changed, and the level has taken its edits`);
  }
  edit.accept();
  disk.merged.add(edit.key);
  return isClash;
}

/** Merges what has changed in one level's files. Whether it asked, or undefined if it got no answer. */
export async function followLevel(open: OpenDocument, reader: TableReader) {
  const kept = await readKept(open);
  const rewired = open.isRead && kept ? mergeSettings(open, kept, 'mine').changes : kept;
  const links = open.imported ? [open.imported] : (rewired?.links ?? open.level.links);
  open.problems.clear();
  const tables = await readTables(open, links, reader);
  if (!open.isRead) begin(open, kept!, tables);

  if (tables.length > 0) open.finishStroke?.();
  const gesture = {};
  let wasSaved = !open.isEdited;
  let isChanged = renumber(open, tables, gesture);
  let { revision } = open;
  let asked = false;
  try {
    for await (const edit of editsOf(open, kept, tables, reader)) {
      isChanged ||= edit.hasChanged;
      // The user may have painted while a list was being read.
      wasSaved &&= open.revision === revision;
      const isClash = await take(open, edit, gesture);
      asked ||= isClash !== false;
      ({ revision } = open);
      if (isClash === undefined) return undefined;
    }
    return asked;
  } finally {
    if (isChanged) updateSavedMark(open, wasSaved && !asked && open.revision === revision);
  }
}
