import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serializeLevel } from '../../src/formats/level-json/index.ts';
import { createGrid } from '../../src/level/grid.ts';
import { createPlayfield } from '../../src/level/level.ts';
import { HANDHELD, handheldWith } from '../support/c-games.ts';
import { PROJECT, tileprobe } from '../support/cli.ts';
import { Debugger } from '../support/debugger.ts';
import { mazeGame } from '../support/maze-games.ts';
import { compileHarness, example } from '../support/routines.ts';
import { scratch } from '../support/scratch.ts';
import { needTool } from '../support/tools.ts';
import { openEditor } from '../support/window.ts';

const MAZE = readFileSync(join(PROJECT, 'levels', 'mazes', 'rings.json'));
const FAULTY = example('maze/is-colliding-faulty.asm');

const panelOf = (editor) => editor.page.getByRole('tabpanel', { name: 'Verify' });
const textOf = (editor) => expect.poll(() => panelOf(editor).innerText());

async function chooseProgram(editor, name) {
  await editor.menu('Debug', 'Verify your routine…');
  await editor.button('Choose the program').click();
  await editor.dialog.getByText(name, { exact: true }).dblclick();
  await editor.page.getByLabel('Routine', { exact: true }).waitFor();
}

test('a faulty routine is shown, debugged, taken as rules, and then fixed', async (context) => {
  needTool(context, 'nasm');
  const files = { 'maze.json': MAZE, 'game.asm': '%include "walls.inc"\n', 'walls.inc': FAULTY };
  const editor = await openEditor(context, files, { file: 'maze.json' });
  await chooseProgram(editor, 'game.asm');
  await editor.button('Verify').click();
  await textOf(editor).toContain('never probes 11,11');

  // The first block's top left is cell 2,2, which only corner3 touches from 5,5 to 11,11.
  await editor.click(1.5, 1.5);
  await editor.page.getByText('because corner3 found a wall').first().waitFor();
  expect(await editor.isUnsaved()).toBe(false);

  await editor.button('Take the observed rules').click();
  await editor.page.getByRole('list', { name: 'Findings' }).getByText('clip').first().waitFor();
  await editor.tab('Verify');
  await textOf(editor).toContain('No disagreement in 56,425 tests');
  await editor.press('Control+z');
  await textOf(editor).toContain('never probes 11,11');

  editor.write('walls.inc', 'call nowhere');
  await textOf(editor).toContain('walls.inc:1: symbol');
  editor.write('walls.inc', example('maze/is-colliding.asm'));
  await textOf(editor).toContain('No disagreement in 56,425 tests');
});

test('the symbols of an assembled program are chosen from lists', async (context) => {
  const source = example(
    'maze/is-colliding.asm',
    ['isColliding', 'HitsWall'],
    ['[velocity', '[hero + speed'],
    [/velocityX: .*\n.*/g, 'hero: dw 0, 0, 0\nspeedX equ 2\nspeedY equ 4'],
    ['equ 0x0C', 'equ 0x0D'],
  );
  const files = { 'maze.json': MAZE, 'game.asm': `[map all game.map]\n${source}` };
  const editor = await openEditor(context, files, { file: 'maze.json' });
  execFileSync(needTool(context, 'nasm'), ['game.asm', '-o', 'game.com'], { cwd: editor.folder });
  await chooseProgram(editor, 'game.com');
  expect(await editor.button('Verify').isDisabled()).toBe(true);
  const choices = { Routine: 'HitsWall', Velocity: 'hero', 'Velocity: field': 'speedX' };
  for (const [name, symbol] of Object.entries(choices)) {
    await editor.page.getByRole('combobox', { name, exact: true }).selectOption(symbol);
  }
  await editor.button('Verify').click();
  await textOf(editor).toMatch(/stops early.*0x0D is a wall too/s);
});

test("a playfield's harness runs only once the user agrees, and is not saved", async (context) => {
  const command = compileHarness(context, example('playfield/does-collide-faulty.c'));
  const files = { 'well.json': serializeLevel(createPlayfield(createGrid(10, 20))) };
  const editor = await openEditor(context, files, { file: 'well.json' });
  const giveCommand = async () => {
    await editor.menu('Debug', 'Verify your routine…');
    await editor.button('Command, in any language').click();
    await editor.page.getByRole('textbox', { name: 'Command' }).fill(command);
    await editor.press('Enter');
    await editor.dialog.getByText('Run this command?').waitFor();
  };
  await giveCommand();
  await editor.button('Cancel').last().click();
  await textOf(editor).toContain('you did not allow it to run');
  await giveCommand();
  await editor.button('Run').click();
  await textOf(editor).toContain('Its floor begins at row 19, not 20.');

  await editor.paint(0, 5, 1);
  await textOf(editor).toContain('the level has changed');
  await editor.save();
  expect(String(editor.read('well.json'))).not.toContain('harness');

  // A T at 1,18 rests on the floor, so the rules' masks do not overlap.
  await panelOf(editor).getByRole('listitem').first().click();
  await editor.page.getByText('0x0072').first().waitFor();
  expect(await editor.button('Debug').last().getAttribute('aria-pressed')).toBe('true');
});

