import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { serializeLevel } from '../../src/formats/level-json/serialize.ts';
import { tileprobe } from '../support/cli.ts';
import { GameMode } from '../support/game-mode.ts';
import { pacmanFiles, platformerLevel, roomGame, roomLevel } from '../support/games.ts';
import { PLATFORMER } from '../support/nes.ts';
import { needTool } from '../support/tools.ts';
import { openEditor } from '../support/window.ts';

async function openRoom(context, variant) {
  needTool(context, 'nasm');
  const files = { 'game.asm': roomGame(variant), 'room.json': serializeLevel(roomLevel()) };
  const editor = await openEditor(context, files, { file: 'room.json' });
  return { editor, game: await GameMode.enter(editor) };
}

test('the shipped game plays from the welcome view, and steps back into its collision test', async (context) => {
  const editor = await openEditor(context, {});
  await editor.button('Pac-Man in NASM').click();
  const game = await GameMode.started(editor);
  await editor.press('ArrowLeft');
  await expect.poll(() => game.value('pacManPosX'), { timeout: 20_000 }).toBe(36);
  await game.pause();
  await game.keys('ArrowLeft', 'BracketLeft');
  await editor.page.locator('.game-read', { hasText: 'isWall' }).first().click();
  await game.settled();
  expect(await game.note()).toMatch(
    /^Read 1 of \d+ · mazeModel\+684 = 0x0B · column 4, row 17 · collision\.asm:\d+$/,
  );
  expect(await game.line()).toContain('mov al, [mazeModel + bx]');
  expect(await game.stack()).toEqual([
    'isWall',
    'isColliding',
    'lookAhead',
    'turnPacMan',
    'gameLoop',
  ]);
  await game.keys(',', ',', ',');
  expect(await game.line()).toContain('mov [tileAbsPos], ax');
  await game.keys(...Array(9).fill('.'));
  expect([await game.value('tileAbsPos'), await game.value('isCollid')]).toEqual([684, 1]);
  expect(await game.changed()).toContain('isCollid');
});

test('painting, undo and a saved source each replay the keys, and nothing is written', async (context) => {
  const { editor, game } = await openRoom(context, { look: 'screen' });
  await game.pause();
  await game.keys(...Array(5).fill('ArrowRight'));
  const frame = await game.frame();
  expect(await game.value('hero')).toBe(23);
  await editor.paint(5, 1, 1);
  await expect.poll(() => game.value('hero')).toBe(20);
  await editor.press('Control+z');
  await expect.poll(() => game.value('hero')).toBe(23);
  await editor.press('Control+y');
  expect(String(editor.read('game.asm'))).toBe(roomGame({ look: 'screen' }));
  await editor.save();

  const saved = String(editor.read('game.asm'));
  editor.write('game.asm', saved.replace('hero: dw 18', 'hero: dw nowhere'));
  const line = saved.split('\n').indexOf('hero: dw 18') + 1;
  await editor.page.getByRole('alert').getByText(`game.asm:${line}:`).waitFor();
  editor.write('game.asm', saved.replace('hero: dw 18', 'hero: dw 22'));
  await expect.poll(() => game.value('hero'), { timeout: 20_000 }).toBe(25);
  await editor.page.locator('.game-cover').waitFor({ state: 'detached' });
  expect(await game.frame()).toBe(frame);
  expect(await editor.page.locator('.game-notes').innerText()).toMatch(/^This game reads pixels/);
});

test('breakpoints stop play, and a routine can be hidden', async (context) => {
  const { editor, game } = await openRoom(context);
  await game.pause();
  await editor.hover(4, 1);
  await game.keys('Shift+F9', 'ArrowRight', 'ArrowRight');
  expect(await game.note()).toMatch(/^Breakpoint\. Read 1 of 1 · maze\+20/);
  await editor.page.getByRole('checkbox', { name: 'isWall, from mainLoop' }).click();
  await editor.page.getByText('that is not hidden').waitFor();

  await editor.page.getByRole('button', { name: 'Breakpoints:' }).click();
  await editor.page.getByText('A write to a variable…').click();
  await editor.dialog.getByLabel('Variable').fill('passes');
  await editor.button('Break on it').click();
  await editor.dialog.waitFor({ state: 'detached' });
  await game.play();
  expect(await game.line()).toContain('inc word [passes]');
  await editor.page.locator('.routine-line', { hasText: 'jmp mainLoop' }).click();
  await game.play();
  expect(await game.line()).toContain('jmp mainLoop');
});

