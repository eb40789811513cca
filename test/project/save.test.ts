import { describe, expect, test } from 'vitest';
import { withoutChecksum } from '../../src/formats/checksum.ts';
import { createGrid } from '../../src/level/grid.ts';
import { createMaze } from '../../src/level/level.ts';
import { DEFAULT_MAZE_RULES } from '../../src/level/maze-rules.ts';
import { fromLoneDraft, restore } from '../../src/project/draft.ts';
import { exportAgain, exportTo } from '../../src/project/export.ts';
import { follow } from '../../src/project/follow.ts';
import { saveAs } from '../../src/project/save-as.ts';
import { save } from '../../src/project/save.ts';
import { cellsOf, Desk, levelFile, paint, setRules } from './desk.ts';

const GAME = 'maze: db 1, 1, 1\n      db 1, 0, 1\n';
const ROWS = [
  [1, 1, 1],
  [1, 0, 1],
];
const LINK = { path: 'game.asm', label: 'maze' };
const REPEATED = { path: 'out.bin', format: 'bin', onSave: true };

const saved = (open) => save(open.project, [open]);
const kinds = (desk) => desk.asked.map(({ kind }) => kind);

/** A level that is linked to a table and repeats an export, all in step. */
async function linked(more = {}) {
  const level = levelFile(ROWS, { links: [LINK], exports: [REPEATED], ...more });
  const desk = new Desk({ 'game.asm': GAME, 'a.json': level });
  const open = await desk.open('a.json');
  await saved(open);
  desk.writes = [];
  return { desk, open };
}

describe.for([
  {
    file: 'game.c',
    header: 'tiles.h',
    before: 'enum { EMPTY, WALL, DOT };\n',
    after: 'enum { EMPTY, DOOR, WALL, DOT };\n',
    source: '#include "tiles.h"\nchar maze[2][3] = {\n{WALL, WALL, WALL},\n{DOT, EMPTY, DOT}};\n',
  },
  {
    file: 'game.asm',
    header: 'tiles.inc',
    before: 'EMPTY equ 0\nWALL equ 1\nDOT equ 2\n',
    after: 'EMPTY equ 0\nDOOR equ 1\nWALL equ 2\nDOT equ 3\n',
    source: '%include "tiles.inc"\nmaze: db WALL, WALL, WALL\n db DOT, EMPTY, DOT\n',
  },
])('a constant that is inserted in $header', ({ file, header, before, after, source }) => {
  const painted = source.replace('EMPTY', 'WALL');
  async function opened() {
    const desk = new Desk({ [file]: source, [header]: before });
    return { desk, open: await desk.open(file, { label: 'maze' }) };
  }

  test('is followed, and a cell painted afterwards changes one token', async () => {
    const { desk, open } = await opened();
    expect(open.project.disk.paths).toContain(desk.at(header));
    desk.put(header, after);
    await follow(open.project);
    expect([cellsOf(open), open.dirty]).toEqual([[2, 2, 2, 3, 0, 3], false]);
    paint(open, 4, 2);
    await saved(open);
    expect(desk.text(file)).toBe(painted);
  });

  test('leaves a painted WALL a WALL, though nothing noticed it before the save', async () => {
    const { desk, open } = await opened();
    paint(open, 4, 1);
    desk.put(header, after);
    await saved(open);
    expect(desk.text(file)).toBe(painted);
  });

  test('does so in recovered work too', async () => {
    const { desk, open } = await opened();
    paint(open, 4, 1);
    const draft = desk.draft(open);
    desk.put(header, after);
    await saved(await desk.recover(draft));
    expect(desk.text(file)).toBe(painted);
  });
});

