import { InputError } from '../base/errors.ts';
import type { Key } from '../machines/machine.ts';

/** Pressed in turn, they lead round in a circle. */
export const ARROWS = ['Left', 'Up', 'Right', 'Down'];

/** A key going down or up. Frame 0 is the start-up, before the first pass of the loop. */
export interface KeyEvent {
  frame: number;
  /** Cycles into the frame. Should the frame end sooner, it comes at that end. */
  after: number;
  key: string;
  down: boolean;
}

/** The inputs of `frames` frames, in order. */
export interface KeyScript {
  inputs: KeyEvent[];
  frames: number;
}

/** Keys that are each typed when the game next asks, or inputs at exact times. */
export type StartKey = string | KeyEvent;

export const MAX_FRAMES = 1_000_000;

const EXACT = /^([+-])(.+?)(?:@(\d{1,15}))?$/;
const HELD = /^(.+?)(?:\*(\d+))?$/;

const wordsOf = (text: string) => text.split(/[\s,]+/).filter(Boolean);

function keyNamed(typed: string, keys: readonly Key[]): string {
  const wanted = typed.toLowerCase();
  const key =
    keys.find(({ name }) => name.toLowerCase() === wanted) ??
    keys.find(({ code }) => code.toLowerCase() === wanted);
  if (key) return key.name;
  const names = keys.map(({ name }) => name).join(' ');
  throw new InputError(`"${typed}" is not a key; the keys are ${names}`);
}

function exactInput(word: string, frame: number, keys: readonly Key[]): KeyEvent | undefined {
  const [, sign, name, after = 0] = EXACT.exec(word) ?? [];
  if (!sign) return undefined;
  return { frame, after: Number(after), key: keyNamed(name, keys), down: sign === '+' };
}

function heldKeys(word: string, keys: readonly Key[], framesSoFar: number) {
  const [, names, times = 1] = HELD.exec(word)!;
  if (framesSoFar + Number(times) > MAX_FRAMES) {
    throw new InputError(`"${word}" goes past the limit of ${MAX_FRAMES} frames`);
  }
  const held = names === '.' ? [] : names.split('+').map((name) => keyNamed(name, keys));
  return { held, times: Number(times) };
}

/**
 * Reads "Left*20 . Up+A": a word is a frame, in which its keys are down. "+Left" and "-Left@900"
 * take no frame: they press or release a key in the frame that follows, so many cycles into it.
 */
export function parseKeys(text: string, keys: readonly Key[]): KeyScript {
  const inputs: KeyEvent[] = [];
  let frames = 0;
  let down: string[] = [];
  const hold = (held: string[]) => {
    const at = { frame: frames + 1, after: 0 };
    for (const key of down) if (!held.includes(key)) inputs.push({ ...at, key, down: false });
    for (const key of held) inputs.push({ ...at, key, down: true });
    down = held;
  };
  for (const word of wordsOf(text)) {
    const exact = exactInput(word, frames + 1, keys);
    if (exact) {
      inputs.push(exact);
      continue;
    }
    const { held, times } = heldKeys(word, keys, frames);
    for (const end = frames + times; frames < end; frames++) hold(held);
  }
  hold([]);
  return { inputs: inputs.sort((a, b) => a.frame - b.frame || a.after - b.after), frames };
}

export function parseStartKeys(text: string, keys: readonly Key[]): StartKey[] {
  return wordsOf(text).flatMap((word): StartKey[] => {
    const exact = exactInput(word, 0, keys);
    if (exact) return [exact];
    const { held, times } = heldKeys(word, keys, 0);
    return Array.from({ length: times }, () => held).flat();
  });
}

export function spellInput({ key, down, after }: KeyEvent): string {
  return `${down ? '+' : '-'}${key}${after ? `@${after}` : ''}`;
}

/** "Left Left . Up" as "Left*2 . Up". */
export function joinWords(words: string[]): string {
  const runs: string[] = [];
  for (let from = 0, to = 1; from < words.length; from = to++) {
    while (words[to] === words[from] && !EXACT.test(words[from])) to++;
    runs.push(to - from > 1 ? `${words[from]}*${to - from}` : words[from]);
  }
  return runs.join(' ');
}

/** The inputs of each frame from 1 to `frames`. */
function byFrame({ inputs, frames }: KeyScript): KeyEvent[][] {
  const lists = Array.from({ length: frames }, (): KeyEvent[] => []);
  for (const input of inputs) lists[input.frame - 1]?.push(input);
  return lists;
}

/** Text that `parseKeys` reads as just this script. */
export function spellExactly(script: KeyScript): string {
  return joinWords(byFrame(script).flatMap((inputs) => [...inputs.map(spellInput), '.']));
}

/** Each key in the frames in which it was pressed. That is all that most games can tell. */
export function spellPresses(script: KeyScript): string {
  const word = (inputs: KeyEvent[]) =>
    [...new Set(inputs.filter(({ down }) => down).map(({ key }) => key))].join('+') || '.';
  return joinWords(byFrame(script).map(word));
}
