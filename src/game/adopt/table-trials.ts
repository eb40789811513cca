// A table that has been fitted to the screen is tried: its edges, and then its cells all over.
import { attempt, InputError } from '../../base/errors.ts';
import { type Cell, intersect, union } from '../../base/geometry.ts';
import type { ReadOptions } from '../../formats/format.ts';
import { levelCells, transposed } from '../../formats/storage/arrangement.ts';
import { paintStored, type StoredBytes } from '../../formats/storage/bytes.ts';
import { byteAt, countBytes, type Grid } from '../../level/grid.ts';
import type { Screen } from '../../machines/machine.ts';
import { groupsOf, range } from '../counting.ts';
import { SIDE } from './byte-changes.ts';
import { areaOfCell, cellOfIndex, isOnScreen, place, type Placed, shownCells } from './placing.ts';
import { changeBetween, cut, wholeOf } from './screens.ts';
import type { StartUp } from './start-up.ts';
import type { Candidate } from './table-candidates.ts';
import { axesOf, type TableFit } from './table-fits.ts';
import { mapped, unitOfRow } from './table-forms.ts';

type Size = Pick<Grid, 'width' | 'height'>;

/** A table read as a level, and where the screen shows it. */
export interface Reading extends Placed {
  fit: TableFit;
  /** Of the table's own rows. */
  size: Size;
  options: ReadOptions;
  stored: StoredBytes;
}

const NARROWEST = 3;
/** One cell in so many is changed in the trial of them all. */
const SPARSENESS = 7;
/** Rows past the screen's edge that are no more than this share may be colours, as on a NES. */
const MOST_TRAILING = 1 / 8;

/** The level in the first `size` of a table's columns and rows. */
export function readingOf(
  candidate: Candidate,
  fit: TableFit,
  screen: Screen,
  size: Size = fit.stored,
): Reading | undefined {
  const { form, byColumns, mirrorAt } = fit;
  const [across, down] = (['x', 'y'] as const).map((axis) => {
    const { tile, origins, isFlipped } = fit[axis];
    const line = mirrorAt[axis];
    const halves = line && Math.round((2 * line - origins[0] - origins.at(-1)!) / tile);
    let kept = size[SIDE[byColumns === (axis === 'x') ? 'y' : 'x']];
    if (halves && !isFlipped) kept = Math.min(kept, Math.ceil(halves / 2));
    const side = line ? 2 * kept - Math.abs(halves! % 2) : kept;
    const shifted = origins.map((origin) => origin - (isFlipped ? kept * tile : 0));
    return { ...fit[axis], origins: shifted, kept, side };
  });
  const [columns, rows] = byColumns ? [down.kept, across.kept] : [across.kept, down.kept];
  const { cells } = unitOfRow(candidate, form.bits ?? 8);
  const [stride, used] = [fit.stored.width, columns].map((each) => Math.ceil(each / cells));
  const options: ReadOptions = {
    ...form,
    ...(used < stride && !form.rowPointers && { stride: form.stride ?? stride }),
    ...(byColumns && { byColumns, header: transposed(form).header }),
    flip: axesOf(across.isFlipped, down.isFlipped),
    mirror: axesOf(mirrorAt.x, mirrorAt.y),
    width: across.side,
    height: down.side,
  };
  const stored = Math.min(columns, rows) > 1 && mapped(candidate, options);
  const grid = stored && attempt(stored.grid);
  if (!stored || !grid || grid instanceof InputError) return undefined;
  const placed = place(grid, [across, down], screen);
  return { ...placed, fit, size: { width: columns, height: rows }, options, stored };
}

/** For each value, the commonest other one that looks different. */
function contrasts(reading: Reading, screen: Screen): (value: number) => number {
  const usual = groupsOf(shownCells(reading, screen), ({ value }) => value).map(
    (all) => groupsOf(all, ({ hash }) => hash)[0][0],
  );
  return (value) => {
    const own = usual.find((each) => each.value === value)?.hash;
    return usual.find(({ value: other, hash }) => other !== value && hash !== own)?.value ?? value;
  };
}

export class TableTrials {
  constructor(
    private readonly startUp: StartUp,
    private readonly candidate: Candidate,
  ) {}

  /** Without the last columns and rows that are not cells: padding, marks, or the next level. */
  trimmed(whole: Reading, given: ReadOptions): Reading {
    let reading = whole;
    for (const side of ['height', 'width'] as const) {
      if (given[side]) continue;
      const size = { ...reading.size, [side]: this.usedSide(reading, side) };
      if (size[side] === reading.size[side]) continue;
      reading = readingOf(this.candidate, whole.fit, this.startUp.screen, size) ?? reading;
    }
    return reading;
  }

