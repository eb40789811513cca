import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serializeLevel } from '../../src/formats/level-json/serialize.ts';
import { PROJECT } from './cli.ts';
import { Debugger } from './debugger.ts';
import { GameMode } from './game-mode.ts';
import { pacmanFiles, platformerLevel } from './games.ts';
import { mazeGame } from './maze-games.ts';
import { PLATFORMER } from './nes.ts';
import { example } from './routines.ts';

const SLOW = { timeout: 90_000 };
const level = (name) => readFileSync(join(PROJECT, 'levels', `${name}.json`));

/** Looks at the dialog or the menu that is open, and closes it. */
async function lookAndClose(editor, look, name, role = 'dialog') {
  await editor.page.getByRole(role).waitFor();
  await look(name);
  await editor.press('Escape');
  await editor.page.getByRole(role).waitFor({ state: 'detached' });
}

async function setUpVerify(editor, look, program) {
  await editor.menu('Debug', 'Verify your routine…');
  await editor.button('Choose the program').click();
  await editor.dialog.getByText(program, { exact: true }).dblclick();
  await editor.dialog.locator('summary').click();
  await look('verify set-up');
  await editor.dialog.getByRole('button', { name: 'Verify', exact: true }).click();
}

async function adopt(editor, name) {
  await editor.page.getByRole('button', { name: /^Adopt my game/ }).click();
  await editor.dialog.getByLabel('File name').fill(name);
  await editor.press('Enter');
  await editor.dialog.getByText(`Adopt ${name}`).waitFor();
}

/** Between them they visit every view of debugging, checking and adopting, and call `look` at each. */
export const DEBUG_TOURS = {
  maze: {
    tool: 'nasm',
    file: 'maze.json',
    files: () => ({
      'maze.json': level('lessons/fault-two-corners'),
      'game.asm': example('maze/is-colliding-faulty.asm'),
    }),
    async visit(editor, look) {
      const { page } = editor;
      await Debugger.enter(editor);
      await editor.press('End', 'F9', '[');
      await look('timeline');
      await page.getByRole('navigation').getByRole('button', { name: 'Debug' }).click();
      await lookAndClose(editor, look, 'Debug menu', 'menu');
      await page.getByRole('button', { name: 'Breakpoints:' }).click();
      await lookAndClose(editor, look, 'breakpoints', 'menu');
      await editor.tab('Findings');
      await page.locator('.check-fold').first().click();
      await page.locator('.finding').first().click();
      await look('findings');
      await editor.tab('Cases');
      await editor.panel('Rules');
      await page.getByLabel('Preset').waitFor();
      for (const group of await page.locator('.maze-group summary').all()) await group.click();
      await look('cases and rules');
      await editor.button('Save as a case').click();
      await lookAndClose(editor, look, 'case');
      await editor.button('Game').click();
      await editor.button('Choose its source…').waitFor();
      await look('no game');
      await editor.button('Choose its source…').click();
      await lookAndClose(editor, look, 'game set-up');
      await editor.button('Paint').click();
      await editor.tab('Verify');
      await editor.button('Verify your routine…').waitFor();
      await look('nothing verified');
      await setUpVerify(editor, look, 'game.asm');
      await page.locator('.verify-place').first().click();
      await look('verified');
    },
  },

  playfield: {
    tool: 'gcc',
    file: 'well.json',
    files: () => ({
      'well.json': level('playfields/four-line-clear'),
      'game.c': example('playfield/does-collide-faulty.c'),
    }),
    async visit(editor, look) {
      const { page } = editor;
      await editor.tab('Placements');
      await page.locator('.pf-placement').first().waitFor();
      await look('pieces and placements');
      await Debugger.enter(editor);
      await editor.press('End');
      for (const phase of ['rows', 'locking', 'verdict.bad']) {
        while ((await page.locator(`.pf-${phase}`).count()) === 0) await editor.press('[');
        await look(phase);
      }
      await setUpVerify(editor, look, 'game.c');
      await editor.button('Run').click();
      await page.locator('.verify-place').first().click();
      await look('verified');
    },
  },

  'a DOS game': {
    tool: 'nasm',
    file: 'faulty.json',
    files: pacmanFiles,
    async visit(editor, look) {
      const { page } = editor;
      const game = await GameMode.enter(editor);
      await game.pause();
      await game.keys('ArrowLeft', 'ArrowLeft', '[', 'F9');
      await look('reads');
      await page.getByRole('button', { name: 'Breakpoints:' }).click();
      await page.getByText('A write to a variable…').click();
      await lookAndClose(editor, look, 'break on a write');
      await editor.tab('Cases');
      await editor.button('Save as a case').click();
      await lookAndClose(editor, look, 'case');
      await editor.tab('Findings');
      await editor.button('Explore the real game').click();
      await look('exploring');
      await editor.button('Explore again').waitFor(SLOW);
      await page.locator('.finding').first().click();
      await game.settled();
      await look('explored');
      editor.write('faulty.asm', 'mov ax, [nowhere]\n');
      await editor.button('Try again').waitFor();
      await look('failed build');
    },
  },

  'a NES game': {
    tool: 'cl65',
    file: 'room.json',
    files: async () => ({ ...PLATFORMER, 'room.json': serializeLevel(await platformerLevel()) }),
    async visit(editor, look) {
      await editor.button('Game').click();
      await editor.button('Run').click();
      const game = await GameMode.started(editor);
      await game.pause();
      await game.keys('ArrowRight', 'ArrowRight', '[');
      await editor.tab('Timeline');
      await look('timeline');
    },
  },

  adopting: {
    tool: 'nasm',
    files: () => ({
      'broken.asm': 'org 0x100\nmov ax, [nowhere]\n',
      'still.asm': 'org 0x100\nmov ax, 0x13\nint 0x10\nagain: mov ah, 0\nint 0x16\njmp again\n',
      'main.asm': mazeGame(5, { storage: 'bytes', position: 'words', fault: 'none' }).source,
    }),
    async visit(editor, look) {
      for (const name of ['broken.asm', 'still.asm']) {
        await adopt(editor, name);
        await editor.dialog.getByRole('alert').waitFor(SLOW);
        await lookAndClose(editor, look, name);
      }
      await adopt(editor, 'main.asm');
      await look('progress');
      await editor.dialog.getByRole('status').waitFor(SLOW);
      await look('result');
    },
  },
};
