import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Timeline } from '../../src/debug/timeline.ts';
import { counter } from './counter.ts';

const totalOf = (moves) => [...moves].reduce((total, move) => total + Number(move), 1);
const someMoves = fc.string({ unit: fc.constantFrom('1', '2', '5'), maxLength: 400, size: 'max' });

test('frame 0 tests the start and leaves it as it is', () => {
  const timeline = new Timeline(counter({ trace: () => ({ steps: [{}], next: 99 }) }), '5');
  expect(timeline.frameAt(0)).toMatchObject({ move: '.', before: 1, after: 1 });
  expect(timeline.frameAt(1)).toMatchObject({ move: '5', before: 1 });
});

test('any frame, after any re-recording, is what playing from the start gives', () => {
  const edit = fc.tuple(fc.nat(), someMoves, fc.nat());
  fc.assert(
    fc.property(fc.array(edit), (edits) => {
      const timeline = new Timeline(counter());
      let moves = '';
      for (const [cut, added, look] of edits) {
        timeline.record(cut % (moves.length + 1), added);
        moves = moves.slice(0, cut % (moves.length + 1)) + added;
        for (const frame of [moves.length, look % (moves.length + 1)]) {
          expect(timeline.frameAt(frame).after).toBe(totalOf(moves.slice(0, frame)));
        }
      }
    }),
  );
});

test('a long run is replayed once, and then only from the nearest checkpoint', () => {
  const simulation = counter();
  const timeline = new Timeline(simulation, '1'.repeat(216_000));
  timeline.frameAt(10);
  expect(simulation.advances).toBe(9);
  timeline.frameAt(216_000);
  simulation.advances = 0;
  expect(timeline.frameAt(123_456).after).toBe(123_457);
  expect(simulation.advances).toBeLessThan(128);
});

test('the events of a stretch of frames go no further than the recording', () => {
  const timeline = new Timeline(counter(), '4555');
  const inHand = timeline.frameAt(1);
  expect(timeline.eventsFrom(1, 20)).toEqual([[], ['round'], [], ['round']]);
  expect(timeline.frameAt(1)).toBe(inHand);
});

test('a replay can be spread over many turns', () => {
  const simulation = counter();
  const timeline = new Timeline(simulation, '2'.repeat(1000));
  let turns = 1;
  while (!timeline.prepare(1000, () => true)) turns++;
  expect(turns).toBe(7);
  expect(timeline.stateAfter(1000)).toBe(2001);
  expect(simulation.advances).toBe(1000);
});
