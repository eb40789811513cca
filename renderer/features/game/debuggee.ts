import type { TimeDirection } from '../../../src/debug/cursor.ts';
import {
  describeGameBreakpoint,
  type GameBreakpoint,
  keyOfBreakpoint,
} from '../../../src/game/breakpoints.ts';
import { describePlace } from '../../../src/game/names.ts';
import { describeCell, describeValue } from '../../../src/game/read.ts';
import type { GameView } from '../../../src/game/view.ts';
import { counted } from '../../../src/base/numbers.ts';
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

function togglePlay(heading: TimeDirection): void {
  const run = activeRun();
  if (!run?.state.built) return void runGame(activeDoc()!);
  run.play(run.state.playing ? undefined : heading);
  if (run.state.playing === 1) focusScreen();
}

function noteOnReads(view: GameView): string {
  const { reads, cycle, frame, betweenFrames, stack } = view;
  const index = readInHand(view);
  const read = reads[index];
  if (read?.cycle === cycle) {
    const where = read.place ? describePlace(read.place) : read.routine;
    return `Read ${index + 1} of ${reads.length} · ${describeValue(read)} · ${describeCell(read)} · ${where}`;
  }
  if (!betweenFrames && reads.length === 0) return `Frame ${frame}, in ${stack[0].routine}.`;
  if (!betweenFrames)
    return `Frame ${frame}, in ${stack[0].routine}, after ${index + 1} of ${counted(reads.length, 'read')}.`;
  if (view.stalled) return 'The game is waiting for a key, outside its main loop.';
  if (reads.length === 0) return `Frame ${frame} made no read of the level.`;
  return `Frame ${frame} made ${counted(reads.length, 'read')} of the level. [ steps back to the last.`;
}

function noteOf({ view, building, failure, replayed, playing }: GameState): string {
  if (building) return 'Building…';
  if (!view) return failure ? 'The game could not be started.' : 'Starting…';
  if (failure) return 'The last build failed. This is the game from before it.';
  if (replayed !== undefined) return `Replaying the run… ${Math.floor(replayed * 100)}%`;
  if (playing) return playing > 0 ? 'Playing. The keys go to the game.' : 'Playing backwards.';
  return view.ending ? `${view.ending} Step back, or press Home.` : noteOnReads(view);
}

function statusOf(state: GameState | undefined): Status {
  const view = state?.view;
  return {
    playing: state?.playing,
    frame: view?.frame ?? 0,
    frames: view?.frames ?? 0,
    within: { name: 'read', index: view ? readInHand(view) : -1, count: view?.reads.length ?? 0 },
    unitName: 'read',
    speed: `${state?.speed ?? 1}×`,
    note: state ? noteOf(state) : 'Press Play to build the game and run it.',
    invites: !state,
    hit: view?.hit && !state?.playing ? describeGameBreakpoint(view.hit) : undefined,
    breakpoints: state?.choices.breakpoints.length ?? 0,
    start: state?.caseName === undefined ? 'Main loop' : `Case “${state.caseName}”`,
    moves: state?.loop ?? (view ? 'none found, so a frame is 1/20 s' : ''),
  };
}

/** Keeps the read that has been stepped to in view. */
function revealRead(state: GameState | undefined, before: GameState | undefined): void {
  const view = state?.view;
  if (!view || state.playing || view.cycle === before?.view?.cycle) return;
  const cell = view.reads.find(({ cycle }) => cycle === view.cycle)?.cells[0];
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
    step: (stride, heading) => paused()?.send('step', stride, heading),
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
      const place = getGame()?.view?.stack[0].place;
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
