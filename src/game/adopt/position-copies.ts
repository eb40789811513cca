import { samePoint } from '../../base/geometry.ts';
import { mixHash } from '../../base/numbers.ts';
import type { GameVariable } from '../names.ts';
import { store } from '../position.ts';
import type { Controller } from './controller.ts';
import { keyOf, VariableWatch } from './variable-watch.ts';

/** A variable that keeps within a step of the position, as the next or the last position does. */
export interface PositionCopy extends GameVariable {
  /** Which of the position's variables. */
  of: number;
  /** The most by which it may differ from that. */
  reach: number;
}

/**
 * Whether a frame uses it only to know where to draw, as it does the last position to rub out the
 * sprite. That one must stay behind, or the sprite would, and might then pass for a wall.
 */
function onlyDraws(controller: Controller, copy: GameVariable): boolean {
  const { driver, position, strides, ways } = controller;
  const { machine } = driver;
  const [one, other] = [0, 1].map((change) => {
    const used = { reads: 0, writes: 0 };
    const read = (address: number) => void (used.reads = mixHash(used.reads, address));
    const write = (address: number) => void (used.writes = mixHash(used.writes, address));
    driver.restore(strides[ways[0]][0].state);
    store(machine, copy, machine.peek(copy.address, copy.size) + change);
    const listener = {
      read,
      write,
      fill: write,
      copy: (from: number, to: number) => [read(from), write(to)],
    };
    driver.frame(controller.keysFor(ways[0]), listener);
    return { ...used, to: position.read() };
  });
  return one.reads === other.reads && one.writes !== other.writes && samePoint(one.to, other.to);
}

/** A game may test these in place of the position, so a player that is put elsewhere takes them along. */
export function positionCopiesOf(controller: Controller): PositionCopy[] {
  const { driver, position, strides, ways } = controller;
  const { machine } = driver;
  const valueOf = ({ address, size }: GameVariable) => machine.peek(address, size);
  const watch = new VariableWatch(driver);
  const reach = position.variables.map(() => 0);
  const frames = ways.flatMap((way) =>
    strides[way].slice(0, 3).map(({ state }) => {
      driver.restore(state);
      const before = position.variables.map(valueOf);
      const written = [...(watch.follow(controller.keysFor(way), 1)?.values() ?? [])];
      const values = position.variables.map(valueOf);
      values.forEach(
        (value, of) => (reach[of] = Math.max(reach[of], Math.abs(value - before[of]))),
      );
      return {
        values,
        written: new Map(written.map((each) => [keyOf(each), { ...each, value: valueOf(each) }])),
      };
    }),
  );
  const own = position.variables.map(keyOf);
  return [...frames[0].written].flatMap(([key, { address, size }]) => {
    const of = position.variables.findIndex(
      (variable, index) =>
        variable.size === size &&
        frames.every(
          ({ values, written }) =>
            Math.abs((written.get(key)?.value ?? Infinity) - values[index]) <= reach[index],
        ),
    );
    const copy = { address, size, of, reach: reach[of] };
    return of < 0 || own.includes(key) || onlyDraws(controller, copy) ? [] : copy;
  });
}
