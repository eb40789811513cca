import { InputError } from '../../base/errors.ts';
import type { InputFile, WriteOptions } from '../../formats/format.ts';
import {
  identify,
  readLevel,
  requireFormat,
  updateFile,
  writeLevel,
} from '../../formats/formats.ts';
import { localFiles } from '../../host/local-files.ts';
import { readInput } from '../../host/read-input.ts';
import { writeSafely } from '../../host/safe-write.ts';
import { storageIn } from '../../level/storage.ts';
import { printNotes } from '../front.ts';
import { type LoadedInput, loadInput } from '../level-input.ts';
import { saveLevel } from '../level-output.ts';
import { exportSettingsOf } from '../storage-options.ts';
import { noteUnused, unusedBy } from '../unused-options.ts';
import { type ConvertOptions, WRITTEN_BY } from './convert-options.ts';
import { inodeOf, outputFormatNamed } from './target.ts';

function writeOptionsFor(name: string, options: ConvertOptions): WriteOptions & { format: string } {
  const { constants, offsetsOf, pieces, url, force } = options;
  const target = options.to === undefined ? undefined : outputFormatNamed(options.to);
  return {
    name: name === '-' ? `output.${target?.extension}` : name,
    format: (
      target?.format ??
      (options.cellsOnly
        ? identify({ name, bytes: new Uint8Array() } as InputFile, options)
        : requireFormat(name))
    ).id,
    syntax: options.syntax ?? target?.syntax,
    label: options.outLabel ?? options.label,
    ...exportSettingsOf(options),
    constants,
    offsetsOf,
    pieces,
    url,
    force,
  };
}

async function replaceCells(
  { level, withRules }: LoadedInput,
  writing: WriteOptions,
  { label, empty }: ConvertOptions,
) {
  const { name, format } = writing;
  if (format === 'source') throw new InputError('for source, use --into LABEL', { file: name });
  const file = await readInput(name);
  if (format === 'level') {
    const old = (await readLevel(file, { format })).level;
    return saveLevel({ ...(withRules?.(old) ?? old), grid: level.grid }, writing);
  }
  const { width, height } = level.grid;
  const shape = { ...level.table, ...storageIn(writing), width, height };
  const { bytes, notes } = await updateFile(
    file,
    level,
    format === 'bin' ? { ...shape, format } : { label, empty },
  );
  if (Buffer.compare(bytes, file.bytes) !== 0)
    await writeSafely(name, bytes, { expected: file.bytes });
  printNotes(name, notes);
}

/** The level as another file is to hold it: naming the same art, and feeding none of IN's files. */
async function copyFor({ level, file }: LoadedInput, { name, format }: WriteOptions) {
  if (['bin', 'csv', 'source'].includes(format!)) return level;
  const { detached, movedLevel } = await import('../../project/settings.ts');
  const copy = format === 'level' ? detached(level) : { level, notes: [] };
  printNotes(name, copy.notes);
  return movedLevel(localFiles({ allowed: [] }), copy.level, file.name, name);
}

export async function convertOne(input: string, output: string, options: ConvertOptions) {
  const writing = writeOptionsFor(output, options);
  const { format, constants, offsetsOf } = writing;
  const loaded = await loadInput(input, {
    ...options,
    art: false,
    ignoresRules: format !== 'level' && !constants && !offsetsOf,
    alsoUses: format === 'source' || options.cellsOnly ? ['label'] : [],
  });
  const unused = [
    ...unusedBy(format, WRITTEN_BY),
    ...(output === '-' ? ['cellsOnly', 'force'] : []),
  ];
  noteUnused(output, options, unused, `on this format (${requireFormat(output, format).name})`);
  writing.newRules = loaded.withRules;
  if (output === '-') {
    const { bytes, notes } = await writeLevel(loaded.level, writing);
    process.stdout.write(bytes);
    return printNotes(input, notes);
  }
  const inode = inodeOf(output);
  const isInput = inode !== undefined && inode === inodeOf(input);
  if (
    isInput &&
    (loaded.format.id !== 'level' || format !== 'level' || loaded.open?.project.file)
  ) {
    const advice = loaded.format.id === 'source' ? ', or --into to rewrite one table' : '';
    throw new InputError(`IN and OUT are the same file: give another name${advice}`, {
      file: output,
    });
  }
  if (inode && options.cellsOnly) return replaceCells(loaded, writing, options);
  if (!isInput) return saveLevel(await copyFor(loaded, writing), writing);
  // A level that replaces itself carries on all that it held.
  const level = loaded.open?.withChecksums(loaded.level) ?? loaded.level;
  return saveLevel(level, { ...writing, force: true });
}
