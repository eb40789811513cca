import type { Rect } from '../../base/geometry.ts';
import { hex } from '../../base/numbers.ts';
import { type Cells, valueCount } from '../../level/grid.ts';
import type { Maze } from '../../level/level.ts';
import { type Direction, type Offset, probesFor } from '../../level/maze-rules.ts';
import { randomTable } from '../random-table.ts';
import { eachPosition, type Routine, type Trial } from '../routine.ts';
import { Positions } from '../wording.ts';
import { fitProbes, type Site, siteAt } from './fit-probes.ts';
import { measureIndexing } from './measure-indexing.ts';
import {
  type Indexing,
  indexingOf,
  isSame,
  loneWallTrial,
  positionsOf,
  Prediction,
  predictor,
  type ProbeModel,
  trialOf,
} from './model.ts';

/** What a routine did on made-up tables, moving in one direction. */
export interface Observation {
  direction: Direction;
  /** 1 for each byte that it collides with when the table is full of it. */
  walls: Uint8Array;
  model?: ProbeModel;
  /** The calls on a random table that do not follow the model. */
  misses: Positions;
  /** Equal for two directions in which the routine did the same. */
  fingerprint: string;
}

/** Fractions of the maze's width and height. Sites in one group are fitted together. */
const MIDDLE: Offset[][] = [[[0.5, 0.5]]];
// prettier-ignore
const ELSEWHERE: Offset[][] = [[[0.3, 0.3]], [[0.7, 0.7]], [[0, 0], [1, 0], [0.5, 0.5], [0, 1], [1, 1]]];
/** A model may miss this many answers on a random table, as a share of the rarer answer. */
const TOLERANCE = 0.4;

/** Eight rows and eight columns of positions, the edges among them. */
function linesAcross(all: Rect): Rect[] {
  const spaced = (from: number, length: number) => [
    ...new Set(Array.from({ length: 8 }, (_, at) => from + Math.round(((length - 1) * at) / 7))),
  ];
  return [
    ...spaced(all.y, all.height).map((y) => ({ ...all, y, height: 1 })),
    ...spaced(all.x, all.width).map((x) => ({ ...all, x, width: 1 })),
  ];
}

/** Three positions vote, since one may be in a tunnel or read outside the table. */
async function observeWalls(level: Maze, routine: Routine, ways: Direction[], bytes: number[]) {
  const all = positionsOf(level);
  const samples = [0.05, 0.3, 0.55].map((share) => ({
    x: all.x + Math.floor(all.width * share),
    y: all.y + Math.floor(all.height * share),
    width: 1,
    height: 1,
  }));
  const answers = await routine.ask(
    bytes.flatMap((fill) => {
      const [table, name] = [{ fill }, `a table full of ${hex(fill)}`];
      return ways.flatMap((way) =>
        samples.map((sample) => trialOf(level, way, sample, table, name)),
      );
    }),
  );
  return ways.map((_, way) => {
    const votes = samples.map((_sample, sample) => {
      const walls = new Uint8Array(valueCount(level.grid));
      bytes.forEach((byte, at) => {
        walls[byte] = answers[(at * ways.length + way) * samples.length + sample].collides[0];
      });
      return walls;
    });
    const telling = votes.filter((walls) => bytes.some((byte) => walls[byte] !== walls[bytes[0]]));
    return telling.length === 3 && isSame(votes[1], votes[2]) ? votes[1] : (telling[0] ?? votes[0]);
  });
}

/** The search for the model of one direction. */
class ModelSearch {
  readonly sample: Trial[];
  sampleAnswers: Uint8Array[] = [];
  best?: { model: ProbeModel; misses: Positions };
  /** Its walls, and then its first answers. */
  fingerprint: string;
  private readonly expected: Offset[];
  private readonly solid: number[];
  private readonly open: number[];

  constructor(
    private readonly level: Maze,
    readonly direction: Direction,
    readonly walls: Uint8Array,
    bytes: number[],
  ) {
    this.fingerprint = walls.join('');
    this.expected = probesFor(level.rules.probes, direction);
    this.solid = bytes.filter((byte) => walls[byte]);
    this.open = bytes.filter((byte) => !walls[byte]);
    const { solid, open } = this;
    const table =
      solid.length > 0 && open.length > 0
        ? randomTable(1, level.grid.cells.length, 20, { solid, open })
        : undefined;
    this.sample = linesAcross(positionsOf(level)).flatMap((line) =>
      table ? [trialOf(level, direction, line, table, 'a random table')] : [],
    );
  }

