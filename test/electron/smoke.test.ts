import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { PROJECT } from '../support/cli.ts';
import { Editor } from '../support/editor.ts';
import { scratch } from '../support/scratch.ts';

/** Why Electron cannot be run here. Merely loading its package would start a download. */
function obstacle() {
  if (!existsSync(join(PROJECT, 'node_modules/electron/path.txt'))) {
    return "Electron's binary has not been downloaded";
  }
  if (process.getuid?.() === 0) return "Electron's sandbox does not run as root";
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  return process.platform === 'linux' && !DISPLAY && !WAYLAND_DISPLAY ? 'there is no display' : '';
}

test('the real app opens a maze, paints it and saves it from its menu', async (context) => {
  context.skip(obstacle() !== '' && !process.env.TILEPROBE_REQUIRE_ELECTRON, obstacle());
  const folder = scratch({ 'maze.json': readFileSync(join(PROJECT, 'levels/mazes/arcade.json')) });
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const app = await _electron.launch({
    executablePath: createRequire(import.meta.url)('electron'),
    args: [PROJECT, `--user-data-dir=${scratch()}`, join(folder, 'maze.json')],
    env: { ...env, TILEPROBE_STATE_DIR: scratch() },
    chromiumSandbox: true,
  });
  onTestFinished(() => app.evaluate(({ app }) => app.exit()).catch(() => {}));
  const editor = new Editor(await app.firstWindow(), folder);
  await editor.ready();
  expect(editor.page.url()).toBe('app://tileprobe/index.html');
  expect(await editor.page.evaluate('[typeof require, typeof process]')).toEqual([
    'undefined',
    'undefined',
  ]);

  await editor.paint(0, 0, 0x0d);
  await expect
    .poll(() =>
      app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('file.save').enabled),
    )
    .toBe(true);
  await app.evaluate(({ Menu }) =>
    Menu.getApplicationMenu().getMenuItemById('file.save').click({}),
  );
  await expect.poll(() => JSON.parse(editor.read('maze.json')).cells[0]).toMatch(/^0D /);
  expect(editor.errors).toEqual([]);
});
