import { generateMaze } from '../../src/draw/generate.ts';
import { serializeLevel } from '../../src/formats/level-json/index.ts';
import { createGrid, widened } from '../../src/level/grid.ts';
import { createMaze, type Level } from '../../src/level/level.ts';
import { type Editor, inWindow, timeGesture } from '../gestures.ts';
import { type Figure, percentile, type Suite, within } from '../suite.ts';

/** The middle size has 16-bit cells, which cost all that 8-bit ones do and more. */
const SIZES = [
  [40, 25, 8],
  [400, 250, 16],
  [2048, 2048, 8],
];
const REPEATS = 24;

type Action = Parameters<typeof timeGesture>[2];
type Time = (work: string, gesture: Action, prepare?: Action) => Promise<void>;

// The page notes the time itself: polling it from outside would slow the load down.
const NOTE_FIRST_DRAWING = `window.firstDrawing = new Promise((done) => {
  const changes = { subtree: true, attributeFilter: ['data-cells'] };
  new MutationObserver(() => done(performance.now())).observe(document, changes);
});`;

async function timeTools(editor: Editor, time: Time, width: number, height: number) {
  const { mouse, keyboard } = editor.page;
  const [x, y] = await editor.pointOf(width / 2, height / 2);
  const wander = (step: number) =>
    mouse.move(x + 170 * Math.sin(step / 3), y + 170 * Math.cos(step / 4));
  const dragging = async (work: string, key: string, button: 'left' | 'middle' = 'left') => {
    await editor.press(key);
    await wander(-1);
    await mouse.down({ button });
    await time(work, wander);
    await mouse.up({ button });
  };
  const undo = () => editor.press('Control+z');
  const useTool = () => editor.press('Enter');

  await time('Point', wander);
  await dragging('Paint', 'b');
  await time('Undo and redo a stroke', (step) =>
    editor.press(step % 2 ? 'Control+y' : 'Control+z'),
  );
  await undo();
  await dragging('Corridor brush', 'c');
  await undo();
  await dragging('Rectangle', 'p');
  await editor.press('Control+z', 'r');
  await editor.drag([0.3, 0.8].map((share) => [width * share, height * share]));
  await dragging('Move a selection', 'r');
  await editor.press('Control+z', 'Control+a');
  await time('Flip everything', () => editor.press('x'));
  if (width === height) await time('Rotate everything', () => editor.press('z'));
  await time('Copy everything', () => editor.press('Control+c'));
  await editor.press('Escape');

  // From afar a pixel covers many cells, so the cursor is set in the table of bytes.
  await editor.page.locator('.byte-table').evaluate((table) => table.scrollTo(0, 0));
  await editor.page.locator('.byte-table').click({ position: { x: 90, y: 24 } });
  await editor.page.locator('#level-canvas').focus();
  await editor.press('ArrowRight', 'ArrowDown', 'f');
  await time('Fill every corridor', useTool, undo);
  await editor.press('Control+z', 'w');
  await time('Wand', useTool, () => editor.press('Escape'));
  await editor.press('s');
  await time('Select same tile', useTool, () => editor.press('Escape'));
  await editor.press('Escape');
  await wander(0);
  await keyboard.down('Control');
  await time('Zoom', (step) => mouse.wheel(0, step % 12 < 6 ? -100 : 100));
  await keyboard.up('Control');
  await dragging('Pan', 'b', 'middle');
}

async function timeWholeFill(editor: Editor, time: Time, blank: Level) {
  editor.write('blank.json', serializeLevel(blank));
  await editor.press('Control+o');
  await editor.dialog.getByText('blank.json').click();
  await editor.page.locator('.document-tab.active', { hasText: 'blank' }).waitFor();
  await editor.press('f');
  await editor.hover(blank.grid.width / 2, blank.grid.height / 2);
  const { mouse } = editor.page;
  await time('Fill every cell, and undo that', (step) =>
    step % 2 ? editor.press('Control+z') : mouse.down().then(() => mouse.up()),
  );
}

async function timePageLoad({ page, server }: Editor): Promise<Figure> {
  const times = [];
  for (let load = 0; load < 3; load++) {
    // A context of its own has nothing cached.
    const fresh = await page.context().browser().newPage();
    // The new tab's own start-up is not the page's.
    await fresh.waitForTimeout(800);
    await fresh.addInitScript(NOTE_FIRST_DRAWING);
    await fresh.goto(server.url);
    times.push(await fresh.evaluate('firstDrawing'));
    await fresh.close();
  }
  return within('Page load to a paintable maze', percentile(times, 0.5), 500);
}

const suite: Suite = async (report, folder) => {
  const seed = Date.now() % 100_000;
  for (const [width, height, bits] of SIZES) {
    const size = `${width}x${height}${bits > 8 ? `, ${bits}-bit` : ''}`;
    const maze = generateMaze(width, height, seed);
    const grid = bits > 8 ? widened(maze.grid) : maze.grid;
    await inWindow(folder, { ...maze, grid }, async (editor) => {
      const time: Time = async (work, gesture, prepare) =>
        report(
          await timeGesture(editor, `${work}, ${size}`, gesture, { repeats: REPEATS, prepare }),
        );
      if (width === SIZES[0][0]) {
        report(await timePageLoad(editor));
        await time('Open and close a dialog', (step) =>
          editor.press(step % 2 ? 'Escape' : 'Control+h'),
        );
        await time('Change the mode', (step) => editor.press(step % 2 ? 'Alt+1' : 'Alt+2'));
      }
      await timeTools(editor, time, width, height);
      await timeWholeFill(editor, time, createMaze(createGrid(width, height, 0, 2 ** bits)));
    });
  }
};

export default suite;
