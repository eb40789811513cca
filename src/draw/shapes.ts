import type { Cell, Rect } from '../base/geometry.ts';

/** Every cell from one to the other, so that a fast drag leaves no gaps. */
export function lineCells(from: Cell, to: Cell): Cell[] {
  const [across, down] = [to.column - from.column, to.row - from.row];
  const steps = Math.max(Math.abs(across), Math.abs(down));
  return Array.from({ length: steps + 1 }, (_, step) => ({
    column: from.column + Math.round((across * step) / (steps || 1)),
    row: from.row + Math.round((down * step) / (steps || 1)),
  }));
}

/** The same line with each diagonal step made as two, as a corridor must be. */
export function joinedLineCells(from: Cell, to: Cell): Cell[] {
  return lineCells(from, to).flatMap((cell, index, cells) => {
    const last = cells[index - 1];
    const diagonal = last && last.column !== cell.column && last.row !== cell.row;
    return diagonal ? [{ column: cell.column, row: last.row }, cell] : [cell];
  });
}

/** The end of the level or upright line from `from` that comes closest to `to`. */
export function straightened(from: Cell, to: Cell): Cell {
  const level = Math.abs(to.column - from.column) >= Math.abs(to.row - from.row);
  return level ? { column: to.column, row: from.row } : { column: from.column, row: to.row };
}

/** The four sides of an area, each one cell thick. */
export function sidesOf({ x, y, width, height }: Rect): Rect[] {
  return [
    { x, y, width, height: 1 },
    { x, y: y + height - 1, width, height: 1 },
    { x, y, width: 1, height },
    { x: x + width - 1, y, width: 1, height },
  ];
}
