import { create } from 'zustand';
import type { Region } from '../../../src/draw/region.ts';
import { type Stamp, stampOfByte } from '../../../src/draw/stamp.ts';
import { clipped, type Mirror, mirrored } from '../../../src/draw/writers.ts';
import type { Grid } from '../../../src/level/grid.ts';
import type { CellWriter } from '../../../src/level/stroke.ts';
import type { Doc } from '../../state/documents.ts';

interface BrushState {
  /** The tile chosen in the palette. */
  byte: number;
  stamp: Stamp;
  /** Stamps of more than one cell, the latest first. */
  recentStamps: Stamp[];
  mirror: Mirror;
  /** By grid, so that a resized or reloaded level starts without one. */
  selections: WeakMap<Grid, Region | undefined>;
}

const STAMPS_KEPT = 4;

export const useBrush = create<BrushState>(() => ({
  byte: 1,
  stamp: stampOfByte(1),
  recentStamps: [],
  mirror: { leftRight: false, topBottom: false },
  selections: new WeakMap(),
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

export function selectionOf({ level }: Doc): Region | undefined {
  return useBrush.getState().selections.get(level.grid);
}

export function select({ level }: Doc, region: Region | undefined): void {
  useBrush.setState(({ selections }) => ({ selections: selections.set(level.grid, region) }));
}

/** What the paint tools write through: mirrored, and kept within the selection. */
export function brushWriter(writer: CellWriter, doc: Doc): CellWriter {
  return mirrored(clipped(writer, selectionOf(doc)), doc.level, useBrush.getState().mirror);
}
