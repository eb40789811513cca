import { type Command, Option } from 'commander';
import { dirname, relative, resolve } from 'pathe';
import type { InputFile } from '../../formats/format.ts';
import { formatOf, readLevel, writeLevel } from '../../formats/formats.ts';
import { folderLister, namedFileReader, readIfPresent, readInput } from '../../host/read-input.ts';
import { writeSafely } from '../../host/safe-write.ts';
import { InputError } from '../../level/errors.ts';
import type { Level } from '../../level/level.ts';
import { addInputOptions, type InputOptions, loadLevel, printNotes } from '../level-input.ts';

interface LinkOptions extends InputOptions {
  take?: 'source' | 'level';
}

const EXAMPLES = `
With SOURCE, the table is added to the level's links, and the level is made if there is none.
Then whichever side has changed is copied to the other.

Examples:
  tileprobe link maze.json game.asm --label mazeModel --rules two-corners
  tileprobe link maze.json game.asm --label mazeModelSave
  tileprobe link maze.json`;

async function withLink(
  level: Level | undefined,
  path: string,
  source: string,
  options: LinkOptions,
): Promise<Level> {
  if (formatOf(source)?.id !== 'source')
    throw new InputError('this is not a source file', { file: source });
  const { linkFor } = await import('../../formats/source/linked.ts');
  const made = await loadLevel(source, options);
  const link = await linkFor(
    await readInput(source),
    relative(dirname(resolve(path)), resolve(source)),
    options,
  );
  if (!level) return { ...made, links: [link] };
  const others = level.links.filter(
    (other) => other.path !== link.path || other.label !== link.label,
  );
  // Nothing is known of how the two came to differ, if they do.
  return { ...level, links: [...others, { ...link, synced: undefined }] };
}

async function link(path: string, source: string | undefined, options: LinkOptions): Promise<void> {
  if (formatOf(path)?.id !== 'level')
    throw new InputError('a level is a .json file', { file: path });
  const linked = await import('../../formats/source/linked.ts');
  const before = source ? readIfPresent(path) : (await readInput(path)).bytes;
  const readBeside = namedFileReader(path, [
    ...(options.allow ?? []),
    ...(source ? [dirname(source)] : []),
  ]);
  const file: InputFile = {
    name: path,
    bytes: before ?? new Uint8Array(),
    readBeside,
    listBeside: folderLister(path),
  };
  const saved = before && (await readLevel(file, { format: 'level' })).level;
  const level = source ? await withLink(saved, path, source, options) : saved!;
  if (level.links.length === 0)
    throw new InputError('it has no links; name a source file', { file: path });

  const { tables, missing } = await linked.readLinked(level.links, linked.openBeside(file));
  if (missing.length > 0) throw new InputError(`${missing[0].path} is not there`, { file: path });
  const { newer, rivals } = linked.compareLinked(tables, level.grid);
  if (rivals.length > 0 && !options.take) throw linked.conflictError(rivals, path, source);
  const taken =
    options.take === 'level' ? undefined : (newer ?? rivals[0] ?? (options.take && tables[0]));
  if (taken && rivals.some(({ checksum }) => checksum !== taken.checksum)) {
    throw new InputError(
      'the linked tables have been changed apart; open the level in the editor to choose one',
      { file: path },
    );
  }
  const { grid } = (taken ?? { level }).level;
  const writes = await linked.planWrites(tables, grid);
  for (const write of writes) {
    await writeSafely(write.file.name, write.bytes, { expected: write.file.bytes });
    printNotes(write.file.name, [
      ...[...write.links.keys()].map(({ label }) => `${label} was rewritten`),
      ...write.notes,
    ]);
  }
  const links = linked.markSeen(level.links, tables, writes);
  const { bytes } = await writeLevel({ ...level, grid, links }, { name: path });
  if (!before || !Buffer.from(bytes).equals(before))
    await writeSafely(path, bytes, { expected: before ?? null });
  if (taken) printNotes(path, [`took the cells of ${linked.nameOfLink(taken.link)}`]);
}

export function register(program: Command): void {
  const command = program
    .command('link')
    .summary('tie a level to tables in source, and keep them in step')
    .description('Keeps rules in a JSON level whose cells live in tables of your source.')
    .argument('<level>', 'a .json level')
    .argument('[source]', 'a source file with a table to link')
    .addOption(
      new Option('--take <side>', 'whose cells count, where both have changed').choices([
        'source',
        'level',
      ]),
    )
    .addHelpText('after', EXAMPLES)
    .action(link);
  addInputOptions(command);
}
