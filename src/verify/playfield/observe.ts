import type { Cell } from '../../base/geometry.ts';
import { hex } from '../../base/numbers.ts';
import type { Playfield } from '../../level/level.ts';
import {
  eachPosition,
  type Routine,
  type TableContents,
  type Trial,
  valuesToTry,
} from '../routine.ts';
import { pieceTurnsOf, placesOf } from './fields.ts';
import { type Evidence, type FieldModel, fitModel, modelOfRules } from './model.ts';

export function trialsOn(
  level: Playfield,
  routine: Routine,
  table: TableContents,
  tableName: string,
): Trial[] {
  return pieceTurnsOf(level).map(({ name, rotation, given }) => {
    const what = `with ${name} in rotation ${rotation} on ${tableName}`;
    return { table, area: placesOf(level, routine), given, what };
  });
}

async function observeBlocks(level: Playfield, routine: Routine): Promise<Uint8Array> {
  const { grid, rules } = level;
  const [x, y] = [grid.width, grid.height].map(
    (length, side) => Math.max(0, (length - 4) >> 1) + rules.windowOrigin[side],
  );
  const values = valuesToTry(grid);
  const trials = values.map((fill) => ({
    ...trialsOn(level, routine, { fill }, `a field full of ${hex(fill)}`)[0],
    area: { x, y, width: 1, height: 1 },
  }));
  const { blocks } = modelOfRules(level);
  (await routine.ask(trials)).forEach(({ collides }, at) => (blocks[values[at]] = collides[0]));
  return blocks;
}

/** The cells of each piece: the positions from which it meets a lone block, seen from the block. */
function shapesAround(block: Cell, answers: Uint8Array[], empty: Evidence): Cell[][] {
  return answers.map((collides, turn) => {
    const shape: Cell[] = [];
    eachPosition(empty.area, (x, y, index) => {
      if (!collides[index] || empty.answers[turn][index]) return;
      shape.unshift({ column: block.column - x, row: block.row - y });
    });
    return shape;
  });
}

function near(value: number, reach: number): number[] {
  return Array.from({ length: 2 * reach + 1 }, (_, at) => value - reach + at);
}

/** The model that best gives the routine's answers. `evidence` begins with the empty field. */
export async function observe(
  level: Playfield,
  routine: Routine,
  evidence: Evidence[],
): Promise<FieldModel> {
  const { width, height } = level.grid;
  const blocks = await observeBlocks(level, routine);
  const { empty } = level.rules;
  const byte = blocks.findIndex((isBlock, value) => isBlock === 1 && value !== empty);
  // Near the top, a wrong row length has not yet carried the block into a wall.
  const lone = [height >> 1, 3, 1]
    .filter((row) => row < height)
    .map((row) => row * width + ((width - 1) >> 1));
  const answers = await routine.ask(
    lone.flatMap((cell) =>
      trialsOn(
        level,
        routine,
        { fill: empty, except: { cell, byte: Math.max(byte, 0) } },
        'a field with one block',
      ),
    ),
  );
  const turns = answers.length / lone.length;
  const rowLengths = [...new Set([width, ...near(width, 2), 16, height])].filter((n) => n > 0);
  const changes: Partial<FieldModel>[] = [
    { blocks },
    ...[...near(0, 2), -Infinity].map((left) => ({ left })),
    ...[...near(width - 1, 2), Infinity].map((right) => ({ right })),
    ...[...near(height, 4), Infinity].map((floor) => ({ floor })),
    ...(['walls', 'all', 'nothing'] as const).map((above) => ({ above })),
    ...[...near(0, 2), -Infinity].map((top) => ({ top })),
    ...rowLengths.map((rowLength) => ({ rowLength })),
    ...rowLengths.flatMap((rowLength) =>
      lone.map((cell, at) => {
        const block = { column: cell % rowLength, row: Math.floor(cell / rowLength) };
        const heard = answers.slice(at * turns, (at + 1) * turns).map(({ collides }) => collides);
        return { rowLength, shapes: shapesAround(block, heard, evidence[0]) };
      }),
    ),
  ];
  const usual = modelOfRules(level);
  const { shapes, rowLength } = usual;
  return fitModel(usual, [...changes, { shapes, rowLength }], evidence);
}
