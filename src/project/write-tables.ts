import type { InputFile, ReadOptions, WriteResult } from '../formats/format.ts';
import { updateFile } from '../formats/formats.ts';
import { SharedRowsError } from '../formats/storage/shared-rows.ts';
import type { Level } from '../level/level.ts';
import type { Asker } from './asker.ts';

export interface TableTarget {
  level: Level;
  /** How the table is read as it stands. */
  options: ReadOptions;
}

/** `options` read each table as it now is. */
export type Rewritten = WriteResult & { options: ReadOptions[] };

async function rewrite(file: InputFile, targets: TableTarget[]): Promise<Rewritten> {
  if (targets.length === 1) {
    const written = await updateFile(file, targets[0].level, targets[0].options);
    return { ...written, options: [written.options] };
  }
  const { writeBack } = await import('../formats/source/write/write-back.ts');
  const grids = targets.map(({ level, options }) => ({ grid: level.grid, options }));
  return writeBack(file, grids);
}

/**
 * `file` with cells put into one table, or into several of a source file, which may share a
 * declared size. Undefined if the user would rather not.
 */
export async function rewriteTables(
  file: InputFile,
  targets: TableTarget[],
  ask: Asker,
): Promise<Rewritten | undefined> {
  const written = await rewrite(file, targets).catch(async (error: unknown) => {
    if (!(error instanceof SharedRowsError)) throw error;
    const sharedRows = await ask.sharedRows(error);
    const told = targets.map(({ level, options }) => ({
      level,
      options: { ...options, sharedRows },
    }));
    return sharedRows && rewrite(file, told);
  });
  return !written?.needsReview || (await ask.review(file, written)) ? written : undefined;
}
