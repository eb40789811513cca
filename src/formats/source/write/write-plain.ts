import { attempt, InputError } from '../../../base/errors.ts';
import { type Grid, valueCount } from '../../../level/grid.ts';
import { cellsIntoTable } from '../../table-shape.ts';
import { findTable } from '../find-table.ts';
import { errorAt } from '../syntax/source-text.ts';
import { PlainRows } from '../table-rows.ts';
import { declaredSizeEdits, headerValues } from './declared-size.ts';
import type { SourceRewrite } from './source-rewrite.ts';
import type { TextEdit } from './edits.ts';
import { hasSize } from './locate.ts';
import { paint, sameValue } from './paint.ts';
import { checkResizable, reflow, reshape, writeOut } from './resize.ts';
import { tupleCommas } from './tuples.ts';

/** The values of the whole table once it holds `grid`. */
function valuesFor(view: PlainRows, grid: Grid): Int32Array {
  const { shape, table } = view;
  // A list with no type holds any value.
  const bits = view.size === 0 && shape.bits === 8 ? 16 : shape.bits;
  const negatives = view.negatives.byCell(valueCount(grid) === 0x100);
  const before = view.negatives.units;
  return view.valuesWith((units) => {
    const fault = attempt(() => cellsIntoTable(units, grid, { ...shape, bits }));
    if (fault instanceof InputError) throw errorAt(table.at, `${table.label}: ${fault.reason}`);
    for (let index = 0; negatives.size > 0 && index < units.length; index++) {
      if (units[index] !== before[index])
        units[index] = negatives.get(units[index]) ?? units[index];
    }
  });
}

/** Puts grids into tables of bare rows, all at once, since they may share a declared size. */
export class PlainRewrite {
  constructor(
    readonly draft: SourceRewrite,
    public views: PlainRows[],
    readonly grids: Grid[],
  ) {}

  async run(): Promise<void> {
    const { draft } = this;
    const resized = this.views.map((view, index) => !hasSize(view, this.grids[index]));
    const headers = this.views.map((view, index) =>
      resized[index] ? headerValues(view, this.grids[index]) : [],
    );
    if (resized.includes(true)) await this.#resize(resized);
    const wanted = this.views.map((view, index) => {
      const values = valuesFor(view, this.grids[index]);
      for (const [at, value] of headers[index]) values[at] = value;
      return values;
    });
    const painted = this.views.map((view, index) => paint(view, wanted[index], draft.plainly));
    if (await draft.paint(painted)) this.#reread();
    this.views.forEach(({ elements, table }, index) => {
      const holds = (value: number, at: number) =>
        value === elements.values[at] ||
        sameValue(value, elements.values[at], elements.notationAt(at).size);
      if (elements.count !== wanted[index].length || !wanted[index].every(holds))
        throw draft.mismatch(table.label);
    });
  }

  async #resize(resized: boolean[]): Promise<void> {
    const { draft } = this;
    const step = async (editsFor: (view: PlainRows, grid: Grid) => TextEdit[], sizes?: Grid[]) => {
      const edits = this.views.flatMap((view, index) =>
        resized[index] ? editsFor(view, this.grids[index]) : [],
      );
      if ((await draft.apply(edits)) || sizes) this.#reread(sizes);
    };
    draft.needsReview = draft.resized = true;
    this.views.forEach((view, index) => {
      const [{ table, shape }, grid] = [view, this.grids[index]];
      if (!resized[index]) return;
      checkResizable(view, grid);
      draft.notes.push(
        `${table.label} was ${shape.width}x${shape.height} and is now ${grid.width}x${grid.height}`,
        ...declaredSizeEdits(view, grid).notes,
      );
    });
    await step((view) => writeOut(view, draft.plainly));
    await step(reflow);
    await step(tupleCommas);
    const spare = (view: PlainRows) =>
      view.elements.count - view.elementOf(view.shape.width - 1, view.shape.height - 1);
    const before = this.views.map(spare);
    await step(
      (view, grid) => [...reshape(view, grid), ...declaredSizeEdits(view, grid).edits],
      this.grids,
    );
    // Anything else after the last cell would mean that the declared size and the data disagree.
    const uneven = this.views.find(
      (view, index) =>
        view.shape.stride === undefined && view.shape.bits >= 8 && spare(view) !== before[index],
    );
    if (uneven) throw draft.mismatch(uneven.table.label);
  }

  /** Reads the tables again, at their size or at `sizes`. */
  #reread(sizes?: Grid[]): void {
    const { scanned } = this.draft;
    this.views = this.views.map(({ options, shape, table, tables, negatives }, index) => {
      const negativeBits = negatives.bits ?? options.negativeBits;
      const { width, height } = sizes?.[index] ?? shape;
      const view = attempt(
        () =>
          new PlainRows(findTable(scanned, table.label), scanned.source, {
            ...options,
            negativeBits,
            width,
            height,
          }),
      );
      if (view instanceof InputError || view.tables.length !== tables.length)
        throw this.draft.mismatch(table.label);
      return view;
    });
  }
}
