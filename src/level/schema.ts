import * as v from 'valibot';

export function integer(low: number, high: number) {
  return v.pipe(v.number(), v.integer(), v.minValue(low), v.maxValue(high));
}

export function pair(low: number, high: number) {
  return v.strictTuple([integer(low, high), integer(low, high)]);
}
