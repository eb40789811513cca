import { intersect } from '../../../src/base/geometry.ts';
import { type Floating, lift } from '../../../src/draw/floating.ts';
import { type Region, RegionBuilder } from '../../../src/draw/region.ts';
import { boundsOf, type Grid } from '../../../src/level/grid.ts';
import { redraw } from '../../canvas/redraw.ts';
import { type Doc, useDocuments } from '../../state/documents.ts';
import { tabState } from '../../state/tab-state.ts';

interface Selection {
  /** A resized or reloaded level starts without one. */
  grid: Grid;
  region?: Region;
  floating?: Floating;
  /** The history's state when this was last looked at. Any other edit puts floating cells down. */
  state: object;
}

const selections = tabState<Selection>();

/** For each step of history that moved the selection, by the state that it led to. */
const steps = new WeakMap<object, { before: Selection; after: Selection }>();

function current(doc: Doc): Selection {
  const { level, history } = doc;
  const held = selections.get(doc);
  return held?.grid === level.grid ? held : { grid: level.grid, state: history.state };
}

export function selectionOf(doc: Doc): Region | undefined {
  return current(doc).region;
}

/** The selected cells, as they float already or lifted now. */
export function floatingOf(doc: Doc): Floating | undefined {
  const { region, floating } = current(doc);
  return floating ?? (region && lift(doc.level, region));
}

export function select(doc: Doc, region: Region | undefined, floating?: Floating): void {
  selections.set(doc, { grid: doc.level.grid, region, floating, state: doc.history.state });
}

/** Selects a region that may reach past the grid, as far as it is on it. */
export function selectOnGrid(doc: Doc, region: Region, floating?: Floating): void {
  const { grid } = doc.level;
  const onGrid = region.mask
    ? new RegionBuilder(grid, region).finish()
    : intersect(region, boundsOf(grid));
  select(doc, onGrid, floating);
}

/** Begins an edit that carries the selection along, so that Undo and Redo carry it too. */
export function carrySelection(doc: Doc) {
  const before = current(doc);
  return {
    /** Call it once the edit is in the history. */
    finish(region: Region, floating?: Floating): void {
      selectOnGrid(doc, region, floating);
      const after = current(doc);
      if (after.state !== before.state) steps.set(after.state, { before, after });
    },
    cancel: () => selections.set(doc, before),
  };
}

function followHistory(doc: Doc): void {
  const held = selections.get(doc);
  const { state } = doc.history;
  if (!held || held.state === state) return;
  const [undone, redone] = [steps.get(held.state), steps.get(state)];
  if (undone?.before.state === state) selections.set(doc, undone.before);
  else if (redone?.before.state === held.state) selections.set(doc, redone.after);
  else selections.set(doc, { grid: held.grid, region: held.region, state });
}

export function keepSelections(): void {
  selections.subscribe(redraw);
  useDocuments.subscribe(({ docs }) => docs.forEach(followHistory));
}
