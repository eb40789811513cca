import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { encoder, Field } from 'tetris-fumen';
import { generateMaze } from '../../src/draw/generate.ts';
import { PROJECT } from './cli.ts';
import { drawnRows, PELLET_MAZE } from './drawn-grids.ts';
import { makePng } from './png.ts';
import { tmxLayer, tmxMap } from './tiled.ts';

const example = (name) => readFileSync(join(PROJECT, 'levels', `${name}.json`));
const rows = (head) => drawnRows(PELLET_MAZE, { '#': 1, '.': 2, ' ': 0, o: 3 }, head);
const numbers = rows('')
  .trim()
  .split('\n')
  .map((row) => row.split(',').map((n) => Number(n) + 1));
const levels = Array.from({ length: 30 }, (_, index) => `level${index + 1}:\n${rows('db ')}`);

export const FILES = {
  'maze.json': example('mazes/arcade'),
  'well.json': example('playfields/tuck'),
  'game.asm': `${levels.join('')}bar: times 4 db 1\n times 4 db 2\n times 4 db 1
; x, y\ncoins: db 24, 16\n db 56, 48\n db 0xff\nis_solid: db 0, 1, 0, 0\n`,
  'maze.bin': generateMaze(28, 31, 1).grid.cells,
  'maze.csv': rows(''),
  'maze.txt': PELLET_MAZE.join('\n'),
  'maze.tmx': tmxMap(tmxLayer(numbers, 'csv', 'Walls') + tmxLayer(numbers, 'csv', 'Floor')),
  'screen.png': makePng(120, 88, (x, y) =>
    PELLET_MAZE[y >> 3][x >> 3] === '#' ? [40, 60, 200 - (y % 8) * 9] : [0, 0, 0],
  ),
  'empty.bin': '',
};

async function choose(editor, name) {
  await editor.dialog.getByLabel('File name').fill(name);
  await editor.press('Enter');
  await editor.page.getByLabel('File name').waitFor({ state: 'detached' });
}

export async function open(editor, name) {
  await editor.press('Control+o');
  await choose(editor, name);
}

/** Looks at the dialog once it shows some text, and closes it. */
function lookingAtDialogs(editor, look) {
  return async (name, shown) => {
    await editor.dialog.getByText(shown).first().waitFor();
    await look(name);
    await editor.press('Escape');
    await editor.dialog.waitFor({ state: 'detached' });
  };
}

/** Between them they visit every view of the shell and of editing, and call `look` at each. */
export const TOURS = {
  async start(editor, look) {
    const dialog = lookingAtDialogs(editor, look);
    await editor.page.getByText('Arcade, 40x25').waitFor();
    await look('welcome');
    await editor.menu('File', 'New level…');
    await dialog('new level', 'Playfield');
    await editor.menu('File', 'Generate a maze…');
    await dialog('generate', 'Another');
    await editor.menu('File', 'Open recent…');
    await dialog('no recent files', 'No file has been opened');
    await editor.press('Control+o');
    await dialog('open', 'maze.json');
    await editor.press('F1');
    await dialog('shortcuts', 'Pick a tile');
    await open(editor, 'empty.bin');
    await editor.page.getByRole('alert').waitFor();
    await look('error');
  },

  async paint(editor, look) {
    const dialog = lookingAtDialogs(editor, look);
    await open(editor, 'maze.json');
    await editor.drag([[1, 1], [4, 3]], { button: 'right' }); // prettier-ignore
    await editor.click(20, 5);
    await look('maze');
    for (const title of ['File', 'Edit', 'Tools', 'Level', 'View']) {
      await editor.page.getByRole('navigation').getByRole('button', { name: title }).click();
      await look(`${title} menu`);
      await editor.press('Escape');
    }
    await editor.press('Control+k');
    await dialog('commands', 'Save all');
    await editor.press('Control+h');
    await dialog('replace', 'Replace with');
    await editor.menu('Level', 'Resize…');
    await dialog('resize', 'Anchor');
    await editor.press('Control+e');
    await dialog('export', /\d bytes/);
    await editor.menu('File', 'Export a picture…');
    await dialog('picture', 'pixels');
    await editor.menu('File', 'Close');
    await dialog('unsaved', 'They are lost');
    await editor.tab('Objects');
    await editor.button('Link a list…').waitFor();
    await look('no objects');
    rmSync(join(editor.folder, 'maze.json'));
    await editor.page.getByText('no longer on the disk').waitFor();
    await editor.press(...Array(4).fill('Control+Equal'));
    await editor.page.getByRole('img', { name: 'Minimap' }).waitFor();
    await look('lost file and minimap');
    await open(editor, 'well.json');
    await editor.page.getByText('10×20 playfield').waitFor();
    await look('playfield');
    await editor.menu('Help', 'Welcome and examples');
    await look('recent files');
  },

  async importing(editor, look) {
    const dialog = lookingAtDialogs(editor, look);
    for (const name of ['maze.bin', 'maze.csv', 'maze.txt', 'maze.tmx', 'screen.png']) {
      await open(editor, name);
      await dialog(name, 'Start cell');
    }
    await editor.menu('File', 'Open a fumen string or URL…');
    await editor.dialog.getByText('No preview').waitFor();
    await look('no fumen');
    const fumen = encoder.encode([{ field: Field.create('III_ZZ_LLL') }]);
    await editor.dialog.getByLabel('Fumen string').fill(fumen);
    await dialog('fumen', '20 playfield');
    await open(editor, 'game.asm');
    await editor.dialog.getByText('Runs, marks, header…').click();
    await dialog('tables', 'Start cell');
  },

  async project(editor, look) {
    const dialog = lookingAtDialogs(editor, look);
    await editor.menu('File', 'New project from my source…');
    await choose(editor, 'game.asm');
    await editor.dialog.getByLabel('Labels').waitFor();
    await look('new project');
    await editor.button('Make the project…').click();
    await editor.button('Save').click();
    await editor.page.locator('.level-list .badge').first().waitFor();
    for (const n of [2, 3]) await editor.page.getByText(`level${n}`, { exact: true }).click();
    await look('project');
    await editor.button('Duplicate this level…').click();
    await editor.button('Duplicate').waitFor();
    await look('duplicate');
    await editor.button('Duplicate').click();
    await editor.button('Write').waitFor();
    await look('changes');
    await editor.button('Write').click();
    await editor.dialog.waitFor({ state: 'detached' });
    await editor.menu('Level', 'Linked tables…');
    await dialog('links', 'Holds the same cells');
    await editor.menu('Level', 'Link objects or a start in my source…');
    await choose(editor, 'game.asm');
    await editor.page.getByLabel('List', { exact: true }).fill('coins');
    await look('link objects');
    await editor.button('Link').click();
    await editor.page.locator('.objects-record').first().waitFor();
    await look('objects');
    await editor.menu('Level', 'Tile art…');
    await choose(editor, 'screen.png');
    await dialog('tile art', /\d pictures/);
    await editor.menu('Level', 'Sprite art…');
    await choose(editor, 'screen.png');
    await dialog('sprite art', /\d pictures/);
    await editor.menu('Level', 'Walls from a table…');
    await editor.dialog.getByRole('combobox').selectOption('From a file…');
    await choose(editor, 'game.asm');
    await dialog('walls', 'Walls: ');
  },
};
