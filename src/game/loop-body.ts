import type { Machine } from '../machines/machine.ts';
import { ARROWS } from './keys.ts';
import { runToAsk } from './start-keys.ts';

/** Runs the machine up to a cycle, unless it is paused or comes to a breakpoint first. */
export type Drive = (cycle: number, breakpoints?: number[]) => void;

interface Visits {
  count: number;
  last: number;
  shortestGap: number;
}

const PASSES_BY_ASKS = 8;
const PASSES_TRACED = 2;
const FEWEST_PASSES = 3;
/** A game that never waits has shown all that it does once most of its code has run this often. */
const ENOUGH_PASSES = 100;
const FEWEST_USERS = 4;
const MOST_HEARD = 400_000;
const HEARD_BETWEEN_LOOKS = 5000;
/** In seconds. */
const LONGEST_WATCH = 2;
const SHORTEST_PASS = 0.0002;

function hasShownAll(visits: Map<number, Visits>): boolean {
  const often = [...visits.values()].filter(({ count }) => count >= ENOUGH_PASSES).length;
  return often >= FEWEST_USERS && often > 0.8 * visits.size;
}

/** The instructions that read or write in the next `seconds`. Waits are passed over meanwhile. */
export function watchData(machine: Machine, drive: Drive, seconds: number): Map<number, Visits> {
  const visits = new Map<number, Visits>();
  let heard = 0;
  const hear = (_address: number, _size: number, _value: number, at: number) => {
    const { cycle } = machine;
    const known = visits.get(at);
    if (++heard % HEARD_BETWEEN_LOOKS === 0 && (heard > MOST_HEARD || hasShownAll(visits)))
      machine.pause();
    if (!known) visits.set(at, { count: 1, last: cycle, shortestGap: Infinity });
    else if (cycle > known.last) {
      known.count++;
      known.shortestGap = Math.min(known.shortestGap, cycle - known.last);
      known.last = cycle;
    }
  };
  machine.listen({ read: hear, write: hear });
  drive(machine.cycle + Math.round(seconds * machine.cyclesPerSecond));
  machine.listen(undefined);
  return visits;
}

/** The instruction that asks for a key, if it does so at a steady rate and not in a tight loop. */
function steadyAsk(machine: Machine): number | undefined {
  const cycle = machine.cycle + LONGEST_WATCH * machine.cyclesPerSecond;
  if (machine.run({ cycle, key: true }) !== 'key') return undefined;
  const site = machine.next;
  const gaps: number[] = [];
  while (gaps.length < PASSES_BY_ASKS) {
    const last = machine.cycle;
    if (machine.run({ cycle, breakpoints: [site] }) !== 'breakpoint') break;
    gaps.push(machine.cycle - last);
  }
  const shortest = Math.min(...gaps);
  const isSteady =
    gaps.length >= FEWEST_PASSES &&
    shortest >= SHORTEST_PASS * machine.cyclesPerSecond &&
    shortest * 8 > Math.max(...gaps);
  return isSteady ? site : undefined;
}

/**
 * An inner loop's instructions come in bursts, while those of the main loop are spread evenly. Of
 * the even rates, the loop's is the highest that a good share of the code keeps to.
 */
function steadyUser(machine: Machine, drive: Drive): number | undefined {
  const start = machine.cycle;
  const visits = watchData(machine, drive, LONGEST_WATCH);
  const time = machine.cycle - start;
  const even = [...visits].filter(
    ([, { count, shortestGap }]) => count >= FEWEST_PASSES && shortestGap * count * 4 >= time,
  );
  // The watch may begin and end in the middle of a pass.
  const shareOf = (rate: number) =>
    even.filter(([, { count }]) => Math.abs(count - rate) <= 1).length;
  const largest = Math.max(...even.map(([, { count }]) => shareOf(count)));
  return even
    .sort(([, a], [, b]) => b.count - a.count)
    .find(([, { count }]) => shareOf(count) * 2 >= largest)?.[0];
}

/** What runs just once between each two visits to `marker`, in the outermost routine that does. */
function inStepWith(machine: Machine, drive: Drive, marker: number): number[] {
  const pass = () => drive(machine.cycle + LONGEST_WATCH * machine.cyclesPerSecond, [marker]);
  pass();
  const [first, ...others] = Array.from({ length: PASSES_TRACED }, () => {
    /** The depth of each instruction, or Infinity once it has run twice. */
    const depths = new Map<number, number>();
    const instruction = (at: number) => depths.set(at, depths.has(at) ? Infinity : machine.depth);
    machine.listen({ instruction });
    pass();
    machine.listen(undefined);
    return depths;
  });
  const once = [...first].filter(([at]) =>
    [first, ...others].every((each) => each.get(at)! < Infinity),
  );
  const outermost = Math.min(...once.map(([, depth]) => depth));
  return once.filter(([, depth]) => depth === outermost).map(([at]) => at);
}

/** Without the instructions that a pass goes round when it has a key. */
function whicheverKey(machine: Machine, body: number[], marker: number): number[] {
  const start = machine.snapshot();
  const breakpoints = [marker, ...body];
  return ARROWS.reduce((kept, key) => {
    machine.restore(start);
    machine.keyDown(key);
    const cycle = machine.cycle + LONGEST_WATCH * machine.cyclesPerSecond;
    const met = new Set<number>();
    while (!met.has(marker) && machine.run({ cycle, breakpoints }) === 'breakpoint') {
      met.add(machine.next);
    }
    const common = kept.filter((at) => met.has(at));
    return met.has(marker) && common.length > 0 ? common : kept;
  }, body);
}

/** The main loop's own instructions, from a while of play. Undefined if nothing repeats evenly. */
export function findLoopBody(machine: Machine, newDrive: () => Drive): number[] | undefined {
  const start = machine.snapshot();
  let marker = steadyAsk(machine);
  machine.restore(start);
  const { waitsForKey } = machine;
  marker ??= steadyUser(machine, newDrive());
  if (marker === undefined) return undefined;
  // A game that waits for each key may use its data only for some of them.
  if (waitsForKey && runToAsk(machine, undefined, LONGEST_WATCH) && machine.waitsForKey) {
    marker = machine.next;
  }
  machine.restore(start);
  const body = inStepWith(machine, newDrive(), marker);
  return body.length > 0 ? whicheverKey(machine, body, marker) : undefined;
}
