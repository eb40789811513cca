// Between a level and a table that holds it by columns, backwards or only in half. Options and
// links give the level's size, while whatever reads or writes the table sees only its own rows.
import { InputError } from '../../base/errors.ts';
import type { Cell } from '../../base/geometry.ts';
import { hex } from '../../base/numbers.ts';
import { createGrid, type Grid, valueCount } from '../../level/grid.ts';
import { hasAxis, isRearranged, type Storage, storageIn } from '../../level/storage.ts';
import type { ReadOptions } from '../format.ts';
import { checkCellsFit } from '../table-shape.ts';

type Size = Pick<Grid, 'width' | 'height'>;
type Arrangement = Pick<Storage, 'byColumns' | 'flip' | 'mirror'>;

const SWAPPED = { width: 'height', height: 'width', length: 'length', '-': '-' } as const;

/** The part of a side that the table holds. */
const keptOf = (side: number, { mirror }: Arrangement, axis: 'x' | 'y') =>
  hasAxis(mirror, axis) ? Math.ceil(side / 2) : side;

/** By columns, a level's width is its table's height. */
export function transposed<Options extends ReadOptions>(options: Options): Options {
  const { width, height, header } = options;
  const fields = header && { header: header.map((each) => SWAPPED[each]) };
  return { ...options, width: height, height: width, ...fields };
}

/** The options for the table's own rows. */
export function tableOptions<Options extends ReadOptions>(options: Options): Options {
  if (!isRearranged(options)) return options;
  const { byColumns, flip: _flip, mirror: _mirror, width, height, ...others } = options;
  const kept = {
    ...others,
    width: width && keptOf(width, options, 'x'),
    height: height && keptOf(height, options, 'y'),
  } as Options;
  return byColumns ? transposed(kept) : kept;
}

/** The reverse of `tableOptions`. A mirrored side is taken to be even, so an odd one is stated. */
export function levelOptions<Options extends ReadOptions>(
  ofTable: Options,
  { byColumns, flip, mirror }: Arrangement,
  level: Size,
): Options {
  const { width, height, ...others } = byColumns ? transposed(ofTable) : ofTable;
  const isOdd = (side: number, axis: 'x' | 'y') => hasAxis(mirror, axis) && side % 2 === 1;
  return {
    ...others,
    ...storageIn({ byColumns, flip, mirror }),
    ...((width || isOdd(level.width, 'x')) && { width: level.width }),
    ...((height || isOdd(level.height, 'y')) && { height: level.height }),
  } as Options;
}

/** The size of the level that a table holds. Only the options can say that a mirrored side is odd. */
export function levelSize(table: Size, options: ReadOptions): Size {
  const { width, height } = options.byColumns ? transposed(table) : table;
  const whole = (kept: number, axis: 'x' | 'y', given = 0) =>
    hasAxis(options.mirror, axis) ? 2 * kept - (given % 2) : kept;
  return { width: whole(width, 'x', options.width), height: whole(height, 'y', options.height) };
}

/** For a column or a row of the level, the table's. */
function along(side: number, arrangement: Arrangement, axis: 'x' | 'y', at: number): number {
  const kept = keptOf(side, arrangement, axis);
  const folded = at < kept ? at : side - 1 - at;
  return hasAxis(arrangement.flip, axis) ? kept - 1 - folded : folded;
}

/** Where the table holds a cell of the level. */
export function tableCell(cell: Cell, arrangement: Arrangement, { width, height }: Size): Cell {
  const column = along(width, arrangement, 'x', cell.column);
  const row = along(height, arrangement, 'y', cell.row);
  return arrangement.byColumns ? { column: row, row: column } : { column, row };
}

/** The cells of the level that show a cell of the table: one, and its mirror images. */
export function levelCells(cell: Cell, arrangement: Arrangement, { width, height }: Size): Cell[] {
  const shownAt = (side: number, axis: 'x' | 'y', stored: number) => {
    const at = along(side, arrangement, axis, stored);
    return hasAxis(arrangement.mirror, axis) && at !== side - 1 - at ? [at, side - 1 - at] : [at];
  };
  const [across, down] = arrangement.byColumns ? [cell.row, cell.column] : [cell.column, cell.row];
  const columns = shownAt(width, 'x', across);
  return shownAt(height, 'y', down).flatMap((row) => columns.map((column) => ({ column, row })));
}

/** Visits the index of each cell of a level, with that of the table's cell which holds it. */
function eachPair(level: Size, table: Size, arrangement: Arrangement, visit: Visit): void {
  const [across, down] = arrangement.byColumns ? [table.width, 1] : [1, table.width];
  for (let row = 0, index = 0; row < level.height; row++) {
    const first = down * along(level.height, arrangement, 'y', row);
    for (let column = 0; column < level.width; column++)
      visit(index++, first + across * along(level.width, arrangement, 'x', column));
  }
}

type Visit = (inLevel: number, inTable: number) => void;

export function levelGrid(table: Grid, options: ReadOptions): Grid {
  if (!isRearranged(options)) return table;
  const { width, height } = levelSize(table, options);
  const level = createGrid(width, height, 0, valueCount(table));
  eachPair(level, table, options, (to, from) => (level.cells[to] = table.cells[from]));
  return level;
}

/** The table's cells. A mirrored level whose halves differ is refused, since one would be lost. */
export function tableGrid(level: Grid, options: ReadOptions): Grid {
  if (!isRearranged(options)) return level;
  // Later the fault would be named by its place in the table.
  if (options.bits && options.bits < 8) checkCellsFit(level, options.bits);
  const { width, height } = tableOptions({ ...options, width: level.width, height: level.height });
  const table = createGrid(width, height, 0, valueCount(level));
  eachPair(level, table, options, (from, to) => (table.cells[to] = level.cells[from]));
  eachPair(level, table, options, (index, stored) => {
    if (level.cells[index] === table.cells[stored]) return;
    const cell = { column: stored % width, row: Math.floor(stored / width) };
    const [one, other] = [
      { column: index % level.width, row: Math.floor(index / level.width) },
      levelCells(cell, options, level).at(-1)!,
    ].map(({ column, row }) => `column ${column}, row ${row}`);
    throw new InputError(
      `the game mirrors its table, so ${one} and ${other} are stored as one, and cannot be ` +
        `${hex(level.cells[index])} and ${hex(table.cells[stored])}: paint them alike`,
    );
  });
  return table;
}
