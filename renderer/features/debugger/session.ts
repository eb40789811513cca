import { create } from 'zustand';
import { type Breakpoint, isLive } from '../../../src/debug/breakpoints.ts';
import type { Cursor, CursorState, TimeDirection } from '../../../src/debug/cursor.ts';
import type { Simulation } from '../../../src/debug/engine.ts';
import type { Timeline } from '../../../src/debug/timeline.ts';
import type { Start } from '../../../src/level/cases.ts';
import type { Level } from '../../../src/level/level.ts';
import { revealCell } from '../../canvas/camera.ts';
import { afterNextFrame, FIRST_SLICE_MS, redraw } from '../../canvas/redraw.ts';
import { activeDoc, type Doc, useDocuments } from '../../state/documents.ts';
import { tabState } from '../../state/tab-state.ts';
import { setMode, useWorkspace } from '../../state/workspace.ts';
import { RulesRun, type Speed } from './run.ts';

/** How long a replay may hold the page before it lets a frame be drawn. */
const REPLAY_SLICE_MS = 6;
/** A long replay waits for the painting to rest, since each further cell would void it. */
const REST_MS = 150;

/** The active document's run, as it is to be shown. A new object after every change. */
export interface Session<State = unknown, Detail = unknown> extends CursorState<State, Detail> {
  docId: number;
  level: Level;
  simulation: Simulation<State, Detail>;
  timeline: Timeline<State, Detail>;
  start: Start;
  moves: string;
  /** The variables whose values differ from those at the last stop. */
  changed: string[];
  /** Those that the level, as it now is, can stop at. */
  breakpoints: Breakpoint[];
  hit?: Breakpoint;
  playing?: TimeDirection;
  speed: Speed;
  caseName?: string;
  untouched: boolean;
  /** A long run is being replayed after an edit, and all this is from before that edit. */
  replaying: boolean;
}

const store = create<{ session?: Session }>(() => ({}));
const runs = tabState<RulesRun>();
let cancelSlice: (() => void) | undefined;
let lagging: Timeline | undefined;

export function onSession(listener: (session?: Session) => void): void {
  store.subscribe(({ session }) => listener(session));
}

/** Undefined outside Debug mode. The types are those of the active level's engine. */
export function getSession<State = unknown, Detail = unknown>() {
  return store.getState().session as Session<State, Detail> | undefined;
}

export function useSession<State = unknown, Detail = unknown>() {
  return store(({ session }) => session) as Session<State, Detail> | undefined;
}

/** Re-renders only when the picked value changes. */
export function useSessionValue<T>(pick: (session: Session) => T): T | undefined {
  return store(({ session }) => session && pick(session));
}

function runOf(doc: Doc): RulesRun {
  const run = runs.obtain(doc, () => new RulesRun(doc));
  run.follow(doc);
  return run;
}

function changedSince(last: Session | undefined, { step, values }: CursorState): string[] {
  if (!last || last.step === step) return last?.changed ?? [];
  return Object.keys(values).filter((name) => values[name] !== last.values[name]);
}

/** Replays for one slice of time. If that is not enough, it arranges to go on. */
function caughtUp({ timeline, frame }: Cursor): boolean {
  const deadline = performance.now() + (timeline === lagging ? REPLAY_SLICE_MS : FIRST_SLICE_MS);
  if (timeline.prepare(frame, () => performance.now() > deadline)) return true;
  cancelSlice = afterNextFrame(publish, timeline === lagging ? 0 : REST_MS);
  lagging = timeline;
  return false;
}

function sessionOf(doc: Doc): Session | undefined {
  const { cursor, start, playing, speed, caseName, untouched } = runOf(doc);
  const { timeline, hit } = cursor;
  const shown = getSession();
  const last = shown?.docId === doc.id && shown.level.kind === doc.level.kind ? shown : undefined;
  if (!caughtUp(cursor)) {
    const upToDate = last?.replaying && last.playing === playing;
    return upToDate ? last : last && { ...last, playing, replaying: true };
  }
  const moment = cursor.moment();
  const { simulation, moves } = timeline;
  const breakpoints = cursor.breakpoints.filter((each) => isLive(each, simulation, doc.level.grid));
  const changed = changedSince(last, moment);
  const controls = { breakpoints, hit, playing, speed, caseName, untouched, replaying: false };
  const recording = { docId: doc.id, level: doc.level, simulation, timeline, start, moves };
  return { ...moment, ...recording, ...controls, changed };
}

function publish(): void {
  cancelSlice?.();
  const doc = useWorkspace.getState().mode === 'debug' ? activeDoc() : undefined;
  for (const other of useDocuments.getState().docs) {
    const run = runs.get(other);
    if (run && other !== doc) run.playing = undefined;
  }
  const session = doc && sessionOf(doc);
  if (session === getSession()) return;
  store.setState({ session });
  redraw();
}

/** Changes the active document's run and shows the result, in Debug mode. */
export function changeRun(change: (run: RulesRun) => void): void {
  const doc = activeDoc();
  if (!doc) return;
  change(runOf(doc));
  if (useWorkspace.getState().mode === 'debug') publish();
  else setMode('debug');
}

/** As `changeRun`, for a change that goes somewhere. The view follows. */
export function travel(change: (run: RulesRun) => void): void {
  changeRun((run) => {
    run.untouched = false;
    change(run);
  });
  const cell = getSession()?.steps.find(({ read }) => read?.cell)?.read?.cell;
  if (cell) revealCell(cell);
}

export function followDocuments(): void {
  useDocuments.subscribe(publish);
  useWorkspace.subscribe((now, before) => now.mode !== before.mode && publish());
}
