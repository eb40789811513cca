import { expect, test } from 'vitest';
import { runVerify } from '../../../src/host/verify/run-verify.ts';
import { createGrid } from '../../../src/level/grid.ts';
import { createPlayfield } from '../../../src/level/level.ts';
import { compileHarness, example } from '../../support/routines.ts';

const SOURCE = 'playfield/does-collide.c';

function run(context, source) {
  const grid = createGrid(10, 20);
  grid.cells[184] = grid.cells[194] = 1;
  return runVerify(createPlayfield(grid), { command: compileHarness(context, source) });
}

test('the example agrees on every piece, rotation, position and field', async (context) => {
  const report = await run(context, example(SOURCE));
  const tested = 7 * 4 * (15 * 25) * 14;
  expect(report).toMatchObject({ tested, disagreements: 0, differingMaskBits: 0 });
});

test('the faulty example has its floor a row too high, and the bits are named', async (context) => {
  const report = await run(context, example('playfield/does-collide-faulty.c'));
  expect(report).toMatchObject({ passesThrough: 0, unexplained: 0 });
  expect(report.explanation[0]).toBe('Its floor begins at row 19, not 20.');
  expect(report.explanation.at(-1)).toMatch(
    /^At -1,18 on the level it is 0xEEEF, not 0xEEEE: bit 0x0001 \(row y\+1; column x\+1\)/,
  );
  expect(report.first[0]).toMatchObject({ piece: 'T', rotation: 0, y: 18, field: 0 });
});

const CELL = 'playField[row][column]';
const faults = [
  ['Its right wall begins at column 9, not 10.', ['>= FIELD_WIDTH', '>= FIELD_WIDTH - 1']],
  ['Its left wall begins at column 0, not -1.', ['column < 0', 'column <= 0']],
  [
    'Its right wall begins at column 11, not 10.',
    ['>= FIELD_WIDTH', '> FIELD_WIDTH'],
    [CELL, '(row * 10 + column < 200 && ((uint8_t *)playField)[row * 10 + column])'],
  ],
  [
    'Its floor begins at row 21, not 20.',
    ['row >= FIELD_HEIGHT', 'row > FIELD_HEIGHT'],
    ['row >= 0', 'row >= 0 && row < 20'],
  ],
  ['Sees no block above row 1.', ['row >= 0', 'row > 0']],
  ['Takes everything above the field as solid.', ['row >= 0 &&', 'row < 0 ||']],
  [
    'Tests nothing above the field, not even the side walls.',
    ['if (row >= FIELD_HEIGHT)', 'if (row < 0) {} else if (row >= FIELD_HEIGHT)'],
  ],
  ['Its window lies 1 column too far right.', ['x - 2; column <= x + 1', 'x - 1; column <= x + 2']],
  ['Reads the masks with their bits in the opposite order.', ['= 0x8000', '= 1'], ['>>=', '<<=']],
  [
    "Never tests the mask's bits 0x0007 (row y+1; columns x-1, x and x+1).",
    ['<= y + 1', '< y + 1'],
  ],
  ['0x80-0xFF are not blocks.', [`${CELL} != 0`, `(int8_t)${CELL} > 0`]],
  ['Takes a row to be 9 cells long, not 10.', [CELL, '((uint8_t *)playField)[row * 9 + column]']],
  [
    'Takes O in rotation 0 as 0x0033, not 0x0066.',
    ['fieldMask = 0;', 'fieldMask = 0; if (pieceMask == 0x66) pieceMask = 0x33;'],
  ],
];
for (const [sentence, ...edits] of faults) {
  test(`planted: ${sentence}`, async (context) => {
    const report = await run(context, example(SOURCE, ...edits));
    expect(report.explanation[0]).toBe(sentence);
    expect(report.explanation).toContain('This accounts for every disagreement.');
  });
}

test('a fault of no known kind is not given a cause', async (context) => {
  const report = await run(context, example(SOURCE, ['!= 0;', '!= 0 && (x + y) % 7 != 0;']));
  expect(report.explanation[0]).toMatch(/^No wrong wall/);
  expect(report.unexplained).toBe(report.disagreements);
});
