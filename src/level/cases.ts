import * as v from 'valibot';
import { integer } from '../base/schema.ts';
import { DIRECTIONS } from './maze-rules.ts';

const Coordinate = integer(-(2 ** 31), 2 ** 32);

/** Where a run begins: a sprite in pixels, or a piece in cells. */
const StartSchema = v.strictObject({
  x: Coordinate,
  y: Coordinate,
  actor: v.optional(v.string()),
  /** The way that the sprite is going already, so that a key for that way is no turn. */
  moving: v.optional(v.picklist(DIRECTIONS)),
  piece: v.optional(v.string()),
  rotation: v.optional(integer(0, 3)),
  queue: v.optional(v.string()),
});

const OutcomeSchema = v.record(v.string(), v.union([v.number(), v.string(), v.boolean()]));

export const SavedCaseSchema = v.strictObject({
  name: v.string(),
  start: StartSchema,
  /** One letter a frame. */
  moves: v.string(),
  expect: OutcomeSchema,
});

export type Start = v.InferOutput<typeof StartSchema>;
export type Outcome = v.InferOutput<typeof OutcomeSchema>;
export type SavedCase = v.InferOutput<typeof SavedCaseSchema>;
