import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { uptime } from 'node:os';
import { decode, encode } from '@msgpack/msgpack';
import type { Access } from './access.ts';
import { codeOf } from './file-errors.ts';
import type { Draft, Host } from './host.ts';
import { inTurn, statePath, writeState } from './state.ts';

/** A draft's file is named process.window.draft, so that its name tells whether it is in use. */
const DRAFT_NAME = /^(\d+)\.([\w-]+)\.([\w-]+)$/;

type Stored = Draft & { content: Uint8Array; servedFolder?: string };

const openWindows = new Set<string>();

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

function isAbandoned(file: string, pid: number, window: string): boolean {
  if (pid === process.pid) return !openWindows.has(window);
  // After a restart, some other program may have the same process number.
  return !isRunning(pid) || statSync(file).mtimeMs < Date.now() - uptime() * 1000;
}

/** Keeps one window's unsaved work. A browser gets back only what belongs to the served `folder`. */
export function createRecovery(access: Access, closed: AbortSignal, folder?: string) {
  const window = randomUUID();
  openWindows.add(window);
  closed.addEventListener('abort', () => openWindows.delete(window));

  function fileOf(id: string): string {
    const name = `${process.pid}.${window}.${id}`;
    if (!DRAFT_NAME.test(name)) throw new Error(`${id} cannot name a draft.`);
    return statePath('recovery', name);
  }

  function claimOne(name: string): Draft[] {
    const [, pid, owner] = DRAFT_NAME.exec(name) ?? [];
    const file = statePath('recovery', name);
    try {
      if (!pid || !isAbandoned(file, Number(pid), owner)) return [];
      const { servedFolder, ...draft } = decode(readFileSync(file)) as Stored;
      const belongs = draft.path ? access.grant(draft.path) : !folder || folder === servedFolder;
      if (!belongs) return [];
      const content = decode(draft.content);
      renameSync(file, fileOf(draft.id));
      return [{ ...draft, content }];
    } catch {
      // Another window claimed it first, or it is damaged. Either way it is not ours to remove.
      return [];
    }
  }

  return {
    async keep(draft) {
      if (draft.path !== undefined) access.check(draft.path, 'write');
      const stored: Stored = { ...draft, content: encode(draft.content), servedFolder: folder };
      const bytes = encode(stored, { ignoreUndefined: true });
      await inTurn(() => writeState(fileOf(draft.id), bytes));
    },
    drop: (id) => inTurn(() => rmSync(fileOf(id), { force: true })),
    claim: () =>
      inTurn(() => {
        const drafts = statePath('recovery');
        return existsSync(drafts) ? readdirSync(drafts).flatMap(claimOne) : [];
      }),
  } satisfies Host['recovery'];
}
