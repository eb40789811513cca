import type { Cell } from '../../base/geometry.ts';
import { best } from '../../base/numbers.ts';
import { DEFAULT_TILE_NAMES, DEFAULT_TILES, joinsAsDefault } from '../default-tiles.ts';
import { countBytes, type Grid } from '../grid.ts';
import {
  cellSize,
  createLevel,
  type Kind,
  type Level,
  type Maze,
  type Playfield,
} from '../level.ts';
import { DEFAULT_MAZE_RULES, type MazeRules, UNNAMED_PLAYER, wordBitsFor } from '../maze-rules.ts';
import { PLAYFIELD_CELL } from '../playfield-rules.ts';
import { refitted } from '../refit.ts';
import { ownTileSet } from '../tile-roles.ts';
import { type Role, tileSetOf } from '../tile-set.ts';
import { type Area, type Sample, sampleOf } from './areas.ts';
import { findRoles } from './find-roles.ts';
import { findStart, playedArea, positionIn, withStartInCorridor } from './find-start.ts';

/** What a table's values seem to mean. The user may correct any of it. */
export interface Proposal {
  /** Whether they are the default tiles. */
  isDefault: boolean;
  /** For each value in use. In a playfield, a block is a wall. */
  roles: Map<number, Role>;
  empty: number;
  tileSize: [number, number];
  /** Left out, it is found in a corridor. */
  start?: Cell;
}

/** A level of no more cells a side than this is likelier to have large tiles. */
const FEW_CELLS = 24;
/** An edge with more openings than this is an open field's, and they are no tunnels. */
const MOST_TUNNELS = 4;

function valuesIn(grid: Grid): number[] {
  const counts = countBytes(grid);
  return [...counts.keys()].filter((value) => counts[value] > 0);
}

/** The meanings that a level has now. */
export function proposalOf(level: Level): Proposal {
  const set = tileSetOf(level);
  const roles = new Map(valuesIn(level.grid).map((value) => [value, set.roleOf(value)]));
  return { isDefault: set.isDefault, roles, empty: set.empty, tileSize: [...cellSize(level)] };
}

export function defaultProposal(grid: Grid, kind: Kind): Proposal {
  return proposalOf({ ...createLevel(grid, kind), tileSet: 'default' });
}

/** A stack grows from the floor, so the top of a playfield is mostly empty. */
function proposeBlocks(grid: Grid): Proposal {
  const top = grid.cells.subarray(0, Math.ceil(grid.height / 4) * grid.width);
  const counts = countBytes({ cells: top });
  const values = valuesIn(grid);
  const areDefault = values.at(-1)! < DEFAULT_TILE_NAMES.playfield.length;
  const isUsual = areDefault || counts[DEFAULT_TILES.empty] * 4 > top.length;
  const empty = isUsual ? DEFAULT_TILES.empty : best(values, (value) => counts[value])!;
  return {
    isDefault: areDefault,
    roles: new Map(values.map((value) => [value, value === empty ? 'open' : 'wall'])),
    empty,
    tileSize: [PLAYFIELD_CELL, PLAYFIELD_CELL],
  };
}

function proposeWalls(grid: Grid): Proposal {
  const values = valuesIn(grid);
  if (joinsAsDefault(grid) ?? values.at(-1)! <= DEFAULT_TILES.inside)
    return defaultProposal(grid, 'maze');
  const { roles, empty } = findRoles(sampleOf(grid));
  const side = Math.max(grid.width, grid.height) <= FEW_CELLS ? 16 : 8;
  return {
    isDefault: false,
    roles: new Map(values.map((value) => [value, roles.get(value) ?? 'open'])),
    empty,
    tileSize: [side, side],
  };
}

/** Corridors that reach the edge need a bounds check, and wrap if they face each other. */
function edgeRules({ grid }: Maze, sample: Sample, area: Area): Partial<MazeRules> {
  const mouths = new Set(area.filter((at) => sample.edge[at]));
  if (mouths.size === 0) return { outside: 'memory', wrap: 'none' };
  const { width, height } = sample;
  const tunnels = (isFirst: (at: number) => boolean, across: number) => {
    const { length } = [...mouths].filter((at) => isFirst(at) && mouths.has(at + across));
    return across > 0 && length > 0 && length <= MOST_TUNNELS && mouths.size <= 4 * MOST_TUNNELS;
  };
  const x = width === grid.width && tunnels((at) => at % width === 0, width - 1);
  const y = height === grid.height && tunnels((at) => at < width, (height - 1) * width);
  return { outside: 'wall', wrap: x ? (y ? 'both' : 'x') : y ? 'y' : 'none' };
}

