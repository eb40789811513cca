import { expect, test } from 'vitest';
import { boxedMazeFile, WALL } from '../check/boxed-maze.ts';
import { tileprobe } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import { openEditor } from '../support/window.ts';

const GAME = `enum { PLAIN, GOLD };
int heroX = 48, heroY = 56;
// x, y, type
const unsigned char coins[] = {
  0x18, 0x10, PLAIN, // by the door
  0x20, 0x10, GOLD,
  0xff
};
`;

async function link(editor, list, holds?) {
  await editor.menu('Level', 'Link objects or a start in my source…');
  await editor.dialog.getByText('game.c', { exact: true }).dblclick();
  await editor.page.getByLabel('List', { exact: true }).fill(list);
  if (holds)
    await editor.dialog.getByRole('combobox', { name: 'It holds' }).selectOption({ label: holds });
  await editor.button('Link').click();
  await editor.page.locator('.objects-record').first().waitFor();
}

async function open(context) {
  const files = { 'a.json': boxedMazeFile({ cells: [WALL] }), 'game.c': GAME };
  const editor = await openEditor(context, files, { file: 'a.json' });
  await editor.ready();
  const saved = async () => {
    await editor.save();
    return editor.read('game.c').toString();
  };
  return { editor, saved, field: (name) => editor.page.getByLabel(name, { exact: true }) };
}

test('objects are dragged, added and deleted with undo, and saved token for token', async (context) => {
  const { editor, saved, field } = await open(context);
  await link(editor, 'coins');
  await editor.drag([[3, 2], [5, 4], [6, 2]]); // prettier-ignore
  expect(await saved()).toBe(GAME.replace('0x18', '0x30'));
  await editor.press('Control+z');
  expect(await saved()).toBe(GAME);

  await editor.click(9, 9);
  await field('A3 type').selectOption('GOLD');
  await editor.click(4, 2);
  await editor.press('Delete');
  expect(await saved()).toBe(GAME.replace('0x20, 0x10, GOLD', '0x48, 0x48, GOLD'));
});

test('an outside edit moves an object, and the check finds it in the wall', async (context) => {
  const { editor, field } = await open(context);
  await link(editor, 'coins');
  await editor.save();
  editor.write('game.c', GAME.replace('0x20, 0x10', '80, 40'));
  await expect.poll(() => field('A2 x').inputValue()).toBe('80');
  await editor.tab('Findings');
  await editor.page.getByText('is in the wall at column 10, row 5').waitFor();
});

test('a linked start takes its variables, and writes them', async (context) => {
  const { editor, saved, field } = await open(context);
  await link(editor, 'heroX, heroY', 'Pac-Man’s start');
  await editor.panel('Rules');
  expect(await field('Start x').inputValue()).toBe('48');
  await field('Start y').fill('64');
  await field('Start y').press('Enter');
  expect(await saved()).toBe(GAME.replace('56', '64'));
});

test('a list is linked to all the rooms of a project at once', async (context) => {
  const room = (name) => `char ${name}[4][4] = {${'{1, 0, 0, 1}, '.repeat(4)}};\n`;
  const keys = '// room, column, row\nchar keys[][3] = {{0, 1, 1}, {1, 2, 3}};';
  const folder = scratch({ 'game.c': room('room0') + room('room1') + keys });
  tileprobe(['init', 'game.c', '--label', 'room*'], { cwd: folder });
  const editor = await openEditor(context, {}, { folder, file: 'tileprobe.json' });
  await editor.ready();
  await link(editor, 'keys');
  await editor.page.getByText('room1', { exact: true }).click();
  await expect.poll(() => editor.page.getByLabel('A1 row').inputValue()).toBe('3');
});
