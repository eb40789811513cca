import { expect, test } from 'vitest';
import { parseLevel, serializeLevel } from '../../src/formats/level-json/index.ts';
import { createGrid, widened } from '../../src/level/grid.ts';
import { createMaze } from '../../src/level/level.ts';
import { gridOf, rowsOf } from '../support/grids.ts';
import { openEditor } from '../support/window.ts';

async function openLevel(context, level, options = {}) {
  const files = { 'a.json': serializeLevel(level) };
  const editor = await openEditor(context, files, { file: 'a.json', ...options });
  await editor.ready();
  const savedLevel = async () => {
    await editor.save();
    return parseLevel({ name: 'a.json', bytes: editor.read('a.json') });
  };
  const box = (a, b, c, d, hold) =>
    editor.drag(
      [
        [a, b],
        [c, d],
      ],
      { hold },
    );
  const enter = async (label, text) => {
    await editor.page.getByLabel(label).fill(text);
    await editor.press('Enter');
  };
  const saved = async () => rowsOf((await savedLevel()).grid);
  return Object.assign(editor, { savedLevel, saved, box, enter });
}

const plain = (...rows) => ({ ...createMaze(gridOf(...rows), { start: [4, 4] }), tileSet: 'own' });

test('where 0 is the wall, every tool keeps to the game’s own values', async (context) => {
  const grid = gridOf('......', '.1122.', '.1.1..', '......');
  const rules = { walls: [0], pickups: { tiles: [1], probe: [8, 8] }, start: [4, 4] };
  const editor = await openLevel(context, createMaze(grid, rules));
  const names = editor.page.getByRole('listbox', { name: 'Tiles' }).locator('.ellipsis');
  expect((await names.allInnerTexts()).slice(0, 4)).toEqual(['wall', 'pellet', 'empty', '']);
  await editor.click(1, 2);
  await editor.press('e');
  await editor.click(1, 1);
  await editor.press('r', 'Control+a', 'x', 'Escape', 'c', 'm');
  await editor.click(0, 3);
  await editor.page.getByRole('application', { name: 'Bytes' }).focus();
  await editor.press('ArrowRight', 'Delete');
  expect(await editor.saved()).toEqual(['......', '.2212.', '..1...', '22...2']);
});

test('the palette lists the values in use first, and sets roles and twins', async (context) => {
  const editor = await openLevel(context, plain('EF..', 'D...'));
  const values = editor.page.getByRole('option').locator('.mono:first-child');
  expect((await values.allInnerTexts()).slice(0, 5)).toEqual(['00', '0D', '0E', '0F', '01']);
  const role = (name) => editor.page.getByRole('group', { name: 'Role' }).getByText(name);
  await editor.chooseTile(0x0f);
  await editor.enter('Twin, left to right', '0x0E');
  await editor.page.getByText('cannot be twins').waitFor();
  await role('Pickup').click();
  await editor.enter('Twin, left to right', '0x0E');
  await editor.chooseTile(0x0d);
  await role('Empty').click();
  await editor.page.locator('#level-canvas').focus();
  await editor.press('r', 'Control+a', 'x', 'e');
  await editor.click(0, 0);
  expect(await editor.saved()).toEqual(['D.EF', '...D']);
});

test('a selection floats until it is put down, and Undo takes it back', async (context) => {
  const rows = ['11111', '12341', '11111', '55555'];
  const editor = await openLevel(context, plain(...rows));
  await editor.press('r');
  await editor.box(1, 1, 3, 1);
  await editor.press('z');
  expect(await editor.saved()).toEqual(['11211', '1.3.1', '11411', '55555']);
  await editor.press('Shift+Z');
  await editor.box(2, 1, 4, 3);
  await editor.box(4, 3, 2, 1);
  expect(await editor.saved()).toEqual(rows);

  await editor.press('Control+z', 'Control+z', 'Control+y', 'Delete');
  expect(await editor.saved()).toEqual(['11111', '1...1', '11111', '55555']);
  await editor.press('Control+z', 'Control+z', 'x');
  expect(await editor.saved()).toEqual(['11111', '14321', '11111', '55555']);

  await editor.box(1, 1, 1, 3);
  await editor.press('Escape');
  await editor.box(1, 3, 2, 3);
  await editor.press('Delete');
  expect((await editor.saved())[3]).toBe('5..25');
});

