import { existsSync } from 'node:fs';
import { InputError } from '../base/errors.ts';
import type { WriteOptions } from '../formats/format.ts';
import { isGuarded, writeLevel } from '../formats/formats.ts';
import { readIfPresent, readInput } from '../host/read-input.ts';
import { writeSafely } from '../host/safe-write.ts';
import type { Level } from '../level/level.ts';
import { printNotes } from './front.ts';

/** Writes OUT afresh, unless that would destroy work, and prints its notes. */
export async function saveLevel(level: Level, options: WriteOptions): Promise<void> {
  const { name } = options;
  const replaced =
    existsSync(name) && (await isGuarded(options)) ? await readInput(name) : undefined;
  const { bytes, notes } = await writeLevel(level, options, replaced);
  await writeSafely(name, bytes, { expected: replaced?.bytes });
  printNotes(name, notes);
}

export interface OutputFile {
  path: string;
  bytes: Uint8Array;
  /** Whether what the file holds now is nobody's work, such as an earlier run's output. */
  mayReplace?(old: Uint8Array): boolean | Promise<boolean>;
}

/** Writes new work. If any of the files holds something else, none is written without `force`. */
export async function saveOutputs(outputs: OutputFile[], { force = false } = {}): Promise<void> {
  // An earlier run's picture may be far larger than any input.
  const olds = outputs.map(({ path }) => (force ? undefined : readIfPresent(path, Infinity)));
  for (const [index, { path, bytes, mayReplace }] of outputs.entries()) {
    const old = olds[index];
    if (!old?.length || Buffer.compare(old, bytes) === 0) continue;
    if (await mayReplace?.(old)) continue;
    const reason = 'it holds other work, so it is not replaced; --force replaces it even so';
    throw new InputError(reason, { file: path });
  }
  for (const [index, { path, bytes }] of outputs.entries()) {
    await writeSafely(path, bytes, force ? {} : { expected: olds[index] ?? null });
  }
}
