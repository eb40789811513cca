/**
 * The scale at which to show what would just fit at `room`. Whole steps keep pixel art even, so
 * finer ones are taken only to fill the room, and only while a cell is a whole number of pixels.
 */
export function fittingScale(room: number, cellSize: readonly number[]): number {
  let scale = 0;
  for (let step = 1; cellSize.every((side) => Number.isInteger(side * step)); step /= 2) {
    scale = Math.floor(room / step) * step;
    if (scale >= Math.min(room * (step === 1 ? 0.8 : 0.9), 4 * step)) break;
  }
  return scale || room;
}
