import { InputError } from '../base/errors.ts';
import type { GameCase } from '../level/game.ts';
import type { Game } from './game.ts';
import { parseKeys } from './keys.ts';
import { variableNamed } from './names.ts';
import type { GameLevel } from './tables.ts';

/** In seconds of the game's own time. */
const LONGEST_FRAME = 30;

export interface Played {
  /** Fewer than the keys asked for, if the game ended or hung. */
  frames: number;
  /** Whether the game ever came to the top of its loop. */
  looped: boolean;
  /** The frames that ended in a wait for a key, and the last instruction that waited. */
  stalls: { count: number; at: number };
  hung: boolean;
  notes: string[];
}

/** Plays one key a frame from the start, and leaves the game's machine where that ends. */
export function playKeys(game: Game, keys: string, level?: GameLevel, startKeys?: string): Played {
  const { machine } = game;
  const { inputs, frames } = parseKeys(keys, machine.keys);
  const { playback, notes } = game.launch(inputs, level, startKeys);
  const typedBy = playback.inputs.findLast(({ frame }) => frame === 0)?.after ?? 0;
  const stalls = { count: 0, at: 0 };
  let looped = playback.progress.frame > 0;
  while (playback.progress.frame <= frames) {
    const limit = Math.max(machine.cycle, typedBy) + playback.cyclesIn(LONGEST_FRAME);
    if (!playback.advance(limit)) break;
    const { stalled, frame } = playback.progress;
    looped ||= !stalled;
    if (stalled)
      Object.assign(stalls, { count: stalls.count + Number(frame > 1), at: machine.next });
  }
  const { frame } = playback.progress;
  const hung = frame <= frames && !machine.ending;
  return { frames: Math.max(frame - 1, 0), looped, stalls, hung, notes };
}

/** Why a run stopped short, as a sentence. */
export function whyStopped(game: Game, { hung, looped, frames }: Played): string | undefined {
  const { ending, next } = game.machine;
  const when = looped ? `in frame ${frames + 1}` : 'before its first frame';
  if (ending) return `The game ${ending.reason} at ${game.describe(ending.at)}, ${when}`;
  if (!hung) return undefined;
  return `The game did not come to its loop for ${LONGEST_FRAME} s, ${when}. It is at ${game.describe(next)}`;
}

/** The values of variables, each given as `NAME[:BYTES]`. */
export function peek({ machine, symbols }: Game, variables: string[]) {
  return variables.map((text) => {
    const { name, address, size } = variableNamed(text, symbols, machine);
    return { text, name, size, value: machine.peek(address, size) };
  });
}

/** Why a case fails. Undefined if it passes. */
export function runGameCase(game: Game, saved: GameCase, level?: GameLevel): string | undefined {
  try {
    const played = playKeys(game, saved.keys, level, saved.startKeys);
    const wrong = peek(game, Object.keys(saved.expect)).flatMap(({ text, name, size, value }) => {
      const expected = saved.expect[text];
      const signed = Number(BigInt.asIntN(8 * size, BigInt(value)));
      const actual = expected < 0 ? signed : value;
      return actual === expected ? [] : [`${name} is ${actual}, not ${expected}`];
    });
    return whyStopped(game, played)?.replace(/^T/, 't') ?? (wrong.join('; ') || undefined);
  } catch (error) {
    if (error instanceof InputError) return error.reason;
    throw error;
  }
}
