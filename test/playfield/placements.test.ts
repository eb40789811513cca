import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createGrid } from '../../src/level/grid.ts';
import { findPiece } from '../../src/level/pieces.ts';
import { doesCollide } from '../../src/playfield/collide.ts';
import { playfieldEngine } from '../../src/playfield/engine.ts';
import { fieldOf } from '../../src/playfield/field.ts';
import { pieceCells, spawnPose } from '../../src/playfield/pieces.ts';
import { findPlacements, movesTo } from '../../src/playfield/placements.ts';
import { anyPlayfield, SRS, stack } from './fields.ts';

const placementsOf = ({ grid, rules }, name) =>
  findPlacements(fieldOf(grid), rules, findPiece(rules, name));
const ofKind = (placements, wanted) => placements.filter(({ kind }) => kind === wanted);

/** Tries every key in every state, one state at a time. */
function plainSearch(level, piece) {
  const start = { ...spawnPose(level.rules, piece), piece: piece.name };
  const { initial, advance } = playfieldEngine.simulate(level, start);
  const keyOf = ({ pose }) => `${pose.x} ${pose.y} ${pose.rotation}`;
  const states = new Map(initial.board.gameOver ? [] : [[keyOf(initial), initial]]);
  const locks = [];
  for (const state of states.values()) {
    for (const next of [...'LRDCA'].map((move) => advance(state, move))) {
      if (next.board.lastLock) locks.push(next.board.lastLock);
      else if (!states.has(keyOf(next))) states.set(keyOf(next), next);
    }
  }
  return { positions: states.size, locks };
}

function everyRestingPose({ grid, rules }, piece) {
  const field = fieldOf(grid);
  const poses = [];
  for (let index = 0; index < (grid.width + 8) * (grid.height + 12) * 4; index++) {
    const x = ((index >> 2) % (grid.width + 8)) - 4;
    const y = Math.floor((index >> 2) / (grid.width + 8)) - 8;
    const pose = { piece, x, y, rotation: index & 3 };
    if (!doesCollide(field, rules, pose) && doesCollide(field, rules, { ...pose, y: y + 1 })) {
      poses.push(pose);
    }
  }
  return poses;
}

test('placements and reachable positions equal those of a plain search', () => {
  fc.assert(
    fc.property(anyPlayfield, fc.nat(), (level, pick) => {
      const piece = level.rules.pieces[pick % level.rules.pieces.length];
      const covered = (poses) => poses.map((p) => JSON.stringify(pieceCells(level.rules, p)));
      const distinct = (poses) => [...new Set(covered(poses))].sort();
      const { positions, locks } = plainSearch(level, piece);
      const placements = placementsOf(level, piece.name);
      const reachable = placements.filter(({ kind }) => kind !== 'unreachable');
      expect(covered(reachable).sort()).toEqual(distinct(locks));
      expect(covered(placements).sort()).toEqual(distinct(everyRestingPose(level, piece)));
      const alone = { ...level, rules: { ...level.rules, pieces: [piece] } };
      expect(playfieldEngine.check(alone).reachable).toBe(positions);
    }),
    { numRuns: 150 },
  );
});

test('the moves to a placement leave the piece there', () => {
  fc.assert(
    fc.property(anyPlayfield, (level) => {
      const start = playfieldEngine.defaultStart(level);
      const { initial, advance } = playfieldEngine.simulate(level, start);
      for (const placement of placementsOf(level, start.piece)) {
        const { kind, cells, ...pose } = placement;
        expect(cells).toEqual(pieceCells(level.rules, pose));
        const moves = movesTo(initial.board.field, level.rules, placement);
        if (kind === 'unreachable') expect(moves).toBeUndefined();
        else expect([...moves].reduce(advance, initial).pose).toEqual(pose);
      }
    }),
    { numRuns: 30 },
  );
});

test.for([
  ['T', 34],
  ['S', 17],
  ['I', 17],
  ['O', 9],
])('an empty field takes the %s in %i ways under either preset', ([name, count]) => {
  for (const level of [stack(), stack([], SRS)]) {
    expect(placementsOf(level, name).map(({ kind }) => kind)).toEqual(Array(count).fill('drop'));
  }
});

test('a place under a roof is a tuck, and a sealed one is unreachable', () => {
  const placements = placementsOf(stack(['##.....###', '.......#..', '.......#..']), 'O');
  expect(ofKind(placements, 'tuck').map(({ x, y }) => [x, y])).toEqual([
    [1, 18],
    [2, 18],
  ]);
  expect(ofKind(placements, 'unreachable')).toMatchObject([{ x: 9, y: 18 }]);
});

test('a T-spin triple needs kicks', () => {
  const rows = ['##........', '#.........', '#.########', '#..#######', '#.########'];
  const deepest = (rules) =>
    placementsOf(stack(rows, rules), 'T').find((pose) => pose.cells.some(({ row }) => row === 19));
  expect(deepest(SRS).kind).toBe('spin');
  expect(deepest({}).kind).toBe('unreachable');
});

test('a field above the limit has no list', () => {
  expect(placementsOf({ ...stack(), grid: createGrid(64, 64) }, 'O')).toHaveLength(63);
  expect(placementsOf({ ...stack(), grid: createGrid(65, 64) }, 'O')).toBeUndefined();
});
