import { expect, test } from 'vitest';
import { generateMaze } from '../../src/draw/generate.ts';
import { serializeLevel } from '../../src/formats/level-json/index.ts';
import { createMaze } from '../../src/level/level.ts';
import { gridOf, rowsOf } from '../support/grids.ts';
import { openEditor } from '../support/window.ts';

const BLANK = Array(5).fill('........');

async function openMaze(context, rows = BLANK, options = {}) {
  const files = { 'maze.json': serializeLevel(createMaze(gridOf(...rows), { start: [4, 4] })) };
  const editor = await openEditor(context, files, { file: 'maze.json', ...options });
  await editor.ready();
  const savedLevel = async () => {
    await editor.save();
    return JSON.parse(editor.read('maze.json'));
  };
  const saved = async () => {
    const { width, height, cells } = await savedLevel();
    return rowsOf({ width, height, cells: Buffer.from(cells.join('').replaceAll(' ', ''), 'hex') });
  };
  return Object.assign(editor, { saved, savedLevel });
}

test('each tool paints what it should, and a drag is one step to undo', async (context) => {
  const editor = await openMaze(context);
  await editor.chooseTile(9);
  await editor.drag([
    [0, 0],
    [7, 0],
  ]);
  await editor.chooseTile(2);
  await editor.click(7, 4, { hold: 'Shift' });
  await editor.press('p');
  await editor.chooseTile(3);
  await editor.drag(
    [
      [0, 1],
      [6, 4],
      [2, 3],
    ],
    { hold: 'Shift' },
  );
  await editor.press('l');
  await editor.drag([
    [4, 1],
    [1, 4],
    [4, 4],
  ]);
  await editor.press('f');
  await editor.paint(5, 2, 0x0d);
  await editor.press('e');
  await editor.click(3, 0);
  const painted = ['999.9992', '333.3DD2', '3.3.3DD2', '333.3DD2', '....3DD2'];
  expect(await editor.saved()).toEqual(painted);

  await editor.press(...Array(5).fill('Control+z'));
  expect(await editor.saved()).toEqual(['99999999', ...BLANK.slice(1)]);
  await editor.press('Control+y');
  expect(await editor.isUnsaved()).toBe(true);
  await editor.press('Control+z');
  expect(await editor.isUnsaved()).toBe(false);
  await editor.press(...Array(5).fill('Control+Shift+z'));
  expect(await editor.saved()).toEqual(painted);
});

test('Escape takes back the drag in hand', async (context) => {
  const editor = await openMaze(context);
  await editor.hover(1, 1);
  await editor.page.mouse.down();
  await editor.hover(5, 3);
  expect(await editor.isUnsaved()).toBe(true);
  await editor.press('Escape');
  await editor.hover(6, 3);
  await editor.page.mouse.up();
  expect(await editor.isUnsaved()).toBe(false);
  await editor.paint(0, 0);
  expect(await editor.saved()).toEqual(['1.......', ...BLANK.slice(1)]);
});

test('the right button picks a tile or a stamp, which flips and mirrors', async (context) => {
  const editor = await openMaze(context, ['19......', 'BD......', ...BLANK.slice(2)]);
  await editor.drag(
    [
      [0, 0],
      [1, 1],
    ],
    { button: 'right' },
  );
  await editor.press('x');
  await editor.click(4, 1);
  await editor.click(0, 1, { button: 'right' });
  await editor.press('m');
  await editor.click(1, 4);
  expect(await editor.saved()).toEqual([
    '19.92...',
    'BD.DC...',
    '........',
    '........',
    '.B....C.',
  ]);
});

