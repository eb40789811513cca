import { expect, test } from 'vitest';
import { exploreGame } from '../../../src/game/explore/explore.ts';
import { Game } from '../../../src/game/game.ts';
import { gameLevelOf } from '../../../src/game/tables.ts';
import { checksumOf } from '../../../src/level/links.ts';
import { build } from '../../support/games.ts';
import {
  CELLAR,
  cellarGame,
  cellarLevel,
  cellarWith,
  exploreCellar,
  GHOSTS,
  positionsIn,
} from './cellar.ts';

const overlaps = ({ x, y }, { column, row }) =>
  Math.abs(x - 8 * column) < 8 && Math.abs(y - 8 * row) < 8;

test('every clip of a game with two corners replays into its wall, past a ghost', async (context) => {
  const report = await exploreCellar(context, { corners: 2, ghost: 'ends the game' });
  expect(new Set(report.kinds)).toEqual(new Set(['clip']));
  expect(report.notes).toEqual([]);
  for (const finding of report.findings) {
    expect(CELLAR[finding.row][finding.column]).toBe('#');
    expect(overlaps(report.replay(finding), finding)).toBe(true);
    expect(report.lineOf(finding)).toMatch(/^mov \[hero[XY]\]/);
  }
});

test.for(Object.keys(GHOSTS))(
  'a walled-in coin is the only finding beside a ghost that %s',
  async (ghost, context) => {
    const rows = cellarWith([[8, 5, '#']]);
    expect(await exploreCellar(context, { rows, ghost })).toMatchObject({
      complete: true,
      reachable: positionsIn(rows),
      findings: [{ kind: 'unreachable-pickup', severity: 'error', column: 6, row: 5 }],
    });
  },
);

test.for([
  ['divides by zero', 'xor cx, cx\n div cx', 'div cx', { ending: 'fault' }],
  ['hangs', '.spin: jmp .spin', '.spin: jmp .spin', { hung: true }],
])('a plate that %s is a crash, with its line', async ([, plate, line, end], context) => {
  const rows = cellarWith([[1, 5, '*']]);
  const report = await exploreCellar(context, {
    rows,
    plate,
    title: 'polled',
    ghost: 'sends it home',
  });
  expect(report.findings).toMatchObject([{ kind: 'crash', column: 1, row: 5 }]);
  expect(report.lineOf(report.findings[0])).toBe(line);
  expect(report.replay(report.findings[0])).toMatchObject({ x: 10, y: 40, ...end });
});

test('a crash behind a door is replayed by way of the key', async (context) => {
  const rows = cellarWith([
    [1, 5, 'k'],
    [10, 4, 'D'],
    [6, 5, '*'],
  ]);
  const report = await exploreCellar(context, {
    rows,
    walls: [1, 4],
    plate: 'xor cx, cx\n div cx',
  });
  expect(report.kinds).toEqual(['crash']);
  expect(report.replay(report.findings[0]).ending).toBe('fault');
});

test('a gate with no way back is a trap', async (context) => {
  const rows = cellarWith([
    [10, 4, '#'],
    [5, 5, '>'],
  ]);
  const report = await exploreCellar(context, { rows });
  expect(report.findings).toMatchObject([{ kind: 'trap', severity: 'warning', row: 5 }]);
  expect(report.replay(report.findings[0]).x).toBeGreaterThan(32);
});

test('an open side reads the next row', async (context) => {
  const report = await exploreCellar(context, { rows: cellarWith([[11, 3, ' ']]) });
  expect(report.findings).toMatchObject([{ kind: 'row-wrap', column: 11, row: 3 }]);
  expect(report.findings[0].message).toContain('cellar+48. That is column 0, row 4');
  expect(report.lineOf(report.findings[0])).toBe('mov al, [cellar + bx]');
});

test('a read of the next row is found where only some walls would stop that move', async (context) => {
  const rows = ['############', '#           ', 'L###########'];
  const look =
    'mov al, [cellar + bx]\n cmp word [way], 2\n jne .asIs\n cmp al, 1\n jne .asIs\n dec al\n.asIs:';
  const { findings } = await exploreCellar(context, { rows, walls: [1, 7], look });
  expect(findings).toMatchObject([{ kind: 'row-wrap', column: 11, row: 1 }]);
});

