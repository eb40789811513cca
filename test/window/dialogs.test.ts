import { expect, test } from 'vitest';
import { makePng } from '../support/png.ts';
import { openEditor } from '../support/window.ts';

const hasFocus = (editor, selector) => editor.page.locator(`${selector}:focus`).waitFor();

async function openByName(editor, name) {
  await editor.press('Control+o');
  await editor.dialog.getByLabel('File name').fill(name);
  await editor.press('Enter');
}

test('a level is made, painted and saved with keys alone', async (context) => {
  const editor = await openEditor(context, { 'maze-1.json': 'mine' });
  await editor.press('Alt+KeyN');
  await hasFocus(editor, '.dialog button');
  await editor.press('Enter');
  await hasFocus(editor, '#level-canvas');
  await editor.press('ArrowRight', 'Enter', 'Control+s');
  await hasFocus(editor, '.dialog input');

  // A second Enter does not agree to replace a file.
  await editor.press('Enter');
  await editor.page.getByText('Replace maze-1.json?').waitFor();
  await editor.press('Enter');
  await hasFocus(editor, '.dialog input');
  await editor.dialog.getByLabel('File name').fill('new.json');
  await editor.press('Enter');
  await expect.poll(() => editor.isUnsaved()).toBe(false);
  expect(JSON.parse(editor.read('new.json')).cells[0]).toMatch(/^00 01 00/);
  expect(String(editor.read('maze-1.json'))).toBe('mine');
});

test('a number out of range holds a dialog up, and is not cut short', async (context) => {
  const editor = await openEditor(context, {});
  await editor.press('Alt+KeyN');
  const width = editor.dialog.getByLabel('Width');
  await width.clear();
  await width.pressSequentially('5000');
  await editor.button('Create').click();
  expect(await editor.page.locator('.document-tab').count()).toBe(0);
  await width.fill('50');
  await editor.button('Create').click();
  await editor.page.getByText('50×25 maze').waitFor();
});

test('Escape takes an error away', async (context) => {
  const editor = await openEditor(context, { 'empty.bin': '' });
  await openByName(editor, 'empty.bin');
  await editor.page.getByRole('alert').waitFor();
  await editor.press('Escape');
  await expect.poll(() => editor.page.getByRole('alert').count()).toBe(0);
});

test('opening a PNG offers to slice it, and a damaged one says so', async (context) => {
  const picture = makePng(64, 48, (x) => [x < 8 ? 200 : 0, 0, 0]);
  const editor = await openEditor(context, { 'a.PNG': picture, 'cut.png': picture.slice(0, 50) });
  await openByName(editor, 'a.PNG');
  await editor.dialog.getByText('2 different tiles').waitFor();
  await editor.press('Escape');
  await openByName(editor, 'cut.png');
  await editor.dialog.getByText('the PNG is cut short').waitFor();
  expect(await editor.button('Save the tiles and open…').isDisabled()).toBe(true);
});
