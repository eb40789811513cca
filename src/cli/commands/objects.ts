import { dirname } from 'node:path';
import { type Command, Option } from 'commander';
import picomatch from 'picomatch/posix.js';
import { inFile, InputError } from '../../base/errors.ts';
import { validate } from '../../base/schema.ts';
import { readInput } from '../../host/read-input.ts';
import { requireKind } from '../../level/kinds.ts';
import { MAZE_LIMITS } from '../../level/maze-rules.ts';
import { parseField, ROOM } from '../../level/object-fields.ts';
import {
  FIELD_RANGE,
  OBJECT_CHECKS,
  type ObjectLink,
  ObjectListSchema,
  withList,
} from '../../level/objects.ts';
import { rulesOfActor } from '../../maze/actors.ts';
import type { OpenDocument } from '../../project/document.ts';
import { follow } from '../../project/follow.ts';
import { save } from '../../project/save.ts';
import { addBuildOptions } from '../build-options.ts';
import { printNotes, printSave } from '../front.ts';
import { allowOption } from '../level-input.ts';
import { editedObjects, type ObjectEdit } from '../object-edits.ts';
import { objectsJson, objectsText } from '../object-output.ts';
import { followedLevel, openEither, type OpenOptions, whichLevel } from '../open-levels.ts';
import { integerOption, pairOption, repeatedOption } from '../option-values.ts';

interface ObjectsOptions extends OpenOptions, ObjectEdit, Omit<Partial<ObjectLink>, 'fields'> {
  fields?: string;
  unlink?: boolean;
  json?: boolean;
}

const LINK_KEYS = ['fields', 'room', 'skip', 'end', 'count', 'size', 'check'] as const;
const ANY_VALUE = integerOption(FIELD_RANGE.min, FIELD_RANGE.max);

const EXAMPLES = `
With SOURCE, a list in it is linked to the level. Without, the level's objects are listed, or
one of them is changed and its list is written back.

Examples:
  tileprobe objects maze.json game.asm --label coins --fields x,y,type
  tileprobe objects tileprobe.json data.c --level 'room*' --label coins --fields y,room,x,type
  tileprobe objects maze.json game.asm --label heroX,heroY --start
  tileprobe objects maze.json --json
  tileprobe objects maze.json --label coins --object 2 --to 48,96
  tileprobe objects maze.json --label coins --add 64,96 --set type=GOLD`;

const mazeOf = ({ level }: OpenDocument) => requireKind(level, 'maze', 'a list of objects');

async function linkTo(
  opens: OpenDocument[],
  source: string,
  options: ObjectsOptions,
): Promise<void> {
  const { label } = options;
  if (label === undefined) throw new InputError('name the list with --label', { file: source });
  const { scanFile } = await import('../../formats/source/scan.ts');
  const { guessFields, holderOf } = await import('../../formats/source/objects/guess.ts');
  const { objectsIn } = await import('../../formats/source/objects/read.ts');
  const [{ project }] = opens;
  const scanned = holderOf(
    await scanFile({ ...(await readInput(source)), build: await project.buildOf() }),
    label,
  );
  const path = await project.front.files.nameFrom(project.home!, scanned.source.name);
  for (const open of opens) {
    const level = mazeOf(open);
    const actor = options.actor === '' ? level.rules.player : options.actor;
    rulesOfActor(level.rules, actor);
    const guess = guessFields(scanned, label, level);
    const fields = options.fields?.split(',').map((text) => text.trim()) ?? guess.fields;
    const hasRooms = fields.some((text) => parseField(text)?.name === ROOM);
    const given = LINK_KEYS.map((key) => [key, options[key]]);
    const room = options.room ?? (hasRooms ? guess.room : undefined);
    const link = validate(ObjectListSchema, {
      ...Object.fromEntries(given),
      path,
      label,
      fields,
      room,
      actor,
    });
    // A list that cannot be read is not linked.
    objectsIn(scanned, link);
    open.change('Link objects', { objects: withList(level.objects, link) });
    if (!options.fields && open === opens[0]) {
      printNotes(source, [
        `the fields of ${label} are taken to be ${fields}; --fields says otherwise`,
      ]);
    }
  }
  project.forgetDisk();
  await follow(project);
}

/** The places, among the level's lists, of those that the options name. */
function listsNamed(open: OpenDocument, { label, actor }: ObjectsOptions): number[] {
  const { objects = [], rules } = mazeOf(open);
  const whose = actor === '' ? rules.player : actor;
  return [...objects.keys()].filter(
    (index) =>
      (label ?? objects[index].label) === objects[index].label &&
      (whose ?? objects[index].actor) === objects[index].actor,
  );
}

