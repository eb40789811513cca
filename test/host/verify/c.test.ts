import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { generateMaze } from '../../../src/draw/generate.ts';
import { verifyC } from '../../../src/host/verify/c/verify-c.ts';
import { createGrid } from '../../../src/level/grid.ts';
import { createMaze, createPlayfield } from '../../../src/level/level.ts';
import { HANDHELD, handheldWith } from '../../support/c-games.ts';
import { PROJECT } from '../../support/cli.ts';
import { scratch } from '../../support/scratch.ts';
import { needTool } from '../../support/tools.ts';

const WELL = createPlayfield(createGrid(10, 20));
WELL.grid.cells.fill(3, 185, 199);
/** 7 pieces in 4 rotations on 14 fields, at 15 columns. */
const CALLS_A_ROW = 7 * 4 * 14 * 15;

beforeEach((context) => void needTool(context, 'gcc'));

function verifyGame(files, names = {}, level = WELL) {
  const folder = scratch(files);
  return verifyC(level, { program: join(folder, Object.keys(files)[0]), ...names });
}

/** The body of a sound playfield test, given how to ask about a block of the piece and a cell. */
const fits = (isBlock, isFull, x = 'x', y = 'y') => `
  for (int r = 0; r < 4; r++) for (int c = 0; c < 4; c++) {
    int row = ${y} - 2 + r, col = ${x} - 2 + c;
    if (${isBlock} && (col < 0 || col > 9 || row > 19 || (row >= 0 && ${isFull}))) return 0;
  }
  return 1;`;
const IN_MASK = 'mask >> (15 - 4 * r - c) & 1';

test('a routine is taken out of a game that cannot be compiled, and nothing is left', async () => {
  const folder = scratch(HANDHELD);
  const report = await verifyC(WELL, { program: join(folder, 'main/game.c') });
  // currentY is unsigned, so the two rows above the field are not asked about.
  expect(report).toMatchObject({ tested: 23 * CALLS_A_ROW, disagreements: 0, outsideReads: [] });
  expect(report.differingMaskBits).toBe(0);
  expect(report.source.line).toBe(13);
  expect(report.source.lines.at(-1)).toBe('}');
  expect(readdirSync(join(folder, 'main'))).toHaveLength(3);
});

test('the faulty example is explained as it is through its harness', async () => {
  const program = join(PROJECT, 'examples/playfield/does-collide-faulty.c');
  const report = await verifyC(WELL, { program });
  expect(report.tested).toBe(25 * CALLS_A_ROW);
  expect(report.explanation).toContain('Its floor begins at row 19, not 20.');
  expect(report.differingMaskBits).toBe(0xffff);
});

test.for([
  [
    'a table that is a parameter, and const',
    `int fits(const char board[20][10], int x, int y, unsigned mask) {${fits(IN_MASK, 'board[row][col]')}}`,
  ],
  [
    'columns first, of enums',
    `typedef enum { NONE, RED } Cell; static Cell grid[10][20];
     int canPlace(int px, int py, int mask) {${fits(IN_MASK, 'grid[col][row] != NONE', 'px', 'py')}}`,
  ],
  [
    'structures, with a size and a field of the hardware',
    `#include <rtos.h>
     struct at { int row, col; }; typedef struct { struct at at; int mask; } piece;
     typedef struct game { Task task; int rows, cols; short *board; piece next; } game;
     static int fits(game *g, piece p) { int mask = p.mask;
       ${fits(IN_MASK, 'row < g->rows && g->board[row * g->cols + col]', 'p.at.col', 'p.at.row')}}`,
  ],
  [
    'row pointers, and a piece of 4x4 bytes',
    `char **field; int isValid(char shape[4][4], int x, int y) {${fits('shape[r][c]', 'field[row][col]')}}`,
  ],
  [
    'a part of a larger table of structures',
    `struct { char colour, full; } well[24][12];
     int fits(int x, int y, int mask) {${fits(IN_MASK, 'well[row + 4][col + 1].full')}}`,
    { table: 'well[{row} + 4][{column} + 1].full' },
  ],
  [
    'inputs that are set by hand, and a routine that prints',
    `#include <stdio.h>
     enum { STILL }; char board[200]; int mask, base;
     void start(void) { base = 7; }
     int test(int x, int y, int dx) { putchar('.'); x += dx + base - 7; ${fits(IN_MASK, 'board[row * 10 + col]')}}`,
    { routine: 'TEST', invert: true, set: ['dx = STILL'], init: ['start'] },
  ],
  [
    'a build that needs a macro',
    `#ifndef W\n#error no width\n#endif\nchar board[20][W];
     int fits(int x, int y, int mask) {${fits(IN_MASK, 'board[row][col]')}}`,
    { build: { defines: ['W=10'] } },
  ],
])('%s', async ([, source, names]) => {
  const report = await verifyGame({ 'game.c': source }, names);
  expect(report).toMatchObject({ tested: 25 * CALLS_A_ROW, disagreements: 0, outsideReads: [] });
});

