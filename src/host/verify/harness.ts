import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { Readable } from 'node:stream';
import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/words.ts';
import type { Level } from '../../level/level.ts';
import type { Answers, Routine, Trial } from '../../verify/routine.ts';
import { questions, ReplyReader } from './protocol.ts';

export interface Harness {
  /** A line for the user's shell. It comes from the user, and never from a level. */
  command: string;
  folder?: string;
  /** How many seconds it may be silent. */
  timeout?: number;
}

const DEFAULT_TIMEOUT = 10;
/** How long a harness that has answered everything gets to end by itself. */
const LINGER_MS = 200;
const KEPT_STDERR = 600;
const IS_WINDOWS = process.platform === 'win32';

/** The shell's children too: the harness is one of them. */
function killTree({ pid, exitCode }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (!IS_WINDOWS) process.kill(-pid, 'SIGKILL');
    else if (exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
  } catch {
    // It has ended already.
  }
}

function describeEnd(status: number | null, killer: string | null, replies: ReplyReader): string {
  const how = killer ? `was killed by ${killer}` : `ended with status ${status}`;
  if (replies.count === 0) return `${how} before its first answer`;
  const answers = `${how} after ${counted(replies.count, 'answer')}`;
  return `${answers}. The next was ${replies.pending}; if it buffers its output, it got further`;
}

/**
 * Starts the harness, writes it every question and closes its input. No question waits for an
 * answer, so a harness need not flush its output.
 */
function askOnce(
  level: Level,
  { command, folder, timeout = DEFAULT_TIMEOUT }: Harness,
  trials: Trial[],
  onProgress?: (done: number) => void,
  signal?: AbortSignal,
): Promise<Answers[]> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const replies = new ReplyReader(trials);
    const options = { shell: true, cwd: folder, detached: !IS_WINDOWS, windowsHide: true };
    const child = spawn(command, options);
    const stop = () => killTree(child);
    let stderr = '';
    let timer: NodeJS.Timeout | undefined;
    let isOver = false;

    function finish(problem?: string): void {
      if (isOver) return;
      isOver = true;
      clearTimeout(timer);
      stop();
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
      process.off('exit', stop);
      signal?.removeEventListener('abort', cancel);
      const said = stderr.trim() && `. It said:\n${stderr.trim()}`;
      if (signal?.aborted) reject(signal.reason);
      else if (problem) reject(new InputError(`the harness ${problem}${said}`));
      else resolve(replies.answers);
    }
    const cancel = () => finish();

    function wait(): void {
      clearTimeout(timer);
      if (isOver) return;
      const silence = () =>
        `gave no answer for ${timeout} s ${replies.pending}. It hangs there or, if it buffers its output, later: flush after each answer to find out where`;
      timer = replies.isComplete
        ? setTimeout(finish, LINGER_MS)
        : setTimeout(() => finish(silence()), timeout * 1000);
    }

    function read(text: string): void {
      const before = replies.count;
      try {
        replies.read(text);
      } catch (error) {
        finish((error as InputError).reason);
      }
      if (replies.count === before) return;
      onProgress?.(replies.count / replies.expected);
      wait();
    }

    process.on('exit', stop);
    signal?.addEventListener('abort', cancel);
    child.on('error', ({ message }) => finish(`could not be started: ${message}`));
    child.on('close', (status, killer) => {
      read('\n');
      finish(replies.isComplete ? undefined : describeEnd(status, killer, replies));
    });
    child.stdout.setEncoding('utf8').on('data', read);
    child.stderr.setEncoding('utf8').on('data', (text) => {
      stderr = (stderr + text).slice(-KEPT_STDERR);
    });
    // A harness that stops reading is reported when it ends or falls silent.
    child.stdin.on('error', () => {}).on('drain', wait);
    Readable.from(questions(level, trials)).pipe(child.stdin);
    wait();
  });
}

export function harnessRoutine(level: Level, harness: Harness, signal?: AbortSignal): Routine {
  return { ask: (trials, onProgress) => askOnce(level, harness, trials, onProgress, signal) };
}
