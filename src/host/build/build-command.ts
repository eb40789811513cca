import { exec } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { InputError } from '../../base/errors.ts';
import { MAX_INPUT_BYTES } from '../../base/limits.ts';

const TIME_LIMIT_SECONDS = 120;
const SHOWN_LINES = 8;
/** `game.s(12): Error: …` up to cc65 2.18, and `game.s:12: Error: …` since. */
const PLACED_ERROR = /^(.+?)(?:\((\d+)\)|:(\d+))(?::\d+)?: (?:Fatal )?error: (.*)$/im;

/** A line for the user's shell, and the folder to run it in. The user must have agreed to it. */
export interface BuildCommand {
  line: string;
  folder: string;
}

export async function runBuildCommand(
  { line, folder }: BuildCommand,
  signal?: AbortSignal,
): Promise<void> {
  try {
    const limits = { maxBuffer: MAX_INPUT_BYTES, timeout: TIME_LIMIT_SECONDS * 1000 };
    const running = promisify(exec)(line, { cwd: folder, signal, windowsHide: true, ...limits });
    // A batch file that ends in `pause` must not wait for a key.
    running.child.stdin?.end();
    await running;
  } catch (error) {
    signal?.throwIfAborted();
    const {
      stdout = '',
      stderr = '',
      killed,
    } = error as { stdout?: string; stderr?: string; killed?: boolean };
    const said = `${stdout}${stderr}`.trim();
    const [, file, old, number = old, reason] = PLACED_ERROR.exec(said) ?? [];
    if (file)
      throw new InputError(reason.trim(), { file: resolve(folder, file), line: Number(number) });
    const what = killed ? `did not finish in ${TIME_LIMIT_SECONDS} s` : 'failed';
    throw new InputError(
      [`"${line}" ${what}`, ...said.split(/\r?\n/).slice(-SHOWN_LINES)].join('\n').trim(),
    );
  }
}
