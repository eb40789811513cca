import * as v from 'valibot';
import { integer, pair } from '../base/schema.ts';
import { CellValueSchema, ValueSetSchema } from './value-set.ts';

export const DIRECTIONS = ['left', 'right', 'up', 'down'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const MAZE_LIMITS = {
  tile: 64,
  sprite: 256,
  speed: 64,
  coordinate: 2 ** 20,
  origin: 4096,
  screen: 2 ** 15,
  probes: 64,
  actors: 16,
  jumps: 16,
} as const;

/** The screen of the VGA mode that such games use, unless the rules give another. */
export const MODE_13H = [320, 200] as const;

const Reach = integer(-MAZE_LIMITS.sprite, MAZE_LIMITS.sprite);
const Side = integer(1, MAZE_LIMITS.sprite);
const Coordinate = integer(-MAZE_LIMITS.coordinate, MAZE_LIMITS.coordinate);
const Position = v.strictTuple([Coordinate, Coordinate]);
const Speed = integer(1, MAZE_LIMITS.speed);
const OffsetSchema = v.strictTuple([Reach, Reach]);
const ProbeList = v.pipe(v.array(OffsetSchema), v.maxLength(MAZE_LIMITS.probes));
const ProbesSchema = v.union([
  ProbeList,
  v.strictObject({ left: ProbeList, right: ProbeList, up: ProbeList, down: ProbeList }),
]);

/** What an actor leaves out is as the player has it. */
const ActorSchema = v.strictObject({
  name: v.pipe(v.string(), v.nonEmpty('an actor needs a name')),
  start: Position,
  walls: v.optional(ValueSetSchema),
  wallColours: v.optional(ValueSetSchema),
  speed: v.optional(Speed),
});

/** After a move along `axis`: if the coordinate passes `test` against `limit`, it becomes `to`. */
const JumpSchema = v.strictObject({
  axis: v.picklist(['x', 'y']),
  test: v.picklist(['<=', '>=', '==']),
  limit: Coordinate,
  to: Coordinate,
});

export const MazeRulesSchema = v.strictObject({
  /** The name of the actor whose start and walls are the level's own. */
  player: v.pipe(v.string(), v.nonEmpty('the player needs a name')),
  tileSize: pair(1, MAZE_LIMITS.tile),
  spriteSize: v.strictTuple([Side, Side]),
  hitBox: v.strictTuple([Reach, Reach, Side, Side]),
  probes: ProbesSchema,
  walls: ValueSetSchema,
  /** What the eraser writes. Left out, the tile set chooses. */
  empty: v.optional(CellValueSchema),
  speed: Speed,
  /** Pixels a frame up and down. Left out, `speed`. */
  verticalSpeed: v.optional(Speed),
  start: Position,
  pickups: v.strictObject({
    tiles: ValueSetSchema,
    probe: OffsetSchema,
    /** Of a box whose top left is the probe: it takes every pickup that it touches. Left out, 1x1. */
    size: v.optional(v.strictTuple([Side, Side])),
  }),
  wordBits: v.picklist([8, 16, 32]),
  /** The screen pixel at which the maze's top left is drawn. */
  origin: pair(-MAZE_LIMITS.origin, MAZE_LIMITS.origin),
  /** Tested before a change of direction. If one finds a wall, the sprite carries on as it was. */
  turnProbes: ProbesSchema,
  /** The sprite pixel that must be on a tile's edge for a turn. True is the hit box's top left. */
  alignedTurns: v.union([v.boolean(), OffsetSchema]),
  /** With `alignedTurns`, a moving sprite may turn back only on the grid too. */
  alignedReversals: v.optional(v.boolean()),
  /** A turn that is refused is tried again in every frame. */
  bufferedTurn: v.boolean(),
  /** The axes along which positions and probes wrap round the maze. */
  wrap: v.picklist(['none', 'x', 'y', 'both']),
  /** What a probe off the maze finds: whatever its offset lands on, or a bounds check's answer. */
  outside: v.picklist(['memory', 'wall', 'open']),
  tunnels: v.pipe(v.array(JumpSchema), v.maxLength(MAZE_LIMITS.jumps)),
  actors: v.pipe(
    v.array(ActorSchema),
    v.maxLength(MAZE_LIMITS.actors),
    v.check(
      (actors) => new Set(actors.map(({ name }) => name)).size === actors.length,
      'each actor needs a name of its own',
    ),
  ),
  /** Whether a probe reads the table, or the colour of the drawn maze. */
  reads: v.picklist(['tiles', 'pixels']),
  wallColours: ValueSetSchema,
  /** The colour of the screen around the maze, where probes read pixels. Left out, 0. */
  background: v.optional(integer(0, 255)),
  /** Left out, the screen just holds the maze, and is at least 320x200 where probes read pixels. */
  screenSize: v.optional(pair(1, MAZE_LIMITS.screen)),
});

export type Offset = v.InferOutput<typeof OffsetSchema>;
export type Probes = v.InferOutput<typeof ProbesSchema>;
export type Actor = v.InferOutput<typeof ActorSchema>;
export type Jump = v.InferOutput<typeof JumpSchema>;
export type MazeRules = v.InferOutput<typeof MazeRulesSchema>;

/** The player of a game that is not Pac-Man, until the user names it. */
export const UNNAMED_PLAYER = 'Player';

export const DEFAULT_MAZE_RULES: MazeRules = {
  player: 'Pac-Man',
  tileSize: [8, 8],
  spriteSize: [16, 16],
  hitBox: [4, 4, 8, 8],
  probes: [
    [4, 4],
    [4, 11],
    [11, 4],
    [11, 11],
  ],
  walls: ['0x01-0x0C'],
  speed: 2,
  start: [160, 132],
  pickups: { tiles: ['0x0D', '0x0E'], probe: [8, 8] },
  wordBits: 16,
  origin: [0, 0],
  turnProbes: [],
  alignedTurns: false,
  bufferedTurn: false,
  wrap: 'none',
  outside: 'memory',
  tunnels: [],
  actors: [],
  reads: 'tiles',
  wallColours: ['0x01', '0x36'],
};

/** The usual 16 bits, or 32 where `tileAbsPos` would not fit them. */
export function wordBitsFor(cellCount: number): MazeRules['wordBits'] {
  return cellCount > 2 ** 16 ? 32 : 16;
}

export function probesFor(probes: Probes, direction: Direction): Offset[] {
  return Array.isArray(probes) ? probes : probes[direction];
}

/** The probes of every direction in one list. */
export function allProbes(probes: Probes): Offset[] {
  return Array.isArray(probes) ? probes : Object.values(probes).flat();
}

/** The closest position at which the hit box's top left is that of a tile. */
export function snappedToTile({ hitBox, origin, tileSize }: MazeRules, position: Offset): Offset {
  const snap = (axis: 0 | 1) => {
    const inset = hitBox[axis] - origin[axis];
    return Math.round((position[axis] + inset) / tileSize[axis]) * tileSize[axis] - inset;
  };
  return [snap(0), snap(1)];
}
