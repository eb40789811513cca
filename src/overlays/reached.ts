import type { Point } from '../base/geometry.ts';
import { type Bitmap, createBitmap, packColour } from '../graphics/bitmap.ts';
import type { Maze } from '../level/level.ts';
import { COLOURS } from './colours.ts';
import { cellRect } from './grid.ts';

const MOST_SAMPLES = 2 ** 18;
const DOT = packColour(`${COLOURS.open}b0`);

/** A picture of the whole level, with a dot at the middle of the hit box for each position. */
export class ReachedPicture {
  readonly bitmap: Bitmap;
  /** Level pixels for each of the picture's. */
  private readonly scale: number;

  constructor(private readonly level: Maze) {
    const { width, height } = cellRect(level, 0, 0, level.grid.width, level.grid.height);
    this.scale = Math.ceil(Math.sqrt((width * height) / MOST_SAMPLES));
    this.bitmap = createBitmap(Math.ceil(width / this.scale), Math.ceil(height / this.scale));
  }

  add({ x, y }: Point): void {
    const { hitBox, origin } = this.level.rules;
    const { width, height, pixels } = this.bitmap;
    const [across, down] = [x, y].map((at, axis) =>
      Math.floor((at - origin[axis] + hitBox[axis] + hitBox[axis + 2] / 2) / this.scale),
    );
    for (let row = Math.max(0, down - 1); row <= Math.min(height - 1, down); row++) {
      for (let column = Math.max(0, across - 1); column <= Math.min(width - 1, across); column++) {
        pixels[row * width + column] = DOT;
      }
    }
  }
}
