import { InputError } from '../../base/errors.ts';
import { formatOf } from '../../formats/formats.ts';
import { localFiles } from '../../host/local-files.ts';
import { identityOf } from '../../host/paths.ts';
import type { SourceLink } from '../../level/links.ts';
import { type Storage, storageIn } from '../../level/storage.ts';
import { Disk } from '../../project/disk.ts';
import type { OpenDocument } from '../../project/document.ts';
import { save } from '../../project/save.ts';
import { MissingError } from '../../project/tables.ts';
import { rewriteTables } from '../../project/write-tables.ts';
import { buildOf } from '../build-options.ts';
import { frontFor, printNotes, printSave } from '../front.ts';
import { BUILD_FLAGS, type LoadedInput, loadInput } from '../level-input.ts';
import { exportSettingsOf, outStorageOptions } from '../storage-options.ts';
import { keysOf, noteUnused } from '../unused-options.ts';
import { type ConvertOptions, FRESH_OPTIONS } from './convert-options.ts';

async function linkWith({ level, project }: OpenDocument, output: string, label: string) {
  const bare = (name = '') => name.toLowerCase().replace(/^.*(?:\.|::)/, '');
  const inFile: SourceLink[] = [];
  for (const link of level.links)
    if (identityOf(await project.disk.pathOf(link.path)) === identityOf(output)) inFile.push(link);
  return (
    inFile.find((link) => link.label === label) ??
    inFile.find((link) => bare(link.label) === label.toLowerCase())
  );
}

async function rewrite({ level, format }: LoadedInput, output: string, options: ConvertOptions) {
  const disk = new Disk(localFiles({ allowed: 'any' }), output);
  const file = await disk.open(output, buildOf(options));
  if (!file) throw new MissingError(output);
  // A level says how its game stores it. Of another table's layout, only what lies around the rows carries over.
  const { bits: _bits, trailer: _trailer, ...stored } = level.table;
  const { skip, stride } = format.id === 'bin' ? ({} as Partial<Storage>) : stored;
  const carried = format.id === 'level' ? stored : { skip, stride };
  const { into: label, width, height } = options;
  // For any other IN, --bits can only be meant for the table.
  const bits = format.id === 'source' ? undefined : options.bits;
  const given =
    format.id === 'bin' ? {} : storageIn({ ...options, bits, skip: undefined, stride: undefined });
  const out = storageIn({ ...exportSettingsOf(options), skip: options.outSkip });
  const reading = { label, width, height, ...carried, ...given, ...out };
  const { ask } = frontFor(output, options);
  const written = (await rewriteTables(file, [{ level, options: reading }], ask))!;
  for (const path of await disk.stageAll(file, written)) await disk.commit(path);
  printNotes(output, written.notes);
}

export async function convertInto(input: string, output: string, given: ConvertOptions) {
  if (formatOf(output)?.id !== 'source') {
    throw new InputError('--into needs a source file, such as game.asm', { file: output });
  }
  const allow = [...(given.allow ?? []), output];
  const options = { ...given, allow, resize: given.resize ?? false };
  noteUnused(output, options, [...FRESH_OPTIONS, 'to', 'force'], 'with --into');
  const alsoUses = [...BUILD_FLAGS, 'rowPointers'];
  const loaded = await loadInput(input, {
    ...options,
    art: false,
    ignoresRules: true,
    alsoUses,
    writes: true,
  });
  const { open } = loaded;
  const only = open && (await linkWith(open, output, options.into!));
  if (!open || !only) return rewrite(loaded, output, options);
  // The level knows how this table is read, and whether it has been edited by hand.
  noteUnused(output, options, ['outSkip', ...keysOf(outStorageOptions())], 'on a linked table');
  printSave(await save(open.project, [open], { only, exports: 'none' }));
}
