import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { generateMaze } from '../../src/draw/generate.ts';
import { serializeLevel } from '../../src/formats/level-json/index.ts';
import { createGrid } from '../../src/level/grid.ts';
import { createMaze } from '../../src/level/level.ts';
import { tileprobe } from '../support/cli.ts';
import { drawnGrid, PELLET_MAZE } from '../support/drawn-grids.ts';
import { makePng, openPng } from '../support/png.ts';
import { scratch } from '../support/scratch.ts';
import { openEditor } from '../support/window.ts';

const RED = [200, 0, 0];
const GREEN = [0, 200, 0];
const PATIENCE = { timeout: 20_000 };

const sheet = (colour) => makePng(16, 8, (x) => (x < 8 ? [0, 0, 0] : colour));
const maze = (art = {}) => serializeLevel({ ...createMaze(createGrid(40, 25, 1)), art });
const saved = (editor, name = 'a.json') => JSON.parse(editor.read(name));

async function colourShown(editor) {
  const [x, y] = await editor.pointOf(3, 3);
  const clip = { x, y, width: 1, height: 1 };
  return openPng(await editor.page.screenshot({ clip })).at(0, 0);
}

async function chooseFile(editor, name) {
  await editor.page.getByLabel('File name').fill(name);
  await editor.press('Enter');
  await editor.page.getByLabel('File name').waitFor({ state: 'detached' });
}

test('tiles from a PNG are shown, follow their file, and can be undone', async (context) => {
  const editor = await openEditor(
    context,
    { 'a.json': maze(), 'tiles.png': sheet(RED) },
    { file: 'a.json' },
  );
  const before = await colourShown(editor);
  await editor.menu('Level', 'Tile art…');
  await chooseFile(editor, 'tiles.png');
  await editor.dialog.getByText('2 pictures').waitFor();
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.button('Use this art').click();
  await expect.poll(() => colourShown(editor), PATIENCE).toEqual(RED);
  await editor.save();
  expect(saved(editor).art).toEqual({ tiles: { path: 'tiles.png' } });

  editor.write('tiles.png', sheet(GREEN));
  await expect.poll(() => colourShown(editor), PATIENCE).toEqual(GREEN);
  expect(await editor.isUnsaved()).toBe(false);
  await editor.press('Control+z');
  await expect.poll(() => colourShown(editor), PATIENCE).toEqual(before);
});

test('the levels of a project share their art, and all follow its file', async (context) => {
  const table = (label) => `${label}:\n${' db 1,1,1,1,1\n'.repeat(4)} db 1,0,0,0,1\n`;
  const files = { 'a.asm': ['one', 'two', 'three'].map(table).join(''), 'tiles.png': sheet(RED) };
  const folder = scratch(files);
  tileprobe(['init', 'a.asm'], { cwd: folder });
  const editor = await openEditor(context, {}, { folder });
  await editor.ready();
  await editor.menu('Level', 'Tile art…');
  await chooseFile(editor, 'tiles.png');
  await editor.button('Use this art').click();
  await expect.poll(() => colourShown(editor), PATIENCE).toEqual(RED);
  await editor.press('Alt+PageDown');
  expect(await colourShown(editor)).toEqual(RED);
  await editor.press('Alt+PageDown');
  editor.write('tiles.png', sheet(GREEN));
  await expect.poll(() => colourShown(editor), PATIENCE).toEqual(GREEN);
  await editor.press('Alt+PageUp');
  expect(await colourShown(editor)).toEqual(GREEN);
});

test('a missing art file costs neither a cell nor the link, and is shown once it is back', async (context) => {
  const art = { tiles: { path: 'tiles.png' } };
  const editor = await openEditor(
    context,
    { 'a.json': maze(art), 'tiles.png': sheet(RED) },
    { file: 'a.json' },
  );
  await expect.poll(() => colourShown(editor), PATIENCE).toEqual(RED);
  rmSync(join(editor.folder, 'tiles.png'));
  await (await editor.panel('Art')).getByText('tiles.png: there is no such file').waitFor();
  await editor.paint(0, 0, 2);
  await editor.save();
  expect(saved(editor).art).toEqual(art);
  expect(saved(editor).cells.slice(1)).toEqual(JSON.parse(Buffer.from(maze())).cells.slice(1));
  editor.write('tiles.png', sheet(GREEN));
  await expect.poll(() => colourShown(editor), PATIENCE).toEqual(GREEN);
});

