import { intersect, type Point, type Rect } from '../../base/geometry.ts';
import { countBytes } from '../../level/grid.ts';
import type { Maze } from '../../level/level.ts';
import type { Listener, Machine } from '../../machines/machine.ts';
import { hitBoxAt, tileOf, WallTiles } from '../../maze/check/wall-tiles.ts';
import { Mover } from '../../maze/mover.ts';
import { holds } from '../copies.ts';
import type { LevelMemory } from '../tables.ts';

interface Byte {
  address: number;
  value: number;
}

/** With a greater share of its walls changed, the game has gone on to another level. */
const MOST_CHANGED = 0.04;
const MOST_RARE = 4;

/** Calls back when the game reads or copies from one of the regions. */
export function readsOf(regions: LevelMemory[], heard: (at: number) => void): Listener {
  return {
    read(address, _size, _value, at) {
      for (const region of regions) if (holds(region, address)) heard(at);
    },
    copy(from, _to, length, at) {
      const overlaps = (region: LevelMemory) =>
        from < region.address + region.length && region.address < from + length;
      if (regions.some(overlaps)) heard(at);
    },
  };
}

/** A level as its running game holds it. Of the rules, only sizes and what values mean are used. */
export class LiveLevel {
  readonly mover: Mover;
  readonly walls: WallTiles;
  /** The pixels that the level covers. */
  readonly field: Rect;
  private readonly counts: ArrayLike<number>;
  /** For each cell, the bytes that hold it, as they were at first. */
  private readonly bytes = new Map<number, Byte[]>();

  private wallCells: number[] | undefined;

  /** `regions` are its tables and their copies. The game has just begun. */
  constructor(
    readonly maze: Maze,
    private readonly machine: Machine,
    readonly regions: LevelMemory[],
  ) {
    this.mover = new Mover(maze);
    this.counts = countBytes(maze.grid);
    this.walls = new WallTiles(this.mover);
    const { x, y } = this.mover.surface;
    this.field = { x: x.origin, y: y.origin, width: x.span, height: y.span };
    for (const { address, length, cellsAt } of regions) {
      machine.read(address, length).forEach((value, offset) => {
        for (const { column, row } of cellsAt(offset)) {
          const cell = row * maze.grid.width + column;
          const byte = { address: address + offset, value };
          if (!this.bytes.get(cell)?.push(byte)) this.bytes.set(cell, [byte]);
        }
      });
    }
  }

  holds(address: number): boolean {
    return this.regions.some((region) => holds(region, address));
  }

  hasChanged(cell: number): boolean {
    const bytes = this.bytes.get(cell);
    return !!bytes?.some(({ address, value }) => this.machine.peek(address, 1) !== value);
  }

  isWall(cell: number): boolean {
    return this.walls.hasWall[this.maze.grid.cells[cell]] === 1;
  }

  /** Whether the level has only a few cells of this one's value, as it has of keys and doors. */
  isRare(cell: number): boolean {
    return this.counts[this.maze.grid.cells[cell]] <= MOST_RARE;
  }

  keepsItsWalls(): boolean {
    const walls = (this.wallCells ??= [...this.bytes.keys()].filter((cell) => this.isWall(cell)));
    return walls.filter((cell) => this.hasChanged(cell)).length <= MOST_CHANGED * walls.length + 1;
  }

  boxAt(position: Point): Rect {
    return hitBoxAt(this.mover, position);
  }

  /** Whether any of the hit box is on the level, or within `margin` pixels of it. */
  covers(position: Point, margin = 0): boolean {
    const { x, y, width, height } = this.field;
    const wider = {
      x: x - margin,
      y: y - margin,
      width: width + 2 * margin,
      height: height + 2 * margin,
    };
    return intersect(this.boxAt(position), wider) !== undefined;
  }

  isOnOpenGround(position: Point): boolean {
    return this.covers(position) && !this.walls.firstIn(this.boxAt(position));
  }

  /** The middle of the hit box is off the level, though its rim may still be on it. */
  isPastEdge(position: Point): boolean {
    return !intersect(this.middleOf(position), this.field);
  }

  private middleOf(position: Point): Rect {
    const { x, y, width, height } = this.boxAt(position);
    return { x: x + (width >> 1), y: y + (height >> 1), width: 1, height: 1 };
  }

  /** In pixels, from the middle of the hit box to that of its cell. */
  offCentre(position: Point): number {
    const { x, y } = this.middleOf(position);
    const { column, row } = this.mover.cellOf(position);
    const [across, down] = this.maze.rules.tileSize;
    return Math.hypot(
      x - this.field.x - (column + 0.5) * across,
      y - this.field.y - (row + 0.5) * down,
    );
  }

  /** The four cells beside one, or fewer at the edge. */
  neighboursOf(cell: number): number[] {
    const { width, cells } = this.maze.grid;
    const across = [cell - 1, cell + 1].filter(
      (at) => Math.abs((at % width) - (cell % width)) === 1,
    );
    return [...across, cell - width, cell + width].filter((at) => at >= 0 && at < cells.length);
  }

  /** The cell that the middle of the hit box is on, or closest to. */
  cellAt(position: Point): number {
    const { column, row } = this.mover.cellOf(position);
    return row * this.maze.grid.width + column;
  }

  /** The cells under the hit box, and those within `reach` cells of them. */
  cellsAround(position: Point, reach = 0): number[] {
    const { width, height } = this.maze.grid;
    const { x, y } = this.mover.surface;
    const box = this.boxAt(position);
    const left = Math.max(0, tileOf(x, box.x) - reach);
    const right = Math.min(width - 1, tileOf(x, box.x + box.width - 1) + reach);
    const bottom = Math.min(height - 1, tileOf(y, box.y + box.height - 1) + reach);
    const cells: number[] = [];
    for (let row = Math.max(0, tileOf(y, box.y) - reach); row <= bottom; row++) {
      for (let column = left; column <= right; column++) cells.push(row * width + column);
    }
    return cells;
  }
}
