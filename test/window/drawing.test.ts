import { expect, test } from 'vitest';
import { generateMaze } from '../../src/draw/generate.ts';
import { parseLevel, serializeLevel } from '../../src/formats/level-json/index.ts';
import { createGrid } from '../../src/level/grid.ts';
import { createMaze } from '../../src/level/level.ts';
import { tileprobe } from '../support/cli.ts';
import { isSymmetric, wrongPieces } from '../support/grids.ts';
import { openEditor } from '../support/window.ts';

const blank = () => serializeLevel(createMaze(createGrid(40, 25)));
const savedMaze = (editor, name) => parseLevel({ name, bytes: editor.read(name) });

test('a finished 40x25 maze takes fewer than 25 gestures', async (context) => {
  const editor = await openEditor(context, { 'maze.json': blank() }, { file: 'maze.json' });
  await editor.ready();
  // The page counts them: each press of a button or of a key, other than a held modifier.
  await editor.page.evaluate(`window.gestures = 0;
    for (const type of ['pointerdown', 'keydown']) {
      addEventListener(type, ({ key }) => /^(Shift|Control)$/.test(key) || gestures++, true);
    }`);

  await editor.press('c', 'm', 'Shift+M');
  await editor.drag(
    [
      [1, 1],
      [18, 4],
    ],
    { hold: 'Control' },
  );
  await editor.drag([
    [1, 4],
    [1, 8],
    [7, 8],
  ]);
  await editor.drag([
    [7, 1],
    [7, 12],
  ]);
  await editor.drag([
    [0, 12],
    [13, 12],
    [13, 7],
    [19, 7],
  ]);
  await editor.drag([
    [10, 4],
    [10, 7],
    [13, 7],
  ]);
  await editor.drag([
    [17, 4],
    [17, 7],
  ]);
  await editor.press('Shift+F');
  await editor.paint(1, 3, 0x0e);
  await editor.page.locator('summary', { hasText: 'Tunnels' }).click();
  await editor.page.getByLabel('Edges').click();
  await editor.press('ArrowDown', 'Enter');
  await editor.save();
  expect(await editor.page.evaluate('gestures')).toBeLessThan(25);

  const { grid } = savedMaze(editor, 'maze.json');
  const isPellet = (column, row) => [0x0d, 0x0e].includes(grid.cells[row * 40 + column]);
  expect(wrongPieces(grid, isPellet)).toEqual([]);
  expect(isSymmetric(grid)).toBe(true);
  expect([isPellet(0, 12), isPellet(39, 12)]).toEqual([true, true]);
  const checked = tileprobe(['check', 'maze.json', '--json'], { cwd: editor.folder });
  expect(JSON.parse(checked.stdout).findings).toEqual([]);
});

test('the wall brush learns a maze’s own tiles, and mends with them', async (context) => {
  const own = generateMaze(40, 25, 5);
  const shifted = own.grid.cells.map((byte) => (byte >= 1 && byte <= 0x0c ? byte + 0x20 : byte));
  const maze = createMaze({ ...own.grid, cells: shifted }, { ...own.rules, walls: ['0x21-0x2C'] });
  const editor = await openEditor(context, { 'a.json': serializeLevel(maze) }, { file: 'a.json' });
  await editor.ready();
  await editor.menu('Level', 'Learn wall pieces from a maze');
  await editor.page.getByText('now know 13 shapes').waitFor();
  await editor.press('c');
  await editor.click(10, 0);
  await editor.save();
  const { grid, wallPieces } = savedMaze(editor, 'a.json');
  expect([...grid.cells.subarray(8, 13)]).toEqual([0x29, 0x28, 0x00, 0x27, 0x29]);
  expect(wallPieces.S).toBe(0x29);
});

test('a maze generated in the window is the one that its seed gives the command', async (context) => {
  const editor = await openEditor(context, {});
  await editor.page.getByText('Generate a maze').click();
  await editor.dialog.getByLabel('Seed').fill('12');
  await editor.dialog.getByLabel('Width').fill('28');
  await editor.press('Enter');
  await editor.ready();
  await editor.press('Control+s');
  await editor.dialog.getByRole('textbox').fill('made.json');
  await editor.press('Enter');
  await expect.poll(() => editor.isUnsaved()).toBe(false);
  tileprobe(['generate', 'b.json', '--seed', '12', '--width', '28'], { cwd: editor.folder });
  expect(editor.read('made.json').toString()).toBe(editor.read('b.json').toString());
});

test('pellets wait for the check of the last edit, even one that was off', async (context) => {
  const room = createGrid(200, 200, 0x09);
  room.cells.fill(0, 2 * 200 + 2, 2 * 200 + 5);
  const maze = serializeLevel(createMaze(room, { start: [12, 12] }));
  const editor = await openEditor(context, { 'a.json': maze }, { file: 'a.json' });
  await editor.ready();
  await editor.menu('Debug', 'Check while editing');
  await editor.chooseTile(0);
  await editor.page.locator('#level-canvas').focus();
  await editor.press('ArrowDown', 'ArrowDown', ...Array(5).fill('ArrowRight'), 'Enter', 'Shift+F');
  await expect.poll(() => editor.page.locator('#tile-13').textContent()).toMatch(/pellet\s*4$/);
  await editor.save();
  const row = savedMaze(editor, 'a.json').grid.cells.subarray(401, 407);
  expect([...row]).toEqual([0x09, 0x0d, 0x0d, 0x0d, 0x0d, 0x09]);
});
