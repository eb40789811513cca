import * as v from 'valibot';
import { integer } from '../base/schema.ts';
import { PLAYER_ENTRIES } from './game-player.ts';

/** A run of the real game, and what its variables hold after it. */
const GameCaseSchema = v.strictObject({
  name: v.string(),
  /** In place of the game's usual ones. */
  startKeys: v.optional(v.string()),
  keys: v.string(),
  /** By `NAME[:BYTES]`, as after `--peek`. */
  expect: v.record(v.string(), integer(-(2 ** 31), 2 ** 32)),
});

/** How to play the real game that a level belongs to. */
export const GameSettingsSchema = v.strictObject({
  /** Its root source or its binary. Without this, the source that holds the level's table. */
  path: v.optional(v.string()),
  /** A line for the shell that makes the binary, run in its folder once the user has agreed. */
  command: v.optional(v.string()),
  /** The label at the top of its main loop. Without this, the loop is found. */
  loop: v.optional(v.string()),
  /** What gets past its title. */
  startKeys: v.optional(v.string()),
  ...PLAYER_ENTRIES,
  cases: v.optional(v.array(GameCaseSchema)),
});

export type GameCase = v.InferOutput<typeof GameCaseSchema>;
export type GameSettings = v.InferOutput<typeof GameSettingsSchema>;
