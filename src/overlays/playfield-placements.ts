import type { Cell, Point } from '../level/geometry.ts';
import type { PlayfieldRules } from '../level/playfield-rules.ts';
import { type Placement, placementCells, type PlacementKind } from '../playfield/placements.ts';
import { COLOURS } from './colours.ts';
import type { Colour, LineStyle, Painter } from './painter.ts';
import { CELL, cellArea } from './playfield-well.ts';

export const PLACEMENT_COLOURS: Record<PlacementKind, Colour> = {
  drop: COLOURS.open,
  tuck: COLOURS.focus,
  spin: COLOURS.mask,
  unreachable: COLOURS.hit,
};

/** Each side of a cell: the step to its neighbour, then its two ends. */
const SIDES = [
  [0, -1, 0, 0, 1, 0],
  [1, 0, 1, 0, 1, 1],
  [0, 1, 0, 1, 1, 1],
  [-1, 0, 0, 0, 0, 1],
];

/** One line around a group of cells, with none between them. */
export function outlineCells(painter: Painter, cells: Cell[], colour: Colour, style?: LineStyle) {
  for (const { column, row } of cells) {
    const corner = (x: number, y: number) => ({ x: (column + x) * CELL, y: (row + y) * CELL });
    for (const [across, down, x1, y1, x2, y2] of SIDES) {
      if (cells.some((other) => other.column === column + across && other.row === row + down))
        continue;
      painter.line(corner(x1, y1), corner(x2, y2), colour, style);
    }
  }
}

/** Where a placement's mark is drawn, in level pixels: the middle of its blocks. */
export function markOf(rules: PlayfieldRules, placement: Placement): Point {
  const cells = placementCells(rules, placement);
  const mean = (key: keyof Cell) => cells.reduce((sum, cell) => sum + cell[key], 0) / cells.length;
  return { x: (mean('column') + 0.5) * CELL, y: (mean('row') + 0.5) * CELL };
}

export function drawCross(painter: Painter, { x, y }: Point, reach: number, colour: Colour) {
  for (const tilt of [reach, -reach]) {
    painter.line({ x: x - reach, y: y - tilt }, { x: x + reach, y: y + tilt }, colour, {
      width: 2,
    });
  }
}

/** A dot for a plain drop, a ring for a tuck, a target for a spin, a cross for no way there. */
function drawMark(painter: Painter, at: Point, kind: PlacementKind): void {
  const colour = PLACEMENT_COLOURS[kind];
  if (kind === 'unreachable') return drawCross(painter, at, 3.5 / painter.scale, colour);
  painter.disc(at, kind === 'drop' ? 2.5 : 5.5, colour);
  if (kind !== 'drop') painter.disc(at, 3.5, COLOURS.ink);
  if (kind === 'spin') painter.disc(at, 2, colour);
}

export function drawPlacements(
  painter: Painter,
  rules: PlayfieldRules,
  placements: Placement[],
  pointed?: Placement,
): void {
  const shaded = new Set<string>();
  for (const placement of placements) {
    const reachable = placement.kind !== 'unreachable';
    for (const cell of placementCells(rules, placement)) {
      const key = `${cell.column} ${cell.row} ${reachable}`;
      if (shaded.has(key)) continue;
      shaded.add(key);
      painter.fill(cellArea(cell), `${reachable ? COLOURS.open : COLOURS.hit}1c`);
    }
  }
  for (const placement of placements) drawMark(painter, markOf(rules, placement), placement.kind);
  if (!pointed) return;
  const cells = placementCells(rules, pointed);
  const colour = PLACEMENT_COLOURS[pointed.kind];
  for (const cell of cells) painter.fill(cellArea(cell), `${colour}66`);
  outlineCells(painter, cells, colour, { width: 2, dashed: pointed.kind === 'unreachable' });
}
