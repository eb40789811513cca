import { type Cell, type Point, type Rect } from '../../base/geometry.ts';
import { mixHash } from '../../base/numbers.ts';
import type { Grid } from '../../level/grid.ts';
import { MAZE_LIMITS } from '../../level/maze-rules.ts';
import type { Screen } from '../../machines/machine.ts';
import { groupsOf, highest, range } from '../counting.ts';
import { cut } from './screens.ts';

/** Cells, and where the screen shows them. */
export interface Placed {
  grid: Grid;
  tileSize: [number, number];
  origin: [number, number];
}

/** Along one axis: cells that were changed, and the pixels that changed with them. */
export interface CellOnScreen {
  cell: number;
  cells: number;
  pixel: number;
  pixels: number;
}

/** A tile's size along one axis, and the origins at which it explains so many of the cells. */
export interface Fit {
  tile: number;
  origins: number[];
  explained: number;
}

export function areaOfCell({ tileSize, origin }: Placed, { column, row }: Cell): Rect {
  const [width, height] = tileSize;
  return { x: origin[0] + column * width, y: origin[1] + row * height, width, height };
}

export function areaOfLevel(placed: Placed): Rect {
  const { x, y, width, height } = areaOfCell(placed, { column: 0, row: 0 });
  return { x, y, width: width * placed.grid.width, height: height * placed.grid.height };
}

/** It may be off the grid. */
export function cellUnder({ tileSize, origin }: Placed, { x, y }: Point): Cell {
  return {
    column: Math.floor((x - origin[0]) / tileSize[0]),
    row: Math.floor((y - origin[1]) / tileSize[1]),
  };
}

/** The indexes of the cells that an area touches. */
export function cellsIn(placed: Placed, { x, y, width, height }: Rect): number[] {
  const first = cellUnder(placed, { x, y });
  const last = cellUnder(placed, { x: x + width - 1, y: y + height - 1 });
  const { grid } = placed;
  const indexes: number[] = [];
  for (let row = Math.max(first.row, 0); row <= Math.min(last.row, grid.height - 1); row++) {
    const end = Math.min(last.column, grid.width - 1);
    for (let column = Math.max(first.column, 0); column <= end; column++)
      indexes.push(row * grid.width + column);
  }
  return indexes;
}

export const cellOfIndex = ({ width }: Grid, index: number): Cell => ({
  column: index % width,
  row: Math.floor(index / width),
});

const TILES = range(MAZE_LIMITS.tile + 1).slice(2);

/** The `preferred` or else the smallest tiles that put the most changed pixels inside their cells. */
export function fitAxis(seen: CellOnScreen[], preferred = 2): Fit {
  const [lows, highs] = [new Int32Array(seen.length), new Int32Array(seen.length)];
  let best = { tile: 1, low: 0, high: -1, explained: 0 };
  for (const tile of [preferred, ...TILES]) {
    // Each puts the origin between a low and a high.
    for (let at = 0; at < seen.length; at++) {
      const { cell, cells, pixel, pixels } = seen[at];
      lows[at] = pixel + pixels - (cell + cells) * tile;
      highs[at] = pixel - cell * tile;
    }
    for (let one = 0; one < seen.length; one++) {
      const low = lows[one];
      let [explained, high] = [0, low + tile - 1];
      for (let at = 0; at < seen.length; at++) {
        if (lows[at] > low || highs[at] < low) continue;
        explained++;
        high = Math.min(high, highs[at]);
      }
      if (explained > best.explained) best = { tile, low, high, explained };
    }
  }
  const { tile, low, high, explained } = best;
  return { tile, origins: range(high - low + 1).map((more) => low + more), explained };
}

export const isOnScreen = (screen: Screen, { x, y, width, height }: Rect) =>
  x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height;

/** Each cell that is wholly on the screen, with a hash of what is shown there. */
export function shownCells(placed: Placed, screen: Screen) {
  const { grid } = placed;
  return [...grid.cells].flatMap((value, index) => {
    const cell = cellOfIndex(grid, index);
    const area = areaOfCell(placed, cell);
    if (!isOnScreen(screen, area)) return [];
    const picture = cut(screen, area);
    return { ...cell, value, picture, hash: picture.reduce(mixHash, 1) };
  });
}

/** How well a cell's value tells its picture: 1 for always, and 0 for no better than a guess. */
export function likeness(placed: Placed, screen: Screen): number {
  const cells = shownCells(placed, screen);
  const usual = (all: typeof cells) => groupsOf(all, ({ hash }) => hash)[0]?.length ?? 0;
  const guessed = usual(cells);
  // The first cell of a value tells nothing, or a table of all different values would do best.
  const told = groupsOf(cells, ({ value }) => value).reduce((sum, all) => sum + usual(all) - 1, 1);
  return cells.length > guessed ? (told - guessed) / (cells.length - guessed) : 0;
}

/** Pictures with blank margins leave a choice. A round number is likeliest, and then the middle. */
export function place(grid: Grid, [across, down]: Fit[], screen: Screen): Placed {
  const ordered = ({ origins, tile }: Fit) => {
    const middle = (origins[0] + origins.at(-1)!) / 2;
    const oddness = (origin: number) => (origin % tile === 0 ? -1 : Math.abs(origin - middle));
    return origins.toSorted((a, b) => oddness(a) - oddness(b));
  };
  const at = (x: number, y: number): Placed => ({
    grid,
    tileSize: [across.tile, down.tile],
    origin: [x, y],
  });
  const [xs, ys] = [ordered(across), ordered(down)];
  // A sprite that covers one cell more or less must not decide it.
  const rough = (placed: Placed) => Math.round(likeness(placed, screen) * 16);
  const x = xs.length > 1 ? highest(xs, (each) => rough(at(each, ys[0])))! : xs[0];
  return at(x, ys.length > 1 ? highest(ys, (each) => rough(at(x, each)))! : ys[0]);
}
