import type { Rect } from '../../base/geometry.ts';
import { countBytes, type Grid, hasCell } from '../../level/grid.ts';
import { mapBytes } from '../../formats/storage/bytes.ts';
import type { Machine, Span } from '../../machines/machine.ts';
import { holds } from '../copies.ts';
import type { Region } from '../tables.ts';
import type { PlacedTable } from './find-table.ts';
import { areaOfCell, cellOfIndex, cellUnder, type Placed } from './placing.ts';
import { commonest } from '../counting.ts';

/** A value for every cell or pixel that an area touches. */
export interface Patch {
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
  lay(patches: Patch[]): void;
  /** The cells as the game now has them, in each place where it does. */
  grids(): Grid[];
}

function cellsIn(placed: Placed, { x, y, width, height }: Rect): number[] {
  const first = cellUnder(placed, { x, y });
  const last = cellUnder(placed, { x: x + width - 1, y: y + height - 1 });
  const { grid } = placed;
  const indexes: number[] = [];
  for (let row = Math.max(first.row, 0); row <= Math.min(last.row, grid.height - 1); row++) {
    for (let column = Math.max(first.column, 0); column <= last.column; column++) {
      if (!hasCell(grid, column, row)) break;
      indexes.push(row * grid.width + column);
    }
  }
  return indexes;
}

/** The table and its working copies, which hold its bytes or else a byte for each cell. */
export function tableGround(machine: Machine, table: PlacedTable, regions: Region[]): WallSource {
  const { grid, stored } = table;
  const isStored = ({ length }: Span) => length === stored.byteLength;
  const form = { ...stored.storage, width: grid.width, height: grid.height };
  // Runs are unpacked before play, and a patch may not fit in them.
  const live = regions.filter((region) => !stored.storage.packed || !isStored(region));
  return {
    reads: 'tiles',
    name: 'the table',
    isDrawn: false,
    areaOf(address) {
      const region = live.find((each) => holds(each, address));
      const [first] = region?.cellsAt(address - region.address) ?? [];
      if (!first) return undefined;
      // The spare bits of a row's last byte are read as the others are.
      const area = areaOfCell(table, first);
      const count = isStored(region!) ? Math.max(1, 8 / stored.storage.bits) : 1;
      return { ...area, width: area.width * count };
    },
    lay(patches) {
      const cells = grid.cells.slice();
      for (const { area, value } of patches)
        for (const at of cellsIn(table, area)) cells[at] = value;
      for (const region of live) {
        const bytes = isStored(region)
          ? stored.bytesWith({ ...grid, cells })
          : Uint8Array.from(cells);
        machine.write(region.address, bytes.subarray(0, region.length));
      }
    },
    grids: () =>
      live.map((region) => {
        const bytes = machine.read(region.address, region.length);
        return isStored(region) ? mapBytes(bytes, form).grid() : { ...grid, cells: bytes };
      }),
  };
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
