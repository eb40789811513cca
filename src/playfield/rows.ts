import { type Cells, rowOf, valueCount } from '../level/grid.ts';
import type { Playfield } from '../level/level.ts';
import { shapeOf } from '../level/pieces.ts';
import { ROTATIONS } from '../level/playfield-rules.ts';
import type { CellWriter } from '../level/stroke.ts';
import { tileSetOf } from '../level/tile-set.ts';
import type { Twins } from '../level/twins.ts';
import { pieceMaskOf, spriteIdOf } from './pieces.ts';
import { blocksOf } from './shapes.ts';

/** Writes runs of equal values, which costs a stroke far less than single cells. */
export function writeRow(writer: CellWriter, row: number, values: Cells): void {
  for (let from = 0, to = 1; from < values.length; from = to++) {
    while (values[to] === values[from]) to++;
    writer.write(from, row, values[from], to - from);
  }
}

/** Fills the row with `value`, all but the column `gap`. */
export function fillRow(
  writer: CellWriter,
  row: number,
  value: number,
  gap: number,
  empty: number,
): void {
  writer.write(0, row, value, writer.grid.width);
  writer.write(gap, row, empty);
}

/** Lifts `row` and those above it by one, as garbage does. The top row leaves the field. */
export function insertRow(writer: CellWriter, row: number, empty: number): void {
  const { grid } = writer;
  for (let to = 0; to < row; to++) writeRow(writer, to, rowOf(grid, to + 1));
  writer.write(0, row, empty, grid.width);
}

/** Lets the rows above `row` fall by one, as a clear does. */
export function deleteRow(writer: CellWriter, row: number, empty: number): void {
  const { grid } = writer;
  for (let to = row; to > 0; to--) writeRow(writer, to, rowOf(grid, to - 1));
  writer.write(0, 0, empty, grid.width);
}

/** The ID that each sprite ID has in a mirror: J's is L's, and an I's ends change places. */
export function mirroredSprites(level: Playfield): Twins {
  const { rules, grid } = level;
  const set = tileSetOf(level);
  const isBlock = (id: number) => set.roleOf(id) === 'wall' && id < valueCount(grid);
  const forms = rules.pieces.flatMap((piece) =>
    ROTATIONS.map((rotation) =>
      blocksOf(rules, pieceMaskOf({ piece, rotation })).map((cell, block) => ({
        ...cell,
        id: spriteIdOf(piece, rotation, block),
      })),
    ),
  );
  const shapes = forms.map((blocks) => shapeOf(blocks));
  const twins = new Map(set.twins('flipX'));
  for (const blocks of forms) {
    const image = blocks
      .map((block) => ({ ...block, column: -block.column }))
      .sort((a, b) => a.row - b.row || a.column - b.column);
    forms[shapes.indexOf(shapeOf(image))]?.forEach(({ id }, block) => {
      const twin = image[block].id;
      if (!isBlock(id) || !isBlock(twin)) return;
      if (!twins.has(id) && !twins.has(twin)) twins.set(id, twin).set(twin, id);
    });
  }
  return twins;
}

export function mirrorRow(writer: CellWriter, row: number, twins: Twins): void {
  const values = rowOf(writer.grid, row).toReversed();
  writeRow(
    writer,
    row,
    values.map((value) => twins.get(value) ?? value),
  );
}
