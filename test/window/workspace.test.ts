import { expect, test } from 'vitest';
import { generateMaze } from '../../src/draw/generate.ts';
import { serializeLevel } from '../../src/formats/level-json/index.ts';
import { openEditor } from '../support/window.ts';

const openMaze = (context, maze, options) =>
  openEditor(context, { 'a.json': serializeLevel(maze) }, { file: 'a.json', ...options });

test('the command palette finds a command and runs it', async (context) => {
  const editor = await openMaze(context, generateMaze(40, 25, 1));
  await editor.ready();
  await editor.press('Control+Shift+P');
  await editor.dialog.getByRole('combobox').pressSequentially('solid or');
  await editor.press('Enter');
  await expect
    .poll(() => editor.button('Show as solid or open').getAttribute('aria-pressed'))
    .toBe('true');
  await editor.button('Fill').hover();
  expect(await editor.page.locator('.tip').innerText()).toMatch(/^Fill F/);
});

test('a key that is meant for a dialog leaves the level alone while that loads', async (context) => {
  const editor = await openMaze(context, generateMaze(40, 25, 1));
  await editor.ready();
  const held = [];
  await editor.page.route('**/ReplaceDialog*.js', (request) => held.push(request));
  await editor.press('Control+a', 'Control+h');
  await expect.poll(() => held.length).toBe(1);
  await editor.press('Delete');
  await held[0].continue();
  await editor.dialog.waitFor();
  await editor.press('Escape');
  expect(await editor.isUnsaved()).toBe(false);
});

test('the theme and the panels are remembered by the next run', async (context) => {
  const first = await openMaze(context, generateMaze(40, 25, 1));
  const leftWidth = async ({ page }) =>
    Math.round((await page.locator('.side-dock').first().boundingBox()).width);
  await first.ready();
  const before = await leftWidth(first);
  await first.page.getByRole('separator', { name: 'Width of the left panels' }).press('ArrowRight');
  await first.menu('View', 'Light theme');
  await first.tab('Cases');
  const widened = await leftWidth(first);
  expect(widened).toBeGreaterThan(before);
  // A save goes through the same connection, after the preferences.
  await first.paint(1, 1);
  await first.save();

  const { folder, stateFolder } = first;
  const second = await openEditor(context, {}, { file: 'a.json', folder, stateFolder });
  await second.ready();
  expect(await second.page.locator('html').getAttribute('data-theme')).toBe('light');
  expect(await second.page.getByRole('tab', { selected: true }).innerText()).toBe('Cases');
  expect(await leftWidth(second)).toBe(widened);
});

test('the minimap appears on a large level, and a click on it goes there', async (context) => {
  const editor = await openMaze(context, generateMaze(400, 400, 1));
  const minimap = editor.page.getByRole('img', { name: 'Minimap' });
  await editor.ready();
  expect(await minimap.count()).toBe(0);
  await editor.press(...Array(4).fill('Control+Equal'));
  await minimap.click({ position: { x: 33, y: 99 } });
  await editor.frame();
  await editor.page.locator('#level-canvas').hover();
  const [, column, row] = /cell (\d+),(\d+)/.exec(await editor.status());
  expect(Math.hypot(column - 100, row - 300)).toBeLessThan(6);
});

test('each tab keeps its own cells and undo, and an example is a copy', async (context) => {
  const editor = await openEditor(context, {});
  const byteAt = async (column, row) => {
    await editor.hover(column, row);
    return /· (0x\w\w) /.exec(await editor.status())[1];
  };
  await editor.page.getByText('Arcade, 40x25').click();
  await editor.paint(1, 1, 0x0e);
  await editor.menu('Help', 'Welcome and examples');
  await editor.page.getByText('Arcade, 40x25').click();
  await editor.press('Control+z');
  expect(await byteAt(1, 1)).toBe('0x0D');
  await editor.press('Alt+PageUp');
  expect(await byteAt(1, 1)).toBe('0x0E');
});

