import { intersect, type Rect, union } from '../../src/base/geometry.ts';
import { type Bitmap, clearedBitmap, createBitmap } from '../../src/graphics/bitmap.ts';
import { drawTiles } from '../../src/graphics/draw-tiles.ts';
import type { TileSheet } from '../../src/graphics/tile-sheet.ts';
import type { Grid } from '../../src/level/grid.ts';
import type { Camera } from './camera.ts';
import { imageDataOf } from './canvas-painter.ts';

/** Draws the cells, and after an edit only those that changed. */
export class TileCanvas {
  private bitmap: Bitmap = createBitmap(1, 1);
  private drawnFrom: unknown[] = [];
  private stale?: Rect;

  constructor(private readonly context: CanvasRenderingContext2D) {}

  invalidate({ x, y, width, height }: Rect): void {
    // A wall's picture may depend on its neighbours.
    this.stale = union(this.stale, { x: x - 1, y: y - 1, width: width + 2, height: height + 2 });
  }

  draw(grid: Grid, sheet: TileSheet, [across, down]: readonly number[], camera: Camera): void {
    const { width, height } = this.context.canvas;
    const { left, top, scale } = camera;
    const [cellWidth, cellHeight] = [across * scale, down * scale];
    const inputs = [grid, sheet, width, height, left, top, cellWidth, cellHeight];
    let area: Rect | undefined = { x: 0, y: 0, width, height };
    if (inputs.some((input, index) => input !== this.drawnFrom[index])) {
      this.bitmap = clearedBitmap(this.bitmap, width, height);
    } else {
      area =
        this.stale &&
        intersect(area, {
          x: left + Math.floor(this.stale.x * cellWidth),
          y: top + Math.floor(this.stale.y * cellHeight),
          width: Math.ceil(this.stale.width * cellWidth) + 1,
          height: Math.ceil(this.stale.height * cellHeight) + 1,
        });
    }
    this.drawnFrom = inputs;
    this.stale = undefined;
    if (!area) return;
    drawTiles(this.bitmap, grid, sheet, { left, top, cellWidth, cellHeight }, area);
    const image = imageDataOf(this.bitmap);
    this.context.putImageData(image, 0, 0, area.x, area.y, area.width, area.height);
  }
}
