import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mazeGame } from '../support/maze-games.ts';
import { needTool } from '../support/tools.ts';
import { openEditor } from '../support/window.ts';

const SLOW = { timeout: 90_000 };
const GAME = mazeGame(5, { storage: 'bytes', position: 'words', tile: 16, fault: 'none' });

async function startAdopting(context, source) {
  needTool(context, 'nasm');
  const editor = await openEditor(context, { 'main.asm': source });
  await editor.menu('File', 'Adopt my game…');
  await editor.dialog.getByLabel('File name').fill('main.asm');
  await editor.press('Enter');
  return editor;
}

test(
  'a dropped game is adopted and explored, and saving paints its source',
  SLOW,
  async (context) => {
    needTool(context, 'nasm');
    const editor = await openEditor(context, { 'src/main.asm': GAME.source });
    const session = await editor.page.context().newCDPSession(editor.page);
    const data = { items: [], files: [join(editor.folder, 'src/main.asm')], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
    }
    await editor.dialog.getByText('Nothing is written until').waitFor();
    await editor.press('Enter');
    const positions = GAME.model.reachable.size;
    await editor.dialog.getByText(`at all ${positions} reachable`).waitFor(SLOW);
    await editor.press('Enter');
    await editor.page.getByText(`No faults in ${positions} positions, explored to`).waitFor(SLOW);
    expect(await editor.page.getByText('The level has changed since').count()).toBe(0);
    await editor.paint(1, 0, 2);
    await editor.save();
    await expect.poll(() => String(editor.read('src/main.asm'))).toMatch(/plan:\s+db 1, ?2, ?1,/);
  },
);

test('a mistake in what is given is named, and can be put right', SLOW, async (context) => {
  const editor = await startAdopting(context, GAME.source);
  await editor.dialog.getByText('Give what was not found').click();
  await editor.dialog.getByLabel('Position').fill('frist,second');
  await editor.press('Enter');
  expect(await editor.dialog.getByRole('alert').innerText(SLOW)).toContain('did you mean first');
  await editor.dialog.getByLabel('Position').fill('');
  await editor.press('Enter');
  await editor.dialog.getByText('first and second').waitFor(SLOW);
});

test('cancelling ends the worker, and writes nothing', SLOW, async (context) => {
  const editor = await startAdopting(context, GAME.source);
  const worker = await editor.page.waitForEvent('worker');
  const closed = new Promise((resolve) => worker.on('close', resolve));
  await editor.button('Cancel').click();
  await closed;
  expect(existsSync(join(editor.folder, 'tileprobe.json'))).toBe(false);
});