  /**
   * Changes cells all over the level. 1 if just those change on the screen, and 0 if they change no
   * more than the others. Undefined if the table has no room for it.
   */
  agreement(reading: Reading): number | undefined {
    const { grid, stored } = reading;
    const all = range(grid.cells.length).map((at) => cellOfIndex(grid, at));
    // By a hash, so that the cells line up in no direction.
    const chosen = all.filter((_, at) => (Math.imul(at + 1, 0x9e3779b1) >>> 16) % SPARSENESS === 0);
    // A run can take another value, but cannot be split.
    const runs = (cell: Cell) => stored.cellsAt(stored.offsetOf(cell) ?? -1);
    const cells = stored.storage.packed
      ? all
          .filter((cell) => (stored.offsetOf(cell) ?? 0) % SPARSENESS === 1)
          .slice(0, 64)
          .flatMap(runs)
      : chosen;
    // A value that stands once may be where the player starts.
    const cellsOf = countBytes(grid);
    const tried = this.withChanged(
      reading,
      cells.filter((cell) => stored.storage.packed || cellsOf[byteAt(grid, cell)!] > 1),
    );
    if (!tried) return undefined;
    const { screen } = this.startUp;
    const counts = { painted: 0, shown: 0, others: 0, strays: 0 };
    all.forEach((cell, at) => {
      const area = areaOfCell(reading, cell);
      if (!isOnScreen(screen, area)) return;
      const hasChanged = Number(changeBetween(screen, tried.screen, area) !== undefined);
      const isPainted = tried.grid.cells[at] !== grid.cells[at];
      counts[isPainted ? 'painted' : 'others']++;
      counts[isPainted ? 'shown' : 'strays'] += hasChanged;
    });
    // The player may hide one.
    const hidden = Number(counts.shown > 0 && counts.shown < counts.painted);
    return counts.painted > 0
      ? counts.shown / (counts.painted - hidden) - counts.strays / (counts.others || 1)
      : undefined;
  }

  /** The level with these cells changed, and what the screen then shows. */
  private withChanged(reading: Reading, cells: Cell[]) {
    const { startUp, candidate } = this;
    const { grid: old, stored } = reading;
    const contrast = contrasts(reading, startUp.screen);
    const grid = { ...old, cells: old.cells.slice() };
    for (const cell of cells) paintStored(grid, stored, cell, contrast(byteAt(old, cell)!));
    const bytes = attempt(() => stored.bytesWith(grid));
    if (bytes instanceof InputError || bytes.length > stored.byteLength) return undefined;
    return {
      grid,
      screen: startUp.screenWith(
        candidate.addresses,
        bytes.subarray(0, candidate.read.at(-1)! + 1),
      ),
    };
  }

  /** How many of the table's columns or rows are cells. */
  private usedSide(reading: Reading, side: keyof Size): number {
    const { startUp, candidate } = this;
    const { screen } = startUp;
    const { size, grid, stored, options } = reading;
    const lineAt = (at: number) =>
      range(size[side === 'width' ? 'height' : 'width']).map((other) => {
        const cell = side === 'width' ? { column: at, row: other } : { column: other, row: at };
        return levelCells(cell, options, grid)[0];
      });
    const isShown = (cell: Cell) => intersect(areaOfCell(reading, cell), wholeOf(screen));
    const isRead = (cell: Cell) =>
      startUp.hasRead(candidate.address + (stored.offsetOf(cell) ?? 0));
    const changeWith = (cells: Cell[]) => {
      const tried = this.withChanged(reading, cells);
      return !tried || changeBetween(screen, tried.screen) !== undefined;
    };
    const isFiller = (line: Cell[]) => {
      const [value, ...others] = new Set(line.map((cell) => byteAt(grid, cell)));
      if (others.length > 0) return false;
      const shown = line
        .filter(isShown)
        .map((cell) => new Set(cut(screen, areaOfCell(reading, cell))));
      const isBlank = 2 * shown.filter((colours) => colours.size > 1).length <= shown.length;
      const isMark = grid.cells.filter((each) => each === value).length === line.length;
      return (isMark && isBlank && !this.showsInPlace(reading, line)) || !changeWith(line);
    };
    const lines = range(size[side]).map(lineAt);
    const read = lines.findLastIndex((line) => line.some(isRead)) + 1;
    const shown = lines.findLastIndex((line) => line.some(isShown)) + 1;
    // Off the screen, a level that scrolls is unread too. Levels that follow are of the same size.
    const isCut = read < shown || (side === 'height' && size.height % read === 0);
    let used = isCut ? read : size[side];
    const trailing = lines.slice(shown, used);
    const isTrailer = trailing.length > 0 && trailing.length <= MOST_TRAILING * used;
    if (side === 'height' && isTrailer && changeWith(trailing.flat())) used = shown;
    while (used > NARROWEST && isFiller(lines[used - 1])) used--;
    return Math.max(used, Math.min(NARROWEST, size[side]));
  }

  /** Whether a change to a line of cells shows there, and nowhere else. */
  private showsInPlace(reading: Reading, line: Cell[]): boolean {
    const tried = this.withChanged(reading, line);
    const change = tried && changeBetween(this.startUp.screen, tried.screen);
    const area = line.map((cell) => areaOfCell(reading, cell)).reduce(union);
    return !!change && change.width <= area.width && change.height <= area.height;
  }
}
