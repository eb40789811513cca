// From the variables that keys drive to the position: they may be only a part of it, or a pointer.
import type { PositionSetting } from '../../level/game-player.ts';
import type { Offset } from '../../level/maze-rules.ts';
import type { Machine } from '../../machines/machine.ts';
import type { Symbols } from '../../machines/symbols.ts';
import { commonest, spread } from '../counting.ts';
import type { Driver } from '../driver.ts';
import type { GameVariable } from '../names.ts';
import { keysOf, pushesOf, type Shift, type SteeredAxis, stepOf } from './axes.ts';
import { keyOf, VariableWatch } from './variable-watch.ts';

const PUSHES_TRIED = 6;
/** Enough to cross a cell. */
const FRAMES_HELD = 20;

/** The label of the table that a variable points into: the game reads where a move puts it. */
function tableOf(driver: Driver, symbols: Symbols, axis: SteeredAxis): string | undefined {
  const { machine } = driver;
  const { address, size } = axis.variable;
  const owners = spread(pushesOf(axis), PUSHES_TRIED).map(({ from, key, changes }) => {
    const reads = new Set<number>();
    driver.restore(from);
    for (let left = changes; left > 0; left--) driver.frame([key], { read: (at) => reads.add(at) });
    const target = machine.addressOf(machine.peek(address, size));
    return reads.has(target) ? symbols.ownerOf(target)?.name : undefined;
  });
  return owners.includes(undefined) ? undefined : owners[0];
}

/** One variable that starts again in each cell, and one that counts the cells. */
interface Split {
  fine: GameVariable;
  counter: GameVariable;
  size: number;
}

/** Holds a key from the state in hand. `step` gives its direction. */
function splitsWith(driver: Driver, key: string, step: number): Split[] {
  const seen = [...(new VariableWatch(driver).follow([key], FRAMES_HELD)?.values() ?? [])];
  return seen.flatMap((fine) => {
    const wraps = fine.steps.filter((each) => each * step < 0);
    const usual = commonest(fine.steps.filter((each) => each * step > 0));
    if (!usual || wraps.length === 0 || new Set(fine.steps).size > 2) return [];
    const size = Math.abs(usual - wraps[0]);
    const carries = String(wraps.map(() => Math.sign(step)));
    const isWithin = driver.machine.peek(fine.address, fine.size) < size;
    const counters = seen.filter(({ steps }) => isWithin && String(steps) === carries);
    return counters.map((counter) => ({ fine, counter, size }));
  });
}

/** The two parts of a position, if the axis is one of them. A count of frames goes only one way. */
function splitOf(driver: Driver, axis: SteeredAxis): Split | undefined {
  const own = keyOf(axis.variable);
  const textOf = ({ fine, counter, size }: Split) => `${keyOf(fine)} ${keyOf(counter)} ${size}`;
  for (const { from, key, step } of spread(pushesOf(axis), PUSHES_TRIED)) {
    driver.restore(from);
    const out = splitsWith(driver, key, step).filter(({ fine, counter }) =>
      [fine, counter].map(keyOf).includes(own),
    );
    const opposite = keysOf(axis).find((each) => each !== key);
    const back = out.length > 0 && opposite ? splitsWith(driver, opposite, -step).map(textOf) : [];
    const split = out.find((each) => back.includes(textOf(each)));
    if (split) return split;
  }
  return undefined;
}

/** A whole number of pixels, or the fraction of one that fixed point has. */
function unitOf(pixels: number): number {
  if (!pixels) return 1;
  return pixels >= 1 ? Math.round(pixels) : 2 ** Math.round(Math.log2(pixels));
}

const scaleOf = (unit: Offset) => (unit.every((each) => each === 1) ? {} : { unit });

/** As `--peek` takes it. */
function nameOf({ address, size }: GameVariable, symbols: Symbols): string {
  const name = symbols.nameOf(address) ?? `@0x${address.toString(16).toUpperCase()}`;
  return size === 2 ? name : `${name}:${size}`;
}

/** What a row adds to an offset. A step of 2 and one of 640 are rows of 320, if the screen's are. */
function rowLengthOf(machine: Machine, across: number, down: number): number {
  const start = machine.screenMemory?.address ?? 0;
  for (let length = down / across; across > 1 && length <= down; length += down / across) {
    const [here, before] = [length, length - 1].map((at) => machine.screenArea(start + at));
    if (here?.x === 0 && before?.y === 0 && here.y > 0) return length;
  }
  return Math.round(down / across);
}

/** The position, where x and y each turn out to be one of two parts. `unit` is that of the axes. */
function splitPosition(driver: Driver, symbols: Symbols, axes: SteeredAxis[], unit: Offset) {
  const across = splitOf(driver, axes[0]);
  const down = across && splitOf(driver, axes[1]);
  if (!across || !down || across.fine.address === down.fine.address) return undefined;
  const [x, y] = [across, down].map(({ fine }) => nameOf(fine, symbols));
  const [column, row] = [across, down].map(({ counter }) => nameOf(counter, symbols));
  const [wide, high] = [across, down].map(({ fine, size }, axis) =>
    fine.address === axes[axis].variable.address ? unit[axis] : unitOf(unit[axis] / size),
  );
  const size: Offset = [across.size, down.size];
  return { x, y, cell: { column, row, size }, ...scaleOf([wide, high]) };
}

/** `shifts` say how the player's picture follows x and y. */
export function positionOf(
  driver: Driver,
  symbols: Symbols,
  [x, y]: SteeredAxis[],
  shifts: Shift[],
): PositionSetting {
  const { machine } = driver;
  const unitWith = (rowLength: number): Offset => {
    const [wide, high] = [shifts[0]?.[0] ?? 0, (shifts[1]?.[1] ?? 0) * rowLength];
    // Where only one could be measured, the other is likeliest to be as many pixels, or characters.
    const dot = machine.screenMemory && machine.screenArea(machine.screenMemory.address);
    const aspect = dot ? dot.height / dot.width : 1;
    return [unitOf(wide || high / aspect), unitOf(high || wide * aspect)];
  };
  const [xName, yName] = [x, y].map(({ variable }) => nameOf(variable, symbols));
  if (x.variable !== y.variable) {
    const unit = unitWith(1);
    return splitPosition(driver, symbols, [x, y], unit) ?? { x: xName, y: yName, ...scaleOf(unit) };
  }
  const table = tableOf(driver, symbols, x);
  const rowLength = table ? stepOf(y) : rowLengthOf(machine, stepOf(x), stepOf(y));
  return { offset: xName, rowLength, ...(table && { table }), ...scaleOf(unitWith(rowLength)) };
}
