import * as v from 'valibot';
import { integer, pair } from '../base/schema.ts';

/** `NAME[:BYTES]`, as after `--peek`. A label and an offset survive a rebuild. */
const Variable = v.pipe(v.string(), v.nonEmpty('a variable needs a name'));
const Unit = v.pipe(v.number(), v.gtValue(0), v.maxValue(256));
const Key = v.optional(v.string());

const scale = {
  /** The pixels that a step of 1 stands for: a tile's size for cells, 1/256 for 8.8 fixed point. */
  unit: v.optional(v.strictTuple([Unit, Unit])),
  /** Added last, to give the position as the rules count it. */
  shift: v.optional(pair(-(2 ** 20), 2 ** 20)),
};

/** Where the game keeps its player: in two variables, or in one that is `y * rowLength + x`. */
export const PositionSchema = v.union([
  v.strictObject({
    x: Variable,
    y: Variable,
    /** Where x and y are within a cell: the cell's column and row, and the x and y that it spans. */
    cell: v.optional(v.strictObject({ column: Variable, row: Variable, size: pair(2, 2 ** 16) })),
    ...scale,
  }),
  v.strictObject({
    offset: Variable,
    rowLength: integer(2, 2 ** 16),
    /** Where the offset is a pointer: the label that it counts from. */
    table: v.optional(Variable),
    ...scale,
  }),
]);

/** What moves the player. A direction that has no key is left out. */
export const ControlsSchema = v.strictObject({
  left: Key,
  right: Key,
  up: Key,
  down: Key,
  /** Keys that move it in some other way, as a jump does. */
  others: v.optional(v.array(v.string())),
});

/** The keys of a level's `game` that say how its player is found and steered. */
export const PLAYER_ENTRIES = {
  position: v.optional(PositionSchema),
  controls: v.optional(ControlsSchema),
  /** The label of the routine that looks at the level for the player's moves. */
  routine: v.optional(v.string()),
};

export type PositionSetting = v.InferOutput<typeof PositionSchema>;
export type Controls = v.InferOutput<typeof ControlsSchema>;

export const ARROW_KEYS: Controls = { left: 'Left', right: 'Right', up: 'Up', down: 'Down' };