test('tiles of another size come from a table in source', async (context) => {
  const source =
    'score: dw 0, 0, 0, 0\nfloor: times 36 db 0\nbrick: times 6 db 0\ntimes 30 db 0x28\n';
  const editor = await openEditor(
    context,
    { 'a.json': maze(), 'game.asm': source },
    { file: 'a.json', theme: 'light' },
  );
  await editor.menu('Level', 'Tile art…');
  await chooseFile(editor, 'game.asm');
  await editor.dialog.getByRole('combobox', { name: /^Table/ }).selectOption('floor');
  await editor.dialog.getByLabel('Mark walls and pickups').check();
  await editor.dialog.getByLabel('Size width').fill('6');
  await editor.dialog.getByLabel('Size height').fill('6');
  await editor.dialog.getByText('2 pictures').waitFor();
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.press('Enter');
  await expect.poll(() => colourShown(editor), PATIENCE).toEqual([255, 0, 0]);
  await editor.save();
  expect(saved(editor)).toMatchObject({
    rules: { tileSize: [6, 6], walls: ['0x01'] },
    art: { tiles: { path: 'game.asm', label: 'floor' } },
  });
});

test('larger tiles take the start and the zoom readout with them', async (context) => {
  const files = {
    'a.json': serializeLevel(generateMaze(20, 16, 1)),
    'tiles.png': makePng(272, 16, () => RED),
  };
  const editor = await openEditor(context, files, { file: 'a.json' });
  const zoom = editor.page.locator('#zoom-status');
  await editor.ready();
  await expect.poll(() => zoom.innerText()).toBe('300%');
  await editor.menu('Level', 'Tile art…');
  await chooseFile(editor, 'tiles.png');
  await editor.dialog.getByLabel('Size width').fill('16');
  await editor.dialog.getByLabel('Size height').fill('16');
  await editor.button('Use this art').click();
  await expect.poll(() => zoom.innerText(), PATIENCE).toBe('150%');
  await editor.save();
  expect(saved(editor).rules.tileSize).toEqual([16, 16]);
  expect(tileprobe(['check', 'a.json'], { cwd: editor.folder }).status).toBe(0);
});

test('metatiles and walls come from source, and follow it', async (context) => {
  const source = (solid) =>
    `char metatiles[] = { 0,0,0,0, 1,1,1,1 };\nchar is_solid[] = { ${solid} };\n`;
  const files = { 'a.json': maze(), 'tiles.png': sheet(RED), 'game.c': source('0, 1') };
  const editor = await openEditor(context, files, { file: 'a.json' });
  await editor.menu('Level', 'Tile art…');
  await chooseFile(editor, 'tiles.png');
  await editor.dialog.getByLabel('Metatiles').selectOption('From a file…');
  await chooseFile(editor, 'game.c');
  await editor.dialog.getByText('2 metatiles').waitFor();
  await editor.dialog.getByRole('combobox', { name: /^Walls/ }).selectOption('game.c');
  await editor.dialog.getByLabel('Wall table').waitFor();
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.button('Use this art').click();
  await expect.poll(() => colourShown(editor), PATIENCE).toEqual(RED);
  await editor.save();
  expect(saved(editor)).toMatchObject({
    rules: { tileSize: [16, 16], walls: ['0x01'] },
    art: {
      metatiles: { path: 'game.c', label: 'metatiles' },
      wallTable: { path: 'game.c', label: 'is_solid' },
    },
  });

  editor.write('game.c', source('1, 0, 1'));
  const walls = (await editor.panel('Rules')).getByRole('textbox', { name: /^Walls/ });
  await expect.poll(() => walls.inputValue(), PATIENCE).toBe('0x00, 0x02');
  expect(await editor.isUnsaved()).toBe(false);
});

