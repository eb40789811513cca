export interface Cell {
  column: number;
  row: number;
}

export interface Point {
  x: number;
  y: number;
}

/** In cells or in pixels, as its holder says. */
export interface Rect extends Point {
  width: number;
  height: number;
}

export function rectBetween(a: Cell, b: Cell): Rect {
  return {
    x: Math.min(a.column, b.column),
    y: Math.min(a.row, b.row),
    width: Math.abs(a.column - b.column) + 1,
    height: Math.abs(a.row - b.row) + 1,
  };
}

export function intersect(a: Rect, b: Rect): Rect | undefined {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

export function union(a: Rect | undefined, b: Rect): Rect {
  if (!a) return b;
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  const width = Math.max(a.x + a.width, b.x + b.width) - x;
  const height = Math.max(a.y + a.height, b.y + b.height) - y;
  return { x, y, width, height };
}

export function contains(rect: Rect, x: number, y: number): boolean {
  return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

export function centreOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function sameCell(a: Cell | undefined, b: Cell | undefined): boolean {
  return a?.column === b?.column && a?.row === b?.row;
}

export function samePoint(a: Point | undefined, b: Point | undefined): boolean {
  return a?.x === b?.x && a?.y === b?.y;
}

/** Larger by so much on each side. */
export function grown({ x, y, width, height }: Rect, across: number, down = across): Rect {
  return { x: x - across, y: y - down, width: width + 2 * across, height: height + 2 * down };
}

/** Positions are whole pixels, and no further out than this. */
const FARTHEST = 2 ** 24;

export const placeKey = ({ x, y }: Point) => (y + FARTHEST) * 4 * FARTHEST + x + FARTHEST;
