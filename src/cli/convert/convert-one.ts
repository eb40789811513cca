import { dirname } from 'node:path';
import type { InputFile, WriteOptions } from '../../formats/format.ts';
import {
  formatOf,
  isGuarded,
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
import { type InputOptions, loadInput, printNotes } from '../level-input.ts';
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
    newRules: options.rules !== undefined,
    constants,
    offsetsOf,
    pieces,
    url,
    force,
  };
}

async function withCellsOf(level: Level, existing: InputFile): Promise<Level> {
  const { parseLevel } = await import('../../formats/level-json/parse.ts');
  return { ...parseLevel(existing), grid: level.grid };
}

async function movedTo(level: Level, input: string, output: string): Promise<Level> {
  if (dirname(input) === dirname(output)) return level;
  const { rebasePaths } = await import('../../formats/level-json/rebase-paths.ts');
  return rebasePaths(level, input, output);
}

export async function convertOne(input: string, output: string, options: ConvertOptions) {
  const writing = writeOptionsFor(output, options);
  if (options.cellsOnly && writing.format !== 'level') {
    throw new InputError('--cells-only is for a level; for source, use --into', { file: output });
  }
  const { level, format } = await loadInput(input, { ...options, art: false });
  const identity = output === '-' ? undefined : identityOf(output);
  const isInput = identity !== undefined && identity === identityOf(input);
  if (isInput && (format.id !== 'level' || writing.format !== 'level')) {
    const advice = format.id === 'source' ? ', or --into to rewrite one table' : '';
    throw new InputError(`IN and OUT are the same file: give another name${advice}`, {
      file: output,
    });
  }
  const replaced = identity && (await isGuarded(writing)) ? await readInput(output) : undefined;
  const keepsTheRest = options.cellsOnly && replaced !== undefined;
  const { bytes, notes } = await writeLevel(
    keepsTheRest ? await withCellsOf(level, replaced) : await movedTo(level, input, output),
    writing,
    replaced,
  );
  if (output === '-') process.stdout.write(bytes);
  else await writeSafely(output, bytes, { expected: replaced?.bytes });
  printNotes(output, notes);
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
  const file = await readInput(output);
  const { level, format } = await loadInput(input, { ...options, art: false, ownCells: true });
  // Where the cells lay in a raw file says nothing of where they lie in source.
  const table: Level['table'] = format.id === 'bin' ? { bits: level.table.bits } : level.table;
  const { bytes, notes } = await updateFile(
    file,
    { ...level, table },
    {
      label,
      width: options.width,
      height: options.height,
      bits: options.outBits,
      skip: options.outSkip ?? table.skip,
      stride: options.outStride ?? table.stride,
    },
  );
  if (!Buffer.from(bytes).equals(file.bytes)) {
    await writeSafely(output, bytes, { expected: file.bytes });
  }
  printNotes(output, notes);
}