test('selections move, turn, limit the brush and are replaced within', async (context) => {
  const editor = await openMaze(context, ['19..DD.D', 'B...D...', ...BLANK.slice(2)]);
  await editor.press('r');
  await editor.drag([
    [0, 0],
    [1, 1],
  ]);
  await editor.drag([
    [0, 0],
    [4, 0],
    [1, 3],
  ]);
  await editor.press('y', 'w');
  await editor.click(4, 0);
  await editor.chooseTile(0x0e);
  await editor.drag([
    [3, 0],
    [7, 0],
  ]);
  expect(await editor.saved()).toEqual([
    '....EE.D',
    '....D...',
    '........',
    '.B......',
    '.4A.....',
  ]);

  await editor.press('s');
  await editor.click(7, 0);
  await editor.click(1, 3, { hold: 'Shift' });
  await editor.press('Delete', 'Escape', 'Control+h');
  await editor.dialog.getByLabel('Replace with').fill('0x05');
  await expect
    .poll(() => editor.dialog.getByRole('status').innerText())
    .toBe('2 cells in the level');
  await editor.press('Enter');
  expect(await editor.saved()).toEqual([
    '....55..',
    '........',
    '........',
    '........',
    '.4A.....',
  ]);
});

test('cells go to a code editor as table text, and come back from one', async (context) => {
  const editor = await openMaze(context, ['19......', 'BD......', ...BLANK.slice(2)]);
  const clipboard = () => editor.page.evaluate('navigator.clipboard.readText()');
  const pasted = (size) => editor.page.getByText(`${size} cells are on the brush`).waitFor();
  await editor.press('r');
  await editor.drag([
    [0, 0],
    [1, 1],
  ]);
  await editor.press('Control+x');
  await expect.poll(clipboard).toBe('db 0x01, 0x09\ndb 0x0B, 0x0D\n');
  await editor.press('Control+v');
  await pasted('2×2');
  await editor.click(7, 1);
  await editor.page.evaluate('navigator.clipboard.writeText("{ 4, 10, 3 }, // floor\\r\\n")');
  await editor.press('Control+v');
  await pasted('3×1');
  await editor.click(1, 4);
  expect(await editor.saved()).toEqual([
    '......19',
    '......BD',
    '........',
    '........',
    '4A3.....',
  ]);
});

test('the byte table and the picture share a cursor, and need no mouse', async (context) => {
  const editor = await openMaze(context);
  await editor.paint(3, 2, 9);
  const table = editor.page.getByRole('application', { name: 'Bytes' });
  expect(await editor.page.locator('#byte-reading').innerText()).toBe('Cell 3,2 holds 0x09');
  await table.focus();
  await editor.press('ArrowDown', 'End', '0', 'b', '0', 'E');
  await editor.page.locator('#level-canvas').focus();
  await editor.press('ArrowUp', 'ArrowUp', 'ArrowUp');
  await editor.page.keyboard.down('Enter');
  await editor.press('ArrowUp');
  await editor.page.keyboard.up('Enter');
  expect(await editor.saved()).toEqual([
    '.9......',
    '.9......',
    '...9....',
    '.......B',
    'E.......',
  ]);
  await table.hover({ position: { x: 84 + 70, y: 18 + 42 } });
  expect(await editor.status()).toBe(
    'cell 3,2 · 0x09 wall, open below · tileAbsPos 19 (0x0013) · pixel 24,16',
  );
});

test('tiles are named, marked and counted in the palette', async (context) => {
  const editor = await openMaze(context);
  await editor.paint(1, 1, 0x55);
  await editor.paint(2, 1);
  await expect.poll(() => editor.page.locator('#tile-85 .tile-count').innerText()).toBe('2');
  await editor.page.getByRole('group', { name: 'Role' }).getByText('Wall').click();
  // Ctrl+S takes the text that is still being typed.
  await editor.page.getByLabel('Name of 0x55').fill('<b>door</b>');
  const { tiles, rules } = await editor.savedLevel();
  expect([tiles, rules.walls]).toEqual([
    { '0x55': { name: '<b>door</b>' } },
    ['0x01-0x0C', '0x55'],
  ]);
  expect(await editor.page.locator('#tile-85').innerText()).toContain('<b>door</b>');
});

