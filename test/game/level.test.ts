import { expect, test } from 'vitest';
import { Game } from '../../src/game/game.ts';
import { peek } from '../../src/game/play.ts';
import { describeValue } from '../../src/game/read.ts';
import { GameSession } from '../../src/game/session.ts';
import { gameLevelOf } from '../../src/game/tables.ts';
import { build, LOOKS, ROOM, roomGame, roomLevel, roomSession } from '../support/games.ts';

const hero = (session) => peek(session.game, ['hero'])[0].value;
const shown = (session) => session.shownIn(session.trace());

function paint(session, level, offset, value) {
  level.grid.cells[offset] = value;
  session.change(session.game, gameLevelOf(level));
  session.catchUp();
}

test.for([
  ['table', 'table', 'maze+26 = 0x01'],
  ['copy', 'copy', 'working+26 = 0x01'],
  ['heap', 'copy', 'copy+26 = 0x01'],
  ['screen', 'screen', 'pixel 83,10 = 0x01'],
])(
  'a read of the %s is marked on its cell, and drawing is not',
  async ([look, of, value], context) => {
    const session = await roomSession(context, 'Right*8', { look });
    expect(
      shown(session).map((read) => [read.of, read.routine, read.cells, describeValue(read)]),
    ).toEqual([[of, 'isWall', [{ column: 10, row: 1 }], value]]);
    session.choose({
      breakpoints: [],
      shown: { 'isWall, from mainLoop': false, 'drawCell, from mainLoop': true },
    });
    expect(shown(session).map(({ routine, drawing }) => [routine, drawing])).toEqual([
      ['drawCell', true],
    ]);
  },
);

test('the test of a hero who stands still is not taken for drawing', async (context) => {
  const session = await roomSession(context, '.');
  expect(shown(session).map(({ routine }) => routine)).toEqual(['isWall']);
});

test('a read before the table is outside it', async (context) => {
  const session = await roomSession(context, 'Right*7 Down*2 Right*2 Up*2 Right*3 Up');
  expect(shown(session)[0].of).toBe('table');
  session.press('Up');
  session.step('frame', 1);
  expect(shown(session).map((read) => [read.of, describeValue(read)])).toEqual([
    ['outside', 'maze-2 = 0x00'],
  ]);
});

test.for(Object.keys(LOOKS))(
  'a painted wall stops a hero who looks at the %s',
  async (look, context) => {
    const level = roomLevel();
    const session = await roomSession(context, 'Right*8', { look }, level);
    expect(hero(session)).toBe(25);
    paint(session, level, 21, 1);
    expect([session.frame, hero(session), session.notes]).toEqual([8, 20, []]);
    paint(session, level, 21, 0);
    expect(hero(session)).toBe(25);
  },
);

test('a table that was built otherwise than it was read is said to be', async (context) => {
  const level = roomLevel();
  const source = roomGame().replace('db 1,0,0,0,0', 'db 1,0,0,0,1');
  const session = new GameSession(new Game(await build(context, source)), gameLevelOf(level));
  expect(session.notes).toEqual([
    expect.stringMatching(/^maze: .*differs from the level as it was read/),
  ]);
});

test('a packed table is painted if it fits, and its unpacked copy is followed', async (context) => {
  const runs = ROOM.flat()
    .join('')
    .match(/0+|1+/g)
    .flatMap((run) => [run.length, run[0]]);
  const unpack = `mov si, packed\nmov di, maze\nxor cx, cx
unpack: lodsb\nmov cl, al\nlodsb\nrep stosb\ncmp di, maze + 80\njb unpack`;
  const source = roomGame()
    .replace('start:', `start:\n${unpack}`)
    .replace(/maze:\n( {2}db .*\n)+/, `packed: db ${runs.join()}\nmaze: times 80 db 0\n`);
  const level = roomLevel({ bits: 8, packed: 'pairs', label: 'packed' });
  const session = new GameSession(new Game(await build(context, source)), gameLevelOf(level));
  session.restart('Right*8');
  paint(session, level, 25, 1);
  expect([hero(session), session.notes]).toEqual([24, []]);
  expect(shown(session).map(({ name, cells }) => [name, cells])).toEqual([
    ['maze', [{ column: 9, row: 1 }]],
  ]);
  paint(session, level, 21, 1);
  expect(session.notes).toEqual([
    expect.stringContaining('4 bytes more than the game has room for'),
  ]);
});

test('a table of one bit a cell, in words, is painted and its reads are placed', async (context) => {
  const look =
    'mov cx, bx\nand cx, 15\nshr bx, 4\nadd bx, bx\nmov ax, [rows + bx]\nshl ax, cl\nshr ax, 15';
  const rows = ROOM.map((row) => `dw 0b${row.join('')}`).join('\n');
  const source = `${roomGame().replace(`isWall:\n  ${LOOKS.table}`, `isWall:\n${look}`)}rows:\n${rows}`;
  const level = roomLevel({ bits: 1, label: 'rows' });
  const game = new Game(await build(context, source), { loop: 'mainLoop' });
  const session = new GameSession(game, gameLevelOf(level));
  session.restart('Right*8');
  paint(session, level, 21, 1);
  expect([hero(session), session.notes]).toEqual([20, []]);
  expect(shown(session)[0].cells).toEqual(ROOM[1].map((_, column) => ({ column, row: 1 })));
});