test('a sketch is C++, needs no prototypes, and may be saved with a BOM and CRLF', async () => {
  const sketch = `\ufeff#include <Adafruit_GFX.h>
    const int ROWS = 20; Adafruit_SSD1306 display(128, 64, &Wire, -1);
    struct Piece { int x, y; word_t spare; uint16_t mask; };
    byte board[ROWS][10];
    void setup() { Serial.begin(9600); display.print(F("hello")); }
    boolean fits(const Piece &p) { int mask = p.mask; ${fits(IN_MASK, 'isFull(row, col)', 'p.x', 'p.y')}}
    bool isFull(int row, int col) { return board[row][col]; }`;
  const report = await verifyGame({ 'game.ino': sketch.replaceAll('\n', '\r\n') });
  expect(report).toMatchObject({ tested: 25 * CALLS_A_ROW, disagreements: 0 });
});

test('a static table in another file, found through an include folder', async () => {
  const folder = scratch({
    'game.c': `#include "well.h"\nint fits(int x, int y, int mask) {${fits(IN_MASK, 'at(row, col)')}}`,
    'lib/well.h': 'int at(int row, int col);',
    'lib/well.c': 'static char well[20][10]; int at(int row, int col) { return well[row][col]; }',
  });
  const program = join(folder, 'game.c');
  await expect(verifyC(WELL, { program })).rejects.toThrow(
    /game\.c:5: the routine needs at, .* Headers not found: well\.h/,
  );
  const report = await verifyC(WELL, { program, build: { includeDirs: [join(folder, 'lib')] } });
  expect(report.disagreements).toBe(0);
});

describe('a maze', () => {
  const MAZE = createMaze(generateMaze(40, 25, 1).grid);
  const game = (corners) => ({
    'pacman.c': `const unsigned char mazeModel[1000] = {0}; const char SOLID[16] = {0, 1,1,1,1, 1,1,1,1, 1,1,1,1};
      unsigned short pacManNextPosX, pacManNextPosY; short velocityX, velocityY;
      void isColliding(void) {
        for (int corner = 0; corner < ${corners}; corner++) {
          int x = pacManNextPosX + 4 + corner / 2 * 7, y = pacManNextPosY + 4 + corner % 2 * 7;
          int tile = mazeModel[(y >> 3) * 40 + (x >> 3)];
          if (tile < 16 && SOLID[tile]) velocityX = velocityY = 0;
        }
      }`,
  });

  test('a sound routine agrees, though its table is const', async () => {
    const report = await verifyGame(game(4), {}, MAZE);
    expect(report).toMatchObject({ tested: 56425, disagreements: 0, outsideReads: [] });
  });

  test('a forgotten corner is named', async () => {
    const report = await verifyGame(game(3), {}, MAZE);
    expect(report.explanation).toContain('Probes 4,4 4,11 and 11,4; never probes 11,11.');
  });
});

