import type { Point, Rect } from '../base/geometry.ts';
import type { Kind, Level, Maze, Playfield } from '../level/level.ts';
import type { Bitset } from '../maze/bitset.ts';
import type { MazeDetail } from '../maze/tracer.ts';
import { gridOf } from '../playfield/field.ts';
import { cellOf } from '../playfield/masks.ts';
import type { PlayfieldDetail } from '../playfield/tracer.ts';
import { drawReachable } from './maze-maps.ts';
import { drawMazeStep, hitBoxRect } from './maze.ts';
import { drawObjects } from './objects.ts';
import type { Draw } from './painter.ts';
import { cellArea, drawWell, wellCells } from './playfield-well.ts';
import { drawMaskSum, drawPlayfieldStep } from './playfield.ts';
import type { LevelPicture } from './render.ts';

/** What a picture shows only of a maze. */
export interface MazeExtras {
  reachable?: Bitset;
  objects?: boolean;
}

/** What is drawn differently for each kind of level. Rectangles are in level pixels. */
interface KindOverlays<L extends Level = Level, Detail = unknown> {
  /** Where a position is marked: the middle of a sprite's hit box, or the cell that a piece names. */
  markRect(level: L, position: Point): Rect;
  markOpacity: number;
  /** What a collision test at a position covers: the hit box, or the window. */
  testRect(level: L, position: Point): Rect;
  extras(level: L, wanted: MazeExtras): Draw[];
  /** What changes in a picture of the whole level when it shows one step. */
  stepPicture(level: L, detail: Detail, overlays: Draw[]): Partial<LevelPicture>;
}

const MAZE: KindOverlays<Maze, MazeDetail> = {
  markRect(level, position) {
    const { x, y, width, height } = hitBoxRect(level, position);
    return { x: x + (width >> 1), y: y + (height >> 1), width: 1, height: 1 };
  },
  markOpacity: 0.85,
  testRect: hitBoxRect,
  extras(level, { reachable, objects }) {
    const extras: Draw[] = [];
    if (reachable) extras.push((painter) => drawReachable(painter, level, reachable));
    if (objects && level.objects?.length) extras.push((painter) => drawObjects(painter, level));
    return extras;
  },
  stepPicture: (level, detail) => ({ topmost: (painter) => drawMazeStep(painter, level, detail) }),
};

const PLAYFIELD: KindOverlays<Playfield, PlayfieldDetail> = {
  markRect: (_, { x, y }) => cellArea({ column: x, row: y }),
  markOpacity: 0.55,
  testRect: ({ rules }, position) => cellArea(cellOf(rules, position, 0), 4, 4),
  extras: () => [],
  stepPicture(level, detail, overlays) {
    const well = wellCells(level.grid);
    return {
      level: { ...level, grid: gridOf(detail.field) },
      // The extra row is for the sum of the masks.
      area: { ...well, height: well.height + 1 },
      overlays: [(painter) => drawWell(painter, level), ...overlays],
      topmost(painter) {
        drawPlayfieldStep(painter, level, detail);
        if (detail.phase === 'result') drawMaskSum(painter, level, detail);
      },
    };
  },
};

export const KIND_OVERLAYS: Record<Kind, KindOverlays> = { maze: MAZE, playfield: PLAYFIELD };
