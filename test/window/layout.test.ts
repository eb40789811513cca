import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT } from '../support/cli.ts';
import { Debugger } from '../support/debugger.ts';
import { openEditor } from '../support/window.ts';

async function open(context, example, options) {
  const files = { 'a.json': readFileSync(join(PROJECT, 'levels', `${example}.json`)) };
  const editor = await openEditor(context, files, { file: 'a.json', ...options });
  await editor.ready();
  return editor;
}

const boxOf = (editor, selector) => editor.page.locator(selector).first().boundingBox();

async function cellSide(editor) {
  const [[left], [right]] = [await editor.pointOf(0, 0), await editor.pointOf(1, 0)];
  return Math.round(right - left);
}

test('Debug shows a maze at 200%, its whole routine and a large close-up', async (context) => {
  const editor = await open(context, 'mazes/arcade');
  await Debugger.enter(editor);
  await editor.press('ArrowUp');
  expect(await cellSide(editor)).toBe(16);
  expect(await editor.cutOff('.routine-line, .variable dt, .timeline-sliders')).toEqual([]);
  const { width, height } = await boxOf(editor, '.maze-close-up');
  expect(Math.min(width, height)).toBeGreaterThan(220);

  await (await editor.panel('Rules')).getByLabel('Preset').scrollIntoViewIfNeeded();
  expect(await editor.cutOff('.routine-line.in-hand')).toEqual([]);
});

test('in Debug the tools and the tiles are one row, which still paints', async (context) => {
  const editor = await open(context, 'mazes/arcade');
  const debug = await Debugger.enter(editor);
  expect((await boxOf(editor, '[aria-label=Tiles]')).height).toBeLessThan(40);
  await editor.chooseTile(9);
  await debug.choose('Tool', 'Line');
  await editor.drag([[2, 1], [4, 1]]); // prettier-ignore
  await editor.hover(3, 1);
  expect(await editor.status()).toContain('0x09');
});

test('Debug shows a playfield’s whole routine and large masks', async (context) => {
  const editor = await open(context, 'playfields/tuck');
  await Debugger.enter(editor);
  expect(await editor.cutOff('.routine-line, .pf-digits, .pf-legend, .variable')).toEqual([]);
  expect((await boxOf(editor, '.pf-grid .pf-bit')).height).toBeGreaterThan(27);
  expect((await boxOf(editor, '[data-digits=AND]')).height).toBeGreaterThan(21);
});

test('in the smallest window nothing covers the well, and no tab is cut', async (context) => {
  const editor = await open(context, 'playfields/tuck', { width: 960, height: 600 });
  expect(await editor.cutOff('[role=tab]')).toEqual([]);
  await Debugger.enter(editor);
  await editor.press('End');
  expect(await editor.cutOff('[role=tab], .routine-line.in-hand, .pf-digits')).toEqual([]);
  const corners = [[0, 0], [9, 0], [0, 19], [9, 19]]; // prettier-ignore
  for (const corner of corners) {
    const onTop = ([x, y]) => document.elementFromPoint(x, y).id;
    expect(await editor.page.evaluate(onTop, await editor.pointOf(...corner))).toBe('level-canvas');
  }
});

test('the screen’s background is a rule where probes read pixels', async (context) => {
  const editor = await open(context, 'lessons/6-pixel-probes');
  const rules = await editor.panel('Rules');
  await rules.getByText('Machine').click();
  await rules.getByLabel('Background').fill('0x10');
  await editor.press('Enter');
  await editor.save();
  expect(JSON.parse(editor.read('a.json')).rules.background).toBe(16);
});

test('Fit fills the canvas with an upright maze, and each mode keeps its own docks', async (context) => {
  const editor = await open(context, 'mazes/upright');
  expect(await cellSide(editor)).toBe(14);
  const width = async () => Math.round((await boxOf(editor, '.side-dock')).width);
  const before = await width();
  await editor.page
    .getByRole('separator', { name: 'Width of the left panels' })
    .press('ArrowRight');
  const widened = await width();
  expect(widened).toBeGreaterThan(before);
  await Debugger.enter(editor);
  expect(await width()).not.toBe(widened);
  await editor.button('Paint').click();
  await expect.poll(width).toBe(widened);
});

test('the first page loads no machine, no panel of Game mode and no dialog of a project', async (context) => {
  const scripts = [];
  const beforeLoad = (page) =>
    page.on('response', (reply) => reply.url().endsWith('.js') && scripts.push(reply));
  const editor = await open(context, 'mazes/arcade', { beforeLoad });
  const marks = ['ax bx cx dx si di', 'Building the game', 'They share one set', 'Link objects in'];
  const found = async () => {
    const code = (await Promise.all(scripts.map((reply) => reply.text()))).join();
    return marks.filter((mark) => code.includes(mark));
  };
  expect(await found()).toEqual([]);
  await editor.button('Game').click();
  await expect.poll(found).toContain('Building the game');
});
