import { useEffect, useState } from 'react';
import type { Adoption, Given, Progress } from '../../../src/game/adopt/adoption.ts';
import { parseControls, parsePosition } from '../../../src/game/adopt/given.ts';
import type { GameSource } from '../../../src/project/adopted.ts';
import { host } from '../../host.ts';
import { runJob } from '../../worker-job.ts';
import type { AdoptRequest } from './worker.ts';

/** What the user has typed. An empty field is left to be found. */
export type Hints = Record<
  'startKeys' | 'loop' | 'position' | 'controls' | 'label' | 'defines' | 'command',
  string
>;

export interface AdoptedGame {
  source: GameSource;
  adoption: Adoption;
}

/** How far one attempt has come. While it is empty, the game is being built. */
export interface Attempt {
  /** With the last screen that was seen. */
  progress?: Progress;
  failure?: Error;
  adopted?: AdoptedGame;
}

function givenIn({ startKeys, loop, position, controls, label }: Hints): Given {
  return {
    startKeys: startKeys.trim() || undefined,
    loop: loop.trim() || undefined,
    position: position.trim() ? parsePosition(position) : undefined,
    controls: controls.trim() ? parseControls(controls) : undefined,
    label: label.trim() || undefined,
  };
}

async function run(
  path: string,
  hints: Hints,
  onProgress: (progress: Progress) => void,
  signal: AbortSignal,
): Promise<AdoptedGame> {
  const given = givenIn(hints);
  const flags = { defines: hints.defines.split(/\s+/).filter(Boolean) };
  const command = hints.command.trim() || undefined;
  const built = await host.game.build({ ...flags, command, root: path }, signal);
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const adoption = await runJob<AdoptRequest, Progress, Adoption>(
    worker,
    { built, given },
    onProgress,
    signal,
  );
  return { source: { built, flags, command }, adoption };
}

/** Builds and adopts the game anew for each `hints`, and stops when the caller is gone. */
export function useAdoption(path: string, hints: Hints | undefined): Attempt | undefined {
  const [latest, setLatest] = useState<{ hints: Hints; attempt: Attempt }>();
  useEffect(() => {
    if (!hints) return undefined;
    const job = new AbortController();
    let attempt: Attempt = {};
    const show = (news: Attempt) => {
      attempt = { ...attempt, ...news };
      if (!job.signal.aborted) setLatest({ hints, attempt });
    };
    const onProgress = (progress: Progress) =>
      show({ progress: { ...progress, screen: progress.screen ?? attempt.progress?.screen } });
    run(path, hints, onProgress, job.signal).then(
      (adopted) => show({ adopted }),
      (failure) => show({ failure }),
    );
    return () => job.abort();
  }, [path, hints]);
  return hints && (latest?.hints === hints ? latest.attempt : {});
}
