import { InputError } from '../../base/errors.ts';
import { contains } from '../../base/geometry.ts';
import { countBytes } from '../../level/grid.ts';
import type { Maze } from '../../level/level.ts';
import { type Direction, DIRECTIONS } from '../../level/maze-rules.ts';
import { valueSetOf } from '../../level/value-set.ts';
import { wayOf } from '../../maze/directions.ts';
import { collisionTest } from '../../maze/probe.ts';
import { checkCallCount, DisagreementCounter, type VerifyReport } from '../report.ts';
import { eachPosition, type Routine, sizeOf, type Trial, valuesToTry } from '../routine.ts';
import { Mispredictions } from '../wording.ts';
import { addsVelocity, explain, observedProbes, observedRules } from './explain.ts';
import {
  fromTheLines,
  type GridLines,
  gridLinesOf,
  refusesOffGrid,
  withProbesOnLines,
} from './grid-lines.ts';
import { positionsOf, Prediction, predictor, trialOf } from './model.ts';
import { type Observation, observe } from './observe.ts';

type OnProgress = (done: number) => void;

/** A routine may well break on a byte that its game never has, so the level's own come second. */
async function observeSafely(level: Maze, routine: Routine, directions: Direction[]) {
  const all = valuesToTry(level.grid).filter((value) => value < 2 ** level.table.bits);
  const counts = countBytes(level.grid);
  const problems: string[] = [];
  for (const bytes of [all, all.filter((byte) => counts[byte] > 0)]) {
    try {
      return { observations: await observe(level, routine, directions, bytes), bytes, problems };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems[0] = `Only the level's own bytes were tried, because ${error.reason}.`;
      if (bytes !== all)
        problems[0] = `It could not be watched on made-up tables: ${error.reason}.`;
    }
  }
  return { observations: [], bytes: [], problems };
}

/** The routine, asked about each next position from the position before it. */
function fromOneStepBack(routine: Routine): Routine {
  const back = ({ area, ...trial }: Trial) => ({
    ...trial,
    area: { ...area, x: area.x - trial.given[0], y: area.y - trial.given[1] },
  });
  const ask: Routine['ask'] = (trials, onProgress) => routine.ask(trials.map(back), onProgress);
  return { ...routine, ask, mayAddVelocity: false };
}

/** Asks again, each on its own, the calls that nothing explains. */
async function findCarriedState(routine: Routine, calls: { trial: Trial; actual: boolean }[]) {
  const answers = calls.length > 0 ? await routine.ask(calls.map(({ trial }) => trial)) : [];
  const changed = calls.find(({ actual }, at) => actual !== (answers[at].collides[0] === 1));
  if (!changed) return [];
  const { x, y } = changed.trial.area;
  return [
    `Its answer at ${x},${y} changed when asked again, so it depends on earlier calls. Look for a flag that is never cleared.`,
  ];
}

function predictorOf(level: Maze, { model, walls }: Observation) {
  if (model) return predictor(level, model, walls);
  return walls.includes(1) ? undefined : () => Prediction.open;
}

function compare(
  level: Maze,
  sweeps: Map<Direction, Uint8Array>,
  observations: Observation[],
  lines?: GridLines,
) {
  const area = positionsOf(level);
  const [counter, mispredictions, collides] = [
    new DisagreementCounter(area),
    new Mispredictions(),
    collisionTest(level),
  ];
  const unexplained: { trial: Trial; actual: boolean }[] = [];
  for (const [direction, answers] of sweeps) {
    const seen = observations.find((each) => each.direction === direction);
    const predict = seen && predictorOf(level, seen);
    eachPosition(area, (x, y, index) => {
      if (lines && !lines.hold(x, y, direction)) return;
      const [expected, actual] = [collides(x, y, direction), answers[index] === 1];
      const disagrees = counter.compare(expected, actual);
      if (disagrees) {
        counter.list({ x, y, expected, actual, direction });
        counter.mark(index, expected, wayOf(direction));
      }
      const prediction = predict?.(x, y);
      if (prediction === undefined ? !disagrees : (prediction === Prediction.wall) === actual)
        return;
      mispredictions.miss(x, y, disagrees, prediction === Prediction.outside);
      if (!disagrees || unexplained.length === 16) return;
      const area = { x, y, width: 1, height: 1 };
      unexplained.push({
        trial: trialOf(level, direction, area, level.grid.cells, 'the level'),
        actual,
      });
    });
  }
  return { counts: counter.counts, mispredictions, unexplained };
}

