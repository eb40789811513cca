import type { GameVariable } from '../names.ts';
import type { Controller } from './controller.ts';
import { keyOf, VariableWatch } from './variable-watch.ts';

/** A variable that keeps within a step of the position, as the next or the last position does. */
export interface PositionCopy extends GameVariable {
  /** Which of the position's variables. */
  of: number;
  /** The most by which it may differ from that. */
  reach: number;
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
    return of < 0 || own.includes(key) ? [] : { address, size, of, reach: reach[of] };
  });
}
