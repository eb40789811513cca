import type { Cell } from '../../base/geometry.ts';
import { type Cells, valueCount } from '../../level/grid.ts';
import type { Playfield } from '../../level/level.ts';
import { cellsOf } from '../../playfield/masks.ts';
import { eachPosition, type Trial } from '../routine.ts';
import { pieceTurnsOf } from './fields.ts';

/** A family of collision tests: the rules, and the ways in which people get them wrong. */
export interface FieldModel {
  /** For each piece and rotation, its cells counted from the piece's x, y. */
  shapes: Cell[][];
  rowLength: number;
  /** The first and the last column that are not wall, the first row read, and the floor's. */
  left: number;
  right: number;
  top: number;
  floor: number;
  /** What is solid above row `top`. */
  above: 'walls' | 'all' | 'nothing';
  /** 1 for each byte that is a block. */
  blocks: Uint8Array;
}

export const Prediction = { free: 0, collides: 1, outside: 2 } as const;

export function modelOfRules(level: Playfield): FieldModel {
  const { width, height } = level.grid;
  return {
    shapes: pieceTurnsOf(level).map(({ mask }) => cellsOf(level.rules, { x: 0, y: 0 }, mask)),
    rowLength: width,
    left: 0,
    right: width - 1,
    top: 0,
    floor: height,
    above: level.rules.ceiling ? 'all' : 'walls',
    blocks: new Uint8Array(valueCount(level.grid)).map((_, value) =>
      Number(value !== level.rules.empty),
    ),
  };
}

export function predict(model: FieldModel, cells: Cells, turn: number, x: number, y: number) {
  let prediction: number = Prediction.free;
  for (const block of model.shapes[turn]) {
    const [column, row] = [x + block.column, y + block.row];
    const inWall = column < model.left || column > model.right;
    if (row < model.top) {
      if (model.above === 'all' || (inWall && model.above === 'walls')) return Prediction.collides;
      continue;
    }
    if (inWall || row >= model.floor) return Prediction.collides;
    const offset = row * model.rowLength + column;
    if (offset < 0 || offset >= cells.length) prediction = Prediction.outside;
    else if (model.blocks[cells[offset]]) return Prediction.collides;
  }
  return prediction;
}

/** The answers of every piece and rotation, in order, on one table. */
export interface Evidence {
  cells: Cells;
  area: Trial['area'];
  answers: Uint8Array[];
}

function countMisses(model: FieldModel, evidence: Evidence[], limit: number): number {
  let misses = 0;
  for (const { cells, area, answers } of evidence) {
    for (const [turn, collides] of answers.entries()) {
      eachPosition(area, (x, y, index) => {
        const predicted = predict(model, cells, turn, x, y) === Prediction.collides;
        if (predicted !== (collides[index] === 1)) misses++;
      });
      if (misses >= limit) return misses;
    }
  }
  return misses;
}

/** Changes one thing at a time, always the one that helps most, for as long as any helps. */
export function fitModel(
  start: FieldModel,
  changes: Partial<FieldModel>[],
  evidence: Evidence[],
): FieldModel {
  let best = start;
  let fewest = countMisses(start, evidence, Infinity);
  for (let base; fewest > 0 && base !== best;) {
    base = best;
    for (const change of changes) {
      const model = { ...base, ...change };
      const misses = countMisses(model, evidence, fewest);
      if (misses < fewest) [best, fewest] = [model, misses];
    }
  }
  return best;
}
