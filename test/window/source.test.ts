import { describe, expect, test } from 'vitest';
import { tileprobe } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import { openEditor } from '../support/window.ts';

const table = (label) =>
  `${label} db 0x01,0x01,0x01,0x01 ; top\r\n     db 0x01,0x00,0x00,0x01\r\n     times 4 db 0x01\r\n`;
const GAME = `; caf\xe9\r\n${table('maze')}${table('copy')}`;
const PAINTED = (text) => text.replace('0x01,0x00,0x00', '0x01,0x09,0x00');

const source = (editor, name = 'game.asm') => editor.read(name).toString('latin1');
const answer = (editor, name) => editor.dialog.getByRole('button', { name, exact: true }).click();
const choose = (editor, label) =>
  editor.dialog.getByRole('radiogroup').getByText(label, { exact: true }).click();
const preview = (editor) =>
  editor.dialog.getByRole('img', { name: /^Preview/ }).getAttribute('aria-label');
const linkStatus = (editor) => editor.page.locator('#link-status').innerText();

async function typeName(editor, name) {
  await editor.dialog.getByLabel('File name').fill(name);
  await editor.press('Enter');
}

async function byteAt(editor, column, row) {
  await editor.hover(0, 0);
  await editor.hover(column, row);
  return (await editor.status()).match(/0x([0-9A-F]{2})\b/)[1];
}

async function openTable(context, text = GAME, name = 'game.asm') {
  const editor = await openEditor(context, { [name]: Buffer.from(text, 'latin1') }, { file: name });
  await editor.dialog.getByRole('radiogroup').waitFor();
  return editor;
}

describe('a table in source', () => {
  test('is opened from the welcome view, painted and saved with one token changed', async (context) => {
    const editor = await openEditor(context, { 'game.asm': Buffer.from(GAME, 'latin1') });
    await editor.page.getByRole('button', { name: /Open a table from my source/ }).click();
    await typeName(editor, 'game.asm');
    await expect.poll(() => preview(editor)).toBe('Preview, 4×3 maze');
    await editor.press('Enter');
    await editor.paint(1, 1, 9);
    // An edit elsewhere in the file, made meanwhile, is kept.
    editor.write('game.asm', Buffer.from(`${GAME}score dw 0\r\n`, 'latin1'));
    await editor.save();
    expect(source(editor)).toBe(`${PAINTED(GAME)}score dw 0\r\n`);
  });

  test('shows the diff before a repeat is written out', async (context) => {
    const editor = await openTable(context);
    await choose(editor, 'copy');
    await answer(editor, 'Open');
    await editor.paint(1, 2, 9);
    await editor.press('Control+s');
    const changes = editor.dialog.getByRole('region', { name: 'Changes' });
    expect(await changes.innerText()).toMatch(/7- +times 4 db 0x01\n7\+ +db 0x01,0x09,0x01,0x01/);
    await answer(editor, 'Cancel');
    expect([source(editor), await editor.isUnsaved()]).toEqual([GAME, true]);
    await editor.press('Control+s');
    await answer(editor, 'Write');
    await expect
      .poll(() => source(editor))
      .toBe(GAME.replace(/times 4 db 0x01\r\n$/, 'db 0x01,0x09,0x01,0x01\r\n'));
  });

  test('is previewed live as its width, skip, stride and bits change', async (context) => {
    const editor = await openTable(
      context,
      'walls db 0b11111111, 0b11111111\n db 0b10000000, 0b1\n db 0b11111111, 0b11111111\nbad db 1,2,3,NOPE',
    );
    const shows = (size) => expect.poll(() => preview(editor)).toBe(`Preview, ${size} maze`);
    const set = (name, value) =>
      editor.dialog.getByRole('textbox', { name: new RegExp(`^${name}`) }).fill(value);
    await shows('16×3');
    await editor.dialog.getByLabel('Cell size').selectOption('8');
    await shows('2×3');
    await set('Width', '4');
    await shows('4×1');
    expect(await editor.dialog.innerText()).toContain('2 elements after the last whole row');
    await set('Width', '1');
    await set('Skip', '2');
    await shows('1×4');
    await set('Stride', '2');
    await shows('1×2');
    await choose(editor, 'bad');
    expect(await editor.dialog.innerText()).toContain('Line 4, column 14: "NOPE" is not defined');
    expect(await editor.button('Open').last().isDisabled()).toBe(true);
  });

  test('may be in a file that the game includes', async (context) => {
    const editor = await openEditor(
      context,
      { 'game.asm': '%include "data/maze.inc"\n', 'data/maze.inc': table('maze') },
      { file: 'game.asm' },
    );
    await answer(editor, 'Open');
    await editor.paint(1, 1, 9);
    await editor.save();
    expect(source(editor, 'data/maze.inc')).toBe(PAINTED(table('maze')));
  });

  test('may use names that only the game gives it', async (context) => {
    const maze = 'maze db WALL,WALL,WALL\n db WALL,0,WALL\n';
    const files = { 'game.asm': 'WALL equ 9\n%include "maze.inc"\n', 'maze.inc': maze };
    const editor = await openEditor(context, files, { file: 'game.asm' });
    await answer(editor, 'Open');
    await editor.paint(1, 1, 9);
    await editor.save();
    expect(source(editor, 'maze.inc')).toBe(maze.replace('0', 'WALL'));
  });

  test('of piece masks becomes the piece set', async (context) => {
    const editor = await openTable(
      context,
      'const short shapes[2][4] = {\n{0x0F00, 0x2222, 0x00F0, 0x4444},\n{0xCC00}};',
      'tetris.c',
    );
    await answer(editor, 'Take as the piece set');
    await editor.ready();
    await editor.press('Control+s');
    await typeName(editor, 'well.json');
    await editor.page.locator('.document-tab', { hasText: 'well.json' }).waitFor();
    expect(JSON.parse(editor.read('well.json')).rules.pieces).toMatchObject([
      { name: 'I', masks: ['0x0F00', '0x2222', '0x00F0', '0x4444'] },
      { name: 'O', masks: ['0xCC00'] },
    ]);
  });
});

