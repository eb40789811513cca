import { expect, test } from 'vitest';
import { openEditor } from '../support/window.ts';

/** The left half of a maze, with its bottom row first. */
const HALF = `maze:
  db 1,1,1,1,1
  db 1,0,0,0,0
  db 1,0,1,1,0
  db 1,0,0,0,0
  db 1,1,1,1,0
`;

test('a stroke on a mirrored table paints both halves, and saves one byte', async (context) => {
  const editor = await openEditor(context, { 'game.asm': HALF }, { file: 'game.asm' });
  const { dialog } = editor;
  await dialog.getByText('Runs, marks, header…').click();
  await dialog.getByLabel('Holds').selectOption({ label: 'The left half, mirrored' });
  await dialog.getByLabel('Starts at').selectOption({ label: 'Bottom left' });
  await dialog.getByRole('img', { name: 'Preview, 10×5 maze' }).waitFor();
  await dialog.getByRole('button', { name: 'Open', exact: true }).click();
  await editor.paint(8, 3, 1);
  await editor.save();
  expect(editor.read('game.asm').toString()).toBe(HALF.replace('1,0,0,0,0', '1,1,0,0,0'));
});