test('a fill stays in its part of the selection', async (context) => {
  const editor = await openLevel(context, plain('.....', '....1'));
  await editor.press('r');
  await editor.box(0, 0, 1, 0);
  await editor.box(3, 0, 4, 0, 'Shift');
  await editor.press('f');
  await editor.click(0, 0);
  expect(await editor.saved()).toEqual(['11...', '....1']);
});

test('a corridor drawn beside the selection changes no wall within it', async (context) => {
  const rows = ['19992', 'B...C', '4AAA3', '.....'];
  const editor = await openLevel(context, createMaze(gridOf(...rows), { start: [4, 4] }));
  await editor.press('w');
  await editor.click(1, 2);
  await editor.press('c');
  await editor.box(0, 3, 4, 3);
  expect(await editor.isUnsaved()).toBe(false);
});

test('16-bit cells are painted, copied, typed and saved', async (context) => {
  const editor = await openLevel(context, { ...createMaze(createGrid(4, 2)), table: { bits: 16 } });
  await editor.enter('Chosen tile', '0x1234');
  await editor.click(0, 0);
  await editor.page.getByRole('application', { name: 'Bytes' }).focus();
  await editor.press('ArrowRight', 'f', '0', '0', 'd');
  await editor.page.locator('#level-canvas').focus();
  await editor.press('r');
  await editor.box(0, 0, 1, 0);
  await editor.press('Control+c');
  const clipboard = () => editor.page.evaluate('navigator.clipboard.readText()');
  await expect.poll(clipboard).toBe('dw 0x1234, 0xF00D\n');
  await editor.page.evaluate('navigator.clipboard.writeText("dw 0x100, 7")');
  await editor.press('Control+v');
  await editor.page.getByText('2×1 cells are on the brush').waitFor();
  await editor.click(3, 1);
  await editor.save();
  expect(JSON.parse(editor.read('a.json')).cells).toEqual([
    '1234 F00D 0000 0000',
    '0000 0000 0100 0007',
  ]);
  await editor.press('Control+z', 'Control+z', 'Control+z');
  expect((await editor.savedLevel()).grid).toEqual(widened(createGrid(4, 2)));
});

test('a 16-bit stamp is refused whole by a level of bytes', async (context) => {
  const editor = await openLevel(context, plain('....'));
  await editor.page.evaluate('navigator.clipboard.writeText("dw 7, 0x100")');
  await editor.press('Control+v');
  await editor.page.getByText('2×1 cells are on the brush').waitFor();
  await editor.click(2, 0);
  await editor.page.getByText("0x100 does not fit this level's 8-bit cells").waitFor();
  expect(await editor.isUnsaved()).toBe(false);
});

test('the cursor stays on a level that is smaller than the last', async (context) => {
  const editor = await openLevel(context, createMaze(createGrid(60, 40)));
  await editor.click(59, 39);
  await editor.menu('File', 'New level…');
  await editor.dialog.waitFor();
  await editor.press('Enter');
  const reading = () => editor.page.locator('#byte-reading').innerText();
  await expect.poll(reading).toBe('Cell 39,24 holds 0x00');
});

test('a refused clipboard is explained, and cut cells are not lost', async (context) => {
  const beforeLoad = (page) =>
    page.addInitScript(`for (const name of ['readText', 'writeText'])
      navigator.clipboard[name] = () => Promise.reject(new DOMException('Permission denied.'));`);
  const editor = await openLevel(context, plain('12..'), { beforeLoad });
  await editor.menu('Edit', 'Paste');
  await editor.page.getByText('Paste with the keyboard instead').waitFor();
  await editor.press('r');
  await editor.box(0, 0, 1, 0);
  await editor.press('Control+x');
  await editor.page.getByText('The cells are on the brush instead').waitFor();
  await editor.press('Escape', 'b');
  await editor.click(3, 0);
  expect(await editor.saved()).toEqual(['..12']);
});