describe('an outside edit', () => {
  test('that has been taken reaches the level file and the export at the next save', async () => {
    const { desk, open } = await linked();
    desk.edit('game.asm', '1, 0, 1', '1, 7, 1');
    await follow(open.project);
    await saved(open);
    expect([desk.json('a.json').cells[1], desk.bytes('out.bin')[4]]).toEqual(['01 07 01', 7]);
  });

  test('that is taken during a save is what every file gets', async () => {
    const { desk, open } = await linked();
    paint(open, 4, 5);
    paint(open, 0, 6);
    desk.edit('game.asm', '1, 0, 1', '1, 7, 1');
    desk.answers = ['theirs'];
    await saved(open);
    expect(desk.asked[0].about).toMatchObject({ place: 'maze in game.asm', cells: 1 });
    expect(desk.json('a.json').cells).toEqual(['06 01 01', '01 07 01']);
    expect(desk.bytes('out.bin')).toEqual([6, 1, 1, 1, 7, 1]);
  });

  test('of a cell is merged with a change of a rule, with no question', async () => {
    const { desk, open } = await linked();
    setRules(open, { speed: 1 });
    desk.edit('a.json', '01 00 01', '01 07 01');
    await saved(open);
    expect(desk.json('a.json')).toMatchObject({
      cells: ['01 01 01', '01 07 01'],
      rules: { speed: 1 },
    });
    expect(desk.text('game.asm')).toContain('1, 7, 1');
  });

  test("by a second window is one question, though it is in two of the level's files", async () => {
    const { desk, open } = await linked();
    const second = await desk.open('a.json');
    paint(open, 4, 5);
    paint(second, 4, 7);
    await saved(second);
    desk.answers = ['mine'];
    await saved(open);
    expect([kinds(desk), desk.bytes('out.bin')[4]]).toEqual([['conflict'], 5]);
  });

  test('that is made while a question stands is merged too', async () => {
    const desk = new Desk({ 'game.asm': 'maze: times 3 db 1\n db 1, 0, 1\n' });
    const open = await desk.open('game.asm', { label: 'maze', width: 3 });
    paint(open, 0, 5);
    desk.answer = () => (desk.asked.length === 1 && desk.edit('game.asm', '0, 1', '7, 1'), true);
    expect((await saved(open)).failures).toEqual([]);
    expect(desk.text('game.asm')).toBe('maze: db 5, 1, 1\n db 1, 7, 1\n');
  });

  test('of an export is asked about, and a refusal fails the save', async () => {
    const { desk, open } = await linked();
    desk.put('out.bin', 'mine');
    paint(open, 4, 5);
    desk.answers = [false];
    const { failures } = await saved(open);
    expect([desk.text('out.bin'), open.dirty]).toEqual(['mine', true]);
    expect(failures[0].message).toContain('changed outside');
  });

  test('that resizes the table is taken whole, or asked about if cells were painted', async () => {
    const { desk, open } = await linked();
    desk.put('game.asm', `${GAME}      db 2, 2, 2\n`);
    await follow(open.project);
    expect(open.level.grid.height).toBe(3);
    paint(open, 0, 5);
    desk.put('game.asm', GAME);
    desk.answers = [undefined];
    expect(await saved(open)).toMatchObject({ cancelled: true });
    expect([desk.asked[0].about.cells, desk.writes]).toEqual(['all', []]);
  });
});

describe('Save as', () => {
  test("makes a copy that feeds none of the original's files", async () => {
    const once = { path: 'out/once.csv', format: 'csv', onSave: false };
    const { desk, open } = await linked({ exports: [REPEATED, once] });
    paint(open, 4, 5);
    const { written } = await saveAs(open, desk.at('levels/b.json'));
    expect(written[0].notes[0]).toContain('maze in game.asm or out.bin');
    paint(open, 0, 6);
    await saved(open);
    await exportAgain(open, open.level.exports[0]);
    expect([...new Set(desk.writes)]).toEqual(['/game/levels/b.json', '/game/out/once.csv']);
  });

  test('of a level whose file is gone keeps its links', async () => {
    const { desk, open } = await linked();
    desk.contents.delete(desk.at('a.json'));
    await saveAs(open, desk.at('levels/b.json'));
    expect(desk.json('levels/b.json').links).toMatchObject([{ path: '../game.asm' }]);
  });

  test('replaces neither other JSON nor a level that is open', async () => {
    const { desk, open } = await linked();
    desk.put('package.json', { name: 'game' });
    desk.put('b.json', levelFile([[2]]));
    const other = await desk.open('b.json');
    await expect(saveAs(open, desk.at('package.json'))).rejects.toThrow('is not a level');
    await expect(saveAs(open, desk.at('b.json'), [other.project])).rejects.toThrow('is open');
    expect(desk.writes).toEqual([]);
  });

  test.for([
    ['a.bin', 'HD123456T', { width: 3, height: 2, skip: 2 }, 'HD12\x05456T'],
    ['a.csv', '1;2;3\r\n4;5;6\r\n', {}, '1;2;5\r\n4;5;6\r\n'],
  ])('leaves %s linked to its first level file', async ([name, text, options, painted]) => {
    const desk = new Desk({ [name]: text });
    await saveAs(await desk.open(name, options), desk.at('levels/a.json'));
    const open = await desk.open('levels/a.json');
    paint(open, 2, 5);
    await saved(open);
    expect(desk.text(name)).toBe(painted);
    await expect(exportTo(open, desk.at(name), { format: 'bin' })).rejects.toThrow('is kept in');
  });
});

