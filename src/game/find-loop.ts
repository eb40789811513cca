import type { Machine, Snapshot } from '../machines/machine.ts';
import type { StartKey } from './keys.ts';
import { findLoopBody } from './loop-body.ts';
import type { MainLoop } from './playback.ts';
import { runToAsk, tap, typeStartKeys } from './start-keys.ts';
import { idling, LONGEST_WAIT, pastTitle, stageOf, steering } from './titles.ts';
import { visibleTop } from './visible-top.ts';

export interface FoundLoop extends MainLoop {
  /** The keys that got past the title, where none were given. */
  titleKeys: string[];
}

type Top = MainLoop & { loop: number };

/** In seconds. */
const LONGEST_INTRO = 2;
/** In cycles: enough for a pass of the loop in which a game waits. */
const TRACED = 2000;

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

/** The instructions of the wait that the game is in, but for those of routines that it calls. */
function waitOf(machine: Machine): number[] {
  const depths = new Map([[machine.next, machine.depth]]);
  machine.listen({ instruction: (at) => depths.set(at, machine.depth) });
  machine.run({ cycle: machine.cycle + TRACED });
  machine.listen(undefined);
  const outermost = Math.min(...depths.values());
  return [...depths.keys()].filter((at) => depths.get(at) === outermost);
}

function topOf(machine: Machine, origin: Snapshot, keys: StartKey[], body: number[]): Top {
  const comesTo = (breakpoints: number[], seconds: number) =>
    machine.run({ cycle: machine.cycle + seconds * machine.cyclesPerSecond, breakpoints }) ===
    'breakpoint';
  machine.restore(origin);
  // A title may be part of the loop.
  const first = keys.length > 0 ? entryAfter(machine, [], body, LONGEST_INTRO) : undefined;
  if (first !== undefined && comesTo([first], 1)) return { loop: first };
  machine.restore(origin);
  const entry = entryAfter(machine, keys, body, LONGEST_WAIT);
  if (entry !== undefined) return { loop: entry };
  // This game makes a pass only for a key, so a frame is over when it is back in its wait.
  const wait = waitOf(machine);
  machine.keyDown('Left');
  const wake = comesTo(body, 1) ? machine.next : undefined;
  return wake !== undefined && comesTo(wait, 1) ? { loop: machine.next, wake } : { loop: body[0] };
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
  const bodyFrom = (snapshot: Snapshot, driver: typeof idling) => {
    machine.restore(snapshot);
    return findLoopBody(machine, driver);
  };
  const body =
    bodyFrom(settled, idling) ??
    bodyFrom(settled, steering) ??
    // It may be over before it has settled.
    bodyFrom(origin, idling);
  const titleKeys = body ? fewestOf(machine, origin, keys, body) : keys;
  const top = body && topOf(machine, origin, [...startKeys, ...titleKeys], body);
  machine.restore(settled);
  const loop = top?.wake ? top.loop : top && visibleTop(machine, steering(machine), top.loop, body);
  machine.restore(origin);
  return { ...top, loop, titleKeys };
}
