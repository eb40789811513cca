import { hex } from '../base/numbers.ts';
import {
  DEFAULT_PIECE_VALUES,
  DEFAULT_TILE_NAMES,
  DEFAULT_TILES,
  DEFAULT_WALL_PIECES,
  joinsAsDefault,
} from './default-tiles.ts';
import { type Grid, rowOf, valueCount } from './grid.ts';
import { commonRules, KIND_TRAITS } from './kinds.ts';
import type { Kind, Level, Maze, Playfield } from './level.ts';
import type { TileSetChoice } from './tiles.ts';
import { type Twins, twinsOf } from './twins.ts';
import { valueFlags } from './value-set.ts';
import { namedShape, shapeName, type Transform, type WallPieces } from './wall-shapes.ts';

export const ROLES = ['open', 'wall', 'pickup'] as const;
export type Role = (typeof ROLES)[number];

const CELLS_SAMPLED = 2 ** 16;

/** Asks once for each grid, so that painting does not change what the values mean. */
function onceForGrid<Answer>(ask: (grid: Grid) => Answer): (grid: Grid) => Answer {
  const answers = new WeakMap<Grid, Answer>();
  return (grid) => {
    if (!answers.has(grid)) answers.set(grid, ask(grid));
    return answers.get(grid) as Answer;
  };
}

const looksDefault = onceForGrid(joinsAsDefault);

/** The values in use. A large level is judged by some of its rows, from top to bottom. */
const commonestFirst = onceForGrid((grid) => {
  const counts = new Uint32Array(valueCount(grid));
  const used: number[] = [];
  // The step is odd, so that a maze with walls on every other row is sampled fairly.
  const step = Math.floor(grid.cells.length / CELLS_SAMPLED) | 1;
  for (let row = 0; row < grid.height; row += step)
    for (const value of rowOf(grid, row)) if (counts[value]++ === 0) used.push(value);
  return used.sort((a, b) => counts[b] - counts[a]);
});

function mazeUsesDefaultSet(maze: Maze, walls: Uint8Array, pickups: Uint8Array): boolean {
  const empty = maze.rules.empty ?? DEFAULT_TILES.empty;
  const contradicted =
    walls[DEFAULT_TILES.empty] ||
    DEFAULT_PIECE_VALUES.some((piece) => pickups[piece] || piece === empty);
  const wallsAgree = DEFAULT_PIECE_VALUES.every((piece) => walls[piece]);
  // Beside a game's own pictures, a piece that is no wall is some other thing, and no oversight.
  if (contradicted || (maze.art.tiles && !wallsAgree)) return false;
  return maze.tileSet === 'default' || (looksDefault(maze.grid) ?? wallsAgree);
}

/** How a kind's rules give its values their meanings. */
interface KindTiles<L extends Level = Level> {
  /** 1 for each value that the rules call solid. */
  walls(level: L): Uint8Array;
  /** For a level that does not say that its tiles are its own. */
  usesDefaultSet(level: L, walls: Uint8Array, pickups: Uint8Array): boolean;
  wallPieces(level: L, isDefault: boolean): WallPieces;
}

const KIND_TILES: Record<Kind, KindTiles> = {
  maze: {
    walls: ({ grid, rules }) => valueFlags(rules.walls, grid),
    usesDefaultSet: mazeUsesDefaultSet,
    wallPieces: ({ wallPieces }, isDefault) => wallPieces ?? (isDefault ? DEFAULT_WALL_PIECES : {}),
  } satisfies KindTiles<Maze>,
  playfield: {
    walls: ({ grid, rules }) =>
      new Uint8Array(valueCount(grid)).map((_, value) => +(value !== rules.empty)),
    usesDefaultSet: ({ rules }) => rules.empty === DEFAULT_TILES.empty,
    wallPieces: () => ({}),
  } satisfies KindTiles<Playfield>,
};

/** What each value of a level means. Tools, pictures and checks ask it, and hold no value of their own. */
export class TileSet {
  /** Whether the values are those of the default tiles, with their pieces, names and pictures. */
  readonly isDefault: boolean;
  /** 1 for each wall: the rules' walls, and every piece, even one that the rules leave out. */
  readonly walls: Uint8Array;
  /** 1 for each pickup that is no wall. */
  readonly pickups: Uint8Array;
  /** The value for each shape of wall, or none. Shape 0 is the inside of a thick wall. */
  readonly pieces: Map<number, number>;
  private readonly knownTwins: Partial<Record<Transform, Twins>> = {};

