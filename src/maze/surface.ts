import { type Cell, contains, type Point, type Rect } from '../base/geometry.ts';
import { clamp } from '../base/numbers.ts';
import { gameSheet } from '../graphics/sheet-for.ts';
import type { TileSheet } from '../graphics/tile-sheet.ts';
import { type Cells, countBytes } from '../level/grid.ts';
import { type Maze, rowLength } from '../level/level.ts';
import { type MazeRules, MODE_13H } from '../level/maze-rules.ts';
import { byteFlags, valueFlags } from '../level/value-set.ts';
import { Axis } from './axis.ts';

export type ReadFault = 'row-wrap' | 'outside-table' | 'word-overflow';

/** Stands for a byte, a colour or a cell index where there is none. */
export const NONE = -1;

export function screenSizeOf({ grid, rules }: Maze): [number, number] {
  const side = (axis: 0 | 1, cells: number) => {
    const least = rules.reads === 'pixels' ? MODE_13H[axis] : 1;
    return Math.max(least, rules.origin[axis] + cells * rules.tileSize[axis]);
  };
  return rules.screenSize ?? [side(0, grid.width), side(1, grid.height)];
}

/** What probes read: the table or the screen, with the game's own arithmetic and bounds check. */
export class Surface {
  readonly x: Axis;
  readonly y: Axis;
  /** The screen pixels that have an offset of their own: the maze's, or the whole screen's. */
  readonly bounds: Rect;
  /** What one row adds to an offset. */
  readonly rowLength: number;
  readonly readsPixels: boolean;
  /** 1 for each byte, or each colour, that is a wall. */
  readonly walls: Uint8Array;
  readonly cells: Cells;
  readonly columns: number;
  /** What the game's bounds check answers outside `bounds`. Undefined where it makes none. */
  readonly wallOutside: boolean | undefined;
  private readonly sheet: TileSheet | undefined;
  private readonly background: number;
  private readonly wordMask: number;

  constructor(level: Maze, rules: MazeRules) {
    this.x = new Axis(level, rules, 'x');
    this.y = new Axis(level, rules, 'y');
    this.readsPixels = rules.reads === 'pixels';
    const [width, height] = screenSizeOf(level);
    this.bounds = this.readsPixels
      ? { x: 0, y: 0, width, height }
      : { x: this.x.origin, y: this.y.origin, width: this.x.span, height: this.y.span };
    this.rowLength = this.readsPixels ? width : rowLength(level);
    this.walls = this.readsPixels
      ? byteFlags(rules.wallColours)
      : valueFlags(rules.walls, level.grid);
    this.wallOutside = rules.outside === 'memory' ? undefined : rules.outside === 'wall';
    this.cells = level.grid.cells;
    this.columns = level.grid.width;
    this.sheet = this.readsPixels ? gameSheet(level) : undefined;
    this.background = rules.background ?? 0;
    this.wordMask = (2 ** rules.wordBits - 1) | 0;
  }

  word(value: number): number {
    return (value & this.wordMask) >>> 0;
  }

  /** `tileAbsPos`, or the screen offset. */
  offsetAt(x: number, y: number): number {
    return this.word(Math.imul(this.rowTerm(y), this.rowLength) + this.columnTerm(x));
  }

  /** The offset before it is cut down to a word. */
  sumAt(x: number, y: number): number {
    return (this.rowTerm(y) >>> 0) * this.rowLength + (this.columnTerm(x) >>> 0);
  }

  /** The byte or the colour. */
  valueAt(offset: number): number {
    if (this.readsPixels) {
      const y = Math.floor(offset / this.rowLength);
      return y < this.bounds.height ? this.colourAt(offset % this.rowLength, y) : NONE;
    }
    const index = this.indexAt(offset);
    return index === NONE ? NONE : this.cells[index];
  }

  /** Whether the game's bounds check answers for this screen pixel, so that nothing is read. */
  isOffLimits(x: number, y: number): boolean {
    return this.wallOutside !== undefined && !contains(this.bounds, x, y);
  }

