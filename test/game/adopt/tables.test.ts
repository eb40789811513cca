import { writeFileSync } from 'node:fs';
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
import { FLOOR, HABITS, rowsFor, tableGame, WALL } from './table-games.ts';

const SLOW = { timeout: 60_000 };

async function adoptAndLink(context, source) {
  const built = await build(context, source);
  const adoption = adopt(built, {}, () => {});
  const files = localFiles({ allowed: 'any' });
  const { outputs } = await adoptedProject(files, `${built.path}.json`, { built }, adoption);
  const [entry] = JSON.parse(Buffer.from(outputs.at(-1).bytes).toString()).levels;
  return { built, adoption, link: entry.links?.[0] ?? entry };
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
    const { built, adoption, link } = await adoptAndLink(context, source);
    const inValues = (cells) => cells.map((row) => row.map((cell) => values[cell]));
    expect(link).toMatchObject({ label: 'plan', ...storage });
    expect(rowsOfGrid(adoption.level.grid)).toEqual(inValues(rows));
    expect(adoption.level.rules).toMatchObject({ tileSize: [8, 8], origin: [20, 9] });
    expect(adoption.level.rules.walls.map(Number)).toEqual([values[WALL]]);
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
