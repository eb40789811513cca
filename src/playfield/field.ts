import { type Cells, createGrid, type Grid, rowOf, valueCount } from '../level/grid.ts';
import { DEFAULT_PLAYFIELD_RULES, type PlayfieldRules } from '../level/playfield-rules.ts';

type FieldRules = Pick<PlayfieldRules, 'empty' | 'ceiling'>;

/** A playField that never changes. A lock copies the rows that it writes and shares the rest. */
export interface Field extends Readonly<FieldRules> {
  readonly width: number;
  readonly height: number;
  readonly rows: readonly Cells[];
  /** Once rows have fallen: which of the level's rows each is, or -1 if it came in at the top. */
  readonly levelRows?: readonly number[];
}

/** Why a bit of fieldMask is set. */
type Obstacle = 'floor' | 'wall' | 'ceiling' | 'block';

/** A view of the grid's own cells: nothing is copied. */
export function fieldOf(
  grid: Grid,
  { empty, ceiling }: FieldRules = DEFAULT_PLAYFIELD_RULES,
): Field {
  const { width, height } = grid;
  const rows = Array.from({ length: height }, (_, row) => rowOf(grid, row));
  return { width, height, rows, empty, ceiling };
}

/** `previous` is an earlier result. Its cells are reused, so that only the rows that differ are copied. */
export function gridOf(
  { width, height, rows }: Field,
  previous?: { field: Field; grid: Grid },
): Grid {
  const values = valueCount({ cells: rows[0] });
  const fits = (old: Grid) =>
    old.width === width && old.height === height && valueCount(old) === values;
  const before = previous && fits(previous.grid) ? previous : undefined;
  const grid = before ? { ...before.grid } : createGrid(width, height, 0, values);
  rows.forEach((cells, row) => {
    if (cells !== before?.field.rows[row]) grid.cells.set(cells, row * width);
  });
  return grid;
}

export function obstacleAt(field: Field, column: number, row: number): Obstacle | undefined {
  if (row >= field.height) return 'floor';
  if (column < 0 || column >= field.width) return 'wall';
  if (row < 0) return field.ceiling ? 'ceiling' : undefined;
  return field.rows[row][column] !== field.empty ? 'block' : undefined;
}

export function withBlock(field: Field, column: number, row: number, spriteId: number): Field {
  return { ...field, rows: field.rows.with(row, field.rows[row].with(column, spriteId)) };
}

/** The rows above `row` fall by one, and an empty row comes in at the top. */
export function withoutRow(field: Field, row: number): Field {
  const { rows, levelRows = rows.map((_, index) => index) } = field;
  return {
    ...field,
    rows: [rows[row].map(() => field.empty), ...rows.toSpliced(row, 1)],
    levelRows: [-1, ...levelRows.toSpliced(row, 1)],
  };
}
