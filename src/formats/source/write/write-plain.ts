import { attempt, InputError } from '../../../base/errors.ts';
import { type Grid, valueCount } from '../../../level/grid.ts';
import { cellsIntoTable } from '../../table-shape.ts';
import type { Numbers } from '../elements.ts';
import { findTable } from '../find-table.ts';
import { errorAt } from '../syntax/source-text.ts';
import { PlainRows } from '../table-rows.ts';
import { declaredSizeEdits, headerValues } from './declared-size.ts';
import type { TextEdit } from './edits.ts';
import { hasSize } from './locate.ts';
import { nextChange, paint } from './paint.ts';
import { checkResizable, reflow, reshape, tupleCommas, writeOut } from './resize.ts';
import type { SourceDraft } from './source-draft.ts';

/** The values of the whole table once it holds `grid`. */
function valuesFor(tableRows: PlainRows, grid: Grid): Numbers {
  const { shape, table } = tableRows;
  // A list with no type holds any value.
  const bits = tableRows.size === 0 && shape.bits === 8 ? 16 : shape.bits;
  const negatives = tableRows.negatives.byCell(valueCount(grid) === 0x100);
  const before = tableRows.negatives.units;
  return tableRows.valuesWith((units) => {
    const error = attempt(() => cellsIntoTable(units, grid, { ...shape, bits }));
    if (error instanceof InputError) throw errorAt(table.at, `${table.label}: ${error.reason}`);
    for (let index = 0; negatives.size > 0 && index < units.length; index++) {
      if (units[index] !== before[index])
        units[index] = negatives.get(units[index]) ?? units[index];
    }
  });
}

/** Puts grids into tables of bare rows, all at once, since they may share a declared size. */
export class PlainRewrite {
  constructor(
    readonly draft: SourceDraft,
    public allRows: PlainRows[],
    readonly grids: Grid[],
  ) {}

  async run(): Promise<void> {
    const { draft } = this;
    const resized = this.allRows.map((tableRows, index) => !hasSize(tableRows, this.grids[index]));
    const headers = this.allRows.map((tableRows, index) =>
      resized[index] ? headerValues(tableRows, this.grids[index]) : [],
    );
    if (resized.includes(true)) await this.#resize(resized);
    const wanted = this.allRows.map((tableRows, index) => {
      const values = valuesFor(tableRows, this.grids[index]);
      for (const [at, value] of headers[index]) values[at] = value;
      return values;
    });
    const painted = this.allRows.map((tableRows, index) =>
      paint(tableRows, wanted[index], draft.numbersOnly),
    );
    if (await draft.paint(painted)) this.#reread();
    this.allRows.forEach(({ elements, table }, index) => {
      const values = wanted[index];
      if (elements.count !== values.length || nextChange(elements, values, 0) < values.length)
        throw draft.mismatch(table.label);
    });
  }

  async #resize(resized: boolean[]): Promise<void> {
    const { draft } = this;
    const step = async (
      editsFor: (tableRows: PlainRows, grid: Grid) => TextEdit[],
      sizes?: Grid[],
    ) => {
      const edits = this.allRows.flatMap((tableRows, index) =>
        resized[index] ? editsFor(tableRows, this.grids[index]) : [],
      );
      if ((await draft.apply(edits)) || sizes) this.#reread(sizes);
    };
    draft.needsReview = draft.resized = true;
    this.allRows.forEach((tableRows, index) => {
      const [{ table, shape }, grid] = [tableRows, this.grids[index]];
      if (!resized[index]) return;
      checkResizable(tableRows, grid);
      draft.notes.push(
        `${table.label} was ${shape.width}x${shape.height} and is now ${grid.width}x${grid.height}`,
        ...declaredSizeEdits(tableRows, grid).notes,
      );
    });
    await step((tableRows) => writeOut(tableRows, draft.numbersOnly));
    await step(reflow);
    await step(tupleCommas);
    const spare = (tableRows: PlainRows) =>
      tableRows.elements.count -
      tableRows.elementOf(tableRows.shape.width - 1, tableRows.shape.height - 1);
    const before = this.allRows.map(spare);
    await step(
      (tableRows, grid) => [
        ...reshape(tableRows, grid),
        ...declaredSizeEdits(tableRows, grid).edits,
      ],
      this.grids,
    );
    // Anything else after the last cell would mean that the declared size and the data disagree.
    const uneven = this.allRows.find(
      (tableRows, index) =>
        tableRows.shape.stride === undefined &&
        tableRows.shape.bits >= 8 &&
        spare(tableRows) !== before[index],
    );
    if (uneven) throw draft.mismatch(uneven.table.label);
  }

  /** Reads the tables again, at their size or at `sizes`. */
  #reread(sizes?: Grid[]): void {
    const { scanned } = this.draft;
    this.allRows = this.allRows.map(({ options, shape, table, tables, negatives }, index) => {
      const negativeBits = negatives.bits ?? options.negativeBits;
      const { width, height } = sizes?.[index] ?? shape;
      const tableRows = attempt(
        () =>
          new PlainRows(findTable(scanned, table.label), scanned.source, {
            ...options,
            negativeBits,
            width,
            height,
          }),
      );
      if (tableRows instanceof InputError || tableRows.tables.length !== tables.length)
        throw this.draft.mismatch(table.label);
      return tableRows;
    });
  }
}
