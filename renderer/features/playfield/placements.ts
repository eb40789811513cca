import type { Point } from '../../../src/base/geometry.ts';
import { placementCentre } from '../../../src/overlays/playfield-placements.ts';
import { CELL } from '../../../src/overlays/playfield-well.ts';
import { type Field, fieldOf } from '../../../src/playfield/field.ts';
import { spawnStart } from '../../../src/playfield/frame.ts';
import { findPlacements, movesTo, type Placement } from '../../../src/playfield/placements.ts';
import type { Handle } from '../../feature.ts';
import type { Doc } from '../../state/documents.ts';
import { showBottomPanel, useLayout, useWorkspace } from '../../state/workspace.ts';
import { notify } from '../../ui/notices.ts';
import { replayRun, setStart } from '../debugger/api.ts';
import {
  chosenPiece,
  getPlayfieldSession,
  playfieldOf,
  type PlayfieldSession,
  stateOf,
} from './state.ts';

export const PLACEMENTS_PANEL = 'placements';
/** In level pixels. */
const MARK_REACH = 3;

let last: { from: unknown[]; field: Field; list: Placement[] | undefined } | undefined;

/** The marks are on the canvas while their tab is open. */
export function showsPlacements(): boolean {
  return useLayout.getState().bottomPanel[useWorkspace.getState().mode] === PLACEMENTS_PANEL;
}

/** Those of the piece in hand, on the field in view. The same object until either changes. */
export function placementsOf(doc: Doc) {
  const { grid, rules } = playfieldOf(doc);
  const session = getPlayfieldSession();
  const state = session?.docId === doc.id ? stateOf(session) : undefined;
  const piece = state?.pose.piece ?? chosenPiece(doc);
  const from = [doc.id, doc.revision, piece, state?.board.field];
  if (!last?.from.every((input, index) => input === from[index])) {
    const field = state?.board.field ?? fieldOf(grid, rules);
    last = { from, field, list: findPlacements(field, rules, piece) };
  }
  return last;
}

export function placementAt(doc: Doc, { x, y }: Point): Placement | undefined {
  if (!showsPlacements()) return undefined;
  let nearest: Placement | undefined;
  let least = MARK_REACH;
  for (const placement of placementsOf(doc).list ?? []) {
    // Thousands are gone through at each move of the pointer, and a mark lies in its piece's window.
    const { column, row } = placement.cells[0];
    if (Math.abs(column - x / CELL) > 5 || Math.abs(row - y / CELL) > 5) continue;
    const mark = placementCentre(placement);
    const distance = Math.hypot(mark.x - x - 0.5, mark.y - y - 0.5);
    if (distance < least) [nearest, least] = [placement, distance];
  }
  return nearest;
}

/** The frame in which the piece in hand spawned. */
function spawnFrame(session: PlayfieldSession): number {
  const { piecesLocked } = stateOf(session).board;
  let [low, high] = [0, session.frame];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (session.timeline.stateAfter(middle).board.piecesLocked < piecesLocked) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Plays the moves that lead there. Where none do, the piece is put there to be looked at. */
export function goToPlacement(doc: Doc, placement: Placement): void {
  const { rules } = playfieldOf(doc);
  const { piece, x, y, rotation } = placement;
  const session = getPlayfieldSession();
  const moves = movesTo(placementsOf(doc).field, rules, placement);
  const spawned = session ? spawnFrame(session) : 0;
  const fresh = { ...session?.start, ...spawnStart(rules, piece) };
  if (moves === undefined) {
    notify(`The ${piece.name} fits at ${x}, ${y}, but no moves lead there from the spawn.`);
    if (spawned === 0) setStart({ ...fresh, x, y, rotation });
  } else if (session && spawned > 0) {
    replayRun(session.start, session.moves.slice(0, spawned) + moves, spawned);
  } else {
    replayRun(fresh, moves);
  }
  // Each mode remembers its own tab, and the list must stay in view.
  showBottomPanel(PLACEMENTS_PANEL);
}

export const placementHandle: Handle = {
  kind: 'playfield',
  mode: 'debug',
  cursor: 'pointer',
  hits: (at, doc) => placementAt(doc, at) !== undefined,
  press: (at, doc) => goToPlacement(doc, placementAt(doc, at)!),
};