test('a run past a title is saved as a case, which check replays', async (context) => {
  const { editor, game } = await openRoom(context, { title: 'polled' });
  await game.pause();
  await game.keys('Enter', 'ArrowRight', 'ArrowRight', 'ArrowRight');
  await editor.tab('Cases');
  await editor.button('Save as a case').click();
  await editor.dialog.getByLabel('hero = 21').check();
  await editor.button('Save case').click();
  await editor.page.locator('.case').getByText('passes').waitFor();
  await editor.paint(4, 1, 1);
  await editor.page.locator('.case').getByText('hero is 19, not 21').waitFor();
  await editor.save();
  expect(tileprobe(['check', 'room.json'], { cwd: editor.folder }).stdout).toContain(
    'hero is 19, not 21',
  );
});

test("a new case expects the player's position, where the level knows it", async (context) => {
  const editor = await openEditor(context, {});
  await editor.button('Pac-Man in NASM').click();
  const game = await GameMode.started(editor);
  await game.pause();
  await game.keys('ArrowLeft', 'ArrowLeft');
  await editor.tab('Cases');
  await editor.button('Save as a case').click();
  await editor.button('Save case').click();
  await editor.page
    .locator('.case')
    .getByText(/^pacManPosX \d+, pacManPosY \d+ after/)
    .waitFor();
  expect(await editor.page.locator('.case').count()).toBe(1);
});

test('a level that is opened in Game mode builds nothing until it is asked to', async (context) => {
  needTool(context, 'nasm');
  const editor = await openEditor(context, pacmanFiles(), { file: 'pacman.json' });
  await GameMode.enter(editor);
  await editor.press('Control+o');
  await editor.dialog.getByText('faulty.json').dblclick();
  await editor.button('Build and run').waitFor();
  expect(await editor.page.locator('.game-title b').innerText()).toBe('');
  await editor.button('Build and run').click();
  await editor.page.locator('.game-title').getByText('faulty.asm').waitFor();
});

test("a level's command runs only once it is agreed to, and then a NES game plays", async (context) => {
  needTool(context, 'cl65');
  const files = { ...PLATFORMER, 'room.json': serializeLevel(await platformerLevel()) };
  const editor = await openEditor(context, files, { file: 'room.json' });
  await editor.button('Game').click();
  await editor.dialog.getByText(/cl65/).waitFor();
  await editor.button('Cancel').click();
  await editor.page.getByText('the build command was not run').waitFor();
  expect(readdirSync(editor.folder)).not.toContain('platformer.nes');
  await editor.button('Try again').click();
  await editor.dialog.getByRole('button', { name: 'Run' }).click();
  const game = await GameMode.started(editor);
  await game.pause();
  await game.keys('ArrowRight', 'ArrowRight', '[');
  expect(await game.note()).toMatch(/^Read \d+ of \d+ · room\+\d+ .* platformer\.s:\d+$/);
  expect(await editor.page.getByLabel('Keys of the pad').innerText()).toMatch(/Start:\s+Enter/);
});

test('it fits at 1280x720, and opening Rules leaves the line in hand in view', async (context) => {
  const { editor, game } = await openRoom(context);
  await game.pause();
  await game.keys('ArrowRight', 'BracketLeft');
  const overflow = (docks) => docks.map((dock) => dock.scrollHeight - dock.clientHeight);
  expect(await editor.page.locator('.side-dock').evaluateAll(overflow)).toEqual([0]);

  await editor.panel('Rules');
  const inView = (line) => {
    const [own, view] = [line, line.closest('.routine')].map((box) => box.getBoundingClientRect());
    return own.top >= view.top && own.bottom <= view.bottom;
  };
  await editor.page.getByLabel('Preset').waitFor();
  await expect.poll(() => editor.page.locator('.routine-line.in-hand').evaluate(inView)).toBe(true);
});
