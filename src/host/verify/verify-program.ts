import { listed } from '../../base/words.ts';
import type { Maze } from '../../level/level.ts';
import { DIRECTIONS } from '../../level/maze-rules.ts';
import { GRAPHICS_MEMORY } from '../../machines/dos/layout.ts';
import { HEIGHT, WIDTH } from '../../machines/dos/vga.ts';
import { gridLinesOf } from '../../verify/maze/grid-lines.ts';
import { positionsOf, trialOf } from '../../verify/maze/model.ts';
import { drawMaze, fromScreenMaze, screenMaze } from '../../verify/maze/screen-maze.ts';
import { verifyMaze } from '../../verify/maze/verify-maze.ts';
import { DEFAULT_NAMES, type RoutineNames } from '../../verify/names.ts';
import type { VerifyReport } from '../../verify/report.ts';
import { cellsOfTable, type Routine, type TableContents } from '../../verify/routine.ts';
import { bind, type ProgramBindings } from './bindings.ts';
import { Caller } from './caller.ts';
import { EmulatedRoutine } from './emulated-routine.ts';
import type { Program } from './program.ts';
import { addressOf, nearMatches } from './symbols.ts';
import { TableLoader } from './table-loader.ts';

export interface ProgramJob {
  level: Maze;
  program: Program;
  names: RoutineNames;
}

/** What the routine is compared on, and how a table of that gets into the machine. */
interface Testbed {
  maze: Maze;
  load(table: TableContents): void;
  hints?: Routine['hints'];
}

function hintsFor(program: Program, { table, result }: ProgramBindings): Routine['hints'] {
  const { name } = table ?? addressOf(program, DEFAULT_NAMES.table, '--table');
  const labels = program.symbols.filter((symbol) => symbol.section && symbol !== table);
  const others = nearMatches(labels, name);
  const signal = result ? `leaves ${result.name} set` : 'zeroes the velocity';
  return {
    ignoresTable: `If it reads a copy of ${name}, give the copy as --table${others.length > 0 ? ` (${listed(others, 'or')}?)` : ''}, or the routine that makes it as --init. Check too that a collision ${signal}.`,
    inverted: result ? `If ${result.name} means the opposite, add or drop --invert.` : '',
  };
}

/** Watches a few calls. One that fails is met again, and reported, among the level's own. */
async function whatItReads(
  caller: Caller,
  bindings: ProgramBindings,
  level: Maze,
  loader: TableLoader,
) {
  const seen = { table: false, screen: false };
  const routine = new EmulatedRoutine(caller, bindings, level, () => {});
  const all = positionsOf(level);
  const [width, height] = level.rules.tileSize;
  const patch = { x: all.x + (all.width >> 1), y: all.y + (all.height >> 1), width, height };
  caller.machine.listen({
    read(address) {
      seen.table ||= loader.isInTable(address);
      seen.screen ||= address >> 16 === GRAPHICS_MEMORY >> 16;
    },
  });
  const trial = trialOf(level, routine.directions[0], patch, level.grid.cells, 'the level');
  await routine.ask([trial]).catch(() => {});
  caller.machine.listen(undefined);
  return seen;
}

function screenTestbed({ machine }: Caller, level: Maze): Testbed {
  const pixels = machine.read(GRAPHICS_MEMORY, WIDTH * HEIGHT);
  const picture = { width: WIDTH, height: HEIGHT, pixels };
  if (pixels.every((colour) => colour === pixels[0])) drawMaze(level, picture);
  const maze = screenMaze(level, picture);
  const ready = machine.snapshot();
  const { width, height } = maze.grid;
  const [left, top] = level.rules.origin;
  function load(table: TableContents): void {
    machine.restore(ready);
    const cells = cellsOfTable(table, width * height) as Uint8Array;
    for (let y = Math.max(0, -top); y < Math.min(height, HEIGHT - top); y++) {
      const row = cells.subarray(y * width, (y + 1) * width);
      machine.write(GRAPHICS_MEMORY + (top + y) * WIDTH + left, row);
    }
  }
  return { maze, load };
}

async function testbedOf(
  { level, program }: ProgramJob,
  caller: Caller,
  bindings: ProgramBindings,
  loader: TableLoader,
): Promise<Testbed> {
  const { machine } = caller;
  loader.load(level.grid.cells);
  const ready = machine.snapshot();
  const reads = await whatItReads(caller, bindings, level, loader);
  machine.restore(ready);
  if (reads.screen && !reads.table) return screenTestbed(caller, level);
  function load(table: TableContents): void {
    // A game's whole start is slow, and need not be played again for a table that is read in place.
    if (!bindings.runTo || !reads.table) return loader.load(table);
    machine.restore(ready);
    loader.putTable(table);
  }
  return { maze: level, load, hints: hintsFor(program, bindings) };
}

/** Runs the machine in this thread. The window reaches it through `worker.ts`. */
export async function verifyProgram(
  job: ProgramJob,
  onProgress?: (done: number) => void,
): Promise<VerifyReport> {
  const { level, program, names } = job;
  const bindings = bind(program, level, names);
  const caller = new Caller(program);
  const loader = new TableLoader(caller, program, bindings, level);
  const { maze, load, hints } = await testbedOf(job, caller, bindings, loader);
  const routine = new EmulatedRoutine(caller, bindings, maze, load, hints);
  await routine.checkGuessedVelocity();
  const compared = await verifyMaze(maze, routine, onProgress, gridLinesOf(level));
  const report = maze === level ? compared : fromScreenMaze(level, maze, compared);
  const notes = [...loader.notes, ...routine.notes];
  const isPartial = routine.directions.length < DIRECTIONS.length && !names.direction;
  if (isPartial && (notes.length > 0 || !Array.isArray(level.rules.probes))) {
    notes.push(`It was only tried moving ${listed(routine.directions)}.`);
  }
  return { ...report, explanation: [...notes, ...report.explanation] };
}
