import { expect, test } from 'vitest';
import { createPiece } from '../../src/level/playfield-rules.ts';
import { playfieldEngine } from '../../src/playfield/engine.ts';
import { play, SRS, stack } from './fields.ts';

const findingsOf = (level) => playfieldEngine.check(level).findings;
const withMasks = (...masks) => findingsOf(stack([], { pieces: [createPiece('T', masks, 1)] }));

test('a sound field has no findings', () => {
  expect(findingsOf(stack(['#########.', '.#########']))).toEqual([]);
  expect(findingsOf(stack([], SRS))).toEqual([]);
});

test('a blocked spawn is one finding, which names the pieces and replays a game over', () => {
  const level = stack();
  level.grid.cells[3] = 8;
  level.grid.cells[16] = 8;
  const [finding, ...others] = findingsOf(level);
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ kind: 'blocked-spawn', severity: 'error', column: 6, row: 1 });
  expect(finding.message).toContain('one of J, Z, I spawns');
  expect(play(level, finding.start, finding.moves).outcome.gameOver).toBe(true);
});

test('a spawn outside the field blames the wall', () => {
  const [finding] = findingsOf(stack([], { spawn: [-40, 0] }));
  expect(finding).toMatchObject({ kind: 'blocked-spawn', column: 0 });
  expect(finding.message).toMatch(/any piece.*overlaps the wall/);
});

test('buried full rows are one error, and its replay leaves them full', () => {
  const level = stack(['#########.', '.#########', '#########.', '##########', '##########']);
  const [finding, ...others] = findingsOf(level);
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ kind: 'full-row', severity: 'error', row: 18 });
  expect(finding.message).toContain('Rows 18 to 19 are full');
  const { state, outcome } = play(level, finding.start, finding.moves);
  expect(outcome.piecesLocked).toBe(1);
  expect(state.board.field.rows[19]).not.toContain(0);
});

test('a full row that only some locks scan is a warning', () => {
  const level = stack(['##########']);
  expect(findingsOf(level)).toMatchObject([{ kind: 'full-row', severity: 'warning', row: 19 }]);
  expect(play(level, {}, 'CCH').outcome.rowsCleared).toBe(1);
  expect(play(level, {}, 'H').outcome.rowsCleared).toBe(0);
});

test.for([
  [[0x0072, 0x0260, 0x0270, 0x0232], 'Rotation 1 of T, 0x0260, has 3 blocks, not four.'],
  [[0x0071, 0x0262, 0x0270, 0x0232], 'Rotation 0 of T, 0x0071, is not a rotation of its'],
  [[0x0072, 0x0262, 0x0072, 0x0232], 'Rotation 2 of T, 0x0072, is not a rotation of its'],
  [[0x0072, 0x0232, 0x0270, 0x0262], 'is rotation 0 turned anticlockwise'],
  [[0x0072, 0x0262], 'does not turn into rotation 0'],
  [[0x0000], 'has 0 blocks'],
])('one wrong mask is one error: %j', ([masks, message]) => {
  expect(withMasks(...masks)).toMatchObject([
    { kind: 'faulty-mask', severity: 'error', message: expect.stringContaining(message) },
  ]);
});

test('a piece of three blocks throughout is only a warning', () => {
  expect(withMasks(0x0070, 0x0222)).toMatchObject([{ kind: 'faulty-mask', severity: 'warning' }]);
});

test('a kick table that does not exist is reported', () => {
  const level = stack([], { ...SRS, kicks: { JLSTZ: SRS.kicks.JLSTZ } });
  expect(findingsOf(level)).toMatchObject([{ kind: 'missing-kicks' }]);
});
