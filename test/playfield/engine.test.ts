import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runCase } from '../../src/debug/run-case.ts';
import { playfieldEngine } from '../../src/playfield/engine.ts';
import { shipped } from '../check/shipped.ts';
import { anyPlayfield, picture, play, SRS, stack } from './fields.ts';

const eventsOf = (steps) => steps.flatMap(({ events }) => events ?? []);

test('the traced frame and the fast frame agree, and neither changes the level', () => {
  const moves = fc.array(fc.constantFrom(...'LLRRDDDCAH.'), { minLength: 10, maxLength: 30 });
  fc.assert(
    fc.property(anyPlayfield, moves, (level, letters) => {
      const cells = level.grid.cells.slice();
      const simulation = playfieldEngine.simulate(level, playfieldEngine.defaultStart(level));
      let state = simulation.initial;
      for (const move of letters) {
        const { steps, next } = simulation.trace(state, move);
        const values = Object.assign(simulation.valuesAt(state), ...steps.map((s) => s.writes));
        state = simulation.advance(state, move);
        expect(JSON.stringify(next)).toBe(JSON.stringify(state));
        const { x, y, rotation: currentRotation } = state.pose;
        expect(values).toMatchObject({ x, y, currentRotation });
        expect(steps.at(-1).detail.field).toBe(next.board.field);
        expect(steps.every((s) => simulation.listing[s.line].routine === s.routine)).toBe(true);
      }
      expect(level.grid.cells).toEqual(cells);
    }),
    { numRuns: 60 },
  );
});

test('a shift or a turn that collides is undone', () => {
  expect(play(stack(), {}, 'LLLLLLL').outcome).toMatchObject({ x: 1, y: 0 });
  const { outcome, steps } = play(stack(), { piece: 'I' }, 'CLLLLLC');
  expect(outcome).toMatchObject({ x: 0, rotation: 1 });
  expect(eventsOf(steps)).toEqual(['collision']);
});

test('a drop that collides locks the piece, with a sprite ID for each block', () => {
  const { state, steps } = play(stack(), { piece: 'I', y: 19 }, 'D');
  expect([...state.board.field.rows[19]]).toEqual([0, 0, 0, 9, 10, 10, 11, 0, 0, 0]);
  expect(steps.flatMap(({ writes }) => writes?.spriteId ?? [])).toEqual([9, 10, 10, 11]);
  expect(eventsOf(steps)).toEqual(['collision', 'lock']);
});

test('blocks above row 0 vanish, and the steps say so', () => {
  const { outcome, steps } = play(stack(Array(19).fill('#.........')), { piece: 'I' }, 'CAH');
  expect(outcome.blocksLost).toBe(0);
  expect(eventsOf(steps)).not.toContain('vanish');
  const high = play(stack(Array(18).fill('#.........')), { piece: 'I' }, 'CLLLLLH');
  expect(high.outcome.blocksLost).toBe(2);
  expect(high.steps.find(({ events }) => events?.[0] === 'vanish').note).toMatch(/0, -2 is above/);
});

test('only the rows of the window clear', () => {
  const level = stack(['####..####', '####..####', '.#########', '#########.', '##########']);
  const { state, outcome } = play(level, { piece: 'O' }, 'H');
  expect(outcome.rowsCleared).toBe(2);
  expect(picture(state.board.field)).toEqual(['.#########', '#########.', '##########']);
});

test('a typed queue repeats, and without one the pieces come in order', () => {
  const dealt = (start) => ['H', 'HH', 'HHH'].map((m) => play(stack(), start, m).outcome.piece);
  expect(dealt({ queue: 'io' })).toEqual(['I', 'O', 'I']);
  expect(dealt({ piece: 'L' })).toEqual(['I', 'T', 'J']);
});

test('a blocked spawn ends the game, and no move changes it', () => {
  const start = { piece: 'O', queue: 'O' };
  expect(play(stack(), start, 'H'.repeat(9)).outcome.gameOver).toBe(false);
  const { outcome, steps } = play(stack(), start, 'H'.repeat(10));
  expect(outcome).toMatchObject({ gameOver: true, piecesLocked: 10 });
  expect(eventsOf(steps)).toContain('game-over');
  expect(play(stack(), start, `${'H'.repeat(10)}LDH`).outcome).toEqual(outcome);
});

test('each kick is one more call of doesCollide', () => {
  const { steps, outcome } = play(stack([], SRS), { piece: 'I' }, 'DDCRRRRRC');
  expect(eventsOf(steps)).toEqual(['collision', 'kick']);
  expect(steps.filter(({ writes }) => writes?.bitMaskDec === 0x8000)).toHaveLength(2);
  expect(outcome).toMatchObject({ x: 8, rotation: 2 });
});

test('the spin that is shipped fails without its kicks', () => {
  const level = shipped('playfields/kicked-spin.json');
  const kickless = { ...level, rules: { ...level.rules, kicks: {} } };
  expect(runCase(playfieldEngine, kickless, level.cases[0]).failure).toContain('rowsCleared is 0');
});

test('states share the rows that a lock did not touch', () => {
  const simulation = playfieldEngine.simulate(stack(), { x: 5, y: 0, piece: 'T' });
  const { board } = simulation.initial;
  expect(simulation.advance(simulation.initial, 'L').board).toBe(board);
  const { rows } = simulation.advance(simulation.initial, 'H').board.field;
  expect(rows.filter((cells, row) => cells !== board.field.rows[row])).toHaveLength(2);
});

test('a hard drop ends even for an empty mask or an absurd start', () => {
  const empty = stack([], { pieces: [{ name: 'X', masks: ['0x0'] }] });
  expect(play(empty, {}, 'H').outcome.piecesLocked).toBe(1);
  const simulation = playfieldEngine.simulate(stack(), { x: 5, y: -(2 ** 31) });
  expect(simulation.advance(simulation.initial, 'H').board.lastLock.y).toBe(18);
});
