import { mixHash } from '../../base/numbers.ts';
import { type Cell, intersect, type Point, type Rect } from '../../base/geometry.ts';
import type { Grid } from '../../level/grid.ts';
import { MAZE_LIMITS } from '../../level/maze-rules.ts';
import type { Screen } from '../../machines/machine.ts';
import { cut, wholeOf } from './screens.ts';
import { commonest, groupsOf, highest, range } from '../counting.ts';

/** Cells, and where the screen shows them. */
export interface Placed {
  grid: Grid;
  tileSize: [number, number];
  origin: [number, number];
}

/** Cells that were changed, and the pixels that changed with them. */
export interface CellOnScreen {
  cells: Rect;
  pixels: Rect;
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

export const cellOfIndex = ({ width }: Grid, index: number): Cell => ({
  column: index % width,
  row: Math.floor(index / width),
});

/** The `preferred` or else the smallest tiles that put the most changed pixels inside the cells that were changed. */
export function fitAxis(seen: CellOnScreen[], axis: 'x' | 'y', preferred = 2): Fit {
  const side = axis === 'x' ? 'width' : 'height';
  let best: Fit = { tile: 1, origins: [], explained: 0 };
  for (const tile of [preferred, ...range(MAZE_LIMITS.tile + 1).slice(2)]) {
    const spans = seen.map(({ cells, pixels }) => ({
      low: pixels[axis] + pixels[side] - (cells[axis] + cells[side]) * tile,
      high: pixels[axis] - cells[axis] * tile,
    }));
    for (const { low } of spans) {
      const holding = spans.filter((span) => span.low <= low && low <= span.high);
      if (holding.length <= best.explained) continue;
      const slack = Math.min(MAZE_LIMITS.tile, ...holding.map(({ high }) => high - low + 1));
      best = { tile, origins: range(slack).map((more) => low + more), explained: holding.length };
    }
  }
  return best;
}

/** Each cell that is wholly on the screen, with a hash of what is shown there. */
export function shownCells(placed: Placed, screen: Screen) {
  const { grid } = placed;
  return [...grid.cells].flatMap((value, index) => {
    const cell = cellOfIndex(grid, index);
    const area = areaOfCell(placed, cell);
    const shown = intersect(area, wholeOf(screen));
    if (shown?.width !== area.width || shown.height !== area.height) return [];
    const picture = cut(screen, area);
    return { ...cell, value, picture, hash: picture.reduce(mixHash, 1) };
  });
}

/** The same, and whether each shows what most cells of its value do. */
export function judgedCells(placed: Placed, screen: Screen) {
  return groupsOf(shownCells(placed, screen), ({ value }) => value).flatMap((cells) => {
    const usual = commonest(cells.map(({ hash }) => hash));
    return cells.map((cell) => ({ ...cell, isUsual: cell.hash === usual }));
  });
}

/** How well a cell's value tells its picture: 1 for always, and 0 for no better than a guess. */
export function likeness(placed: Placed, screen: Screen): number {
  const cells = judgedCells(placed, screen);
  const guessed = groupsOf(cells, ({ hash }) => hash)[0]?.length ?? 0;
  // The first cell of a value tells nothing, or a table of all different values would do best.
  const values = new Set(cells.map(({ value }) => value)).size;
  const told = cells.filter(({ isUsual }) => isUsual).length - (values - 1);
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
