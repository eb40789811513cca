import { expect, test } from 'vitest';
import { cellarWith, exploreCellar, positionsIn } from './cellar.ts';

const EXIT = 'mov ax, 0x4C00\n int 0x21';
const MESSAGE = 'mov dx, won\n mov ah, 9\n int 0x21';
const atCell = (code) => ({ afterMove: `cmp bx, 62\n jne rest\n ${code}` });
const onPlate = (plate) => ({ rows: cellarWith([[1, 5, '*']]), plate });

test.for([
  ['exits on a goal tile', onPlate(EXIT), 'the level marks the place'],
  ['halts on a goal tile', onPlate('cli\n hlt'), 'the level marks the place'],
  ['prints a message and spins', onPlate(`${MESSAGE}\n jmp $`), 'closing screen'],
  [
    'prints a message and exits on plain floor',
    { ...atCell(`${MESSAGE}\n ${EXIT}`), rows: cellarWith([[1, 5, ' ']]) },
    'closing screen',
  ],
])('a game that %s has not crashed', async ([, variant, reason], context) => {
  const report = await exploreCellar(context, variant);
  expect([report.findings, report.notes]).toEqual([[], [expect.stringContaining(reason)]]);
});

test.for([
  ['', EXIT],
  [' after it clears the screen', `mov ax, 3\n int 0x10\n ${EXIT}`],
])('a silent exit on plain floor%s is a crash', async ([, code], context) => {
  const report = await exploreCellar(context, atCell(code));
  expect(report.findings).toMatchObject([{ kind: 'crash', column: 2, row: 5 }]);
  expect(report.lineOf(report.findings[0])).toBe('int 0x21');
  expect(report.replay(report.findings[0]).ending).toBe('exit');
});

test('a tune of some seconds is no hang, and hides nothing', async (context) => {
  const plate = 'mov cx, 200\n.tune: call pace\n loop .tune';
  const report = await exploreCellar(context, { rows: cellarWith([[10, 4, '*']]), plate });
  expect(report).toMatchObject({ reachable: positionsIn(), findings: [], notes: [] });
});
