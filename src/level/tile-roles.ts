import { InputError } from '../base/errors.ts';
import { hex } from '../base/numbers.ts';
import { DEFAULT_PIECE_VALUES } from './default-tiles.ts';
import { valueCount } from './grid.ts';
import type { Level, Maze } from './level.ts';
import { DEFAULT_MAZE_RULES } from './maze-rules.ts';
import { type Role, tileSetOf } from './tile-set.ts';
import type { Tiles } from './tiles.ts';
import { valueFlags, type ValueSet, valueSetOf } from './value-set.ts';

/** What changes when a maze is given a set of its own, in which only these values have a role. */
export function ownTileSet(
  { grid, rules }: Maze,
  roles: ReadonlyMap<number, Role>,
  empty?: number,
): Pick<Maze, 'tileSet' | 'wallPieces' | 'rules'> {
  const valuesOf = (role: Role) =>
    valueSetOf(new Uint8Array(valueCount(grid)).map((_, value) => +(roles.get(value) === role)));
  return {
    tileSet: 'own',
    wallPieces: undefined,
    rules: {
      ...rules,
      walls: valuesOf('wall'),
      pickups: { ...rules.pickups, tiles: valuesOf('pickup') },
      ...(empty !== undefined && { empty }),
    },
  };
}

/** What changes when a maze is given the default set, with its walls and pickups. */
export function defaultTileSet({ rules }: Maze): Pick<Maze, 'tileSet' | 'wallPieces' | 'rules'> {
  const { walls, pickups } = DEFAULT_MAZE_RULES;
  const { empty: _, ...kept } = rules;
  return {
    tileSet: 'default',
    wallPieces: undefined,
    rules: { ...kept, walls, pickups: { ...rules.pickups, tiles: pickups.tiles } },
  };
}

/** `empty` is the one open value that the eraser paints. */
export type RoleChoice = Role | 'empty';

function mazeRoleChanges(maze: Maze, value: number, choice: RoleChoice): Partial<Maze> {
  const withMember = (set: ValueSet, isMember: boolean) => {
    const flags = valueFlags(set, maze.grid);
    return flags[value] === +isMember ? set : valueSetOf(flags.with(value, +isMember));
  };
  const { empty, walls, pickups, ...others } = maze.rules;
  const newEmpty = choice === 'empty' ? value : empty === value ? undefined : empty;
  const rules = {
    ...others,
    walls: withMember(walls, choice === 'wall'),
    pickups: { ...pickups, tiles: withMember(pickups.tiles, choice === 'pickup') },
    ...(newEmpty !== undefined && { empty: newEmpty }),
  };
  const fits = ([shape, piece]: [string, number]) =>
    piece !== value || choice === (shape === 'corridor' ? 'empty' : 'wall');
  const wallPieces =
    maze.wallPieces && Object.fromEntries(Object.entries(maze.wallPieces).filter(fits));
  const before = tileSetOf(maze).choice;
  const losesPiece = choice !== 'wall' && DEFAULT_PIECE_VALUES.includes(value);
  const tileSet = losesPiece ? 'own' : tileSetOf({ ...maze, rules, tileSet: before }).choice;
  return { rules, wallPieces, tileSet };
}

/** What changes when a value is given a role. A role against the default set makes it `own`. */
export function roleChanges(level: Level, value: number, choice: RoleChoice): Partial<Level> {
  if (level.kind === 'maze') return mazeRoleChanges(level, value, choice);
  return choice === 'empty' ? { rules: { ...level.rules, empty: value } } : {};
}

type Tile = Tiles[string];

function withTile(tiles: Tiles, value: number, changes: Tile): Tiles {
  const { [hex(value)]: old, ...others } = tiles;
  const said = Object.entries({ ...old, ...changes }).filter(([, each]) => each !== undefined);
  return said.length > 0 ? { ...others, [hex(value)]: Object.fromEntries(said) } : others;
}

export function nameChanges(level: Level, value: number, name: string): Partial<Level> {
  return { tiles: withTile(level.tiles, value, { name: name.trim() || undefined }) };
}

/** What changes when two values are made each other's twins. A value may be its own. */
export function twinChanges(
  level: Level,
  value: number,
  flip: 'flipX' | 'flipY',
  twin: number,
): Partial<Level> {
  const set = tileSetOf(level);
  if (set.roleOf(value) !== set.roleOf(twin)) {
    throw new InputError(
      `${hex(value)} and ${hex(twin)} cannot be twins until they have the same role.`,
    );
  }
  let { tiles } = level;
  for (const [key, tile] of Object.entries(tiles)) {
    const wasPaired = [Number(key), tile[flip]].some((each) => each === value || each === twin);
    if (wasPaired) tiles = withTile(tiles, Number(key), { [flip]: undefined });
  }
  return { tiles: withTile(tiles, value, { [flip]: twin }) };
}
