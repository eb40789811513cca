import { attempt, InputError } from '../../../base/errors.ts';
import type { Cell } from '../../../base/geometry.ts';
import type { Grid } from '../../../level/grid.ts';
import { type Storage, storageIn } from '../../../level/storage.ts';
import type { ReadOptions } from '../../format.ts';
import { levelGrid, levelOptions, levelSize, tableCell } from '../../storage/arrangement.ts';
import { errorAt, type TextPosition } from '../syntax/source-text.ts';
import type { PlainRows } from '../table-rows.ts';
import type { Table } from '../table.ts';
import type { StoredRows } from './stored-rows.ts';

/** The level that a table holds by columns, backwards or in half. */
export class ArrangedRows {
  readonly table: Table;
  readonly #size: Pick<Grid, 'width' | 'height'>;

  /** `written` was opened with the `tableOptions` of `options`. */
  constructor(
    readonly written: PlainRows | StoredRows,
    readonly options: ReadOptions,
  ) {
    this.table = written.table;
    this.#size = levelSize(written.shape, options);
  }

  get storage(): Storage {
    return storageIn(levelOptions(this.written.storage, this.options, this.#size));
  }

  grid(): Grid {
    const written = this.written.grid();
    const grid = attempt(() => levelGrid(written, this.options));
    if (grid instanceof InputError) throw errorAt(this.table.at, grid.reason);
    return grid;
  }

  textPositionOfCell(cell: Cell): TextPosition {
    return this.written.textPositionOfCell(tableCell(cell, this.options, this.#size));
  }

  fewestOptions(): ReadOptions {
    return levelOptions(this.written.fewestOptions(), this.options, this.#size);
  }
}
