import type { SourcePlace } from '../../../src/machines/symbols.ts';
import { useCamera } from '../../canvas/camera.ts';
import { redraw } from '../../canvas/redraw.ts';
import { activeDoc, type Doc, useDocuments } from '../../state/documents.ts';
import { usePointer } from '../../state/pointer.ts';
import { tabState } from '../../state/tab-state.ts';
import { setMode, useWorkspace } from '../../state/workspace.ts';
import { GameRun } from './run.ts';
import { getGame, useGameStore } from './state.ts';

export const SCREEN_ID = 'game-screen';

/** What the level's overlays are drawn from. */
const DRAWN = ['inspection', 'pointed', 'choices'] as const;

const runs = tabState<GameRun>((run) => run.dispose());

/** Undefined outside Game mode, and until the user has asked to run this tab's game. */
export function activeRun(): GameRun | undefined {
  return useWorkspace.getState().mode === 'game' ? runs.get(activeDoc()) : undefined;
}

function publish(): void {
  const [before, state] = [getGame(), activeRun()?.state];
  if (state === before) return;
  useGameStore.setState({ state });
  // If a key press asks for a frame, Chromium holds back the worker's answer until it is drawn.
  if (DRAWN.some((key) => state?.[key] !== before?.[key])) redraw();
}

function follow(): void {
  const active = activeRun();
  for (const doc of useDocuments.getState().docs) {
    const run = runs.get(doc);
    run?.follow(doc, run === active);
  }
  publish();
}

/** Unless the user has begun to type elsewhere. */
export function focusScreen(): void {
  if (document.activeElement?.closest('input, textarea, [role=dialog], [role=menu]')) return;
  document.getElementById(SCREEN_ID)?.focus();
}

/** The one way in which a game comes to be built: opening a level, even in Game mode, builds nothing. */
export function runGame(doc: Doc): GameRun {
  const run = runs.obtain(doc, () => new GameRun(doc.id, publish));
  const { failure, building } = run.state;
  if (failure && !building) run.build();
  setMode('game');
  follow();
  void run.ready.then(() => run === activeRun() && requestAnimationFrame(focusScreen));
  return run;
}

interface Replay {
  keys: string;
  startKeys?: string;
  /** The saved case that it is. */
  name?: string;
  /** The line to turn the source to. */
  source?: SourcePlace;
}

/** Plays the keys from the start, and pauses at their end. */
export async function replay(doc: Doc, { keys, startKeys, name, source }: Replay): Promise<void> {
  const run = runGame(doc);
  await run.ready;
  if (run.state.failure) return;
  run.play(undefined);
  run.send('restart', keys, startKeys);
  run.update({ caseName: name, browsed: source });
}

export function followDocuments(): void {
  useDocuments.subscribe(follow);
  for (const store of [useDocuments, usePointer, useCamera])
    store.subscribe(() => activeRun()?.postponeListing());
  useWorkspace.subscribe((now, before) => now.mode !== before.mode && follow());
}
