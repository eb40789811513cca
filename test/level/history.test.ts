import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createGrid } from '../../src/level/grid.ts';
import { History } from '../../src/level/history.ts';
import { createMaze } from '../../src/level/level.ts';
import { Stroke } from '../../src/level/stroke.ts';

const near = fc.integer({ min: -5, max: 45 });
const span = fc.tuple(near, near, fc.nat(255), fc.nat(50));

test('any run of strokes undoes and redoes through each state in turn', () => {
  fc.assert(
    fc.property(fc.array(fc.array(span)), (strokes) => {
      const level = createMaze(createGrid(40, 25));
      const history = new History();
      const states = [level.grid.cells.join()];
      for (const spans of strokes) {
        const plain = level.grid.cells.slice();
        const stroke = new Stroke(level.grid);
        for (const [column, row, byte, length] of spans) {
          stroke.write(column, row, byte, length);
          for (let x = Math.max(column, 0); x < Math.min(column + length, 40); x++)
            plain[row * 40 + x] = byte;
        }
        history.record({ label: 'Paint', patch: stroke.toPatch() });
        states.push(plain.join());
      }
      for (const state of states.toReversed()) {
        expect(level.grid.cells.join()).toBe(state);
        history.undo(level);
      }
      for (const state of states) {
        expect(level.grid.cells.join()).toBe(state);
        history.redo(level);
      }
    }),
  );
});

test('one cell of a large level costs one byte of undo', () => {
  const stroke = new Stroke(createGrid(2048, 2048));
  stroke.write(700, 900, 9);
  stroke.write(5, 5, 0);
  expect(stroke.toPatch()).toEqual([{ column: 700, row: 900, values: Uint8Array.of(0) }]);
});

test('a reverted stroke reports the cells that it gave back', () => {
  const stroke = new Stroke(createGrid(8, 8));
  stroke.write(2, 3, 9, 4);
  stroke.takeChanged();
  stroke.revert();
  expect(stroke.takeChanged()).toEqual({ x: 2, y: 3, width: 4, height: 1 });
  expect(stroke.toPatch()).toEqual([]);
});

test('the changes of one gesture undo as one, yet each is a state of its own', () => {
  const history = new History();
  const drag = {};
  let level = history.change(createMaze(createGrid(2, 2)), 'Name', { title: 'a' }, drag);
  const saved = history.state;
  level = history.change(level, 'Name', { title: 'ab' }, drag);
  expect(history.state).not.toBe(saved);
  level = history.undo(level).level;
  expect([level.title, history.nextUndo]).toEqual(['', undefined]);
  expect(history.redo(level).level.title).toBe('ab');
});

test('a rewrite reaches the states that undo and redo bring back', () => {
  const history = new History();
  let level = { ...createMaze(createGrid(2, 2)), title: 'a' };
  for (const title of ['b', 'c']) level = history.change(level, 'Name', { title });
  level = history.undo(level).level;
  history.rewrite(level, (each) => ({ ...each, title: each.title.toUpperCase() }));
  expect(history.redo(level).level.title).toBe('C');
  expect(history.undo(history.undo(level).level).level.title).toBe('A');
});