describe('a linked level', () => {
  test('is saved from a table, linked to a second, and writes both', async (context) => {
    const editor = await openTable(context);
    await answer(editor, 'Open');
    await editor.ready();
    await editor.menu('Level', 'Linked tables…');
    await answer(editor, 'Save a level file…');
    await typeName(editor, 'maze.json');
    await answer(editor, 'Link a table…');
    await typeName(editor, 'game.asm');
    await choose(editor, 'copy');
    await answer(editor, 'Link');
    await expect.poll(() => editor.dialog.getByText('Holds the same cells').count()).toBe(2);
    await editor.press('Escape');
    await editor.paint(1, 1, 9);
    await editor.save();
    expect(source(editor)).toBe(PAINTED(PAINTED(GAME)));
    expect(
      tileprobe(['convert', 'maze.json', '-', '--to', 'csv'], { cwd: editor.folder }),
    ).toMatchObject({
      stdout: '1,1,1,1\n1,9,0,1\n1,1,1,1\n',
      stderr: '',
    });
  });

  async function openLinked(context) {
    const folder = scratch({ 'game.asm': Buffer.from(GAME, 'latin1') });
    for (const label of ['maze', 'copy'])
      tileprobe(['link', 'maze.json', 'game.asm', '--label', label], { cwd: folder });
    const editor = await openEditor(context, {}, { folder, file: 'maze.json' });
    await editor.ready();
    return editor;
  }

  test('follows a change in the source, and a save passes it on to the copy', async (context) => {
    const editor = await openLinked(context);
    editor.write('game.asm', Buffer.from(PAINTED(GAME), 'latin1'));
    await expect.poll(() => linkStatus(editor)).toBe('copy is behind');
    expect(await byteAt(editor, 1, 1)).toBe('09');
    await editor.press('Control+s');
    await expect.poll(() => linkStatus(editor)).toBe('2 tables');
    expect(source(editor)).toBe(PAINTED(PAINTED(GAME)));
    await expect.poll(() => JSON.parse(editor.read('maze.json')).cells[1]).toBe('01 09 00 01');
  });

  test('asks when both have changed, and loses neither', async (context) => {
    const editor = await openLinked(context);
    await editor.paint(2, 1, 7);
    await editor.paint(1, 1, 7);
    editor.write('game.asm', Buffer.from(PAINTED(GAME), 'latin1'));
    await answer(editor, 'Take theirs');
    await expect.poll(() => byteAt(editor, 1, 1)).toBe('09');
    await editor.press('Control+z');
    expect([await byteAt(editor, 1, 1), await byteAt(editor, 2, 1)]).toEqual(['07', '07']);
    await editor.save();
    expect(source(editor)).toBe(GAME.replaceAll('0x00,0x00', '0x07,0x07'));
  });
});
