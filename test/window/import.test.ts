import { decoder, encoder, Field } from 'tetris-fumen';
import { expect, test } from 'vitest';
import { tmxLayer, tmxMap } from '../support/tiled.ts';
import { openEditor } from '../support/window.ts';

/** A walled room of 28x31 after a header of `skip` bytes. */
function room(skip = 0) {
  const cellAt = (index) => (index % 28 === 0 || index % 28 === 27 ? 0x0b : 0x0d);
  return Buffer.from([
    ...Array(skip).fill(0xaa),
    ...Array.from({ length: 868 }, (_, index) => cellAt(index)),
  ]);
}

const preview = (editor, size) =>
  editor.dialog.getByRole('img', { name: `Preview, ${size}` }).waitFor();

test('the preview of a .bin follows its width, and a save keeps its header', async (context) => {
  const editor = await openEditor(context, { 'a.bin': room(3) }, { file: 'a.bin' });
  await editor.dialog.getByLabel('Skip').fill('3');
  await preview(editor, '28×31 maze');
  await editor.dialog.getByRole('textbox', { name: 'Width' }).press('ArrowUp');
  await preview(editor, '29×29 maze');
  await editor.dialog.getByText('27 bytes after the 29x29 cells left unread').waitFor();
  await editor.button('28×31').click();
  await editor.button('Open').click();

  await editor.paint(2, 1, 0x09);
  await editor.save();
  expect(editor.read('a.bin')).toEqual(room(3).fill(0x09, 33, 34));
});

test("a map's layer is chosen, and the map is never saved over", async (context) => {
  const map = tmxMap(
    tmxLayer([[1, 1]], 'csv', 'Floor') + tmxLayer([[10], [14], [3]], 'zlib', 'Walls'),
  );
  const editor = await openEditor(context, { 'a.tmx': map }, { file: 'a.tmx' });
  await editor.dialog.getByLabel('Layer').selectOption('Walls');
  await preview(editor, '1×3 maze');
  await editor.dialog.getByText('cannot keep 1 other tile layer').waitFor();
  await editor.button('Open').click();

  await editor.paint(0, 2, 0x0e);
  await editor.press('Control+s');
  await editor.button('Save').click();
  await expect.poll(() => JSON.parse(editor.read('a.json')).cells).toEqual(['09', '0D', '0E']);
  expect(editor.read('a.tmx').toString()).toBe(map);
});

test('a pasted fumen opens at the chosen page, and is copied back', async (context) => {
  const editor = await openEditor(context, {});
  const pages = [
    { field: Field.create('I_________') },
    { field: Field.create('Z_________'.repeat(21)) },
  ];
  const url = `https://fumen.zui.jp/?${encoder.encode(pages)}`;
  await editor.page.evaluate((text) => navigator.clipboard.writeText(text), url);
  await editor.press('Control+v');
  await editor.dialog.getByRole('textbox', { name: 'Page' }).fill('2');
  await editor.dialog.getByText('1 block above the top row did not fit').waitFor();
  await editor.dialog.getByLabel('Height').fill('21');
  await preview(editor, '10×21 playfield');
  await editor.button('Open').click();

  await editor.paint(9, 20, 0x01);
  await editor.menu('File', 'Copy as a fumen');
  await editor.page.getByText('Copied to the clipboard').waitFor();
  const [{ field }] = decoder.decode(
    await editor.page.evaluate(() => navigator.clipboard.readText()),
  );
  expect(field.str({ separator: '', garbage: false })).toBe(`${'Z_________'.repeat(20)}Z________T`);
});
