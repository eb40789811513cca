import { expect, test } from 'vitest';
import { openEditor } from '../support/window.ts';

const CAVE = `cave:
    db 8,1, 0FEh
    db 1,1, 6,0, 1,1, 0FEh
    db 1,1, 2,0, 2,1, 2,0, 1,1, 0FEh
    db 1,1, 6,0, 1,1, 0FEh
    db 8,1, 0FFh
`;
const POINTED = `wall: db 1,1,1,1,1,1
hall: db 1,0,0,0,0,1
rows: dw wall, hall, hall, hall, wall
`;

const preview = (editor) =>
  editor.dialog.getByRole('img', { name: /^Preview/ }).getAttribute('aria-label');
const packedSize = (editor) => editor.page.locator('#packed-size').innerText();

async function openAs(context, name, content, size) {
  const editor = await openEditor(context, { [name]: content }, { file: name });
  await expect.poll(() => preview(editor)).toBe(`Preview, ${size} maze`);
  return editor;
}

test('packed source opens with no options, shows its size, and takes a painted run', async (context) => {
  const editor = await openAs(context, 'game.asm', CAVE, '8×5');
  await editor.dialog.getByText('Runs, marks, header…').click();
  expect(await editor.dialog.getByLabel('Row end').inputValue()).toBe('0xFE');
  await editor.dialog.getByRole('button', { name: 'Open', exact: true }).click();
  await expect.poll(() => packedSize(editor)).toBe('Packed: 31 bytes');
  await editor.paint(3, 1, 1);
  await expect.poll(() => packedSize(editor)).toBe('Packed: 35 bytes');
  await editor.save();
  expect(editor.read('game.asm').toString()).toBe(CAVE.replace('6,0,', '2,0, 1,1, 3,0,'));
});

test('a packed file with an extension of its own opens and saves', async (context) => {
  const runs = [0x19, 0x06, 0x12, 0x02, 0x12, 0x02, 0x12, 0x06, 0x19, 0];
  const editor = await openAs(context, 'cave.rle', Buffer.from(runs), '8×5');
  await editor.press('Enter');
  await editor.paint(1, 1, 1);
  await editor.save();
  expect([...editor.read('cave.rle')]).toEqual([0x1a, 0x05, ...runs.slice(2)]);
});

test('painting a shared row asks, and may paint them all', async (context) => {
  const editor = await openAs(context, 'game.asm', POINTED, '6×5');
  await editor.press('Enter');
  await editor.paint(2, 1, 1);
  await editor.press('Control+s');
  expect(await editor.dialog.innerText()).not.toContain('--');
  await editor.dialog.getByRole('button', { name: /all/ }).click();
  await expect
    .poll(() => editor.read('game.asm').toString())
    .toBe(POINTED.replace('1,0,0', '1,0,1'));
  await editor.hover(2, 3);
  expect(await editor.status()).toContain('0x01');
});

test('a CSV with a blank cell opens, and an erased cell is blank too', async (context) => {
  const editor = await openAs(context, 'a.csv', '1,1,1\n1,,1\n1,1,1\n', '3×3');
  await editor.press('Enter');
  await editor.ready();
  await editor.press('e');
  await editor.click(1, 0);
  await editor.save();
  expect(editor.read('a.csv').toString()).toBe('1,,1\n1,,1\n1,1,1\n');
});

test('a CSV of one line is folded, and stays one line', async (context) => {
  const line = '1,1,1,1,1,1,0,0,0,1,1,0,0,0,1,1,1,1,1,1\n';
  const editor = await openAs(context, 'a.csv', line, '5×4');
  await editor.press('Enter');
  await editor.paint(1, 1, 1);
  await editor.save();
  expect(editor.read('a.csv').toString()).toBe(line.replace('0', '1'));
});

test('one picture of a set is chosen by its number', async (context) => {
  const set = '; 1\n####\n# @###\n######\n\n; 2\n ####\n## @#\n#   #\n#####\n';
  const editor = await openAs(context, 'set.txt', set, '6×3');
  await editor.dialog.getByLabel('Picture').fill('2');
  await expect.poll(() => preview(editor)).toBe('Preview, 5×4 maze');
  await editor.press('Enter');
  await editor.paint(2, 2, 0x23);
  await editor.save();
  expect(editor.read('set.txt').toString()).toBe(set.replace('#   #', '# # #'));
});
