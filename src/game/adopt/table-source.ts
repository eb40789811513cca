import { type Cell, sameCell, union } from '../../base/geometry.ts';
import { paintStored } from '../../formats/storage/bytes.ts';
import { isRearranged } from '../../level/storage.ts';
import type { Machine } from '../../machines/machine.ts';
import { Copies, holds, overlaps } from '../copies.ts';
import type { Checkpoint } from '../playback.ts';
import { gridOf, type LevelMemory } from '../tables.ts';
import type { PlacedTable } from './find-table.ts';
import { areaOfCell, cellOfIndex, cellsIn } from './placing.ts';
import type { StartUp } from './start-up.ts';
import type { WallSource } from './wall-source.ts';

/** The working copies that the game has made by a moment of play. It is left at that moment. */
export function copiesOf(
  startUp: StartUp,
  table: PlacedTable,
  { snapshot }: Checkpoint,
): LevelMemory[] {
  const { machine, origin, game } = startUp;
  machine.restore(origin);
  const copies = new Copies(machine, game.symbols, origin, table.tables, table);
  machine.restore(snapshot);
  copies.search();
  // Another level's table may resemble this one, but is never written.
  const written = machine.changesSince(origin);
  return copies.current().filter((copy) => written.some((span) => overlaps(span, copy)));
}

/** The level's tables and their working copies, as what the game may look at to find a wall. */
export function tableSource(
  machine: Machine,
  table: PlacedTable,
  copies: LevelMemory[],
): WallSource {
  const { grid } = table;
  // Runs are unpacked before play, and a patch may not fit in them.
  const live = [...table.tables, ...copies].filter(({ storage }) => !storage.packed);
  let laid = grid;
  return {
    reads: 'tiles',
    name: 'the table',
    isDrawn: false,
    areaOf(address) {
      const region = live.find((each) => holds(each, address));
      const cells = region?.cellsAt(address - region.address) ?? [];
      if (!region || cells.length === 0) return undefined;
      const { storage } = region;
      const isFirstImage = (cell: Cell) => sameCell(cell, region.imagesOf(cell)[0]);
      const areas = cells.filter(isFirstImage).map((cell) => areaOfCell(table, cell));
      const area = areas.reduce(union);
      // The spare bits of a row's last byte are read as the others are.
      const count = isRearranged(storage) ? 1 : 8 / storage.bits;
      return { ...area, width: Math.max(area.width, count * table.tileSize[0]) };
    },
    lay(patches) {
      for (const region of live) {
        laid = { ...grid, cells: grid.cells.slice() };
        for (const { area, value } of patches) {
          for (const at of cellsIn(table, area))
            paintStored(laid, region, cellOfIndex(grid, at), value);
        }
        machine.write(region.address, region.bytesWith(laid));
      }
    },
    grids: () => live.map((region) => gridOf(machine, region, laid)),
  };
}