test('the second half of a double click in a dialog reaches nothing behind it', async (context) => {
  const bytes = serializeLevel(generateMaze(40, 25, 1));
  const editor = await openEditor(
    context,
    { 'a.json': bytes, 'sub/b.json': bytes },
    { file: 'a.json' },
  );
  await editor.ready();
  await editor.press('Control+o');
  await editor.dialog.getByText('sub', { exact: true }).dblclick({ delay: 40 });
  await editor.dialog.getByText('b.json').waitFor();
  await editor.button('Cancel').dblclick({ delay: 40 });
  await editor.dialog.waitFor({ state: 'detached' });
  await editor.frame();
  expect(await editor.isUnsaved()).toBe(false);
});

test('the palette puts the closest name first, and knows other words for a command', async (context) => {
  const editor = await openMaze(context, generateMaze(40, 25, 1));
  await editor.ready();
  await editor.press('Control+Shift+P');
  const chosen = () => editor.dialog.getByRole('option', { selected: true }).innerText();
  for (const [typed, first] of [
    ['export', /^Export…/],
    ['dark', /^Light theme/],
    ['wall brush', /^Wall/],
    ['shrtcts', /^Keyboard shortcuts/],
  ]) {
    await editor.dialog.getByRole('combobox').fill(typed);
    await expect.poll(chosen).toMatch(first);
  }
  await editor.dialog.getByRole('combobox').fill('bin');
  await expect.poll(() => editor.dialog.getByRole('listbox').innerText()).toMatch(/^Export…/m);
});

test('the arrow keys go from one menu to the next', async (context) => {
  const editor = await openEditor(context, {});
  await editor.button('File').press('Enter');
  await editor.page.getByRole('menu', { name: 'File' }).waitFor();
  await editor.press('ArrowLeft');
  await editor.page.getByRole('menu', { name: 'Help' }).waitFor();
  await editor.page.locator('[role=menuitem]:focus', { hasText: 'Commands' }).waitFor();
  await editor.press('Enter');
  await editor.dialog.getByPlaceholder('Type a command').waitFor();
  expect(await editor.page.getByRole('menu').count()).toBe(0);
});

test('a panel that fails says so, and the work can still be saved', async (context) => {
  const editor = await openMaze(context, generateMaze(40, 25, 1));
  await editor.paint(1, 1, 2);
  await editor.page.locator('#tile-3').evaluate((row) => {
    row.scrollIntoView = () => JSON.parse('no JSON');
    row.click();
  });
  await editor.page.getByText('This panel has failed').waitFor();
  await editor.save();
  expect(JSON.parse(editor.read('a.json')).cells[1]).toMatch(/^0B 02/);
  await editor.button('Try again').click();
  await editor.page.locator('#tile-3').waitFor();
  expect(editor.errors.splice(0).join()).toContain('no JSON');
});

test('Undo and Redo name their edit', async (context) => {
  const editor = await openMaze(context, generateMaze(40, 25, 1));
  await editor.ready();
  await editor.press('e');
  await editor.click(0, 0);
  await editor.menu('Edit', 'Undo: Erase');
  expect(await editor.isUnsaved()).toBe(false);
  await editor.menu('Edit', 'Redo: Erase');
  expect(await editor.isUnsaved()).toBe(true);
});

test('Fit fills the canvas with a tall maze, and zooming goes on in whole steps', async (context) => {
  const editor = await openMaze(context, generateMaze(28, 31, 1));
  const cellWidth = async () => (await editor.pointOf(1, 0))[0] - (await editor.pointOf(0, 0))[0];
  const { height } = await editor.page.locator('#level-canvas').boundingBox();
  expect((await cellWidth()) * 31).toBeGreaterThan(0.85 * height);
  await editor.press('Control+Equal');
  expect(await cellWidth()).toBe(16);
});