function mazeWith(level: Maze, { isDefault, roles, empty, tileSize, start }: Proposal): Maze {
  // The default walls leave half of their tiles to the sprite. Other walls fill theirs.
  const spriteSize: [number, number] = isDefault ? [tileSize[0] * 2, tileSize[1] * 2] : tileSize;
  // A Tiled map sets the tile size alone, so the other rules are still those for 8x8 tiles.
  const isUnfitted =
    String(level.rules.hitBox) === String(DEFAULT_MAZE_RULES.hitBox) && level.tileSet === undefined;
  const from = isUnfitted
    ? { ...level, rules: { ...level.rules, tileSize: DEFAULT_MAZE_RULES.tileSize } }
    : level;
  let maze: Maze = { ...level, ...refitted(from, { tileSize, spriteSize }) };
  const change = (rules: Partial<MazeRules>) => ({ ...maze, rules: { ...maze.rules, ...rules } });
  const { width, height } = maze.grid;
  const largest = Math.max(width * height, width * tileSize[0], height * tileSize[1]);
  if (largest > 2 ** maze.rules.wordBits) maze = change({ wordBits: wordBitsFor(largest) });
  if (isDefault) maze = withStartInCorridor({ ...maze, tileSet: 'default' });
  else {
    maze = { ...maze, ...ownTileSet(maze, roles, roles.has(empty) ? empty : undefined) };
    const sample = sampleOf(maze.grid);
    const area = playedArea(maze, sample);
    const { speed } = DEFAULT_MAZE_RULES;
    maze = change({
      player: UNNAMED_PLAYER,
      speed: tileSize.every((side) => side % speed === 0) ? speed : 1,
      start: findStart(maze, sample, area),
      ...edgeRules(maze, sample, area),
    });
  }
  return start ? change({ start: positionIn(maze, start.column, start.row) }) : maze;
}

const NEXT_ROLE: Record<Role, Role> = { wall: 'open', open: 'pickup', pickup: 'wall' };

interface Proposer<L extends Level = Level> {
  propose(grid: Grid): Proposal;
  apply(level: L, proposal: Proposal): L;
  /** What a click on a value changes. */
  cycleRole(now: Proposal, value: number): Partial<Pick<Proposal, 'roles' | 'empty'>>;
}

export const PROPOSERS: Record<Kind, Proposer> = {
  maze: {
    propose: proposeWalls,
    apply: mazeWith,
    cycleRole: ({ roles }, value) => ({
      roles: new Map(roles).set(value, NEXT_ROLE[roles.get(value) ?? 'open']),
    }),
  } satisfies Proposer<Maze>,
  playfield: {
    propose: proposeBlocks,
    apply: (level, { isDefault, empty }) => ({
      ...level,
      tileSet: isDefault ? 'default' : 'own',
      rules: { ...level.rules, empty },
    }),
    cycleRole: ({ roles, empty }, value) => ({
      empty: value,
      roles: new Map(roles).set(empty, 'wall').set(value, 'open'),
    }),
  } satisfies Proposer<Playfield>,
};

/** Guesses from the cells alone. */
export function propose(grid: Grid, kind: Kind): Proposal {
  return PROPOSERS[kind].propose(grid);
}

/** As `propose`, but a tile size that came with the cells, as from a map or with art, is kept. */
export function proposeFor(level: Level): Proposal {
  const proposal = propose(level.grid, level.kind);
  const [width, height] = cellSize(level);
  const isGiven =
    level.art.tiles ||
    level.art.metatiles ||
    String([width, height]) !== String(DEFAULT_MAZE_RULES.tileSize);
  return isGiven ? { ...proposal, tileSize: [width, height] } : proposal;
}

/** A level that was just read from a table, with a proposal's tile set and rules to fit. */
export function withProposal(level: Level, proposal = proposeFor(level)): Level {
  return PROPOSERS[level.kind].apply(level, proposal);
}