test('Undo leaves a remembered export alone, and a copy of an export is not repeated', async () => {
  const desk = new Desk({ 'a.json': levelFile(ROWS) });
  const open = await desk.open('a.json');
  paint(open, 4, 5);
  await exportTo(open, desk.at('out.bin'), { format: 'bin' }, { onSave: true });
  await exportTo(open, desk.at('backup.bin'), { format: 'bin' });
  open.undo();
  expect([open.level.exports, open.dirty]).toEqual([[REPEATED], true]);
  await saved(open);
  expect([desk.bytes('out.bin')[4], desk.bytes('backup.bin')[4]]).toEqual([0, 5]);
});

test('a file that cannot be written stops no other, and the level stays unsaved until it can', async () => {
  const { desk, open } = await linked();
  desk.makeReadOnly('game.asm');
  paint(open, 4, 5);
  const { failures } = await saved(open);
  expect(failures.map(({ message }) => message)).toEqual(['/game/game.asm: it is read-only']);
  expect([desk.writes, open.dirty]).toEqual([['/game/a.json', '/game/out.bin'], true]);

  const reopened = await desk.open('a.json');
  expect([cellsOf(reopened)[4], reopened.trouble]).toEqual([5, 'maze is behind']);
  desk.makeReadOnly('nothing');
  await saved(reopened);
  expect(desk.text('game.asm')).toContain('1, 5, 1');
});

test('a change to what a case expects is saved, whatever its variable is called', async () => {
  const game = (records) => ({ cases: [{ name: 'Scores', keys: 'Left', expect: { records } }] });
  const { desk, open } = await linked({ game: game(1) });
  open.change('Update a case', { game: game(2) });
  await saved(open);
  expect(desk.json('a.json').game).toEqual(game(2));
});

test('a deleted table is written anew, with the code that was around it', async () => {
  const desk = new Desk({ 'game.asm': `ret\n${GAME}` });
  const open = await desk.open('game.asm', { label: 'maze' });
  paint(open, 4, 5);
  desk.contents.clear();
  await saved(open);
  expect([desk.text('game.asm'), open.dirty]).toEqual([`ret\n${GAME.replace('0', '5')}`, false]);
});

test('cells of 16 bits are compared, merged and recovered in both their bytes', async () => {
  const desk = new Desk({ 'game.asm': 'maze: dw 0x100, 0x200\n dw 0x300, 0x400\n' });
  const open = await desk.open('game.asm', { label: 'maze' });
  paint(open, 0, 0x500);
  const draft = desk.draft(open);
  desk.edit('game.asm', '0x400', '0x600');
  const recovered = await desk.recover(draft);
  await saveAs(recovered, desk.at('a.json'));
  expect(desk.json('a.json').cells).toEqual(['0500 0200', '0300 0600']);
  desk.edit('game.asm', '0x200', '0x700');
  expect(cellsOf(await desk.open('a.json'))).toEqual([0x500, 0x700, 0x300, 0x600]);
});

