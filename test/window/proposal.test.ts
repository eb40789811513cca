import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { drawnGrid, drawnRows, PELLET_MAZE } from '../support/drawn-grids.ts';
import { makePng } from '../support/png.ts';
import { openEditor } from '../support/window.ts';

const VALUES = { '#': 0, '.': 1, ' ': 2, o: 4 };
const FILES = {
  'a.asm': `maze:\n${drawnRows(PELLET_MAZE, VALUES, 'db ')}`,
  'a.csv': drawnRows(PELLET_MAZE, VALUES),
  'a.bin': drawnGrid(PELLET_MAZE, VALUES).cells,
};

const chip = (editor, name) => editor.dialog.getByRole('button', { name, exact: true });

async function rule(editor, name) {
  const rules = await editor.panel('Rules');
  return rules
    .getByRole('textbox', { name: new RegExp(`^${name}`) })
    .first()
    .inputValue();
}

test.for(Object.keys(FILES))('Enter accepts what is proposed for %s', async (file, context) => {
  const editor = await openEditor(context, FILES, { file });
  await chip(editor, '0x00 wall').waitFor();
  await editor.press('Enter');
  await editor.page.getByText('Check: no faults').waitFor();
  expect([await rule(editor, 'Walls'), await rule(editor, 'Pickups')]).toEqual([
    '0x00',
    '0x01, 0x04',
  ]);
  expect(await editor.isUnsaved()).toBe(false);
});

test('a click on a value or on the picture corrects it, and Enter still accepts', async (context) => {
  const editor = await openEditor(context, FILES, { file: 'a.bin' });
  const picture = editor.dialog.locator('.proposal-cells');
  await chip(editor, '0x00 wall').waitFor();
  const { width } = await picture.boundingBox();
  const cell = (column, row) => ({
    x: ((column + 0.5) * width) / 15,
    y: ((row + 0.5) * width) / 15,
  });
  await picture.click({ position: cell(3, 1), modifiers: ['Shift'] });
  await picture.click({ position: cell(1, 1) });
  await chip(editor, '0x04 wall').click();
  await chip(editor, '0x04 open').waitFor();
  await editor.press('Enter');
  await editor.ready();
  expect(await rule(editor, 'Pickups')).toBe('0x01');
  expect([await rule(editor, 'Start x'), await rule(editor, 'Start y')]).toEqual(['48', '16']);
});

test("a screenshot's roles are corrected in the same way", async (context) => {
  const COLOURS = { '#': [0, 0, 200], '.': [0, 60, 0] };
  const shot = makePng(120, 88, (x, y) => COLOURS[PELLET_MAZE[y >> 3][x >> 3]] ?? [0, 0, 0]);
  const editor = await openEditor(context, { 'shot.png': shot }, { file: 'shot.png' });
  await chip(editor, '0x02 wall').click();
  await editor.press('Enter');
  await editor.page.getByLabel('File name').waitFor();
  await editor.press('Enter');
  await editor.page.getByText('Check: no faults').waitFor();
  expect(existsSync(join(editor.folder, 'shot-tiles.png'))).toBe(true);
  expect(await rule(editor, 'Walls')).toBe('0x01');
});