test('a file that was refused is asked for again by Reload art', async (context) => {
  const files = {
    'levels/a.json': maze({ tiles: { path: '../tiles.png' } }),
    'tiles.png': sheet(RED),
  };
  const editor = await openEditor(context, files);
  await editor.press('Control+o');
  await chooseFile(editor, 'levels/a.json');
  await editor.dialog.getByText('read tiles.png?').waitFor();
  await editor.button('Cancel').click();
  await (await editor.panel('Art')).getByText('you did not allow').waitFor();
  await editor.menu('Level', 'Reload art');
  await editor.button('Allow reading').click();
  await expect.poll(() => colourShown(editor), PATIENCE).toEqual(RED);
  await expect.poll(() => editor.page.getByText('you did not allow').count()).toBe(0);
});

test('painting a wall redraws the walls next to it', async (context) => {
  const grid = drawnGrid(PELLET_MAZE, { '#': 1, '.': 0, o: 0, ' ': 0 });
  const editor = await openEditor(
    context,
    { 'a.json': serializeLevel(createMaze(grid)) },
    { file: 'a.json' },
  );
  const canvas = () =>
    editor.page.evaluate(() =>
      document.querySelector('#level-canvas').previousElementSibling.toDataURL(),
    );
  await editor.paint(4, 1, 1);
  await editor.frame();
  const patched = await canvas();
  for (const view of ['Solid', 'Art']) {
    await editor.page
      .locator('.view-controls')
      .getByRole('button', { name: new RegExp(view, 'i') })
      .click();
    await editor.frame();
    expect((await canvas()) === patched).toBe(view === 'Art');
  }
});

test('a screenshot becomes a tile sheet and a level', async (context) => {
  const shot = makePng(64, 48, (x, y) => (x >> 3 === 3 && y >> 3 === 3 ? GREEN : [0, 0, 0]));
  const editor = await openEditor(
    context,
    { 'shot.png': shot, 'a.json': maze() },
    { file: 'a.json' },
  );
  // With another level in hand, the new one must still be allowed its own sheet unasked.
  await editor.ready();
  await editor.menu('File', 'New level from a screenshot…');
  await chooseFile(editor, 'shot.png');
  await editor.dialog.getByText('2 different tiles').waitFor();
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.button('Save the tiles and open…').click();
  await chooseFile(editor, 'tiles.png');
  await expect.poll(() => colourShown(editor), PATIENCE).toEqual(GREEN);
  await editor.press('Control+s');
  await chooseFile(editor, 'new.json');
  await expect.poll(() => existsSync(join(editor.folder, 'new.json')), PATIENCE).toBe(true);
  expect(saved(editor, 'new.json')).toMatchObject({
    rules: { walls: ['0x01'] },
    art: { tiles: { path: 'tiles.png' } },
  });
});

test('an exported picture is the one that render draws', async (context) => {
  const editor = await openEditor(context, { 'a.json': maze() }, { file: 'a.json' });
  await editor.menu('File', 'Export a picture…');
  await editor.dialog.getByLabel('Scale').fill('2');
  for (const overlay of ['Grid', 'Offsets', 'Findings'])
    await editor.dialog.getByLabel(overlay).check();
  expect(await editor.accessibilityFaults()).toEqual([]);
  await editor.button('Export PNG…').click();
  await chooseFile(editor, 'window.png');
  await editor.page.getByText('Exported').waitFor();
  tileprobe('render a.json line.png --scale 2 --grid --offsets --findings'.split(' '), {
    cwd: editor.folder,
  });
  const [ours, theirs] = ['window.png', 'line.png'].map((name) => decode(editor.read(name)));
  expect([ours.width, ours.height]).toEqual([640, 400]);
  expect(Buffer.compare(ours.data, theirs.data)).toBe(0);
});