export async function verifyMaze(
  level: Maze,
  routine: Routine,
  onProgress?: OnProgress,
  lines = gridLinesOf(level),
): Promise<VerifyReport> {
  const area = positionsOf(level);
  if (area.width < 1 || area.height < 1) {
    throw new InputError('the sprite is larger than the maze, so there is no position to test');
  }
  const { positions = area } = routine;
  if (
    !contains(positions, area.x, area.y) ||
    !contains(positions, area.x + area.width - 1, area.y + area.height - 1)
  ) {
    throw new InputError(
      `the routine's x and y cannot hold every position up to ${area.x + area.width - 1},${area.y + area.height - 1}`,
    );
  }
  // On lines, moving along and moving down are different positions.
  const usual: Direction[] = lines ? ['right', 'down'] : ['right'];
  const directions = routine.isUndirected ? usual : (routine.directions ?? [...DIRECTIONS]);
  const hasOneList = Array.isArray(level.rules.probes);
  checkCallCount(sizeOf(area) * (hasOneList ? usual : directions).length);

  const sweeps = new Map<Direction, Uint8Array>();
  async function sweep(ways: Direction[]): Promise<void> {
    const trials = ways.map((way) => trialOf(level, way, area, level.grid.cells, 'the level'));
    const answers = ways.length > 0 ? await routine.ask(trials, onProgress) : [];
    answers.forEach(({ collides }, at) => sweeps.set(ways[at], collides));
  }
  // The level comes first, so that a routine that breaks is caught at a position that matters.
  await sweep(hasOneList && usual.every((way) => directions.includes(way)) ? usual : directions);

  const keepsToLines =
    lines && (await refusesOffGrid(level, routine, lines, directions[0]).catch(() => false));
  const [watched, seenAs] = keepsToLines
    ? [fromTheLines(routine, lines), withProbesOnLines(level, lines)]
    : [routine, level];
  const { observations, bytes, problems } = await observeSafely(seenAs, watched, directions);
  if (keepsToLines)
    problems.push(
      'Refuses positions off the grid, so a probe is only known to within a tile across its way.',
    );
  if (routine.mayAddVelocity && addsVelocity(seenAs, observations)) {
    const report = await verifyMaze(level, fromOneStepBack(routine), onProgress, lines);
    const note = 'Adds the velocity itself, so it was given the position before each move.';
    return { ...report, explanation: [note, ...report.explanation] };
  }
  const heedsDirection = new Set(observations.map(({ fingerprint }) => fingerprint)).size > 1;
  if (heedsDirection) await sweep(directions.filter((way) => !sweeps.has(way)));

  const { counts, mispredictions, unexplained } = compare(level, sweeps, observations, lines);
  const hasModel = observations.some(({ model }) => model);
  const agreeOnWalls = new Set(observations.map(({ walls }) => walls.join())).size === 1;
  return {
    ...counts,
    explanation: [
      ...problems,
      ...explain(seenAs, observations, bytes, observations.length > 0 ? routine.hints : undefined),
      ...(hasModel ? mispredictions.sentences(counts.disagreements) : []),
      ...(await findCarriedState(routine, unexplained)),
    ],
    unexplained: mispredictions.unexplained.count,
    observedProbes: observedProbes(observations),
    observedWalls: agreeOnWalls ? valueSetOf(observations[0].walls) : undefined,
    observedRules: hasModel ? observedRules(seenAs, observations, bytes) : undefined,
  };
}
