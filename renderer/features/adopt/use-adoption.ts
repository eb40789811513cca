import { useEffect, useState } from 'react';
import type { Adoption, Given, Progress } from '../../../src/game/adopt/adoption.ts';
import { parseControls, parsePosition } from '../../../src/game/adopt/given.ts';
import { messageOf } from '../../../src/base/errors.ts';
import type { GameSource } from '../../../src/project/adopted.ts';
import { host } from '../../host.ts';
import type { News } from './worker.ts';

/** What the user has typed. An empty field is left to be found. */
export type Hints = Record<
  'startKeys' | 'loop' | 'position' | 'controls' | 'label' | 'defines' | 'command',
  string
>;

export interface Adopted {
  source: GameSource;
  adoption: Adoption;
}

/** With none of them, the game is being built. */
export type Outcome = Partial<{ progress: Progress; problem: string; adopted: Adopted }>;

function givenIn({ startKeys, loop, position, controls, label }: Hints): Given {
  return {
    startKeys: startKeys.trim() || undefined,
    loop: loop.trim() || undefined,
    position: position.trim() ? parsePosition(position) : undefined,
    controls: controls.trim() ? parseControls(controls) : undefined,
    label: label.trim() || undefined,
  };
}

async function run(path: string, hints: Hints, signal: AbortSignal, show: (now: Outcome) => void) {
  const given = givenIn(hints);
  const flags = { defines: hints.defines.split(/\s+/).filter(Boolean) };
  const command = hints.command.trim() || undefined;
  const built = await host.game.build({ ...flags, command, root: path }, signal);
  if (signal.aborted) return;
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  signal.addEventListener('abort', () => worker.terminate());
  worker.addEventListener('error', ({ message }) => show({ problem: message }));
  worker.addEventListener('message', ({ data }: MessageEvent<News>) => {
    if (!('progress' in data)) worker.terminate();
    if (!('adoption' in data)) return show(data);
    show({ adopted: { source: { built, flags, command }, adoption: data.adoption } });
  });
  worker.postMessage({ built, given }, []);
}

/** Builds and adopts the game anew for each `hints`, and stops when the caller is gone. */
export function useAdoption(path: string, hints: Hints | undefined): Outcome | undefined {
  const [latest, setLatest] = useState<{ hints: Hints; outcome: Outcome }>();
  useEffect(() => {
    if (!hints) return undefined;
    const stop = new AbortController();
    const show = (outcome: Outcome) => stop.signal.aborted || setLatest({ hints, outcome });
    run(path, hints, stop.signal, show).catch((error) => show({ problem: messageOf(error) }));
    return () => stop.abort();
  }, [path, hints]);
  return hints && (latest?.hints === hints ? latest.outcome : {});
}
