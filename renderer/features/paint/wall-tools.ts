import { BrickWall, Route } from 'lucide-react';
import { type Cell, contains, type Rect, rectBetween } from '../../../src/base/geometry.ts';
import { partsWithin } from '../../../src/draw/region.ts';
import { joinedLineCells, sidesOf } from '../../../src/draw/shapes.ts';
import { buildWalls, type Material, thinWallTest } from '../../../src/draw/wall-brush.ts';
import { clipped, mirrorImages } from '../../../src/draw/writers.ts';
import type { Grid } from '../../../src/level/grid.ts';
import { requireKind } from '../../../src/level/kinds.ts';
import type { CellWriter } from '../../../src/level/stroke.ts';
import { COLOURS } from '../../../src/overlays/colours.ts';
import { cellRect, visibleCells } from '../../../src/overlays/grid.ts';
import type { Overlay, Tool } from '../../feature.ts';
import type { Doc } from '../../state/documents.ts';
import { useBrush } from './brush-state.ts';
import { areaRect } from './preview.ts';
import { selectionOf } from './selection.ts';
import { freehand, stretched } from './stroke-gesture.ts';

const MOST_MARKS = 400;

/** Walls that were too thin when painted. They stay listed, since an undo can bring one back. */
const thinWalls = new WeakMap<Grid, Map<number, Cell>>();

function withImages({ level }: Doc, areas: Rect[]): Rect[] {
  return areas.flatMap((area) => mirrorImages(level.grid, useBrush.getState().mirror, area));
}

function build(writer: CellWriter, doc: Doc, areas: Rect[], material: Material): void {
  const maze = requireKind(doc.level, 'maze');
  const listed = thinWalls.get(maze.grid) ?? new Map<number, Cell>();
  thinWalls.set(maze.grid, listed);
  const selection = selectionOf(doc);
  const painted = withImages(doc, areas).flatMap((area) => partsWithin(area, selection));
  for (const cell of buildWalls(clipped(writer, selection), maze, painted, material)) {
    listed.set(cell.row * maze.grid.width + cell.column, cell);
  }
}

function wallTool(
  material: Material,
  label: string,
): Pick<Tool, 'id' | 'label' | 'kind' | 'press' | 'preview'> {
  return {
    id: material,
    label,
    kind: 'maze',
    press(at, doc) {
      if (at.ctrl) {
        return stretched(doc, label, at, (writer, from, to) => {
          const area = rectBetween(from, to);
          build(writer, doc, material === 'wall' ? [area] : sidesOf(area), material);
        });
      }
      return freehand(doc, label, at, (writer, from, to) => {
        const cells = joinedLineCells(from, to).map((cell) => rectBetween(cell, cell));
        build(writer, doc, cells, material);
      });
    },
    preview(painter, at, doc) {
      const colour = material === 'wall' ? COLOURS.focus : COLOURS.open;
      for (const area of withImages(doc, [rectBetween(at, at)])) {
        painter.fill(areaRect(doc.level, area), `${colour}70`);
      }
    },
  };
}

export const WALL_TOOLS: Tool[] = [
  {
    ...wallTool('corridor', 'Corridor'),
    keys: ['c'],
    icon: Route,
    hint: 'Drag, and the walls follow. Ctrl+drag makes a loop, and Shift+click a line.',
  },
  {
    ...wallTool('wall', 'Wall'),
    keys: ['t'],
    icon: BrickWall,
    hint: 'Drag, and the right wall tile is chosen for you. Ctrl+drag makes a block.',
  },
];

let marked: { doc: Doc; view: string; cells: Cell[] } | undefined;

export const thinWallOverlay: Overlay = {
  order: 5,
  kind: 'maze',
  mode: 'paint',
  draw(painter, doc) {
    const level = requireKind(doc.level, 'maze');
    const seen = visibleCells(painter, level);
    const listed = thinWalls.get(level.grid);
    if (!seen || !listed?.size) return;
    const view = JSON.stringify(seen);
    if (marked?.doc !== doc || marked.view !== view) {
      const inView = [...listed.values()].filter(({ column, row }) => contains(seen, column, row));
      marked = { doc, view, cells: inView.slice(-MOST_MARKS).filter(thinWallTest(level)) };
    }
    for (const { column, row } of marked.cells) {
      const box = cellRect(level, column, row);
      painter.outline(box, COLOURS.warning);
      painter.line(
        { x: box.x, y: box.y + box.height },
        { x: box.x + box.width, y: box.y },
        COLOURS.warning,
      );
    }
    const last = marked.cells.at(-1);
    const style = { background: COLOURS.warning, anchor: { x: 0, y: 1.1 } };
    if (last) painter.label('too thin', cellRect(level, last.column, last.row), COLOURS.ink, style);
  },
};
