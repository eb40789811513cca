import { expect, test } from 'vitest';
import { serializeLevel } from '../../src/formats/level-json/serialize.ts';
import { CELLAR, cellarGame, cellarLevel, cellarWith } from '../game/explore/cellar.ts';
import { GameMode } from '../support/game-mode.ts';
import { pacmanFiles } from '../support/games.ts';
import { needTool } from '../support/tools.ts';
import { openEditor } from '../support/window.ts';

async function startExploring(context, files, file) {
  needTool(context, 'nasm');
  const editor = await openEditor(context, files, { file });
  await editor.ready();
  await editor.tab('Findings');
  await editor.button('Explore the real game').click();
  return { editor, section: editor.page.getByRole('region', { name: 'The real game' }) };
}

test('a finding in the real game opens its replay, and an edit outdates it', async (context) => {
  const rows = cellarWith([[1, 5, '*']]);
  const files = {
    'game.asm': cellarGame({ rows, plate: 'xor cx, cx\n div cx', title: 'polled' }),
    'level.json': serializeLevel(cellarLevel(rows)),
  };
  const { editor, section } = await startExploring(context, files, 'level.json');
  expect(await section.getByRole('status').innerText()).toMatch(
    /^1 error in \d+ positions, explored to the end\.$/,
  );
  await section.getByRole('button', { name: /divided by zero/ }).click();
  const game = new GameMode(editor);
  await expect.poll(() => game.line(), { timeout: 20_000 }).toContain('div cx');
  // The other is the rules' own.
  expect(await editor.page.locator('.check-status').innerText()).toBe('Check: 2 errors');
  await editor.paint(2, 3, 1);
  const outdated = section.getByText('The level has changed since.');
  await outdated.waitFor();
  await editor.press('Control+z');
  await outdated.waitFor({ state: 'detached' });
});

test('a finding turns the source to its line, until the next step', async (context) => {
  const source = cellarGame({ corners: 2 });
  const files = { 'game.asm': source, 'level.json': serializeLevel(cellarLevel(CELLAR)) };
  const { editor, section } = await startExploring(context, files, 'level.json');
  const finding = section.locator('.finding', { hasText: 'clip' }).first();
  const [, line] = /game\.asm:(\d+)/.exec(await finding.innerText());
  await finding.click();
  const game = new GameMode(editor);
  const marked = editor.page.locator('.browsed:not(.in-hand) small');
  expect(await marked.innerText()).toBe(line);
  await game.settled();
  await game.keys('.');
  expect(await marked.count()).toBe(0);
});

test('positions are counted as they come, and the search can be cancelled', async (context) => {
  const { editor, section } = await startExploring(context, pacmanFiles(), 'faulty.json');
  await section.getByText(/\d{2} positions so far/).waitFor();
  const workers = editor.page.workers().length;
  await section.getByRole('button', { name: 'Cancel' }).click();
  await section.waitFor({ state: 'detached' });
  await expect.poll(() => editor.page.workers().length).toBe(workers - 1);
});
