import { basename, extname } from 'pathe';
import { attempt, InputError, withoutFlags } from '../base/errors.ts';
import { sheetToPng } from '../formats/art/slice.ts';
import type { InputFile, ReadOptions } from '../formats/format.ts';
import { formatOf, readLevel, writeLevel } from '../formats/formats.ts';
import type { Build } from '../formats/source/build.ts';
import { openRows } from '../formats/source/codec.ts';
import { findTable } from '../formats/source/find-table.ts';
import { scanFile } from '../formats/source/scan.ts';
import type { Adoption, FoundTable } from '../game/adopt/adoption.ts';
import type { Art } from '../level/art.ts';
import type { Grid } from '../level/grid.ts';
import { createMaze, type Maze } from '../level/level.ts';
import { checksumOf, type SourceLink } from '../level/links.ts';
import type { BuiltGame } from '../machines/built-game.ts';
import { Disk } from './disk.ts';
import type { Files } from './files.ts';
import { type NewLevel, newProject } from './init.ts';
import { plainLink, statedBuild } from './open.ts';
import { serializeProject } from './project-file.ts';

/** How the game was built. Its paths are as `files` takes them. */
export interface GameSource {
  built: BuiltGame;
  flags?: Omit<Build, 'root'>;
  command?: string;
}

export interface Written {
  /** The project's own file is the last. */
  outputs: { path: string; bytes: Uint8Array }[];
  notes: string[];
}

interface Located {
  path: string;
  options: ReadOptions;
  /** The source that includes it, or itself. */
  root?: string;
}

const MOST_SKIP_ERROR = 16;
const FRAMES = { left: 0, right: 1, up: 2, down: 3 };

/** A game counts what precedes its cells in bytes, and source in elements that may be larger. */
function skipsLike({ skip }: ReadOptions): (number | undefined)[] {
  if (!skip) return [skip];
  const near = Array.from(
    { length: 2 * MOST_SKIP_ERROR + 1 },
    (_, at) => skip + at - MOST_SKIP_ERROR,
  );
  return near.filter((each) => each > 0).sort((a, b) => Math.abs(a - skip) - Math.abs(b - skip));
}

/** Sources are searched under the label, and other files by their bytes. Only equal cells count. */
async function placeIn(
  file: InputFile,
  { label, storage }: FoundTable,
  grid: Grid,
): Promise<Located | undefined> {
  const isIt = (other: Grid) => checksumOf(other) === checksumOf(grid);
  if (formatOf(file.name)?.id !== 'source') {
    const options = { ...storage, format: 'bin' };
    const read = await readLevel(file, options).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
    });
    return read && isIt(read.level.grid) ? { path: file.name, options } : undefined;
  }
  const root = await scanFile(file);
  let fault: InputError | undefined;
  for (const scanned of [root, ...root.parts.map((part) => part.scanned)]) {
    if (attempt(() => findTable(scanned, label)) instanceof InputError) continue;
    for (const skip of skipsLike(storage)) {
      const rows = attempt(() => {
        const opened = openRows(scanned, { ...storage, skip, label });
        return isIt(opened.grid()) ? opened : undefined;
      });
      if (rows instanceof InputError) fault ??= rows;
      else if (rows)
        return { path: rows.table.at.source.name, options: rows.fewestOptions(), root: file.name };
    }
  }
  if (fault) throw fault;
  return undefined;
}

/** Where a table is written, or else why it cannot be linked. */
async function locate(files: Files, { built, flags }: GameSource, table: FoundTable, grid: Grid) {
  const disk = new Disk(files, built.path);
  const sources = built.sources.map(({ path }) => path);
  const raw = built.inputs.filter((path) => !sources.includes(path) && path !== built.path);
  let cause: string | undefined;
  for (const path of [...raw.filter((each) => formatOf(each)?.id !== 'source'), ...sources]) {
    try {
      const file = await disk.open(path, flags);
      const place = file && (await placeIn(file, table, grid));
      if (place) return place;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      cause ??= withoutFlags(error.message);
    }
  }
  return cause ?? 'no source of the game reads as its cells';
}

/** The files of a project at `home` for a game that has been adopted. Nothing is written. */
export async function adoptedProject(
  files: Files,
  home: string,
  source: GameSource,
  { level, tables }: Adoption,
): Promise<Written> {
  const { built, flags, command } = source;
  const outputs: Written['outputs'] = [];
  const add = async (ending: string, bytes: Uint8Array) => {
    const name = `${basename(home, extname(home))}-${ending}`;
    outputs.push({ path: await files.pathBeside(home, name), bytes });
    return name;
  };

  const { tiles, sprite } = level.loadedArt!;
  const art: Art = {
    tiles: {
      path: await add('tiles.png', sheetToPng(tiles!)),
      firstByte: tiles!.bytes[0] || undefined,
      count: tiles!.bytes.length,
    },
    sprite: sprite && {
      path: await add('sprite.png', sheetToPng(sprite)),
      frames: FRAMES,
      transparent: sprite.palette.indexOf(0),
    },
  };

  const links: SourceLink[] = [];
  const notes: string[] = [];
  let root: string | undefined;
  for (const table of tables) {
    const place = await locate(files, source, table, level.grid);
    if (typeof place === 'string') {
      notes.push(`${table.label} is not linked: ${place}`);
      continue;
    }
    links.push(await plainLink(files, home, place.path, place.options));
    root ??= place.root;
  }

  const isSource = built.sources[0]?.path === built.path;
  const path = isSource ? undefined : await files.nameFrom(home, built.path);
  const model: Maze = { ...level, art, game: { path, command, ...level.game } };
  const name = tables[0]?.label ?? 'level';
  const member = async (): Promise<NewLevel> => {
    if (links.length > 0) return { name, level: model, link: links[0] };
    const { bytes } = await writeLevel(createMaze(level.grid), { name: 'level.json' });
    return { name, level: model, path: await add('level.json', bytes) };
  };
  const build = await statedBuild(files, home, { ...flags, root: isSource ? built.path : root });
  const data = newProject(model, [await member()], { build, keepsStart: true });
  if (links.length > 1) data.levels[0].links = links;
  return { outputs: [...outputs, { path: home, bytes: serializeProject(data) }], notes };
}
