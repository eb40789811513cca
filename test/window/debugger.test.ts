import { expect, test } from 'vitest';
import { serializeLevel } from '../../src/formats/level-json/index.ts';
import { createGrid } from '../../src/level/grid.ts';
import { createPlayfield } from '../../src/level/level.ts';
import { boxedMazeFile, STOPS_AT_WALL, WALL } from '../check/boxed-maze.ts';
import { Debugger } from '../support/debugger.ts';
import { openEditor } from '../support/window.ts';

async function debugMaze(context, maze = { cells: [WALL], cases: [STOPS_AT_WALL] }, options = {}) {
  const files = { 'maze.json': boxedMazeFile(maze) };
  const editor = await openEditor(context, files, { file: 'maze.json', ...options });
  return { editor, debug: await Debugger.enter(editor) };
}

test('a level opens on its first case, and steps by statement, corner and frame', async (context) => {
  const { editor, debug } = await debugMaze(context);
  expect(await debug.note()).toContain('Stops at the wall');
  expect(await debug.frame()).toBe('1/3');

  await editor.button('Step').click();
  expect(await debug.variable('pacManNextPosX').textContent()).toMatch(/66\s*0x0042/);
  expect(await debug.changed()).toEqual(['pacManNextPosX']);
  await editor.press('F10', 'F10');
  expect(await debug.line()).toBe('isColliding()');
  await editor.press('F11');
  expect(await debug.line()).toBe('getCorners()');
  await editor.press('Shift+F11');
  expect(await debug.line()).toContain('stopPacMan()');
  await editor.press('Control+F10');
  expect(await debug.line()).toBe('isColliding()');

  await editor.press('PageDown', 'PageDown');
  const offsets = [];
  for (let corner = 0; corner < 3; corner++) {
    await editor.button('Corner').click();
    offsets.push(await debug.value('tileAbsPos'));
  }
  expect(offsets).toEqual([209, 209, 210]);
  expect([await debug.frame(), await debug.value('isCollid')]).toEqual(['3/3', 1]);
  await editor.press(',', ',');
  expect(await debug.value('isCollid')).toBe(0);
  expect(await debug.note()).toContain('(40 >> 3) * 40 + (81 >> 3) = 210');

  await editor.press('[');
  expect(await debug.value('tileAbsPos')).toBe(209);
  await editor.press('PageUp');
  expect([await debug.frame(), await debug.value('pacManPosX')]).toEqual(['2/3', 68]);
  expect(await editor.isUnsaved()).toBe(false);
});

test('play stops at an event, a line and a read, forwards and backwards', async (context) => {
  const { editor, debug } = await debugMaze(context);
  await debug.choose('Breakpoints', 'A collision');
  await debug.play();
  expect(await debug.note()).toMatch(/^Breakpoint\. mazeModel\[210\]/);
  expect(await debug.frame()).toBe('3/3');

  await editor.press('Control+Shift+F9');
  await editor.page.locator('.routine-line', { hasText: 'corner1 =' }).click();
  await debug.play('Shift+F5');
  await debug.play('Shift+F5');
  expect([await debug.frame(), await debug.value('corner1X')]).toEqual(['2/3', 72]);

  await editor.press('F9', 'Home');
  await debug.choose('Breakpoints', 'A read of a cell…');
  await editor.click(9, 5);
  await debug.play();
  // In frame 1 the left corners are in column 8, and corner2 is the first in column 9.
  expect([await debug.frame(), await debug.value('checkedCornerX')]).toEqual(['1/3', 77]);
  expect(await editor.isUnsaved()).toBe(false);

  await editor.hover(9, 5);
  await editor.press('Shift+F9');
  await debug.play();
  expect([await debug.frame(), await debug.line()]).toEqual(['3/3', 'isCollid = 0']);
});

test('painting while paused runs the test again', async (context) => {
  const { editor, debug } = await debugMaze(context);
  await editor.press('End');
  expect(await debug.value('pacManPosX')).toBe(68);
  await editor.paint(10, 5, 0x00);
  expect([await debug.frame(), await debug.value('pacManPosX')]).toEqual(['3/3', 70]);
  await editor.press('Control+z');
  expect(await debug.value('pacManPosX')).toBe(68);
});