describe('faults of the routine', () => {
  test.for(['gcc', 'clang'])(
    'a read above the field is reported with its place, by %s',
    async (name, context) => {
      vi.stubEnv('CC', needTool(context, name));
      onTestFinished(() => void vi.unstubAllEnvs());
      const { outsideReads } = await verifyGame(handheldWith('row >= 0 && ', ''));
      // At x -1 the window first reaches column 0.
      expect(outsideReads).toMatchObject([{ line: 18, x: -1, y: 0 }]);
    },
  );

  test('so is one through a pointer', async () => {
    const body = fits(IN_MASK, 'board[row * 10 + col]').replace('row > 19', 'row > 20');
    const source = `int fits(char *board, int x, int y, int mask) {${body}}`;
    const { outsideReads } = await verifyGame({ 'game.c': source });
    expect(outsideReads).toMatchObject([{ line: 4, x: 1, y: 20 }]);
  });

  test.for([
    ['*(volatile int *)8 = 0;', 'crashed on a bad address'],
    ['for (;;) {}', 'did not return in 1 s'],
  ])('%s names its line and position', async ([statement, what]) => {
    const when = 'if (currentX == 3 && currentY == 7 && currentPiece == 1)';
    const files = handheldWith(
      '  uint16_t fieldMask',
      `  ${when} ${statement}\n  uint16_t fieldMask`,
    );
    await expect(verifyGame(files, { timeout: 1 })).rejects.toThrow(
      `game.c:14: doesCollide ${what} at 3,7, with J in rotation 0 on the level`,
    );
  });
});

test.for([
  ['int a(void) { return 0; } int b(void) { return 1; }', {}, /--routine: a or b/],
  [
    'char board[20][10]; int fits(int i, int y, int mask) { return board[y][i]; }',
    {},
    /has x with --x\. It uses i, y and mask/,
  ],
  [
    'char board[20][10]; int fits(int x, int y, int mask, int n) { return board[0][0]; }',
    {},
    /--set n=0/,
  ],
  [
    'char board[22][12]; int fits(int x, int y, int mask) { return board[0][0]; }',
    {},
    /board is 12x22, but the level is 10x20/,
  ],
  [
    'char board[200]; int fits(int x, int y, int mask) { return board[0]; }',
    { set: ['= 1'] },
    /--set: error/,
  ],
  [
    'char board[200];\nint fits(int x, int y, int mask) {\n return board[0] +; }',
    {},
    /game\.c:3:\d+: error/,
  ],
  ['', {}, /defines no function/],
])('%s is refused', async ([source, names, message]) => {
  await expect(verifyGame({ 'game.c': source }, names)).rejects.toThrow(message);
});

describe('an empty value other than 0, and a ceiling', () => {
  const level = (values, empty) =>
    createPlayfield(createGrid(10, 20, empty, values), { empty, ceiling: true });
  const game = (type, isFull) => ({
    'game.c': `${type} board[20][10];
      int fits(int x, int y, int mask) {${fits(IN_MASK, isFull).replace('row >= 0 &&', 'row < 0 ||')}}`,
  });

  test.for([
    ['unsigned char', 0x100, 0xef],
    ['unsigned short', 0x10000, 0x2001],
  ])('a sound routine on %s agrees', async ([type, values, empty]) => {
    const files = game(type, `board[row][col] != ${empty}`);
    expect((await verifyGame(files, {}, level(values, empty))).disagreements).toBe(0);
  });

  test('a missing ceiling is named', async () => {
    const source = `unsigned char board[20][10];
      int fits(int x, int y, int mask) {${fits(IN_MASK, 'board[row][col] != 0xEF')}}`;
    const { explanation } = await verifyGame({ 'game.c': source }, {}, level(0x100, 0xef));
    expect(explanation.slice(0, 2)).toEqual([
      'Has no ceiling.',
      'This accounts for every disagreement.',
    ]);
  });
});
