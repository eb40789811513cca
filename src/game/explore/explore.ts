import { type CheckReport, foldFindings } from '../../debug/finding.ts';
import { InputError } from '../../base/errors.ts';
import type { Point } from '../../base/geometry.ts';
import type { Level } from '../../level/level.ts';
import { counted } from '../../base/numbers.ts';
import { pointText } from '../../maze/wording.ts';
import type { Game } from '../game.ts';
import type { GameLevel } from '../tables.ts';
import { playToFirstMove } from './first-move.ts';
import { DEFAULT_BUDGET, MOST_STATES } from './budget.ts';
import { Replayer } from './confirm.ts';
import { Random } from './random.ts';
import { placeKey } from './graph.ts';
import { pickupFindings } from './pickups.ts';
import { searchGame } from './search-game.ts';
import { straySuspects } from './stray-reads.ts';
import {
  WallEntries,
  clipSuspects,
  crashSuspects,
  escapeSuspects,
  trapEntrances,
  trapSuspects,
} from './suspects.ts';

export interface GameReport extends CheckReport {
  /** False where the search did not come to its end. Nothing is then said to be out of reach. */
  complete: boolean;
  /** The player's states: a position may have many. */
  states: number;
  /** What was left out, and why. */
  notes: string[];
}

export interface ExploreOptions {
  /** For the search, in seconds. */
  budget?: number;
  /** Each comes once, unless the search starts again. */
  onPosition?(position: Point): void;
}

/** In seconds. */
const LEAST_FOR_REPLAYS = 20;
const NOT_BEGUN_WITH =
  'The game does not begin with this level, so it was not explored. Give it "startKeys" that lead to it.';

function timer(seconds: number): () => boolean {
  const deadline = Date.now() + 1000 * seconds;
  return () => Date.now() > deadline;
}

/** Why the search may have missed places, if it may. */
function gapIn(
  game: Game,
  { search, finder, ended }: ReturnType<typeof searchGame>,
  budget: number,
) {
  const { graph, crashes } = search;
  if (!ended) {
    const limit = graph.nodes.length >= MOST_STATES ? counted(MOST_STATES, 'state') : `${budget} s`;
    return `The search stopped at its budget of ${limit}`;
  }
  const lack = [...crashes.values()].find(({ ending }) => ending?.kind === 'unsupported')?.ending;
  if (lack) return `The game ${lack.reason} at ${game.describe(lack.at)}`;
  const stray = finder.strays.find((point) => !graph.byPlace.has(placeKey(point)));
  return stray && `Something other than the keys took the player to ${pointText(stray)}`;
}

/** Explores the real game from its start, and gives the faults that a replay has shown. */
export function exploreGame(
  game: Game,
  level: Level,
  played: GameLevel,
  { budget = DEFAULT_BUDGET, onPosition = () => {} }: ExploreOptions = {},
): GameReport {
  if (level.kind !== 'maze') {
    throw new InputError('only a maze can be explored in its game, and this is a playfield');
  }
  const first = playToFirstMove(game, level, played);
  if (!first)
    return { reachable: 0, states: 0, complete: false, findings: [], notes: [NOT_BEGUN_WITH] };
  const random = new Random();
  const searched = searchGame(first, random, { onPosition, isSpent: timer(budget) });
  const { search } = searched;
  const { graph } = search;
  const gap = gapIn(game, searched, budget);
  const notes = gap ? [`${gap}, so nothing is reported as out of reach.`] : [];
  const traps = gap ? [] : trapEntrances(search);
  const clips = new WallEntries(search, traps);
  const fits = !clips.startsInWall && first.level.covers(graph.nodes[0]);
  if (!fits) {
    notes.push(
      `The game starts its player at ${pointText(graph.nodes[0])}, which by the rules is not on open ground. Only crashes were looked for: correct "hitBox" or "origin", or adopt the game.`,
    );
  }
  const complete = fits && !gap;
  const inLevel = () => [
    ...clipSuspects(game, search, clips),
    ...straySuspects(game, search),
    ...escapeSuspects(game, search),
    ...trapSuspects(game, search, traps),
  ];
  const suspects = [...(fits ? inLevel() : []), ...crashSuspects(game, search)];
  const isSpent = timer(Math.max(budget, LEAST_FOR_REPLAYS));
  const shown = new Replayer(game, played, first, search, clips, random, isSpent).confirmAll(
    suspects,
  );
  const faults = foldFindings([...shown.findings, ...(complete ? pickupFindings(search) : [])]);
  return {
    reachable: graph.byPlace.size,
    states: graph.nodes.length,
    complete,
    findings: faults.flatMap(({ cause, effects }) => [cause].concat(effects)),
    notes: [...notes, ...shown.notes],
  };
}
