import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readLevel, updateFile } from '../../../src/formats/formats.ts';
import { adopt } from '../../../src/game/adopt/adopt.ts';
import { Driver } from '../../../src/game/driver.ts';
import { Game } from '../../../src/game/game.ts';
import { gameLevelOf } from '../../../src/game/tables.ts';
import { buildGame } from '../../../src/host/build/build-game.ts';
import { localFiles } from '../../../src/host/local-files.ts';
import { checksumOf } from '../../../src/level/links.ts';
import { adoptedProject } from '../../../src/project/adopted.ts';
import { assemble } from '../../support/assemble.ts';
import { build } from '../../support/games.ts';
import { inputFile } from '../../support/input-file.ts';
import { rowsOfGrid } from '../../support/rows.ts';
import { scratch } from '../../support/scratch.ts';
import { needTool } from '../../support/tools.ts';
import { FLOOR, HABITS, rowsFor, tableGame, WALL } from './table-games.ts';

const SLOW = { timeout: 60_000 };

async function adoptAndLink(built) {
  const adoption = adopt(built, {}, () => {});
  const files = localFiles({ allowed: 'any' });
  const { outputs, notes } = await adoptedProject(files, `${built.path}.json`, { built }, adoption);
  const [entry] = JSON.parse(Buffer.from(outputs.at(-1).bytes).toString()).levels;
  return { built, adoption, notes, link: entry.links?.[0] ?? entry };
}

function screenOf(built, level) {
  const game = new Game(built, { loop: 'again' });
  const { playback, notes } = game.launch([], level && gameLevelOf(level));
  expect(notes).toEqual([]);
  new Driver(playback).start();
  return Buffer.from(game.machine.screen().pixels);
}

test.for(Object.entries(HABITS))(
  '%s: is found, painted and saved',
  SLOW,
  async ([name, habit], context) => {
    const { values = [0, 1, 2], link: storage = {} } = habit;
    const rows = rowsFor(habit, name.length);
    const source = tableGame(habit, rows, { pellet: 1 });
    const { built, adoption, link } = await adoptAndLink(await build(context, source));
    const inValues = (cells) => cells.map((row) => row.map((cell) => values[cell]));
    expect(link).toMatchObject({ label: 'plan', ...storage });
    expect(rowsOfGrid(adoption.level.grid)).toEqual(inValues(rows));
    expect(adoption.level.rules).toMatchObject({ tileSize: [8, 8], origin: [20, 9] });
    expect(adoption.level.rules.walls.map(Number)).toEqual([values[WALL]]);
    expect(adoption.test).toMatchObject({ differing: 0 });
    const copy = adoption.facts.find(({ topic }) => topic === 'Working copy');
    expect(copy?.text).toBe(habit.copy);

    // A whole run of the room's floor becomes wall, so that runs take no more room.
    const painted = rows.map((row) => [...row]);
    const [lastColumn, lastRow] = [rows[0].length - 1, rows.length - 1];
    for (let column = 1; 2 * column <= lastColumn && rows[4][column] === FLOOR; column++) {
      for (const x of storage.mirror ? [column, lastColumn - column] : [column])
        for (const y of storage.mirror === 'both' ? [4, lastRow - 4] : [4]) painted[y][x] = WALL;
    }
    const file = inputFile('game.asm', source);
    const { level: read } = await readLevel(file, link);
    const cells = Uint8Array.from(inValues(painted).flat());
    const links = [{ ...link, synced: checksumOf(read.grid) }];
    const level = { ...read, grid: { ...read.grid, cells }, links };
    const { bytes } = await updateFile(file, level, link);
    const expected = tableGame(habit, painted, { pellet: 1 });
    const binaryOf = (text) => assemble(context, 'nasm', 'game.asm', { 'game.asm': text });
    expect(binaryOf(bytes)).toEqual(binaryOf(expected));

    writeFileSync(built.path, expected);
    const shown = screenOf(await buildGame(built.path, {}));
    expect(shown.equals(screenOf(built))).toBe(false);
    expect(shown.equals(screenOf(built, level))).toBe(true);
  },
);