  get isOver(): boolean {
    return this.sample.length === 0 || this.best?.misses.count === 0;
  }

  get bytes() {
    return { open: this.open[0], wall: this.solid[0] };
  }

  isTwinOf(other: ModelSearch): boolean {
    return this.fingerprint === other.fingerprint && isSame(this.expected, other.expected);
  }

  trialAt({ cell, area }: Site): Trial {
    const { level, direction } = this;
    return loneWallTrial(level, direction, area, cell, this.bytes);
  }

  consider(indexing: Indexing, sites: Site[], answers: Uint8Array[]): void {
    const { level, expected } = this;
    const model = fitProbes(level, indexing, expected, sites, answers);
    if (model) this.judge(model);
    if (model && level.rules.wrap !== 'none') this.judge({ ...model, ignoresWrap: true });
  }

  private judge(model: ProbeModel): void {
    const { level, sample } = this;
    const predict = predictor(level, model, this.walls, sample[0].table as Cells);
    const misses = new Positions();
    const judged = [0, 0];
    sample.forEach(({ area }, line) =>
      eachPosition(area, (x, y, index) => {
        const prediction = predict(x, y);
        if (prediction === Prediction.outside) return;
        judged[this.sampleAnswers[line][index]]++;
        if (prediction !== this.sampleAnswers[line][index]) misses.add(x, y);
      }),
    );
    const isPlausible =
      judged[0] + judged[1] > 0 && misses.count <= Math.min(...judged) * TOLERANCE;
    if (isPlausible && misses.count < (this.best?.misses.count ?? Infinity)) {
      this.best = { model, misses };
    }
  }
}

/** Finds out, from its answers alone, how a routine treats `bytes` and where it probes. */
export async function observe(
  level: Maze,
  routine: Routine,
  directions: Direction[],
  bytes: number[],
): Promise<Observation[]> {
  const walls = await observeWalls(level, routine, directions, bytes);
  const searches = directions.map((way, at) => new ModelSearch(level, way, walls[at], bytes));

  /** One batch for all directions, since a harness is started once for each batch. */
  async function tryIndexing(indexing: Indexing, places: Offset[][]): Promise<void> {
    const groups = places.map((group) => group.flatMap((place) => siteAt(level, indexing, place)));
    const open = searches.filter((search) => !search.isOver);
    if (open.length === 0) return;
    const trials = open.flatMap((search) => [
      ...(search.sampleAnswers.length === 0 ? search.sample : []),
      ...groups.flat().map((site) => search.trialAt(site)),
    ]);
    const answers = (await routine.ask(trials)).map(({ collides }) => collides);
    for (const search of open) {
      const isFirst = search.sampleAnswers.length === 0;
      if (isFirst) search.sampleAnswers = answers.splice(0, search.sample.length);
      const heard = groups.map((sites) => answers.splice(0, sites.length));
      if (isFirst) search.fingerprint += [...search.sampleAnswers, ...heard.flat()].join('');
      // Most routines take no heed of the direction, and one fit then serves for all.
      const twin = isFirst && open.find((other) => other.isTwinOf(search));
      if (twin && twin !== search) search.best = twin.best;
      else
        groups.forEach((sites, at) => search.isOver || search.consider(indexing, sites, heard[at]));
    }
  }

  const usual = indexingOf(level);
  await tryIndexing(usual, MIDDLE);
  const puzzled = searches.find((search) => !search.isOver);
  const measured =
    puzzled && (await measureIndexing(level, routine, puzzled.direction, puzzled.bytes));
  if (measured && !isSame(measured, usual)) await tryIndexing(measured, [...MIDDLE, ELSEWHERE[0]]);
  await tryIndexing(usual, ELSEWHERE);

  return searches.map((search) => ({
    direction: search.direction,
    walls: search.walls,
    misses: new Positions(),
    ...search.best,
    // What lies outside the table may be the velocity itself, so a perfect model says more.
    fingerprint:
      search.best?.misses.count === 0
        ? JSON.stringify([search.walls.join(''), search.best.model])
        : search.fingerprint,
  }));
}