test('coins that are shut in with one that the hero brushes are each told once', async (context) => {
  const rows = ['#######', '# ###c#', '# ### #', '# c c #', '#######'];
  const look = 'cmp cx, 26\n ja rest\n mov al, [cellar + bx]';
  const { findings } = await exploreCellar(context, { rows, look });
  expect(findings).toMatchObject([
    { kind: 'unreachable-pickup', column: 5, row: 1 },
    { kind: 'unreachable-pickup', column: 4, row: 3 },
  ]);
});

test('an open top reads outside the table, and lets the hero out', async (context) => {
  const report = await exploreCellar(context, { rows: cellarWith([[7, 0, ' ']]) });
  expect(report.findings).toMatchObject([
    { kind: 'escape', column: 7, row: 0 },
    { kind: 'outside-table', column: 7, row: 0 },
  ]);
  expect(report.replay(report.findings[0]).y).toBeLessThanOrEqual(-8);
});

test('a hole in the border is one fault, however much lies beyond it', async (context) => {
  const rows = cellarWith([6, 7].map((column) => [column, 0, ' ']));
  const { findings, kinds } = await exploreCellar(context, { rows, corners: 3 });
  expect(kinds[0]).toBe('escape');
  expect(findings.filter(({ cause, row }) => !cause && row === 0)).toEqual([findings[0]]);
});

test('the search of what lies through a wall is cut short, and says so', async (context) => {
  const inside = Array(38).fill(`#  #${' '.repeat(35)}#`);
  const rows = ['#'.repeat(40), ...inside.with(0, `#  D${' '.repeat(35)}#`), '#'.repeat(40)];
  const eachFrame = 'mov byte [hasKey], 1';
  const report = await exploreCellar(context, { rows, walls: [1, 4], eachFrame });
  expect(report).toMatchObject({
    complete: false,
    findings: [{ kind: 'clip', column: 3, row: 1 }],
  });
  expect(report.reachable).toBeLessThan(positionsIn(rows) / 2);
  expect(report.notes.join()).toContain('not searched to its end');
});

test('each replay is told of, with the findings so far', async (context) => {
  const told = [];
  const onReplay = ({ done, total, findings }) => told.push([done, total, findings.length]);
  await exploreCellar(context, { rows: cellarWith([[7, 0, ' ']]) }, { onReplay });
  expect(told).toEqual([
    [0, 2, 0],
    [1, 2, 1],
  ]);
});

test('a read of the row before counts where a one-byte position would go below 0', async (context) => {
  const position = { x: 'heroX:1', y: 'heroY:1' };
  const rows = cellarWith([[0, 3, ' ']]);
  const { findings } = await exploreCellar(context, { rows, position });
  expect(findings).toMatchObject([{ kind: 'row-wrap', column: 0, row: 3 }]);
});

test('a read past a table of words is found where the wall is in the high byte', async (context) => {
  const rows = cellarWith([[4, 6, ' ']]).map((row) => row.replaceAll('c', ' '));
  const cells = Uint16Array.from(rows.join(''), (cell) => (cell === '#' ? 0x100 : 0));
  const read = 'push bx\n add bx, bx\n mov ax, [cellar + bx]\n pop bx\n mov al, ah';
  const source = cellarGame({ rows })
    .replaceAll('mov al, [cellar + bx]', read)
    .replace(/^cellar:[^]*/m, `cellar: dw ${cells}\nafter: times 64 dw 0x100\n`);
  const bytes = cellarLevel(rows, [0x100]);
  const grid = { ...bytes.grid, cells };
  const links = [{ ...bytes.links[0], bits: 16, synced: checksumOf(grid) }];
  const level = { ...bytes, grid, links };
  const game = new Game(await build(context, source), level.game);
  const { findings } = exploreGame(game, level, gameLevelOf(level));
  expect(findings).toMatchObject([{ kind: 'outside-table', column: 4, row: 6 }]);
});
