import * as v from 'valibot';
import { ByteSetSchema } from './byte-set.ts';
import { integer, pair } from './schema.ts';

export const DIRECTIONS = ['left', 'right', 'up', 'down'] as const;
export type Direction = (typeof DIRECTIONS)[number];

const Offset = pair(-256, 256);
const Probes = v.pipe(v.array(Offset), v.maxLength(64));

export const MazeRulesSchema = v.strictObject({
  tileSize: pair(1, 64),
  spriteSize: pair(1, 256),
  hitBox: v.strictTuple([integer(-256, 256), integer(-256, 256), integer(1, 256), integer(1, 256)]),
  probes: v.union([
    Probes,
    v.strictObject({ left: Probes, right: Probes, up: Probes, down: Probes }),
  ]),
  walls: ByteSetSchema,
  speed: integer(1, 64),
  start: pair(-(2 ** 20), 2 ** 20),
  pickups: v.strictObject({ tiles: ByteSetSchema, probe: Offset }),
  wordBits: v.picklist([8, 16, 32]),
  /** The screen pixel at which the maze's top left is drawn. */
  origin: pair(-4096, 4096),
});

export type MazeRules = v.InferOutput<typeof MazeRulesSchema>;

export const DEFAULT_MAZE_RULES: MazeRules = {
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
};