test('a resize keeps its anchor, warns of what it cuts, and can be undone', async (context) => {
  const editor = await openMaze(context, ['12', '34']);
  await editor.menu('Level', 'Resize…');
  await editor.dialog.getByLabel('Width').fill('3');
  await editor.dialog.getByLabel('Height').fill('1');
  await editor.button('Bottom right').click();
  await editor.dialog.getByText('This cuts off 2 painted cells.').waitFor();
  await editor.button('Resize').click();
  expect(await editor.saved()).toEqual(['.34']);
  await editor.press('Control+z');
  expect(await editor.saved()).toEqual(['12', '34']);
});

test.for([1, 1.25, 2])(
  'zoom holds the cell under the pointer at density %d',
  async (density, context) => {
    const editor = await openMaze(context, Array(25).fill('.'.repeat(40)), { density });
    const { mouse, keyboard } = editor.page;
    await editor.hover(30, 7);
    const [x, y] = await editor.pointOf(30, 7);
    const before = await editor.page.locator('#zoom-status').innerText();
    await keyboard.down('Control');
    await mouse.wheel(0, -240);
    await keyboard.up('Control');
    await expect.poll(() => editor.page.locator('#zoom-status').innerText()).not.toBe(before);
    expect(await editor.status()).toContain('cell 30,7 ');

    await keyboard.down('Space');
    await mouse.down();
    await mouse.move(x - 100, y + 60);
    await mouse.up();
    await keyboard.up('Space');
    expect(await editor.status()).toContain('cell 30,7 ');
    expect(await editor.isUnsaved()).toBe(false);
    await editor.press('Control+0');
    expect(await editor.pointOf(30, 7)).toEqual([x, y]);
  },
);

test('what is redrawn cell by cell is what a full redraw gives', async (context) => {
  const editor = await openMaze(context);
  const tiles = async () => {
    await editor.frame();
    return editor.page.locator('canvas.tiles').evaluate((canvas) => canvas.toDataURL());
  };
  const blank = await tiles();
  await editor.press('p');
  await editor.drag([
    [1, 1],
    [7, 4],
    [3, 2],
  ]);
  const patched = await tiles();
  await editor.press('2');
  expect(new Set([blank, patched, await tiles()]).size).toBe(3);
  await editor.press('1');
  expect(await tiles()).toBe(patched);
});

test('a long fill is whole in a save, and one step to undo, however soon they follow', async (context) => {
  const maze = generateMaze(1024, 1024, 1);
  const editor = await openEditor(context, { 'a.json': serializeLevel(maze) }, { file: 'a.json' });
  const pellets = () =>
    editor.read('a.json').toString().split('"rules"')[0].split(' 0D').length - 1;
  const before = pellets();
  await editor.ready();
  await editor.page.locator('#level-canvas').focus();
  await editor.press('f', 'ArrowRight', 'ArrowDown', 'Enter', 'Control+s');
  // Only the few that a power pellet cuts off from the rest can be left.
  await expect.poll(pellets).toBeLessThan(before);
  expect(pellets()).toBeLessThan(20);
  await editor.press('Control+z', 'Enter', 'Control+z', 'Control+s');
  await expect.poll(pellets).toBe(before);
});

test('a selection that is still spreading is whole for the next command', async (context) => {
  const maze = generateMaze(1024, 1024, 1);
  const files = { 'maze.json': serializeLevel(maze) };
  const editor = await openEditor(context, files, { file: 'maze.json' });
  await editor.ready();
  await editor.press('s');
  await editor.page.locator('#level-canvas').focus();
  await editor.press('Home', ...Array(103).fill('PageUp'), 'ArrowRight', 'ArrowDown');
  await editor.page.keyboard.press('Enter');
  await editor.page.keyboard.press('Delete');
  await editor.save();
  const chosen = maze.grid.cells[1024 + 1];
  expect(chosen).not.toBe(0);
  const rows = JSON.parse(editor.read('maze.json')).cells;
  const saved = Buffer.from(rows.join('').replaceAll(' ', ''), 'hex');
  expect(saved.equals(maze.grid.cells.map((byte) => (byte === chosen ? 0 : byte)))).toBe(true);
});