  /** What a probe at this screen pixel concludes. */
  seesWall(x: number, y: number): boolean {
    if (this.isOffLimits(x, y)) return this.wallOutside!;
    const value = this.valueAt(this.offsetAt(x, y));
    return value !== NONE && this.walls[value] === 1;
  }

  /** The cell that an offset really lands on. */
  cellAt(offset: number): Cell | undefined {
    const index = this.readsPixels
      ? this.indexUnder(offset % this.rowLength, Math.floor(offset / this.rowLength))
      : this.indexAt(offset);
    return index === NONE ? undefined : this.cellOf(index);
  }

  cellOf(index: number): Cell {
    return { column: index % this.columns, row: Math.floor(index / this.columns) };
  }

  /** The cell under a screen pixel, or else the cell of the maze's edge that is closest to it. */
  nearestCell({ x, y }: Point): Cell {
    const along = (axis: Axis, pixel: number) =>
      axis.tilesIn(clamp(axis.wrap(pixel) - axis.origin, 0, axis.span - 1));
    return { column: along(this.x, x), row: along(this.y, y) };
  }

  /** The cell that is drawn at a screen pixel. */
  indexUnder(x: number, y: number): number {
    if (!this.x.holds(x) || !this.y.holds(y)) return NONE;
    return this.y.tilesIn(y - this.y.origin) * this.columns + this.x.tilesIn(x - this.x.origin);
  }

  colourAt(x: number, y: number): number {
    const index = this.indexUnder(x, y);
    if (index === NONE) return this.background;
    const { x: across, y: down } = this;
    const line = (y - down.origin) % down.tile;
    return this.sheet!.picture(this.cells[index])[
      line * across.tile + ((x - across.origin) % across.tile)
    ];
  }

  /** Whether a wall is really drawn here, whatever a probe would make of it. */
  isSolid(x: number, y: number): boolean {
    if (this.readsPixels) return this.walls[this.colourAt(x, y)] === 1;
    const index = this.indexUnder(x, y);
    return index !== NONE && this.walls[this.cells[index]] === 1;
  }

  /** 1 for each value in use whose tile has any wall in it. */
  tilesWithWall(): Uint8Array {
    if (!this.readsPixels) return this.walls;
    const hasWall = (value: number) =>
      this.sheet!.picture(value).some((colour) => this.walls[colour]);
    return Uint8Array.from(countBytes(this), (count, value) => Number(count > 0 && hasWall(value)));
  }

  /** Why a probe here does not read what it is over, if it does not. */
  faultAt(x: number, y: number): ReadFault | undefined {
    const { bounds } = this;
    const across = x - bounds.x;
    const { wordSize } = this.x;
    if (contains(bounds, x, y)) {
      const greatest = Math.max(across, y - bounds.y, this.sumAt(x, y));
      return greatest >= wordSize ? 'word-overflow' : undefined;
    }
    if (this.wallOutside !== undefined) return undefined;
    if (this.valueAt(this.offsetAt(x, y)) === NONE) return 'outside-table';
    return across < 0 || (across >= bounds.width && across < wordSize)
      ? 'row-wrap'
      : 'word-overflow';
  }

  private columnTerm(x: number): number {
    return this.readsPixels ? this.word(x) : this.x.tilesIn(this.word(x - this.x.origin));
  }

  private rowTerm(y: number): number {
    return this.readsPixels ? this.word(y) : this.y.tilesIn(this.word(y - this.y.origin));
  }

  /** What lies in a stride's padding is unknown, like what lies past the end. */
  private indexAt(offset: number): number {
    const { rowLength: length, columns } = this;
    if (length === columns) return offset < this.cells.length ? offset : NONE;
    const index = Math.floor(offset / length) * columns + (offset % length);
    return offset % length < columns && index < this.cells.length ? index : NONE;
  }
}