test('the keys steer during play, and the timeline goes back to any frame', async (context) => {
  const { editor, debug } = await debugMaze(context, { width: 10, height: 10 });
  await debug.choose('Speed', '60 frames a second');
  await editor.press('F5', 'ArrowRight');
  await expect.poll(() => debug.value('pacManPosX')).toBe(60);
  await editor.press('ArrowDown');
  await expect.poll(() => debug.value('pacManPosY')).toBe(60);
  await editor.button('Pause').click();
  const last = (await debug.frame()).split('/')[1];

  await editor.page.getByLabel('Frame of the run').click({ position: { x: 1, y: 8 } });
  expect([await debug.frame(), await debug.value('pacManPosX')]).toEqual([`0/${last}`, 40]);
  await editor.press('ArrowUp', 'ArrowUp');
  expect([await debug.frame(), await debug.value('pacManPosY')]).toEqual(['2/2', 36]);
  await editor.page.getByTitle('Frame 1: up').click();
  expect(await debug.value('pacManPosY')).toBe(38);
});

test('after a click on a control, the keys still reach the game', async (context) => {
  const files = { 'well.json': serializeLevel(createPlayfield(createGrid(10, 20))) };
  const editor = await openEditor(context, files, { file: 'well.json' });
  const debug = await Debugger.enter(editor);
  await editor.tab('Timeline');
  await editor.press('ArrowLeft');
  await editor.button('Frame').click();
  await editor.press('ArrowRight', 'Space');
  expect(await editor.page.locator('.timeline code').innerText()).toBe('L D R H');
  expect(await debug.frame()).toBe('4/4');
});

test('each tab keeps its own run, and one that the rules no longer allow begins again', async (context) => {
  const rules = { actors: [{ name: 'ghost', start: [80, 80] }] };
  const cases = [
    { name: 'Haunt', start: { x: 80, y: 80, actor: 'ghost' }, moves: 'DD', expect: {} },
  ];
  const { editor, debug } = await debugMaze(context, { rules, cases });
  await editor.press('End');
  await editor.menu('File', 'New level…');
  await editor.dialog.getByRole('button', { name: 'Create' }).click();
  await Debugger.enter(editor);
  expect(await debug.frame()).toBe('0/0');
  await editor.button('maze.json').click();
  expect([await debug.frame(), await debug.value('pacManPosY')]).toEqual(['2/2', 84]);

  editor.write('maze.json', boxedMazeFile({ cases }));
  await expect.poll(() => debug.frame()).toBe('0/0');
  expect(await debug.value('pacManPosY')).toBe(40);
});

test('an edit replays a long run without holding up the page', async (context) => {
  const moves = `${'LR'.repeat(108_000)}RRR`;
  const cases = [{ ...STOPS_AT_WALL, moves }];
  const { editor, debug } = await debugMaze(context, { cells: [WALL], cases });
  await editor.press('End');
  await expect.poll(() => debug.frame()).toBe('216003');
  expect(await debug.value('pacManPosX')).toBe(68);
  await editor.paint(10, 5, 0x00);
  await expect.poll(() => debug.value('pacManPosX')).toBe(70);
});

test('pointing at a variable lights it in the routine, and the reverse', async (context) => {
  const { editor, debug } = await debugMaze(context);
  const litWords = editor.page.locator('.code-variable.lit');
  await debug.variable('corner2Y').hover();
  await expect.poll(() => litWords.allTextContents()).toEqual(['corner2']);
  await editor.page
    .locator('.code-variable', { hasText: /^velocity$/ })
    .first()
    .hover();
  await expect
    .poll(() => editor.page.locator('.variable.lit dt').allInnerTexts())
    .toEqual(['velocityX', 'velocityY']);
});

test('all of it fits at 1280x720', async (context) => {
  const { editor } = await debugMaze(context);
  await editor.press('End', 'F9', '[');
  const spare = (box) => box.clientHeight - box.scrollHeight + box.clientWidth - box.scrollWidth;
  expect(await editor.page.locator('.side-dock').last().evaluate(spare)).toBe(0);
  expect(await editor.page.locator('.variables').evaluate(spare)).toBe(0);
  const inView = (line) => {
    const [own, view] = [line, line.parentElement].map((box) => box.getBoundingClientRect());
    return own.top >= view.top && own.bottom <= view.bottom;
  };
  await editor.press('End');
  await expect.poll(() => editor.page.locator('.in-hand').evaluate(inView)).toBe(true);
});
