import { create } from 'zustand';
import { type Stamp, stampOfValue } from '../../../src/draw/stamp.ts';
import { clipped, type Mirror, mirrored } from '../../../src/draw/writers.ts';
import { DEFAULT_PIECE_VALUES } from '../../../src/level/default-tiles.ts';
import { checkValue, valueCount, widened } from '../../../src/level/grid.ts';
import { highestValue } from '../../../src/level/level.ts';
import type { CellWriter } from '../../../src/level/stroke.ts';
import { tileSetOf } from '../../../src/level/tile-set.ts';
import { activeDoc, type Doc, getDoc, useDocuments } from '../../state/documents.ts';
import { amendLevel } from '../../state/edits.ts';
import { select, selectionOf } from './selection.ts';

interface BrushState {
  /** The tile chosen in the palette. */
  byte: number;
  stamp: Stamp;
  /** Stamps of more than one cell, the latest first. */
  recentStamps: Stamp[];
  mirror: Mirror;
}

const STAMPS_KEPT = 4;
const [FIRST_WALL] = DEFAULT_PIECE_VALUES;

export const useBrush = create<BrushState>(() => ({
  byte: FIRST_WALL,
  stamp: stampOfValue(FIRST_WALL),
  recentStamps: [],
  mirror: { leftRight: false, topBottom: false },
}));

export function setStamp(stamp: Stamp): void {
  useBrush.setState({ stamp, ...(stamp.cells.length === 1 && { byte: stamp.cells[0] }) });
}

/** Takes a stamp in hand, and keeps it on the shelf. */
export function keepStamp(stamp: Stamp): void {
  setStamp(stamp);
  const { recentStamps } = useBrush.getState();
  if (stamp.cells.length === 1 || recentStamps.includes(stamp)) return;
  useBrush.setState({ recentStamps: [stamp, ...recentStamps].slice(0, STAMPS_KEPT) });
}

/** The document, with cells wide enough for `value`. Throws if its table cannot hold that. */
export function makeRoomFor(doc: Doc, value: number): Doc {
  checkValue(value, highestValue(doc.level));
  if (value < valueCount(doc.level.grid)) return doc;
  const region = selectionOf(doc);
  amendLevel(doc, { grid: widened(doc.level.grid) });
  const wide = getDoc(doc.id)!;
  select(wide, region);
  return wide;
}

/** The document, ready for the stamp in hand, which may come from a level with wider cells. */
export function readyForStamp(doc: Doc): Doc {
  const { cells, mask } = useBrush.getState().stamp;
  if (valueCount({ cells }) <= valueCount(doc.level.grid)) return doc;
  let highest = 0;
  for (let index = 0; index < cells.length; index++)
    if (!mask || mask[index]) highest = Math.max(highest, cells[index]);
  return makeRoomFor(doc, highest);
}

/** The tile chosen in the palette. */
export function chosenValue(): number {
  return useBrush.getState().byte;
}

/** On going to a level in which the chosen tile means something else, chooses that level's wall. */
export function keepBrushFitting(): void {
  let last: Doc | undefined;
  useDocuments.subscribe(() => {
    const [doc, before] = [activeDoc(), last];
    last = doc ?? last;
    if (!doc || doc.id === before?.id) return;
    const { byte, stamp } = useBrush.getState();
    const [tiles, old] = [tileSetOf(doc.level), before && tileSetOf(before.level)];
    const meansTheSame = old
      ? old.isDefault === tiles.isDefault && old.roleOf(byte) === tiles.roleOf(byte)
      : tiles.isDefault;
    if (meansTheSame && byte < valueCount(doc.level.grid)) return;
    const value = tiles.isDefault ? FIRST_WALL : (tiles.wall ?? tiles.floor);
    if (stamp.cells.length === 1) setStamp(stampOfValue(value));
    else useBrush.setState({ byte: value });
  });
}

/** What the paint tools write through: mirrored, and kept within the selection. */
export function brushWriter(writer: CellWriter, doc: Doc): CellWriter {
  return mirrored(clipped(writer, selectionOf(doc)), doc.level, useBrush.getState().mirror);
}
