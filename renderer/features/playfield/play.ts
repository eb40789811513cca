import { sameCell } from '../../../src/base/geometry.ts';
import { clamp } from '../../../src/base/numbers.ts';
import { counted } from '../../../src/base/words.ts';
import type { Start } from '../../../src/level/cases.ts';
import { type Grid, rowOf } from '../../../src/level/grid.ts';
import { COLOURS } from '../../../src/overlays/colours.ts';
import { outlineCells } from '../../../src/overlays/playfield-placements.ts';
import { type Field, gridOf, obstacleAt } from '../../../src/playfield/field.ts';
import {
  createSetup,
  type PlayfieldState,
  queued,
  spawnStart,
} from '../../../src/playfield/frame.ts';
import { pieceCells, type Pose } from '../../../src/playfield/pieces.ts';
import { writeRow } from '../../../src/playfield/rows.ts';
import type { Handle, Pointer } from '../../feature.ts';
import { editCells } from '../../state/edits.ts';
import { ask } from '../../ui/dialogs.tsx';
import { bookmarkRun, setStart } from '../debugger/api.ts';
import { getPlayfieldSession, type PlayfieldSession } from './state.ts';

/** How far outside the field a piece can be put: its window is then wholly outside. */
export const OUTSIDE = 4;

let shown: { field: Field; grid: Grid } | undefined;

/** The field as play has left it, or nothing while it is still the level's own. */
export function playedGrid(): Grid | undefined {
  const session = getPlayfieldSession();
  const field = session?.step.detail.field;
  if (!field || field === session.simulation.initial.board.field) return (shown = undefined);
  if (shown?.field !== field) shown = { field, grid: gridOf(field, shown) };
  return shown.grid;
}

/** The piece as the canvas draws it. */
export function shownPose({ step: { detail } }: PlayfieldSession): Pose {
  return detail.restored ?? detail.pose;
}

/** Whether a new run would lose pieces that the user has played. An untouched case has none. */
function holdsAGame({ timeline, moves, untouched }: PlayfieldSession): boolean {
  return !untouched && timeline.stateAfter(moves.length).board.piecesLocked > 0;
}

/** The state whose field is in view, or the frame's last once a lock or a clear has begun. */
function settledState({ step, before, after }: PlayfieldSession): PlayfieldState {
  return step.detail.field === before.board.field ? before : after;
}

/** The played field as a level could hold it: never half locked or half cleared. */
export function settledGrid(): Grid | undefined {
  return playedGrid() && gridOf(settledState(getPlayfieldSession()!).board.field);
}

/** Writes the played field into the level, and goes on from there with the same pieces. */
export function keepField(): void {
  const [session, grid] = [getPlayfieldSession(), settledGrid()];
  if (!session || !grid) return;
  const { level, start } = session;
  const { board, pose } = settledState(session);
  const game = createSetup(level, start);
  const rest = game.queue.map((_, ahead) => queued(game, board, ahead).name);
  setStart({
    ...spawnStart(level.rules, pose.piece),
    ...(start.queue && { queue: rest.join(' ') }),
  });
  editCells({ id: session.docId }, 'Keep the played field', (writer) => {
    for (let row = 0; row < grid.height; row++) writeRow(writer, row, rowOf(grid, row));
  });
}

/** Begins a new run with the piece changed. A game that was played is not dropped unasked. */
export async function placePiece(change: Partial<Start>): Promise<void> {
  const session = getPlayfieldSession();
  if (!session) return;
  const { piece, x, y, rotation } = shownPose(session);
  if (holdsAGame(session)) {
    const keep = 'Keep the field as the level';
    const moves = counted(session.moves.length, 'recorded move');
    const message = `Placing the piece starts a new run, in place of the ${moves}.`;
    const answer = await ask('Start a new run?', message, [keep, "Use the level's field"]);
    if (!answer) return;
    if (answer === keep) keepField();
  }
  setStart({ ...getPlayfieldSession()?.start, piece: piece.name, x, y, rotation, ...change });
}

export const pieceHandle: Handle = {
  kind: 'playfield',
  mode: 'debug',
  hits(at) {
    const session = getPlayfieldSession();
    if (!session || session.step.detail.phase === 'clear') return false;
    // A block that the piece overlaps belongs to the tools, unless that leaves nothing to hold.
    const cells = pieceCells(session.level.rules, shownPose(session));
    const { field } = session.step.detail;
    const free = cells.filter(({ column, row }) => obstacleAt(field, column, row) !== 'block');
    return (free.length > 0 ? free : cells).some((cell) => sameCell(cell, at));
  },
  press(from) {
    const session = getPlayfieldSession()!;
    const { grid, rules } = session.level;
    const grabbed = shownPose(session);
    // A question cannot be asked in the middle of a drag, so then only an outline follows it.
    const live = !holdsAGame(session);
    const restore = bookmarkRun();
    let at = { x: grabbed.x, y: grabbed.y };
    const moved = () => at.x !== grabbed.x || at.y !== grabbed.y;
    return {
      move({ column, row }: Pointer) {
        const x = clamp(grabbed.x + column - from.column, -OUTSIDE, grid.width + OUTSIDE);
        const y = clamp(grabbed.y + row - from.row, -OUTSIDE, grid.height + OUTSIDE);
        if (x === at.x && y === at.y) return;
        at = { x, y };
        if (live && moved()) void placePiece(at);
        else if (live) restore();
      },
      release: () => !live && moved() && void placePiece(at),
      cancel: restore,
      draw(painter) {
        outlineCells(painter, pieceCells(rules, { ...grabbed, ...at }), COLOURS.text);
      },
    };
  },
};
