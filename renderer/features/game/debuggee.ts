import { counted } from '../../../src/base/words.ts';
import type { TimeDirection } from '../../../src/debug/cursor.ts';
import {
  describeGameBreakpoint,
  type GameBreakpoint,
  keyOfBreakpoint,
} from '../../../src/game/breakpoints.ts';
import type { Inspection } from '../../../src/game/inspection.ts';
import { describePlace } from '../../../src/game/names.ts';
import { describeCell, describeValue } from '../../../src/game/read.ts';
import { revealCell } from '../../canvas/camera.ts';
import { activeDoc } from '../../state/documents.ts';
import { registerDebuggee, showStatus, type Status } from '../debugger/api.ts';
import { GameStrip } from './GameStrip.tsx';
import type { GameRun } from './run.ts';
import { activeRun, focusScreen, runGame } from './runs.ts';
import { type GameState, getGame, readInHand, useGameStore } from './state.ts';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

export function toggleBreakpoint(breakpoint: GameBreakpoint): void {
  const run = activeRun();
  if (!run) return;
  const all = run.state.choices.breakpoints;
  const others = all.filter((each) => keyOfBreakpoint(each) !== keyOfBreakpoint(breakpoint));
  run.choose({ breakpoints: others.length < all.length ? others : [...all, breakpoint] });
}

/** The active game, paused. */
export function paused(): GameRun | undefined {
  const run = activeRun();
  run?.play(undefined);
  return run;
}

function togglePlay(direction: TimeDirection): void {
  const run = activeRun();
  if (!run?.state.built) return void runGame(activeDoc()!);
  run.play(run.state.playing ? undefined : direction);
  if (run.state.playing === 1) focusScreen();
}

function noteOnReads(inspection: Inspection): string {
  const { reads, cycle, frame, betweenFrames, stack } = inspection;
  const index = readInHand(inspection);
  const read = reads[index];
  if (read?.cycle === cycle) {
    const where = read.place ? describePlace(read.place) : read.routine;
    return `Read ${index + 1} of ${reads.length} · ${describeValue(read)} · ${describeCell(read)} · ${where}`;
  }
  if (!betweenFrames && reads.length === 0) return `Frame ${frame}, in ${stack[0].routine}.`;
  if (!betweenFrames)
    return `Frame ${frame}, in ${stack[0].routine}, after ${index + 1} of ${counted(reads.length, 'read')}.`;
  if (inspection.stalled) return 'The game is waiting for a key, outside its main loop.';
  if (reads.length === 0) return `Frame ${frame} made no read of the level.`;
  return `Frame ${frame} made ${counted(reads.length, 'read')} of the level. Press [ for the last.`;
}

function noteOf({ inspection, building, failure, replayed, playing }: GameState): string {
  if (building) return 'Building…';
  if (!inspection) return failure ? 'No game is running.' : 'Starting…';
  if (failure) return 'The last build failed. This is the game from before it.';
  if (replayed !== undefined) return `Replaying the run… ${Math.floor(replayed * 100)}%`;
  if (playing) return playing > 0 ? 'Playing. The keys go to the game.' : 'Playing backwards.';
  return inspection.ending
    ? `${inspection.ending} Step back, or press Home.`
    : noteOnReads(inspection);
}

function statusOf(state: GameState | undefined): Status {
  const inspection = state?.inspection;
  return {
    playing: state?.playing,
    frame: inspection?.frame ?? 0,
    frames: inspection?.frames ?? 0,
    within: {
      name: 'read',
      index: inspection ? readInHand(inspection) : -1,
      count: inspection?.reads.length ?? 0,
    },
    unitName: 'read',
    speed: `${state?.speed ?? 1}×`,
    note: state ? noteOf(state) : 'Press Play to build the game and run it.',
    invites: !state,
    hit: inspection?.hit && !state?.playing ? describeGameBreakpoint(inspection.hit) : undefined,
    breakpoints: state?.choices.breakpoints.length ?? 0,
    start: state?.caseName === undefined ? 'Main loop' : `Case “${state.caseName}”`,
    moves: state?.loop ?? (inspection ? 'none found, so a frame is 1/20 s' : ''),
  };
}

/** Keeps the read that has been stepped to in view. */
function revealRead(state: GameState | undefined, before: GameState | undefined): void {
  const inspection = state?.inspection;
  if (!inspection || state.playing || inspection.cycle === before?.inspection?.cycle) return;
  const cell = inspection.reads.find(({ cycle }) => cycle === inspection.cycle)?.cells[0];
  if (cell) revealCell(cell);
}

/** Puts the real game under the debugger's controls, in Game mode. */
export function offerGame(): void {
  showStatus('game', statusOf(undefined));
  useGameStore.subscribe(({ state }, before) => {
    showStatus('game', statusOf(state));
    revealRead(state, before.state);
  });
  registerDebuggee('game', {
    togglePlay,
    step: (stepSize, direction) => paused()?.send('step', stepSize, direction),
    seek: (frame, index) => paused()?.send('seek', frame, index),
    reset() {
      const run = activeRun();
      run?.send('restart');
      run?.update({ caseName: undefined });
    },
    speeds: () =>
      SPEEDS.map((speed) => ({
        text: speed === 1 ? 'The game’s own speed' : `${speed} times its speed`,
        checked: speed === (getGame()?.speed ?? 1),
        onSelect: () => activeRun()?.update({ speed }),
      })),
    toggleLineInHand() {
      const place = getGame()?.inspection?.stack[0].place;
      if (place) toggleBreakpoint({ on: 'line', ...place });
    },
    toggleRead: (cell) => toggleBreakpoint({ on: 'read', cell }),
    clearBreakpoints: () => activeRun()?.choose({ breakpoints: [] }),
    watchedCells: () =>
      getGame()?.choices.breakpoints.flatMap((each) => (each.on === 'read' ? [each.cell] : [])) ??
      [],
    Strip: GameStrip,
    caseCommand: 'game.recordCase',
  });
}
