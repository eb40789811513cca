import type { Rect } from '../../base/geometry.ts';
import { countBytes, type Grid } from '../../level/grid.ts';
import type { Machine, Span } from '../../machines/machine.ts';
import { holds } from '../copies.ts';
import { commonest } from '../counting.ts';
import { areaOfCell, cellOfIndex, cellsIn, type Placed } from './placing.ts';

/** A value for every cell or pixel that an area touches. */
export interface FilledArea {
  area: Rect;
  value: number;
}

/** What a game may look at to find its walls. Areas are in screen pixels. */
export interface WallSource {
  /** What its values are: those of cells, or colours. */
  reads: 'tiles' | 'pixels';
  /** For the report. */
  name: string;
  /** The game may draw over a patch, which must then be laid again. */
  isDrawn: boolean;
  areaOf(address: number): Rect | undefined;
  lay(patches: FilledArea[]): void;
  /** The cells as the game now has them, in each place where it does. */
  grids(): Grid[];
}

/** The screen's pixels, and those of any buffers that are copied to it whole. */
export function pixelSource(machine: Machine, buffers: Span[]): WallSource {
  const { width, height } = machine.screen();
  return {
    reads: 'pixels',
    name: "the screen's pixels",
    isDrawn: true,
    areaOf(address) {
      const buffer = buffers.find((each) => holds(each, address));
      if (!buffer) return undefined;
      const offset = address - buffer.address;
      return { x: offset % width, y: Math.floor(offset / width), width: 1, height: 1 };
    },
    lay(patches) {
      for (const { area, value } of patches) {
        const [left, right] = [Math.max(area.x, 0), Math.min(area.x + area.width, width)];
        const line = new Uint8Array(Math.max(0, right - left)).fill(value);
        for (let y = Math.max(area.y, 0); y < Math.min(area.y + area.height, height); y++) {
          for (const { address } of buffers) machine.write(address + y * width + left, line);
        }
      }
    },
    grids: () => [],
  };
}

/** A screen of characters, each of which shows a cell or a part of one. */
export function characterSource(machine: Machine, screen: Span, placed: Placed): WallSource {
  const { grid } = placed;
  const addresses = Array.from(grid.cells, (): number[] => []);
  for (let { address } = screen; holds(screen, address); address++) {
    const area = machine.screenArea(address);
    if (area) addresses[cellsIn(placed, area)[0]]?.push(address);
  }
  const bytesAt = (index: number) => addresses[index].map((address) => machine.peek(address, 1));
  const shown = new Map<number, number[]>();
  countBytes(grid).forEach((count, value) => {
    const cells = count > 0 ? [...grid.cells.keys()].filter((at) => grid.cells[at] === value) : [];
    if (count > 0) shown.set(value, commonest(cells.map(bytesAt))!);
  });
  return {
    reads: 'tiles',
    name: "the screen's characters",
    isDrawn: true,
    areaOf(address) {
      const area = holds(screen, address) && machine.screenArea(address);
      const [index] = area ? cellsIn(placed, area) : [];
      return index === undefined ? undefined : areaOfCell(placed, cellOfIndex(grid, index));
    },
    lay(patches) {
      for (const { area, value } of patches) {
        for (const index of cellsIn(placed, area)) {
          addresses[index].forEach((address, at) =>
            machine.write(address, Uint8Array.of(shown.get(value)![at])),
          );
        }
      }
    },
    grids: () => [],
  };
}
