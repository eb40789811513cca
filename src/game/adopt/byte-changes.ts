import type { Rect } from '../../base/geometry.ts';
import type { Screen } from '../../machines/machine.ts';
import { groupsOf, median } from '../counting.ts';
import { changeBetween, changedPixels, wholeOf } from './screens.ts';
import type { StartUp } from './start-up.ts';
import type { Candidate } from './table-candidates.ts';

/** A byte of a table that was changed, and the pixels that changed with it. */
export interface Change {
  offset: number;
  byte: number;
  pixels: Rect;
  screen: Screen;
}

/** Changes as they show before a line about which the game mirrors its level, if it does. */
export interface Showing {
  changes: Change[];
  mirrorAt: { x?: number; y?: number };
}

export const SIDE = { x: 'width', y: 'height' } as const;

/** A table that shows none of so many changes is not the level's. */
const PATIENCE = 4;
/** Nor is one whose first changes are all of single pixels, as those to a picture are. */
const FIRST_TRIALS = 3;
/** In pixels: how far from the mirror's line the middle of a change may be. */
const OFF_CENTRE = 4;
/** A square of so many pixels is restless if so many changes alter it. */
const BLOCK = 8;
const RESTLESS = 3;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Whether no two pixels that differ touch. */
function isSpeckled({ pixels, width }: Screen, other: Screen, area: Rect): boolean {
  const differs = (at: number) => pixels[at] !== other.pixels[at];
  for (let at = area.y * width; at < (area.y + area.height) * width; at++) {
    if (pixels[at] !== other.pixels[at] && (differs(at + 1) || differs(at + width))) return false;
  }
  return true;
}

/** Which byte to change, and to which of the `usual` ones. Trials count from 1. */
function trialOf(trial: number, usual: number[], { bytes, read }: Candidate) {
  // Odd and even in turn, since a game may ignore half of each word.
  const at = 2 * Math.floor(((trial * GOLDEN) % 1) * (read.length >> 1)) + (trial % 2);
  if (trial > FIRST_TRIALS) {
    const others = usual.filter((byte) => byte !== bytes[read[at]]);
    return { offset: read[at], byte: others[trial % Math.min(others.length, FIRST_TRIALS)] };
  }
  // First each of the commonest becomes the next. A pellet may be one pixel, but one of them is a wall.
  const [from, byte] = [trial - 1, trial].map(
    (each) => usual[each % Math.min(usual.length, FIRST_TRIALS)],
  );
  const holdsIt = (offset: number) => bytes[offset] === from;
  return { offset: read.slice(at).find(holdsIt) ?? read.findLast(holdsIt)!, byte };
}

/** Changes one byte at a time to another of the table's, for as long as the screen shows it. */
export function* changesOf(startUp: StartUp, candidate: Candidate): Generator<Change> {
  const { addresses, bytes, read } = candidate;
  const usual = groupsOf(read.map((offset) => bytes[offset])).map(([byte]) => byte);
  let [shown, speckled] = [0, 0];
  for (let trial = 1; usual.length > 1 && trial <= PATIENCE * (1 + shown); trial++) {
    const { offset, byte } = trialOf(trial, usual, candidate);
    const screen = startUp.screenWith(
      addresses.map((address) => address + offset),
      Uint8Array.of(byte),
    );
    const pixels = changeBetween(startUp.screen, screen);
    if (!pixels) continue;
    shown++;
    if (isSpeckled(startUp.screen, screen, pixels)) speckled++;
    if (speckled === shown && speckled >= FIRST_TRIALS) return;
    yield { offset, byte, pixels, screen };
  }
}

/** The line on which most changes are centred, as they are where each shows twice. */
function centreOf(changes: Change[], axis: 'x' | 'y'): number | undefined {
  const centres = changes.map(({ pixels }) => pixels[axis] + pixels[SIDE[axis]] / 2);
  const middle = median(centres);
  const near = centres.filter((centre) => Math.abs(centre - middle) <= OFF_CENTRE);
  return 2 * near.length > centres.length ? middle : undefined;
}

/** Whether some change lies wholly past another, which none does across a line of text. */
function isSpread(changes: Change[], axis: 'x' | 'y'): boolean {
  const end = Math.min(...changes.map(({ pixels }) => pixels[axis] + pixels[SIDE[axis]]));
  return changes.some(({ pixels }) => pixels[axis] >= end);
}

/** The changes without what very many of them alter, such as a count of the pellets. */
function withoutRestless(before: Screen, changes: Change[]): Change[] | undefined {
  const { width, pixels } = before;
  const across = Math.ceil(width / BLOCK);
  const blockOf = (at: number) =>
    Math.floor(at / width / BLOCK) * across + Math.floor((at % width) / BLOCK);
  const differing = changes.map(({ screen }) => changedPixels(before, screen));
  const blocks = groupsOf(differing.flatMap((all) => [...new Set(all.map(blockOf))]));
  const restless = new Set(
    blocks.filter(({ length }) => length >= RESTLESS).map(([block]) => block),
  );
  if (restless.size === 0) return undefined;
  return changes.flatMap((change, index) => {
    const screen = { ...before, pixels: pixels.slice() };
    for (const at of differing[index])
      if (!restless.has(blockOf(at))) screen.pixels[at] = change.screen.pixels[at];
    const area = changeBetween(before, screen);
    return area ? { ...change, screen, pixels: area } : [];
  });
}

/** Each way to take the changes. */
export function showingsOf(before: Screen, changes: Change[]): Showing[] {
  const calm = withoutRestless(before, changes);
  return [changes, ...(calm ? [calm] : [])].flatMap((each) => withMirrors(before, each));
}

/** The changes as they are, and as they would be with each mirror that they suggest. */
function withMirrors(before: Screen, changes: Change[]): Showing[] {
  const [xs, ys] = (['x', 'y'] as const).map(
    (axis) => new Set([undefined, centreOf(changes, axis)]),
  );
  return [...ys].flatMap((y) =>
    [...xs].flatMap((x) => {
      const [width, height] = [x ?? before.width, y ?? before.height].map(Math.floor);
      const half = { ...wholeOf(before), width, height };
      const halved = (change: Change) => {
        const pixels = changeBetween(before, change.screen, half);
        return pixels ? { ...change, pixels } : [];
      };
      const shown = (x ?? y) ? changes.flatMap(halved) : changes;
      return isSpread(shown, 'x') && isSpread(shown, 'y')
        ? { changes: shown, mirrorAt: { x, y } }
        : [];
    }),
  );
}
