import { existsSync } from 'node:fs';
import type { WriteOptions } from '../formats/format.ts';
import { isGuarded, writeLevel } from '../formats/formats.ts';
import { readInput } from '../host/read-input.ts';
import { writeSafely } from '../host/safe-write.ts';
import type { Level } from '../level/level.ts';
import { printNotes } from './level-input.ts';

/** Writes OUT afresh, unless that would destroy work, and prints its notes. */
export async function saveLevel(level: Level, options: WriteOptions): Promise<void> {
  const { name } = options;
  const replaced =
    existsSync(name) && (await isGuarded(options)) ? await readInput(name) : undefined;
  const { bytes, notes } = await writeLevel(level, options, replaced);
  await writeSafely(name, bytes, { expected: replaced?.bytes });
  printNotes(name, notes);
}
