import type { Machine, Snapshot } from '../machines/machine.ts';
import { ARROWS, type StartKey } from './keys.ts';
import { findLoopBody } from './loop-body.ts';
import type { MainLoop } from './playback.ts';
import { runToAsk, tap, typeStartKeys } from './start-keys.ts';
import { idling, LONGEST_WAIT, pastTitle, stageOf, steering } from './titles.ts';
import { visibleTop } from './visible-top.ts';

export interface FoundLoop extends MainLoop {
  /** The keys that got past the title, where none were given. */
  titleKeys: string[];
}

const WASD = ['A', 'W', 'D', 'S'];
/** In seconds. */
const LONGEST_INTRO = 2;
/** In cycles: enough for a pass of the loop in which a game waits. */
const TRACED = 2000;

/** Within a second. */
function comesTo(machine: Machine, breakpoints: number[]): boolean {
  const cycle = machine.cycle + machine.cyclesPerSecond;
  return machine.run({ cycle, breakpoints }) === 'breakpoint';
}

/** The first of the loop's instructions that the game comes to, once it has had the last key. */
function entryAfter(machine: Machine, keys: StartKey[], body: number[], seconds: number) {
  const last = keys.findLastIndex((key) => typeof key === 'string' || key.down);
  const key: StartKey | undefined = keys[last];
  typeStartKeys(machine, keys.slice(0, typeof key === 'string' ? last : last + 1));
  if (typeof key === 'string' && runToAsk(machine)) machine.keyDown(key);
  if (!key && body.includes(machine.next)) return machine.next;
  const cycle = machine.cycle + seconds * machine.cyclesPerSecond;
  return machine.run({ cycle, breakpoints: body }) === 'breakpoint' ? machine.next : undefined;
}

/** The instructions of the wait that the game is in, with the depth of each. */
function waitOf(machine: Machine): Map<number, number> {
  const depths = new Map([[machine.next, machine.depth]]);
  machine.listen({ instruction: (at) => depths.set(at, machine.depth) });
  machine.run({ cycle: machine.cycle + TRACED });
  machine.listen(undefined);
  return depths;
}

/** For a game that makes a pass only for a key. A frame is over when it is back in its wait. */
function loopAtWait(machine: Machine, key: string): MainLoop | undefined {
  if (machine.waitsForKey) return { loop: machine.next };
  const wait = waitOf(machine);
  const cycle = machine.cycle + TRACED;
  machine.keyDown(key);
  while (wait.has(machine.next))
    if (machine.run({ cycle, step: true }) !== 'step') return undefined;
  const wake = machine.next;
  const outermost = Math.min(...wait.values());
  const loop = Math.min(...[...wait.keys()].filter((at) => wait.get(at) === outermost));
  return comesTo(machine, [loop]) ? { loop, wake } : undefined;
}

/** Undefined if the game comes to its loop only with a key. It is then left waiting for one. */
function topOf(machine: Machine, origin: Snapshot, keys: StartKey[], body: number[]) {
  machine.restore(origin);
  // A title may be part of the loop, which may go round only for a key.
  const first = keys.length > 0 ? entryAfter(machine, [], body, LONGEST_INTRO) : undefined;
  if (first !== undefined) {
    if (comesTo(machine, [first])) return first;
    machine.keyDown(ARROWS[0]);
    if (comesTo(machine, [first])) return first;
  }
  machine.restore(origin);
  return entryAfter(machine, keys, body, LONGEST_WAIT);
}

/** Leaves out the keys that did nothing. If the title is part of the loop, there is no telling. */
function fewestOf(machine: Machine, origin: Snapshot, keys: string[], body: number[]): string[] {
  const isLooping = (typed: string[]) => {
    machine.restore(origin);
    for (const key of typed) if (runToAsk(machine, undefined, LONGEST_WAIT)) tap(machine, key);
    const cycle = machine.cycle + LONGEST_INTRO * machine.cyclesPerSecond;
    // The start-up may pass through a part of the loop once.
    return [1, 2].every(() => machine.run({ cycle, breakpoints: [body[0]] }) === 'breakpoint');
  };
  if (keys.length < 2 || isLooping([])) return keys;
  let kept = keys;
  for (let index = keys.length - 1; index >= 0 && kept.length > 1; index--) {
    const fewer = kept.toSpliced(index, 1);
    if (isLooping(fewer)) kept = fewer;
  }
  return kept;
}

/**
 * Finds the main loop by playing a game that has just been loaded, and then puts the machine back.
 * It goes by no names, and so needs no symbols.
 */
export function findLoop(machine: Machine, startKeys: StartKey[] = []): FoundLoop {
  const origin = machine.snapshot();
  typeStartKeys(machine, startKeys);
  const first = stageOf(machine, []);
  const { keys, settled } = startKeys.length > 0 ? first : pastTitle(machine, first);
  const bodyFrom = (snapshot: Snapshot, steered?: string[]) => {
    machine.restore(snapshot);
    const body = findLoopBody(machine, () =>
      steered ? steering(machine, steered) : idling(machine),
    );
    return body && { body, steered };
  };
  const hasLetters = machine.keys.some(({ name }) => name === WASD[1]);
  const { body, steered } =
    bodyFrom(settled) ??
    bodyFrom(settled, ARROWS) ??
    // It may be over before it has settled.
    bodyFrom(origin) ??
    (hasLetters ? bodyFrom(settled, WASD) : undefined) ??
    {};
  const titleKeys = body ? fewestOf(machine, origin, keys, body) : keys;
  const top = body && topOf(machine, origin, [...startKeys, ...titleKeys], body);
  let found: MainLoop | undefined;
  if (body && top !== undefined) {
    machine.restore(settled);
    found = { loop: visibleTop(machine, steering(machine, steered), top, body) };
  } else if (body) found = loopAtWait(machine, (steered ?? ARROWS)[0]) ?? { loop: body[0] };
  machine.restore(origin);
  return { loop: undefined, ...found, titleKeys };
}
