import { basename } from 'pathe';
import { copyGrid, type Grid } from '../level/grid.ts';
import { propertiesOf } from '../level/history.ts';
import type { Level } from '../level/level.ts';
import { checksumOf, keyOfLink, nameOfLink } from '../level/links.ts';
import { recordsOf, withRecords } from '../level/object-places.ts';
import { linkOf, nameOfList, type ObjectList, type ObjectsRead } from '../level/objects.ts';
import type { Conflict } from './asker.ts';
import { keyOfList, type OpenDocument } from './document.ts';
import {
  mergeCells,
  mergeRecords,
  mergeValues,
  renumbered,
  sameCells,
  sameValue,
  type Side,
} from './merge.ts';
import { readingKey, type ReadTable } from './read-level.ts';
import { differences } from './settings.ts';

export interface Merged extends Pick<Conflict, 'cells' | 'settings'> {
  changes: Partial<Level>;
}

/** The difference between what one file held and what it holds now, which may be none. */
export interface OutsideEdit {
  place: string;
  /** Its key in `Disk.merged`. */
  key: string;
  hasChanged: boolean;
  /** With the level as it is at that moment. */
  merge(side: Side): Merged;
  /** Records in `known` what the file now holds. */
  accept(): void;
}

function cellEdit(open: OpenDocument, base: Grid | undefined, theirs: Grid) {
  const { known } = open;
  const hasChanged = !sameCells(base ?? open.level.grid, theirs);
  return {
    hasChanged,
    merge(side: Side): Merged {
      const { lastOutsideEdit } = known;
      const mine = open.level.grid;
      const isEcho =
        lastOutsideEdit &&
        sameCells(lastOutsideEdit.theirs, theirs) &&
        sameCells(lastOutsideEdit.base, base);
      const { grid, clashes } = mergeCells(isEcho ? theirs : base, mine, theirs, side);
      return { changes: grid === mine ? {} : { grid }, cells: clashes, settings: [] };
    },
    accept: () => void (hasChanged && (known.lastOutsideEdit = { base, theirs })),
  };
}

export function tableEdits(open: OpenDocument, tables: ReadTable[]): OutsideEdit[] {
  const { known, level } = open;
  const candidates = [known.kept.grid, level.grid, ...tables.map(({ grid }) => grid)];
  return tables.map(({ link, grid, names, table }) => {
    const key = keyOfLink(link);
    // At first, only the checksum in the link tells which cells the table last held.
    const base =
      known.tables[key]?.grid ??
      (link.synced ? candidates.find((each) => checksumOf(each) === link.synced) : undefined);
    const cells = cellEdit(open, base === level.grid ? copyGrid(base) : base, grid);
    return {
      ...cells,
      place: nameOfLink(link),
      key: readingKey(open, link),
      accept() {
        cells.accept();
        known.tables[key] = { grid, names };
        const isFirst = key === keyOfLink(open.tables[0] ?? link);
        if (!open.levelFile && isFirst && !sameValue(open.level.table, table))
          open.amend({ table });
      },
    };
  });
}

/** The settings that `theirs`, the level as its own file or entry has it now, changes. */
export function mergeSettings(
  { level, known, keptSettings }: OpenDocument,
  theirs: Level,
  side: Side,
) {
  const own = (each: Level) => propertiesOf(each, keptSettings);
  // The rules of one kind mean nothing to the other.
  const { value, clashes } =
    theirs.kind === known.kept.kind && theirs.kind === level.kind
      ? mergeValues(own(known.kept), own(level), own(theirs), side)
      : {
          value: side === 'mine' ? level : theirs,
          clashes: theirs.kind === known.kept.kind ? [] : ['kind'],
        };
  const changes = differences(level, value, keptSettings);
  // A list's records are not in the file, and may have been edited.
  const objects = changes.objects?.map((list) => {
    const { records, names, places } =
      level.objects?.find((each) => keyOfList(each) === keyOfList(list)) ?? {};
    return { ...list, records, names, places };
  });
  return { changes: objects ? { ...changes, objects } : changes, clashes };
}

/** The level file's cells before and now, by the values that the source's constants have now. */
function keptCells({ known, level }: OpenDocument, theirs: Level, tables: ReadTable[]) {
  const { kept, keptNames } = known;
  if (!keptNames) return { base: kept.grid, theirs: theirs.grid, isRenumbered: true };
  const now = level.links.map((link) => known.tables[keyOfLink(link)]?.names).find(Boolean);
  const base = renumbered(kept.grid, keptNames, now);
  const checksums = ({ links }: Level) => links.map(({ synced }) => synced);
  // The same checksums mean that nobody has saved since, so the file still has the old numbers.
  if (sameValue(checksums(kept), checksums(theirs)))
    return { base, theirs: renumbered(theirs.grid, keptNames, now), isRenumbered: false };
  const isInStep = tables.some(({ grid }) => checksums(theirs).includes(checksumOf(grid)));
  return { base: isInStep ? base : undefined, theirs: theirs.grid, isRenumbered: true };
}

export function keptEdit(open: OpenDocument, theirs: Level, tables: ReadTable[]): OutsideEdit {
  const { known, levelFile, project, keptSettings } = open;
  const grids = levelFile ? keptCells(open, theirs, tables) : undefined;
  const cells = grids && cellEdit(open, grids.base, grids.theirs);
  return {
    place: basename(levelFile ?? project.home!),
    key: readingKey(open),
    hasChanged:
      cells?.hasChanged ||
      !sameValue(propertiesOf(known.kept, keptSettings), propertiesOf(theirs, keptSettings)),
    merge(side) {
      const merged = cells?.merge(side);
      const { changes, clashes } = mergeSettings(open, theirs, side);
      return {
        changes: Object.assign(changes, merged?.changes),
        cells: merged?.cells ?? 0,
        settings: clashes,
      };
    },
    accept() {
      cells?.accept();
      known.kept = theirs;
      if (grids?.isRenumbered) known.keptNames = undefined;
    },
  };
}

export function listEdit(open: OpenDocument, list: ObjectList, read: ObjectsRead): OutsideEdit {
  const key = keyOfList(list);
  const base = list.records && open.known.lists[key];
  const indexIn = ({ objects = [] }: Level) => objects.findIndex((each) => keyOfList(each) === key);
  return {
    place: `${list.label} in ${list.path}`,
    key: readingKey(open, linkOf(list)),
    hasChanged: base !== undefined && !sameValue(base, read.records),
    merge(side) {
      const { level } = open;
      const index = indexIn(level);
      const mine = base && index >= 0 ? recordsOf(level, level.objects![index])! : [];
      const { records, isClash } =
        base && index >= 0
          ? mergeRecords(base, mine, read.records, side)
          : { records: mine, isClash: false };
      const changes = records === mine ? {} : withRecords(level, index, { records });
      return { changes, cells: 0, settings: isClash ? [nameOfList(list)] : [] };
    },
    accept() {
      const { level } = open;
      const index = indexIn(level);
      open.known.lists[key] = read.records;
      if (index < 0) return;
      // No level file keeps a list's records, so their first reading is no edit.
      const { names, places } = read;
      const objects = level.objects!.with(index, { ...level.objects![index], names, places });
      open.amendShared(base ? { objects } : withRecords(level, index, read));
    },
  };
}
