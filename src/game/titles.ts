import type { Machine, Snapshot } from '../machines/machine.ts';
import { groupsOf } from './counting.ts';
import { ARROWS } from './keys.ts';
import { type Drive, watchData } from './loop-body.ts';
import { runToAsk, tap } from './start-keys.ts';

/** The game after some of the keys that titles wait for. */
interface Stage {
  keys: string[];
  /** Once it has had time to draw what follows. */
  settled: Snapshot;
  /** A second later. */
  idled: Snapshot;
  /** How much of its code keeps on running, left alone and steered. */
  activity: number;
}

const TITLE_KEYS = ['Enter', 'Start', 'Space', 'Enter', '1', 'Y', 'Enter'];
/** How much busier than a title its game is, at the least. */
const BUSIER = 1.5;
const FRUITLESS_KEYS = 2;
/** A title, even one that blinks or has a menu, is seldom as active as this. */
const BUSY_ENOUGH = 40;
const VERY_BUSY = 300;
/** The most title screens and menu states on which every key is tried. */
const MOST_SCREENS = 12;
/** In seconds. */
const SETTLING = 0.1;
const BETWEEN_ARROWS = 0.25;
export const LONGEST_WAIT = 10;

/** Presses the keys in turn, so that a game which only moves on a key does move. */
export function steering(machine: Machine, keys = ARROWS): Drive {
  let [turn, due] = [0, machine.cycle];
  return (cycle, breakpoints) => {
    while (machine.cycle < cycle) {
      if (machine.cycle >= due) {
        const key = keys[(turn >> 1) % keys.length];
        if (turn++ % 2) machine.keyUp(key);
        else machine.keyDown(key);
        due += Math.round((BETWEEN_ARROWS / 2) * machine.cyclesPerSecond);
      }
      if (machine.run({ cycle: Math.min(cycle, due), breakpoints }) !== 'cycle') return;
    }
  };
}

export function idling(machine: Machine): Drive {
  return (cycle, breakpoints) => void machine.run({ cycle, breakpoints });
}

function activityOf(machine: Machine, drive: Drive): number {
  const [first, second] = [0, 1].map(() => watchData(machine, drive, 2 * BETWEEN_ARROWS));
  return [...first.keys()].filter((at) => second.has(at)).length;
}

/** Every look at a game is taken soon after its start, since a player who does nothing soon dies. */
export function stageOf(machine: Machine, keys: string[]): Stage {
  runToAsk(machine, undefined, LONGEST_WAIT);
  // That ask may only have been to empty the queue, before the next screen is drawn.
  machine.run({ cycle: machine.cycle + Math.round(SETTLING * machine.cyclesPerSecond) });
  if (!machine.handlesKeys) runToAsk(machine, undefined, LONGEST_WAIT);
  const settled = machine.snapshot();
  const steered = activityOf(machine, steering(machine));
  machine.restore(settled);
  const activity = steered + activityOf(machine, idling(machine));
  return { keys, settled, idled: machine.snapshot(), activity };
}

/** Types the usual keys one after another, and keeps those after which the most is going on. */
export function pastTitle(machine: Machine, first: Stage): Stage {
  let [best, last, fruitless] = [first, first, 0];
  for (const key of TITLE_KEYS.filter((name) => machine.keys.some((each) => each.name === name))) {
    const patience = best.activity >= VERY_BUSY && best !== first ? 1 : FRUITLESS_KEYS;
    if (fruitless >= patience && best.activity >= BUSY_ENOUGH) break;
    machine.restore(last.idled);
    if (!runToAsk(machine, undefined, LONGEST_WAIT)) break;
    tap(machine, key);
    const stage = stageOf(machine, [...last.keys, key]);
    fruitless++;
    // The key ended or paused the game.
    if (stage.activity * BUSIER < last.activity && last.activity >= BUSY_ENOUGH) continue;
    if (machine.ending && stage.activity === 0) continue;
    last = stage;
    if (stage.activity > best.activity * BUSIER) [best, fruitless] = [stage, 0];
  }
  return best;
}

/** Keys that make the game run the same code are one choice. Those that end it are none. */
function choicesAt(machine: Machine, asking: Snapshot): string[] {
  const rank = (key: string) => TITLE_KEYS.indexOf(key) >>> 0;
  const names = machine.keys.map(({ name }) => name).sort((a, b) => rank(a) - rank(b));
  const effects = names.flatMap((key) => {
    const code = new Set<number>();
    const hear = (_address: number, _size: number, _value: number, at: number) => code.add(at);
    machine.restore(asking);
    machine.listen({ read: hear, write: hear });
    tap(machine, key);
    machine.listen(undefined);
    const waitsAt = machine.waitsForKey && machine.next;
    return machine.ending ? [] : { key, code: [waitsAt, ...[...code].sort()].join() };
  });
  // Most keys are ignored, so the rarest effect comes first.
  return groupsOf(effects, ({ code }) => code)
    .map(([{ key }]) => key)
    .reverse();
}

/**
 * For a title that the usual keys do not pass, as with "P to play" or a menu: tries every key on
 * each of its screens, and gives the keys after which much more is going on, the fewest first.
 */
export function* otherTitleKeys(machine: Machine): Generator<string[]> {
  const first = stageOf(machine, []);
  const queue = [first];
  const seen = new Set<string>();
  const isNew = ({ idled }: Stage) => {
    machine.restore(idled);
    const shown = machine.screen().pixels.reduce((hash, pixel) => Math.imul(hash, 31) + pixel, 0);
    return seen.size < seen.add(`${machine.next} ${shown}`).size;
  };
  isNew(first);
  for (const { keys, idled } of queue) {
    machine.restore(idled);
    if (!runToAsk(machine, undefined, LONGEST_WAIT)) continue;
    const asking = machine.snapshot();
    for (const key of choicesAt(machine, asking)) {
      machine.restore(asking);
      tap(machine, key);
      const stage = stageOf(machine, [...keys, key]);
      if (stage.activity > first.activity * BUSIER) yield stage.keys;
      if (queue.length < MOST_SCREENS && isNew(stage)) queue.push(stage);
    }
  }
}