test('a disagreement on a made-up field opens that field', async (context) => {
  const source = example('playfield/does-collide.c', ['row >= 0', 'row > 0']);
  const files = { 'well.json': serializeLevel(createPlayfield(createGrid(10, 20))) };
  const editor = await openEditor(context, files, { file: 'well.json' });
  await editor.menu('Debug', 'Verify your routine…');
  await editor.button('Command, in any language').click();
  await editor.page.getByRole('textbox', { name: 'Command' }).fill(compileHarness(context, source));
  await editor.press('Enter');
  await editor.button('Run').click();
  await panelOf(editor).getByRole('listitem').first().click();
  await editor.page.locator('.document-tab.active').getByText('random field 1').waitFor();
  await expect.poll(() => editor.page.locator('body').innerText()).toMatch(/collides/);
});

test('a mark opens at its own position though turns are aligned, and a cancelled run says nothing', async (context) => {
  needTool(context, 'nasm');
  const level = JSON.parse(MAZE);
  Object.assign(level.rules, { alignedTurns: true, bufferedTurn: true });
  // A missing corner does not show on the grid's lines, and a hit box that is too wide does.
  const wide = example('maze/is-colliding.asm', ['11, 4,  11, 11', '12, 4,  12, 11']);
  const files = { 'maze.json': JSON.stringify(level), 'game.asm': wide };
  const editor = await openEditor(context, files, { file: 'maze.json' });
  await chooseProgram(editor, 'game.asm');
  await editor.button('Verify').click();
  const place = editor.page.locator('.verify-place code').first();
  const position = await place.innerText();
  await place.click();
  const debug = new Debugger(editor);
  expect(`${await debug.value('pacManNextPosX')},${await debug.value('pacManNextPosY')}`).toBe(
    position,
  );

  editor.write('game.asm', example('maze/is-colliding.asm'));
  await textOf(editor).toContain('No disagreement');
  editor.write('game.asm', `${FAULTY}\n%rep 300000\n%assign slow 1\n%endrep\n`);
  await panelOf(editor).getByRole('button', { name: 'Cancel' }).click();
  await textOf(editor).toContain('Cancelled');
  expect(await panelOf(editor).innerText()).not.toContain('No disagreement');
});

test('a routine in C runs once the user agrees, is listed, and follows its source', async (context) => {
  needTool(context, 'gcc');
  const game = handheldWith('row >= ROWS ||', 'row >= ROWS - 1 ||');
  const files = { ...game, 'main/well.json': serializeLevel(createPlayfield(createGrid(10, 20))) };
  const editor = await openEditor(context, files, { file: 'main/well.json' });
  await chooseProgram(editor, 'game.c');
  expect(await editor.page.getByLabel('Rotation', { exact: true }).inputValue()).toBe(
    'currentRotation',
  );
  await editor.dialog.getByRole('button', { name: 'Verify', exact: true }).click();
  await editor.dialog.getByText('Run this C code?').waitFor();
  await editor.button('Run').click();
  await textOf(editor).toContain('Its floor begins at row 19, not 20.');
  await editor.page.getByRole('group', { name: 'game.c' }).getByText('row >= ROWS - 1').waitFor();
  // At 1,18 the left column is wall, and the routine adds row 19 to it.
  await editor.page.getByRole('img', { name: 'Yours: 0x888F' }).waitFor();
  await editor.page.getByRole('img', { name: 'Rules: 0x8888' }).waitFor();
  editor.write('main/game.c', HANDHELD['main/game.c']);
  await textOf(editor).toContain('No disagreement');
});

test('an adopted level offers the game itself', async (context) => {
  needTool(context, 'nasm');
  const cwd = scratch({ 'game.asm': mazeGame(1).source });
  tileprobe(['adopt', 'game.asm'], { cwd, timeout: 120_000 });
  const files = Object.fromEntries(
    readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name))]),
  );
  const editor = await openEditor(context, files, { file: 'tileprobe.json' });
  await editor.menu('Debug', 'Verify your routine…');
  await editor.button('Verify').click();
  await expect
    .poll(() => panelOf(editor).innerText(), { timeout: 60_000 })
    .toMatch(/No disagreement.*in the game itself/s);
});
