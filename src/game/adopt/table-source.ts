import { union } from '../../base/geometry.ts';
import { paintStored } from '../../formats/storage/bytes.ts';
import { hasAxis, isRearranged } from '../../level/storage.ts';
import type { Machine } from '../../machines/machine.ts';
import { Copies, holds, overlaps } from '../copies.ts';
import type { Checkpoint } from '../playback.ts';
import type { Region } from '../tables.ts';
import type { PlacedTable } from './find-table.ts';
import { areaOfCell, cellOfIndex, cellsIn } from './placing.ts';
import type { StartUp } from './start-up.ts';
import type { Patch, WallSource } from './wall-source.ts';

/** The working copies that the game has made by a moment of play. It is left at that moment. */
export function copiesOf(startUp: StartUp, table: PlacedTable, { snapshot }: Checkpoint): Region[] {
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
export function tableSource(machine: Machine, table: PlacedTable, copies: Region[]): WallSource {
  const { grid, stored } = table;
  const { storage } = stored;
  const isStored = ({ length }: Region) => length === stored.byteLength;
  // Runs are unpacked before play, and a patch may not fit in them.
  const live = [...table.tables, ...copies].filter((each) => !storage.packed || !isStored(each));
  const patched = (patches: Patch[], asStored: boolean) => {
    const result = { ...grid, cells: grid.cells.slice() };
    for (const { area, value } of patches) {
      for (const at of cellsIn(table, area)) {
        if (asStored) paintStored(result, stored, cellOfIndex(grid, at), value);
        else result.cells[at] = value;
      }
    }
    return result;
  };
  let laid = grid;
  return {
    reads: 'tiles',
    name: 'the table',
    isDrawn: false,
    areaOf(address) {
      const region = live.find((each) => holds(each, address));
      const cells = region?.cellsAt(address - region.address) ?? [];
      if (cells.length === 0) return undefined;
      const area = cells
        .filter(
          ({ column }) =>
            !hasAxis(storage.mirror, 'x') || cells.length === 1 || 2 * column < grid.width,
        )
        .filter(
          ({ row }) => !hasAxis(storage.mirror, 'y') || cells.length === 1 || 2 * row < grid.height,
        )
        .map((cell) => areaOfCell(table, cell))
        .reduce(union);
      // The spare bits of a row's last byte are read as the others are.
      const count = isStored(region!) && !isRearranged(storage) ? 8 / storage.bits : 1;
      return { ...area, width: Math.max(area.width, count * table.tileSize[0]) };
    },
    lay(patches) {
      laid = patched(patches, false);
      const asStored = storage.mirror || storage.rowPointers ? patched(patches, true) : laid;
      for (const region of live)
        machine.write(region.address, region.bytesWith(isStored(region) ? asStored : laid));
    },
    grids: () => live.map((each) => each.gridIn(machine.read(each.address, each.length), laid)),
  };
}
