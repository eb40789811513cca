import { dirname } from 'node:path';
import type { ReadOptions, WriteOptions } from '../../formats/format.ts';
import {
  formatOf,
  readLevel,
  requireFormat,
  updateFile,
  writeLevel,
} from '../../formats/formats.ts';
import { readInput } from '../../host/read-input.ts';
import { writeSafely } from '../../host/safe-write.ts';
import { InputError } from '../../level/errors.ts';
import type { ExportSettings } from '../../level/exports.ts';
import type { Level } from '../../level/level.ts';
import type { CellBits } from '../../level/table-layout.ts';
import { type InputOptions, type LoadedInput, loadInput, printNotes } from '../level-input.ts';
import { saveLevel } from '../level-output.ts';
import { identityOf, targetNamed } from './target.ts';

export interface ConvertOptions extends InputOptions, ExportSettings {
  outDir?: string;
  to?: string;
  into?: string;
  cellsOnly?: boolean;
  force?: boolean;
  outBits?: CellBits;
  outStride?: number;
  outSkip?: number;
  outLabel?: string;
}

function writeOptionsFor(name: string, options: ConvertOptions): WriteOptions {
  const { constants, offsetsOf, pieces, url, force } = options;
  const target = options.to === undefined ? undefined : targetNamed(options.to);
  return {
    name: name === '-' ? `output.${target?.extension}` : name,
    format: (target?.format ?? requireFormat(name)).id,
    syntax: options.syntax ?? target?.syntax,
    label: options.outLabel ?? options.label,
    bits: options.outBits,
    stride: options.outStride,
    constants,
    offsetsOf,
    pieces,
    url,
    force,
  };
}

async function movedTo(level: Level, input: string, output: string): Promise<Level> {
  if (dirname(input) === dirname(output)) return level;
  const { rebasePaths } = await import('../../formats/level-json/rebase-paths.ts');
  return rebasePaths(level, input, output);
}

/** Puts the level's cells into the table that `options` find in `output`. */
async function rewrite(output: string, level: Level, options: ReadOptions): Promise<void> {
  const file = await readInput(output);
  const { bytes, notes } = await updateFile(file, level, options);
  if (Buffer.compare(bytes, file.bytes) !== 0) {
    await writeSafely(output, bytes, { expected: file.bytes });
  }
  printNotes(output, notes);
}

async function replaceCells(
  { level, withRules }: LoadedInput,
  writing: WriteOptions,
): Promise<void> {
  const { name, format } = writing;
  if (format === 'source') throw new InputError('for source, use --into LABEL', { file: name });
  if (format === 'level') {
    const old = (await readLevel(await readInput(name), { format })).level;
    return saveLevel({ ...(withRules?.(old) ?? old), grid: level.grid }, writing);
  }
  const { table, grid } = level;
  const { bits = table.bits, stride = table.stride } = writing;
  const shape = { ...table, bits, stride, width: grid.width, height: grid.height };
  return rewrite(name, level, format === 'bin' ? shape : {});
}

export async function convertOne(input: string, output: string, options: ConvertOptions) {
  const writing = writeOptionsFor(output, options);
  const loaded = await loadInput(input, { ...options, art: false });
  writing.newRules = loaded.withRules;
  if (output === '-') {
    const { bytes, notes } = await writeLevel(loaded.level, writing);
    process.stdout.write(bytes);
    return printNotes(input, notes);
  }
  const identity = identityOf(output);
  const isInput = identity !== undefined && identity === identityOf(input);
  if (isInput && (loaded.format.id !== 'level' || writing.format !== 'level')) {
    const advice = loaded.format.id === 'source' ? ', or --into to rewrite one table' : '';
    throw new InputError(`IN and OUT are the same file: give another name${advice}`, {
      file: output,
    });
  }
  if (identity && options.cellsOnly) return replaceCells(loaded, writing);
  // A level that replaces itself carries on all that it held.
  return saveLevel(await movedTo(loaded.level, input, output), {
    ...writing,
    force: writing.force || isInput,
  });
}

export async function convertInto(
  input: string,
  output: string,
  label: string,
  options: ConvertOptions,
): Promise<void> {
  if (formatOf(output)?.id !== 'source') {
    throw new InputError('--into needs a source file, such as game.asm', { file: output });
  }
  const { level, format } = await loadInput(input, { ...options, art: false, ownCells: true });
  // Where the cells lay in a raw file says nothing of where they lie in source.
  const table: Level['table'] = format.id === 'bin' ? { bits: level.table.bits } : level.table;
  const {
    width,
    height,
    outBits: bits,
    outSkip: skip = table.skip,
    outStride: stride = table.stride,
  } = options;
  return rewrite(output, { ...level, table }, { label, width, height, bits, skip, stride });
}
