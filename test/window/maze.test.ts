import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT } from '../support/cli.ts';
import { Debugger } from '../support/debugger.ts';
import { openEditor } from '../support/window.ts';

/** 17x11. Row 5 is a corridor, and one leads down from it at column 8. */
const CROSSING = readFileSync(join(PROJECT, 'levels', 'lessons', '3-inner-corner.json'));

async function open(context) {
  const editor = await openEditor(context, { 'a.json': CROSSING }, { file: 'a.json' });
  await editor.ready();
  const field = (name) => editor.page.getByLabel(name, { exact: true });
  const type = async (name, text) => {
    await field(name).fill(String(text));
    await field(name).press('Enter');
  };
  const savedRules = async () => {
    await editor.save();
    return JSON.parse(editor.read('a.json')).rules;
  };
  return { editor, field, type, savedRules };
}

test('the sprite is typed, driven and dragged, and the sum follows', async (context) => {
  const { editor, field, type, savedRules } = await open(context);
  const debug = await Debugger.enter(editor);
  const position = async () => [await debug.value('pacManPosX'), await debug.value('pacManPosY')];
  await type('Position x', 58);
  await editor.page.locator('#level-canvas').focus();
  await editor.press('ArrowDown');
  await expect.poll(() => field('The sum').innerText()).toBe('(49 >> 3) * 17 + (62 >> 3) = 109');
  expect(await debug.note()).toBe('Stopped at 58,36, because corner1 found a wall.');
  await editor.press('ArrowRight', 'ArrowDown');
  await expect.poll(position).toEqual([60, 38]);

  await editor.drag([[8, 5], [4, 2]], { hold: 'Shift' }); // prettier-ignore
  await expect.poll(position).toEqual([28, 12]);
  expect(await editor.isUnsaved()).toBe(false);
  await editor.button('Make this position the level’s start').click();
  expect((await savedRules()).start).toEqual([28, 12]);
});

test('a probe is dragged on the magnified sprite, as one step to undo', async (context) => {
  const { editor, field, savedRules } = await open(context);
  const { mouse } = editor.page;
  const pin = editor.page.locator('.maze-magnified').getByText('2', { exact: true });
  await pin.hover();
  const { x, y, width, height } = await pin.boundingBox();
  await mouse.down();
  // The 16 px sprite and its margin are shown at 8 screen pixels to one.
  await mouse.move(x + width / 2 - 3 * 8, y + height / 2 + 2 * 8, { steps: 5 });
  await mouse.up();
  expect((await savedRules()).probes[2]).toEqual([8, 6]);
  await editor.tab('Findings');
  await editor.page.getByText('Add a probe at 11,4').first().waitFor();
  await editor.press('Control+z');
  await expect.poll(() => field('Probe 2 x').inputValue()).toBe('11');
});

test('every rule is edited in the panel and saved with the level', async (context) => {
  const { editor, field, type, savedRules } = await open(context);
  const { page } = editor;
  const choose = (name, label) => page.getByRole('combobox', { name }).selectOption({ label });
  await field('Walls').waitFor();
  for (const group of await page.locator('.maze-group summary').all()) await group.click();
  await choose('Preset', 'two-corners');
  await expect.poll(() => field('Walls').inputValue()).toBe('0x01');
  await choose('Preset', 'edge-midpoints');
  await expect.poll(() => field('Walls').inputValue()).toBe('0x01-0x0C');
  await editor.button('Turning').click();
  await editor.button('Add a probe').click();
  await type('Walls', '1 - 12; &0x80');
  await type('Pickups', 'pellets');
  expect(await field('Pickups').getAttribute('aria-invalid')).toBe('true');
  await type('Tile height', 6);
  await type('Speed', 4);
  await page.getByLabel('Up and down').fill('3');
  await type('Pickup box width', 5);
  await type('Empty', '0x0F');
  await choose('Outside', 'A probe finds no wall');
  await type('Name of the player', 'Hero');
  await type('Maze drawn at x', 76);
  await page.getByLabel('Only when in line').check();
  await page.getByLabel('Turning back waits').check();
  await page.getByLabel('Keep a refused turn').check();
  await choose('Edges wrap', 'Top and bottom');
  await editor.button('Add a jump').click();
  await type('Jump 1 to', 150);
  await editor.button('Add an actor').click();
  await type('Ghost 1 walls', '0x09');
  await type('Name of actor 1', 'Shade');
  await choose('Word size', '32 bits');
  await choose(/^A probe reads/, 'The colour on the screen');
  await type('Wall colours', '10h');
  expect(await savedRules()).toMatchObject({
    probes: { left: [[4, 8]], right: [[11, 8]], up: [[8, 5]], down: [[8, 10]] },
    turnProbes: [[4, 5]],
    empty: 0x0f,
    outside: 'open',
    player: 'Hero',
    walls: ['1-12', '&0x80'],
    pickups: { tiles: ['0x0D', '0x0E'], size: [5, 1] },
    speed: 4,
    verticalSpeed: 3,
    alignedReversals: true,
    tileSize: [8, 6],
    origin: [76, 0],
    alignedTurns: true,
    bufferedTurn: true,
    wrap: 'y',
    tunnels: [{ axis: 'x', test: '<=', limit: 76, to: 150 }],
    actors: [{ name: 'Shade', walls: ['0x09'] }],
    wordBits: 32,
    reads: 'pixels',
    wallColours: ['10h'],
  });
});

test('the two maps cover the corridors and the walls', async (context) => {
  const { editor } = await open(context);
  const overlayAt = async (column, row) =>
    editor.page.locator('#level-canvas').evaluate(
      (canvas, [x, y]) => {
        const box = canvas.getBoundingClientRect();
        return [...canvas.getContext('2d').getImageData(x - box.x, y - box.y, 1, 1).data];
      },
      await editor.pointOf(column, row),
    );
  await editor.press('4');
  await expect.poll(async () => (await overlayAt(4, 2))[3]).toBeGreaterThan(0);
  expect((await overlayAt(4, 3))[3]).toBe(0);
  await editor.press('4', '5');
  await expect.poll(async () => (await overlayAt(4, 3))[0]).toBeGreaterThan(200);
  expect((await overlayAt(4, 2))[0]).toBeLessThan(50);
});
