import { expect, test } from 'vitest';
import { describeBreakpoint, lineBreakpoint, toggled } from '../../src/debug/breakpoints.ts';
import { Cursor } from '../../src/debug/cursor.ts';
import { Timeline } from '../../src/debug/timeline.ts';
import { counter } from './counter.ts';

function cursorAt(frame, index, moves = '1255', overrides = {}) {
  const cursor = new Cursor(new Timeline(counter(overrides), moves));
  cursor.seek(frame, index);
  return cursor;
}

const placeOf = (cursor) => `${cursor.frame}:${cursor.moment().index}`;

function walk(cursor, stride, heading, count) {
  return Array.from({ length: count }, () => cursor.step(stride, heading) && placeOf(cursor));
}

test.each([
  ['into', 1, [1, 3], ['1:4', '1:5', '2:0']],
  ['into', -1, [2, 1], ['2:0', '1:5', '1:4']],
  ['over', 1, [1, 1], ['1:2', '1:4', '1:5', '2:0', '2:5']],
  ['over', -1, [1, 4], ['1:2', '1:1', '1:0', '0:5', '0:0', false]],
  ['out', 1, [1, 3], ['1:4', '1:5']],
  ['unit', 1, [1, 0], ['1:3', '1:5', '2:3']],
  ['unit', -1, [2, 5], ['2:3', '1:5', '1:3']],
  ['frame', 1, [1, 2], ['1:5', '2:5']],
  ['frame', -1, [2, 2], ['1:5', '0:5', '0:0', false]],
])('steps %s, heading %i', (stride, heading, [frame, index], places) => {
  expect(walk(cursorAt(frame, index), stride, heading, places.length)).toEqual(places);
});

test('variables hold what has been written so far', () => {
  expect(cursorAt(2, 0).moment().values).toEqual({ total: 2, low: 0 });
  expect(cursorAt(2, 2).moment().values).toEqual({ total: 2, low: 4 });
  expect(cursorAt(2, 3).moment().values).toEqual({ total: 4, low: 4 });
});

test('past the recording, the last move repeats unless the game says otherwise', () => {
  const repeating = cursorAt(2, Infinity, '12');
  walk(repeating, 'frame', 1, 2);
  expect(repeating.timeline.moves).toBe('1222');

  const ending = cursorAt(0, Infinity, '', { coast: (total) => (total < 10 ? '5' : undefined) });
  expect(walk(ending, 'frame', 1, 3)).toEqual(['1:5', '2:5', false]);
  expect(ending.timeline.moves).toBe('55');
});

test('a move keeps the recorded future only while it agrees with it', () => {
  const cursor = cursorAt(1, 2);
  cursor.play('2');
  expect([placeOf(cursor), cursor.timeline.moves]).toEqual(['2:5', '1255']);
  cursor.play('1');
  expect([placeOf(cursor), cursor.timeline.moves]).toEqual(['3:5', '121']);
});

test.each([
  [{ on: 'event', id: 'round' }, '2:3', 'A round number'],
  [{ on: 'read', cell: { column: 10, row: 0 } }, '3:1', 'A read of cell 10,0'],
  [lineBreakpoint(counter(), 4), '1:4', 'add: return'],
])('breaks on %j in both headings', (breakpoint, place, words) => {
  const cursor = cursorAt(1, 0, '4511');
  cursor.breakpoints = [breakpoint];
  for (let frames = 0; frames < 4 && !cursor.hit; frames++) cursor.step('frame');
  expect([placeOf(cursor), cursor.hit]).toEqual([place, breakpoint]);
  expect(describeBreakpoint(cursor.hit, counter())).toBe(words);

  cursor.step('frame');
  expect(cursor.hit).toBeUndefined();
  cursor.step('frame', -1);
  expect([placeOf(cursor), cursor.hit]).toEqual([place, breakpoint]);
});

test('a breakpoint is taken away by setting it again', () => {
  const read = (column) => ({ on: 'read', cell: { column, row: 0 } });
  expect(toggled([read(1)], read(2))).toEqual([read(1), read(2)]);
  expect(toggled([read(1), read(2)], read(1))).toEqual([read(2)]);
});

test('the end of a frame stays its end when an edit changes its length', () => {
  const cursor = cursorAt(1, 4);
  cursor.step('into');
  const { trace } = counter();
  const twice = (...frame) => ({ steps: [...trace(...frame).steps, ...trace(...frame).steps] });
  cursor.timeline = new Timeline(counter({ trace: twice }), '1');
  expect(placeOf(cursor)).toBe('1:11');
});
