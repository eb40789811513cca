import { expect, test } from 'vitest';
import { tileprobe } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import { openEditor } from '../support/window.ts';

const room = (label) => `${label}:\n db 1,1,1,1,1\n db 1,0,0,0,1\n db 1,0,0,0,1\n db 1,1,1,1,1\n`;
const GAME = {
  'main.asm': '%include "rooms.inc"\nsprite: db 1,2\n db 3,4\n',
  'rooms.inc': room('level1') + room('level2'),
};

const rows = (editor) =>
  editor.page.getByRole('listbox', { name: 'Levels of the project' }).getByRole('option');
const faults = (editor) =>
  rows(editor)
    .locator('.badge')
    .evaluateAll((badges) => badges.map((badge) => badge.ariaLabel));
const activeTab = (editor) => editor.page.locator('.document-tab.active').innerText();
const text = (editor, name) => editor.read(name).toString();

async function typeName(editor, name) {
  await editor.dialog.getByLabel('File name').fill(name);
  await editor.press('Enter');
}

async function openGame(context) {
  const folder = scratch(GAME);
  tileprobe(['init', 'main.asm', '--label', 'level*', '--rules', 'auto'], { cwd: folder });
  const editor = await openEditor(context, {}, { folder });
  await editor.ready();
  return editor;
}

test('the list shows each level, switches to it, and saves them all', async (context) => {
  const editor = await openGame(context);
  await expect.poll(() => faults(editor)).toEqual(['no faults', 'no faults']);
  expect(await rows(editor).locator('canvas').count()).toBe(2);
  await editor.paint(1, 1, 1);
  await rows(editor).first().locator('..').focus();
  await editor.press('ArrowDown');
  await expect.poll(() => activeTab(editor)).toBe('level2');
  await editor.paint(3, 1, 1);
  await editor.button('Save all').click();
  await expect.poll(() => editor.page.locator('.unsaved').count()).toBe(0);
  expect(text(editor, 'rooms.inc')).toBe(
    room('level1').replace('1,0,0,0', '1,1,0,0') + room('level2').replace('1,0,0,0', '1,0,0,1'),
  );
});

test('a change to the shared rules rechecks every level, and is undone in one step', async (context) => {
  const editor = await openGame(context);
  await (await editor.panel('Rules')).getByLabel('Walls').fill('0x02');
  await editor.press('Enter');
  const errors = expect.stringContaining('error');
  await expect.poll(() => faults(editor)).toEqual([errors, errors]);
  await editor.menu('Edit', /^Undo/);
  await expect.poll(() => faults(editor)).toEqual(['no faults', 'no faults']);
  expect(await editor.isUnsaved()).toBe(false);
});

test('a level is added by duplicating its table, or from a table that is there', async (context) => {
  const editor = await openGame(context);
  await editor.button('Duplicate this level…').click();
  await editor.button('Duplicate').click();
  await editor.button('Write').click();
  await expect.poll(() => activeTab(editor)).toBe('level3');
  expect(text(editor, 'rooms.inc')).toBe(`${room('level1')}\n${room('level3')}${room('level2')}`);

  await editor.menu('Level', 'Add a table or file to the project…');
  await typeName(editor, 'main.asm');
  await editor.dialog.getByRole('radiogroup').getByText('sprite', { exact: true }).click();
  await editor.dialog.getByRole('button', { name: 'Open', exact: true }).click();
  await expect.poll(() => activeTab(editor)).toBe('sprite');
  const { levels } = JSON.parse(editor.read('tileprobe.json'));
  expect(levels.map(({ name }) => name)).toEqual(['level1', 'level3', 'level2', 'sprite']);
});

test('a project is made from the source', async (context) => {
  const editor = await openEditor(context, GAME);
  await editor.menu('File', 'New project from my source…');
  await typeName(editor, 'main.asm');
  expect(await editor.dialog.getByLabel('Labels').inputValue()).toBe('level*');
  await editor.button('Make the project…').click();
  await editor.button('Save').click();
  await expect.poll(() => faults(editor)).toEqual(['no faults', 'no faults']);
  expect(tileprobe(['check', 'tileprobe.json'], { cwd: editor.folder }).status).toBe(0);
});

test('browsing keeps one tab, and a level that was used keeps its own', async (context) => {
  const folder = scratch({ 'main.asm': [1, 2, 3, 4, 5].map((n) => room(`level${n}`)).join('') });
  tileprobe(['init', 'main.asm', '--rules', 'auto'], { cwd: folder });
  const editor = await openEditor(context, {}, { folder });
  const tabs = () => editor.page.locator('.document-tab').allInnerTexts();
  await editor.ready();
  await editor.press('Alt+PageDown', 'Alt+PageDown');
  await expect.poll(tabs).toEqual(['level1', 'level3']);
  await editor.tab('Findings');
  await editor.press('Alt+PageDown', 'Control+a', 'Alt+PageDown');
  await expect.poll(tabs).toEqual(['level1', 'level3', 'level4', 'level5']);
});

test('half-typed text goes to the level that it was typed for', async (context) => {
  const editor = await openGame(context);
  await editor.button('This one').click();
  const speed = (await editor.panel('Rules')).getByLabel('Speed');
  const shared = await speed.inputValue();
  await speed.fill('7');
  await rows(editor).last().click();
  await expect.poll(() => activeTab(editor)).toBe('level2');
  expect(await speed.inputValue()).toBe(shared);
  await rows(editor).first().click();
  await expect.poll(() => speed.inputValue()).toBe('7');
});
