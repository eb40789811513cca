import { type Breakpoint, toggled } from '../../../src/debug/breakpoints.ts';
import type { StepSize, TimeDirection } from '../../../src/debug/cursor.ts';
import type { SavedCase, Start } from '../../../src/level/cases.ts';
import { changeRun, travel } from './session.ts';

export function step(stepSize: StepSize, direction: TimeDirection): void {
  travel((run) => {
    run.playing = undefined;
    run.cursor.step(stepSize, direction);
  });
}

/** Without an index, to the end of the frame. */
export function seek(frame: number, index?: number): void {
  travel((run) => {
    run.playing = undefined;
    run.cursor.seek(frame, index);
  });
}

export function pause(): void {
  changeRun((run) => (run.playing = undefined));
}

/** Begins a new run there. Without a start, it is the level's own. */
export function setStart(start?: Start): void {
  changeRun((run) => run.load(start, ''));
}

/** Pauses, and returns a way back to this very statement, as for a drag that is cancelled. */
export function bookmarkRun(): () => void {
  let restore: () => void;
  changeRun((run) => {
    run.playing = undefined;
    restore = run.bookmark();
  });
  return () => changeRun(restore);
}

/** Shows the last frame of a run: its end, or the statement at which `event` happens. */
export function loadRun(start: Start, moves: string, event?: string): void {
  travel((run) => {
    run.load(start, moves);
    const { steps } = run.cursor.moment();
    const index = steps.findIndex(({ events }) => event && events?.includes(event));
    if (index >= 0) run.cursor.seek(moves.length, index);
  });
}

/** Shows the first statement of a saved case. */
export function loadCase(saved: SavedCase): void {
  travel((run) => run.loadCase(saved));
}

export function toggleBreakpoint(breakpoint: Breakpoint): void {
  changeRun(({ cursor }) => (cursor.breakpoints = toggled(cursor.breakpoints, breakpoint)));
}

export function clearBreakpoints(): void {
  changeRun(({ cursor }) => (cursor.breakpoints = []));
}