function onlyList(open: OpenDocument, options: ObjectsOptions): number {
  const named = listsNamed(open, options);
  if (named.length === 1) return named[0];
  const labels = open.level.objects?.map(({ label }) => label).join('; ');
  throw new InputError(
    labels
      ? `choose one of its lists with --label: ${labels}`
      : 'it has no objects; name a source file to link some',
  );
}

function print(opens: OpenDocument[], options: ObjectsOptions): void {
  const each = opens.map((open) => {
    const level = mazeOf(open);
    return {
      name: open.name,
      level,
      lists: listsNamed(open, options).map((index) => level.objects![index]),
    };
  });
  const json = each.flatMap(({ name, level, lists }) =>
    objectsJson(level, lists).map((list) => ({ level: name, ...list })),
  );
  const lines = each.flatMap(({ name, level, lists }) =>
    objectsText(level, lists).map((line) =>
      opens.length > 1 && !line.startsWith(' ') ? `${name}: ${line}` : line,
    ),
  );
  process.stdout.write(
    `${options.json ? JSON.stringify(json) : lines.join('\n') || 'no objects are linked'}\n`,
  );
}

async function objects(
  path: string,
  source: string | undefined,
  options: ObjectsOptions,
): Promise<void> {
  const allow = [...(options.allow ?? []), ...(source ? [dirname(source)] : [])];
  const project = await openEither(path, { ...options, allow, level: undefined });
  const isWanted = picomatch(options.level ?? '**');
  const opens = project.documents.filter(({ name }) => name === options.level || isWanted(name));
  const names = project.documents.map(({ name }) => name);
  const isEdit = Boolean(options.to ?? options.add ?? options.set ?? options.delete);
  if (opens.length === 0 || (isEdit && opens.length > 1))
    throw whichLevel(path, names, opens.length ? undefined : options.level);
  const stray = LINK_KEYS.find((key) => options[key] !== undefined);
  if (stray && !source)
    throw new InputError(`--${stray} is for linking a list; name its source file`);

  if (source) await linkTo(opens, source, options);
  for (const open of opens) {
    if (options.unlink) {
      open.change('Unlink objects', {
        objects: open.level.objects!.toSpliced(onlyList(open, options), 1),
      });
    } else await followedLevel(open, { writes: isEdit });
    if (isEdit)
      open.change('Objects', editedObjects(mazeOf(open), onlyList(open, options), options));
  }
  if (source || isEdit || options.unlink)
    printSave(await save(project, opens, { exports: 'none' }));
  if (!process.exitCode && !options.unlink) print(opens, options);
}

export function register(program: Command): void {
  const size = pairOption(1, MAZE_LIMITS.sprite);
  const command = program
    .command('objects')
    .description('link, list and move the coins, doors and starts in your source')
    .argument('<level>', 'a .json level, or a project')
    .argument('[source]', 'a source file with a list to link')
    .option('--level <pattern>', "which levels of a project, as in 'room*'")
    .option('--label <name>', 'the list; or a name for each field, as in heroX,heroY')
    .option('--start [actor]', "it is the player's start, or this actor's")
    .option('--json', 'print the lists as JSON')
    .addOption(allowOption())
    .optionsGroup('To link a list:')
    .option(
      '--fields <names>',
      'of a record, in order: x,y or column,row or offset or cell, room, and others',
    )
    .option(
      '--room <n>',
      "this level's room (default: the number that its table's label ends in)",
      ANY_VALUE,
    )
    .option('--skip <n>', 'elements before the first record', integerOption(0, 1024))
    .option('--end <value>', 'a record that begins with it ends the list', ANY_VALUE)
    .option('--count <name>', 'a constant or variable that counts the records')
    .option('--size <w,h>', 'of an object, in pixels (default: a tile)', size)
    .addOption(
      new Option('--check <what>', 'what check asks of each (default: reach)').choices(
        OBJECT_CHECKS,
      ),
    )
    .addOption(
      new Option('--unlink', 'forget the list, and leave its source as it is').conflicts([
        'to',
        'add',
        'set',
        'delete',
      ]),
    )
    .optionsGroup('To change an object:')
    .option('--object <n>', 'which one, as they are listed', integerOption(1, 2 ** 20))
    .option('--to <x,y>', 'move it to this screen pixel', pairOption())
    .addOption(
      new Option('--add <x,y>', 'add one like the last')
        .argParser(pairOption())
        .conflicts(['object', 'to']),
    )
    .option('--set <field=value>', 'may be repeated', repeatedOption)
    .addOption(new Option('--delete', 'delete it').conflicts(['to', 'add', 'set']))
    .addHelpText('after', EXAMPLES)
    .action((path: string, source: string | undefined, { start, ...options }) =>
      objects(path, source, { ...options, actor: start === true ? '' : start }).catch(
        (error: unknown) => {
          throw inFile(path, error);
        },
      ),
    );
  addBuildOptions(command);
}
