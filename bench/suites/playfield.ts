import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { Timeline } from '../../src/debug/timeline.ts';
import { createGrid } from '../../src/level/grid.ts';
import { createPlayfield, type Playfield } from '../../src/level/level.ts';
import { PLAYFIELD_PRESETS } from '../../src/level/playfield-presets.ts';
import { playfieldEngine } from '../../src/playfield/engine.ts';
import { fieldOf } from '../../src/playfield/field.ts';
import { findPlacements } from '../../src/playfield/placements.ts';
import { FRAME_MS, inWindow, timeGesture } from '../gestures.ts';
import { megabytesHeld, ms, percentile, type Suite, timeCall, within } from '../suite.ts';

const HOUR_OF_FRAMES = 60 * 60 * 60;
const generator = xoroshiro128plus(1);

/** SRS on scattered blocks, which leave the most places to rest in, tuck under and kick off. */
function rubble(width: number, height: number, percent = 12): Playfield {
  const grid = createGrid(width, height);
  for (let index = 4 * width; index < grid.cells.length; index++) {
    if (uniformInt(generator, 0, 99) < percent) grid.cells[index] = 8;
  }
  return createPlayfield(grid, PLAYFIELD_PRESETS.srs.rules);
}

function simulate(level: Playfield, piece = 'T') {
  const start = { ...playfieldEngine.defaultStart(level), piece, queue: piece };
  return playfieldEngine.simulate(level, start);
}

/** Five O pieces side by side clear two rows, so this game never ends. */
function hourOfPlay() {
  const round = ['LLLL', 'LL', '', 'RR', 'RRRR'].map((shift) => `${shift}CADDDDH`).join('');
  const moves = round.repeat(Math.ceil(HOUR_OF_FRAMES / round.length));
  const before = megabytesHeld();
  const timeline = new Timeline(simulate(rubble(10, 20, 0), 'O'), moves);
  const { board } = timeline.stateAfter(moves.length);
  if (board.gameOver) throw new Error('The recorded game ended early.');
  const megabytes = megabytesHeld() - before;
  const times = Array.from({ length: 200 }, () =>
    timeCall(() => timeline.frameAt(uniformInt(generator, 0, moves.length)), 1),
  );
  return { scrub: percentile(times, 0.95), megabytes, pieces: board.piecesLocked };
}

const timeWindow = async (level: Playfield, ...[report, folder]: Parameters<Suite>) => {
  const { width, height } = level.grid;
  await inWindow(folder, level, async (editor) => {
    const { mouse } = editor.page;
    const time = async (work: string, gesture: (repeat: number) => Promise<unknown>) =>
      report(await timeGesture(editor, `${work}, ${width}x${height}`, gesture));
    const [left, top] = await editor.pointOf(0, 4);
    const [right, bottom] = await editor.pointOf(width - 1, height - 1);
    const wander = (step: number) =>
      mouse.move(
        left + (right - left) * Math.sin(step / 3) ** 2,
        top + (bottom - top) * Math.sin(step / 11) ** 2,
      );
    await editor.tab('Placements');
    await wander(0);
    await mouse.down();
    await time('Paint with every placement shown', (step) => wander(step + 1));
    await mouse.up();
    await editor.press('Control+z', 'Alt+2');
    await time('Move the piece', (step) =>
      editor.press(['ArrowLeft', 'x', 'ArrowRight'][step % 3]),
    );
    await time('Step back by a cell', () => editor.press('BracketLeft'));
    await time('Hard drop, and scrub back', (step) => editor.press(step % 2 ? 'PageUp' : 'Space'));
  });
};

const suite: Suite = async (report, folder) => {
  const { scrub, megabytes, pieces } = hourOfPlay();
  report(within(`Scrub an hour of play (${pieces} pieces), 95th percentile`, scrub, FRAME_MS));
  const result = `${megabytes.toFixed(0)} MB`;
  report({ work: 'Heap growth for that hour', result, goal: '50 MB', met: megabytes < 50 });

  for (const [width, height] of [
    [10, 20],
    [20, 40],
    [64, 64],
  ]) {
    const { grid, rules } = rubble(width, height);
    const time = timeCall(() => findPlacements(fieldOf(grid), rules, rules.pieces[0]), 21);
    report(within(`Every placement of a T, ${width}x${height}`, time, FRAME_MS));
  }

  for (const [width, height] of [
    [10, 20],
    [256, 256],
    [2048, 2048],
    [4096, 4096],
  ]) {
    const level = rubble(width, height);
    const check = timeCall(() => playfieldEngine.check(level), width > 256 ? 1 : 5);
    report({ work: `Check all seven pieces, ${width}x${height}`, result: ms(check) });
    const { initial, trace } = simulate(rubble(width, height, 0));
    const drop = timeCall(() => trace(initial, 'H'));
    report({ work: `Trace a hard drop to the floor, ${width}x${height}`, result: ms(drop) });
  }

  for (const level of [rubble(10, 20), rubble(64, 64), rubble(2048, 2048)]) {
    await timeWindow(level, report, folder);
  }
};

export default suite;