test(
  'a file that the source includes is linked, and found in the game by its cells',
  SLOW,
  async (context) => {
    const habit = { ...HABITS['by columns'], data: () => 'plan: incbin "plan.lvl"' };
    const rows = rowsFor(habit, 1);
    const bytes = Uint8Array.from(rows[0].flatMap((_, column) => rows.map((row) => row[column])));
    needTool(context, 'nasm');
    const folder = scratch({ 'game.asm': tableGame(habit, rows), 'plan.lvl': bytes });
    const { built, adoption, link } = await adoptAndLink(
      await buildGame(join(folder, 'game.asm'), {}),
    );
    expect(link).toMatchObject({ path: 'plan.lvl', byColumns: true });
    const { tables } = new Game(built).launch(
      [],
      gameLevelOf({ ...adoption.level, links: [link] }),
    );
    expect(tables).toMatchObject([{ name: 'plan', length: bytes.length }]);
  },
);

test(
  'a table that cannot be read in the source is said to be, with the place',
  SLOW,
  async (context) => {
    const data = (rows) =>
      `align 32\nplan:\n${rows.map((row) => `db ${row}\nalign 32, db 0`).join('\n')}`;
    const habit = { data, cell: 'shl bx, 5\nadd bx, ax\nmov al, [plan + bx]' };
    const { notes } = await adoptAndLink(await build(context, tableGame(habit, rowsFor(habit, 1))));
    expect(notes).toEqual([
      expect.stringMatching(/^plan is not linked: .*game\.asm:\d+:.*"align"/),
    ]);
  },
);

test('a running game is given only cells that its table can hold, at their own bytes', async (context) => {
  const launch = async (name, storage, paint) => {
    const habit = HABITS[name];
    const source = tableGame(habit, rowsFor(habit, 1));
    const link = { path: 'game.asm', label: 'plan', ...storage };
    const { level } = await readLevel(inputFile('game.asm', source), link);
    const links = [{ ...link, synced: checksumOf(level.grid) }];
    const game = new Game(await build(context, source), { loop: 'again' });
    game.launch([]);
    const built = game.machine.snapshot();
    level.grid.cells[2 * level.grid.width + 3] = paint;
    const { notes } = game.launch([], gameLevelOf({ ...level, links }));
    const start = game.symbols.label('plan').address;
    const changed = game.machine.changesSince(built).map(({ address }) => address - start);
    return { notes, changed, width: level.grid.width };
  };
  expect(await launch('a quarter', { mirror: 'both' }, WALL)).toMatchObject({
    notes: [expect.stringContaining('are stored as one')],
    changed: [],
  });
  const { notes, changed, width } = await launch(
    'strings with a label and an end each',
    { height: 12 },
    0x23,
  );
  expect([notes, changed]).toEqual([[], [2 * (width + 1) + 3]]);
});

test('a twin that differs in one cell is named, and not linked', SLOW, async (context) => {
  const spelt = (rows) => rows.map((row) => `  db ${row}`).join('\n');
  const habit = {
    data: (rows) => `plan:\n${spelt(rows)}\nspare:\n${spelt(rows.with(2, rows[2].with(2, WALL)))}`,
    cell: 'imul bx, WIDTH\n  add bx, ax\n  mov al, [plan + bx]',
  };
  const rows = rowsFor(habit, 1);
  const { adoption } = await adoptAndLink(await build(context, tableGame(habit, rows)));
  expect(adoption.tables.map(({ label }) => label)).toEqual(['plan']);
  expect(rowsOfGrid(adoption.level.grid)).toEqual(rows);
  const { text } = adoption.facts.find(({ topic }) => topic === 'Table');
  expect(text).toContain('not spare, which differs from it in 1 byte');
});
