import { placeKey, type Point } from '../../base/geometry.ts';
import { counted } from '../../base/words.ts';
import { type CheckReport, foldFindings } from '../../debug/finding.ts';
import { requireKind } from '../../level/kinds.ts';
import type { Level } from '../../level/level.ts';
import { pointText } from '../../maze/wording.ts';
import type { Game } from '../game.ts';
import type { GameLevel } from '../tables.ts';
import { DEFAULT_BUDGET, MOST_STATES } from './budget.ts';
import { Replayer, type ReplayProgress } from './confirm.ts';
import { judgeEndings } from './endings.ts';
import { playToFirstMove } from './first-move.ts';
import { misfitOf } from './misfit.ts';
import { pickupFindings } from './pickups.ts';
import { proveShut } from './proof.ts';
import { Random } from './random.ts';
import { Router } from './route.ts';
import { searchGame } from './search-game.ts';
import { straySuspects } from './stray-reads.ts';
import { clipSuspects, escapeSuspects, trapSuspects } from './suspects.ts';
import { WallEntries } from './wall-entries.ts';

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
  /** Before each replay of a suspected fault. */
  onReplay?(progress: ReplayProgress): void;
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
function gapIn(game: Game, { search, strays }: ReturnType<typeof searchGame>, budget: number) {
  const { graph, exits, limit } = search;
  if (limit === 'astray')
    return 'What lies through a wall or off the level was not searched to its end';
  if (limit) {
    const spent = limit === 'states' ? counted(MOST_STATES, 'state') : `${budget} s`;
    return `The search stopped at its budget of ${spent}`;
  }
  const lack = exits
    .map(({ result }) => result.ending)
    .find((each) => each?.kind === 'unsupported');
  if (lack) return `The game ${lack.reason} at ${game.describe(lack.at)}`;
  const stray = strays.find((point) => !graph.byPlace.has(placeKey(point)));
  return stray && `Something other than the keys took the player to ${pointText(stray)}`;
}

/** Explores the real game from its start, and gives the faults that a replay has shown. */
export function exploreGame(
  game: Game,
  level: Level,
  played: GameLevel,
  { budget = DEFAULT_BUDGET, onPosition = () => {}, onReplay = () => {} }: ExploreOptions = {},
): GameReport {
  const first = playToFirstMove(game, requireKind(level, 'maze', 'exploring'), played);
  if (!first)
    return { reachable: 0, states: 0, complete: false, findings: [], notes: [NOT_BEGUN_WITH] };
  const random = new Random();
  const searched = searchGame(first, random, { onPosition, isSpent: timer(budget) });
  const { search, doors, barriers } = searched;
  const { graph } = search;
  const misfit = misfitOf(search);
  const fits = misfit === undefined;
  const mayProve = fits && !gapIn(game, searched, budget);
  const proof = proveShut(game, search, doors, mayProve ? barriers : []);
  // The proof may have used up the budget.
  const gap = gapIn(game, searched, budget);
  const shut = gap ? [] : proof.shut;
  const notes = gap ? [`${gap}, so nothing is reported as out of reach.`] : proof.notes;
  const endings = judgeEndings(game, search);
  let [suspects, clean] = [endings.suspects, new Set(graph.nodes)];
  if (fits) {
    const escapes = escapeSuspects(game, search);
    const trapsOf = (some: typeof barriers) => some.flatMap(({ trap }) => trap ?? []);
    const walls = new WallEntries(search, trapsOf(barriers), escapes.length > 0);
    clean = walls.clean;
    suspects = [
      ...escapes,
      ...endings.suspects,
      ...clipSuspects(game, search, walls),
      ...straySuspects(game, search),
      ...trapSuspects(game, search, trapsOf(shut)),
    ];
  } else {
    notes.push(
      `${misfit}. Only crashes were looked for: correct "hitBox", "origin" or "walls", or adopt the game.`,
    );
  }
  const router = new Router(search, random, timer(Math.max(budget, LEAST_FOR_REPLAYS)));
  const replayer = new Replayer({ game, played, first, search, router, clean });
  const shown = replayer.confirmAll(suspects, onReplay);
  const unreachable = shut.flatMap(({ pickups }) => pickupFindings(first.level, pickups));
  const faults = foldFindings([...shown.findings, ...unreachable]);
  return {
    reachable: graph.byPlace.size,
    states: graph.nodes.length,
    complete: fits && !gap,
    findings: faults.flatMap(({ cause, effects }) => [cause].concat(effects)),
    notes: [...notes, ...endings.notes, ...shown.notes],
  };
}
