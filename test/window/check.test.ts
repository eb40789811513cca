import { expect, test } from 'vitest';
import { serializeLevel } from '../../src/formats/level-json/index.ts';
import { createMaze } from '../../src/level/level.ts';
import { boxedMazeFile, STOPS_AT_WALL, WALL } from '../check/boxed-maze.ts';
import { tileprobe } from '../support/cli.ts';
import { Debugger } from '../support/debugger.ts';
import { openEditor } from '../support/window.ts';

async function openMaze(context, maze) {
  const editor = await openEditor(
    context,
    { 'maze.json': boxedMazeFile(maze) },
    { file: 'maze.json' },
  );
  const status = () => editor.page.locator('.check-status').innerText();
  return { editor, status, rows: editor.page.locator('.finding') };
}

test('a hole is found as it is painted, and a click replays the way to it', async (context) => {
  const { editor, status, rows } = await openMaze(context, { rules: { start: [300, 36] } });
  await editor.tab('Findings');
  await editor.page.getByText('No faults in 13,261 reachable positions').waitFor();

  await editor.paint(39, 5, 0x00);
  await expect.poll(status).toBe('Check: 1 error');
  await rows.filter({ hasText: 'row-wrap' }).click();
  const debug = new Debugger(editor);
  expect([await debug.frame(), await debug.value('tileAbsPos')]).toEqual(['5/5', 240]);
  expect(await debug.note()).toContain('another row');
  expect(await rows.count()).toBe(1);

  await editor.press('Home', 'F8');
  expect(await debug.frame()).toBe('5/5');
  await editor.press('Control+z');
  await expect.poll(status).toBe('Check: no faults');
});

test('a long check shows progress, and stays cancelled until it is asked for', async (context) => {
  const maze = { width: 1200, height: 1200, rules: { speed: 1, wordBits: 32 } };
  const { editor, status } = await openMaze(context, maze);
  await editor.tab('Findings');
  await expect.poll(status).toMatch(/\d%$/);
  await editor.button('Cancel').click();
  const checkers = () => editor.page.workers().filter((worker) => !worker.url().includes('socket'));
  await expect.poll(() => checkers().length).toBe(0);
  await editor.paint(1000, 1000, 0x01);
  expect(await status()).toBe('Check: off');
  await editor.button('Check again').click();
  await expect.poll(status).toMatch(/\d%$/);
});

test('a large level is checked whole after a pause in the painting', async (context) => {
  const room = [9, 10, 11].flatMap((column) => [1019, 1020, 1021].map((row) => [column, row, 9]));
  const rules = { start: [76, 8156], wordBits: 32 };
  const cells = [...room, [10, 1020, 0x0d]];
  const { editor, status } = await openMaze(context, { width: 1024, height: 1024, cells, rules });
  await expect.poll(status).toBe('Check: no faults');
  await editor.paint(500, 500, 0x0d);
  await expect.poll(status).toBe('Check: 1 error');
});

test('a run is saved as a case, which edits and the command line then run', async (context) => {
  const { editor, status } = await openMaze(context, { cells: [WALL], rules: { start: [64, 36] } });
  const debug = await Debugger.enter(editor);
  await editor.press('ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowUp', 'PageUp');
  await editor.button('Save as a case').click();
  await editor.dialog.getByLabel('Name').fill('Stops at the wall');
  await editor.dialog.getByRole('checkbox', { name: 'pickups' }).uncheck();
  await editor.button('Save case').click();
  const row = editor.page.locator('.case');
  await expect.poll(() => row.innerText()).toContain('passes');
  await editor.save();
  const saved = () => JSON.parse(editor.read('maze.json')).cases;
  expect(saved()).toEqual([STOPS_AT_WALL]);

  await editor.paint(10, 5, 0x00);
  await expect.poll(() => row.innerText()).toMatch(/fails[^]*x is 70, not 68/);
  await expect.poll(status).toBe('Check: 1 error');
  await editor.save();
  expect(tileprobe(['check', 'maze.json'], { cwd: editor.folder }).status).toBe(1);

  await editor.button('Accept').click();
  await expect.poll(status).toBe('Check: no faults');
  await editor.button('Edit Stops at the wall').click();
  await editor.dialog.getByLabel('Moves').fill('rq');
  expect(await editor.dialog.getByRole('alert').innerText()).toContain('"Q" is not a move');
  await editor.dialog.getByLabel('Moves').fill('rr');
  await editor.dialog.getByLabel('Expected x').fill('68');
  await editor.press('Enter');
  await editor.save();
  expect(saved()).toEqual([
    { ...STOPS_AT_WALL, moves: 'RR', expect: { x: 68, y: 36, collided: false } },
  ]);

  await row.getByText('Stops at the wall').click();
  expect(await debug.frame()).toBe('1/2');
  await editor.button('Delete Stops at the wall').click();
  expect(await row.count()).toBe(0);
  await editor.press('Control+z');
  expect(await row.count()).toBe(1);
});

test('16-bit cells reach the check whole, and effects are folded under their cause', async (context) => {
  // Every value has the same low byte.
  const values = { '#': 0x0101, '.': 0x0d01, ' ': 0x2001 };
  const cells = Uint16Array.from(['######', '# #..#', '######'].join(''), (cell) => values[cell]);
  const rules = { walls: ['0x0101'], pickups: { tiles: ['0x0D01'], probe: [8, 8] }, start: [4, 4] };
  const level = { ...createMaze({ width: 6, height: 3, cells }, rules), table: { bits: 16 } };
  const editor = await openEditor(context, { 'a.json': serializeLevel(level) }, { file: 'a.json' });
  await editor.tab('Findings');
  await editor.button('With it: 1 more pickup out of reach').click();
  await editor.page.getByText('at column 4, row 1').waitFor();
  expect(await editor.page.locator('.check-status').innerText()).toBe('Check: 1 error');
});