  constructor(private readonly level: Level) {
    const kind = KIND_TILES[level.kind];
    const pickups = valueFlags(commonRules(level).pickups, level.grid);
    this.walls = kind.walls(level);
    this.isDefault = level.tileSet !== 'own' && kind.usesDefaultSet(level, this.walls, pickups);
    const { corridor: _, ...named } = kind.wallPieces(level, this.isDefault);
    this.pieces = new Map(Object.entries(named).map(([name, value]) => [namedShape(name), value]));
    for (const [shape, value] of this.pieces) if (shape !== 0) this.walls[value] = 1;
    this.pickups = pickups.map((flag, value) => flag & ~this.walls[value]);
  }

  /** The `tileSet` that gives another level this set, whatever its cells look like. */
  get choice(): TileSetChoice {
    return this.isDefault ? 'default' : 'own';
  }

  roleOf(value: number): Role {
    return this.walls[value] ? 'wall' : this.pickups[value] ? 'pickup' : 'open';
  }

  /** Bare ground, which a pickup leaves. */
  get empty(): number {
    const { level } = this;
    if (this.statedEmpty !== undefined) return this.statedEmpty;
    const usual = DEFAULT_TILES.empty;
    const isUsual = this.isDefault || commonestFirst(level.grid).includes(usual);
    return isUsual && this.roleOf(usual) === 'open' ? usual : (this.likeliest('open') ?? usual);
  }

  /** What the tools clear a cell to: `empty`, or the pellet in a game whose maps hold no bare ground. */
  get floor(): number {
    const { empty, pellet = empty } = this;
    const used = commonestFirst(this.level.grid);
    const isGuess = !this.isDefault && this.statedEmpty === undefined && !used.includes(empty);
    return isGuess && used.includes(pellet) ? pellet : empty;
  }

  /** The plain wall, for a set that has no pieces. */
  get wall(): number | undefined {
    return this.likeliest('wall');
  }

  /** The everyday pickup. Any other is a special one, such as a power pellet. */
  get pellet(): number | undefined {
    const usual = DEFAULT_TILES.pellet;
    return this.isDefault && this.pickups[usual] ? usual : this.likeliest('pickup');
  }

  /** Twins always have one role, so a flip keeps the count of walls and of pickups. */
  twins(transform: Transform): Twins {
    const alike = (value: number, twin: number) =>
      twin < this.walls.length && this.roleOf(value) === this.roleOf(twin);
    return (this.knownTwins[transform] ??= twinsOf(
      this.pieces,
      this.level.tiles,
      transform,
      alike,
    ));
  }

  /** The level's own name for a value, or else one that fits. It may be empty. */
  nameOf(value: number): string {
    const { kind, tiles, art } = this.level;
    const given = tiles[hex(value)]?.name ?? art.tiles?.labels?.[hex(value)];
    // The default names describe the default pictures, and would mislead beside a game's own.
    const usual = this.isDefault && !art.tiles ? DEFAULT_TILE_NAMES[kind][value] : undefined;
    return given ?? usual ?? this.describe(value);
  }

  private get statedEmpty(): number | undefined {
    return this.level.rules.empty ?? this.level.wallPieces?.corridor;
  }

  private describe(value: number): string {
    if (value === this.empty) return 'empty';
    const shape = [...this.pieces].find(([, piece]) => piece === value)?.[0];
    if (shape !== undefined) return `wall, ${shape === 0 ? '' : 'open '}${shapeName(shape)}`;
    const role = this.roleOf(value);
    if (role === 'wall') return KIND_TRAITS[this.level.kind].words.wall;
    if (role === 'pickup') return value === this.pellet ? 'pellet' : role;
    return commonestFirst(this.level.grid).includes(value) ? 'open ground' : '';
  }

  /** The value of a role that the level uses most, or else the lowest. */
  private likeliest(role: Role): number | undefined {
    const used = commonestFirst(this.level.grid).find((value) => this.roleOf(value) === role);
    const value = used ?? this.walls.findIndex((_, each) => this.roleOf(each) === role);
    return value < 0 ? undefined : value;
  }
}

const sets = new WeakMap<Level, TileSet>();

export function tileSetOf(level: Level): TileSet {
  if (!sets.has(level)) sets.set(level, new TileSet(level));
  return sets.get(level)!;
}