test('rows that share a pointer are asked about, and the screen gets what the source does', async () => {
  const source = 'rows: dw top, middle, top\ntop: db 1, 1, 1\nmiddle: db 1, 0, 1\n';
  const desk = new Desk({ 'game.asm': source });
  const open = await desk.open('game.asm', { label: 'rows', rowPointers: ['rows'], width: 3 });
  paint(open, 0, 5);
  desk.answers = ['all'];
  await saved(open);
  expect([cellsOf(open), open.dirty]).toEqual([[5, 1, 1, 1, 0, 1, 5, 1, 1], false]);
  expect(desk.text('game.asm')).toBe(source.replace('db 1', 'db 5'));
});

test('a table behind an incbin is followed and written in its own file', async () => {
  const desk = new Desk({ 'game.asm': 'maze: incbin "maze.dat"\n', 'maze.dat': 'abcdef' });
  const open = await desk.open('game.asm', { label: 'maze', width: 3 });
  paint(open, 0, 0x41);
  desk.put('maze.dat', 'abcdeF');
  await saved(open);
  expect([desk.text('maze.dat'), desk.writes]).toEqual(['AbcdeF', ['/game/maze.dat']]);
});

test('objects in the same file as the cells are merged one by one, and written with them', async () => {
  const objects = [{ path: 'game.asm', label: 'coins', fields: ['x', 'y'] }];
  const source = `${GAME}coins: db 8, 8\n       db 16, 8\n`;
  const desk = new Desk({
    'game.asm': source,
    'a.json': levelFile(ROWS, { links: [LINK], objects }),
  });
  const open = await desk.open('a.json');
  const [list] = open.level.objects;
  expect(open.dirty).toBe(false);
  open.change('Move', { objects: [{ ...list, records: list.records.with(0, [9, 9]) }] });
  paint(open, 4, 5);
  desk.edit('game.asm', '16, 8', '24, 8');
  await saved(open);
  expect(desk.text('game.asm')).toBe(`${GAME.replace('0', '5')}coins: db 9, 9\n       db 24, 8\n`);
  expect(desk.json('a.json').objects).toEqual(objects);
});

test('a CSV of 1 and -1 keeps its spelling through erasing, a level file and a second save', async () => {
  const desk = new Desk({ 'a.csv': '1,1,1\n1,-1,1\n' });
  const open = await desk.open('a.csv');
  const empty = cellsOf(open)[4];
  paint(open, 0, empty);
  await saveAs(open, desk.at('a.json'));
  const reopened = await desk.open('a.json');
  expect(cellsOf(reopened)).toEqual([empty, 1, 1, 1, empty, 1]);
  paint(reopened, 2, empty);
  await saved(reopened);
  expect(desk.text('a.csv')).toBe('-1,1,-1\n1,-1,1\n');
});

test('an export of ours is opened as it was written, and saved with its constants', async () => {
  const desk = new Desk({
    'a.json': levelFile([
      [1, 13, 13, 1],
      [1, 13, 15, 1],
    ]),
  });
  const settings = { format: 'source', bits: 4, stride: 4, constants: true };
  const level = await desk.open('a.json');
  await exportTo(level, desk.at('out.inc'), settings);
  const open = await desk.open('out.inc');
  expect(cellsOf(open)).toEqual(cellsOf(level));
  for (const each of [open, level]) paint(each, 6, 13);
  desk.answer = () => true;
  await saved(open);
  await exportTo(level, desk.at('fresh/out.inc'), settings);
  expect(desk.text('out.inc')).toMatch(/_PELLETS equ 4/);
  // Its seal is broken, so that no export replaces what was painted in it.
  expect(withoutChecksum(desk.text('out.inc'))).toBe(withoutChecksum(desk.text('fresh/out.inc')));
});

test('a draft from before projects comes back whole, as a copy', async () => {
  const { player: _player, outside: _outside, ...rules } = { ...DEFAULT_MAZE_RULES, speed: 1 };
  const level = { ...createMaze(createGrid(2, 1, 7)), rules, links: [LINK] };
  const [open] = restore(new Desk({}).front, fromLoneDraft({ name: 'a.json', level })).documents;
  expect([cellsOf(open), open.dirty, open.hasFile]).toEqual([[7, 7], true, false]);
  expect(open.level.rules).toEqual({ ...DEFAULT_MAZE_RULES, speed: 1 });
});
