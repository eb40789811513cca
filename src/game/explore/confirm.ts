import { counted } from '../../base/words.ts';
import type { Finding } from '../../debug/finding.ts';
import { groupsOf } from '../counting.ts';
import type { Game } from '../game.ts';
import { joinWords } from '../keys.ts';
import { playKeys } from '../play.ts';
import type { GameLevel } from '../tables.ts';
import type { Press } from './base-snapshots.ts';
import type { FirstMove } from './first-move.ts';
import type { StateNode } from './graph.ts';
import type { Route, Router } from './route.ts';
import type { StateSearch } from './search.ts';
import type { Action, FrameOutcome } from './stepper.ts';
import type { Suspect } from './suspects.ts';

export interface ReplayProgress {
  done: number;
  total: number;
  /** Those that have been shown so far. */
  findings: Finding[];
}

interface ReplayContext {
  game: Game;
  played: GameLevel;
  first: FirstMove;
  search: StateSearch;
  router: Router;
  /** The nodes that are reached with no fault on the way. */
  clean: Set<StateNode>;
}

/** Of each kind. */
const MOST_REPLAYED = 24;
/** In cells. */
const WIDEST_HOLE = 4;

/** What lies beyond a fault or beside an escape is its effect, as is a clip by the same line. */
function causeOf(finding: Finding, isClean: boolean, earlier: Finding[]): Finding | undefined {
  const causes = earlier.filter(({ cause }) => !cause);
  if (!isClean) return causes.find(({ kind }) => kind === 'escape' || kind === 'clip');
  const isBeside = ({ kind, column, row }: Finding) =>
    kind === 'escape' && Math.hypot(column - finding.column, row - finding.row) <= WIDEST_HOLE;
  if (finding.kind !== 'crash' && causes.some(isBeside)) return causes.find(isBeside);
  const lineOf = ({ kind, source }: Finding) => `${kind} ${source?.file} ${source?.line}`;
  const isFolded = finding.kind === 'clip' && finding.source;
  return isFolded ? causes.find((cause) => lineOf(cause) === lineOf(finding)) : undefined;
}

/** Holds each suspect to the real game: a finding is what a replay from the start has shown. */
export class Replayer {
  constructor(private readonly context: ReplayContext) {
    context.search.graph.index();
  }

  /** Of what lies beyond a fault, one of each kind is tried. */
  confirmAll(suspects: Suspect[], onProgress: (progress: ReplayProgress) => void) {
    const isClean = ({ move, origin = move.from }: Suspect) => this.context.clean.has(origin);
    const byKind = (some: Suspect[]) =>
      [...new Set(some.map(({ kind }) => kind))].map((kind) =>
        some.filter((suspect) => suspect.kind === kind),
      );
    const clean = byKind(suspects.filter(isClean));
    const tried = [
      ...clean.flatMap((alike) => alike.slice(0, MOST_REPLAYED)),
      ...byKind(suspects.filter((suspect) => !isClean(suspect))).map(([suspect]) => suspect),
    ];
    const findings: Finding[] = [];
    const missed: Suspect[] = [];
    for (const [done, suspect] of tried.entries()) {
      onProgress({ done, total: tried.length, findings });
      const finding = this.confirm(suspect);
      const cause = finding && causeOf(finding, isClean(suspect), findings);
      if (finding) findings.push(cause ? { ...finding, cause } : finding);
      else if (isClean(suspect)) missed.push(suspect);
    }
    const notesOn = (some: Suspect[], what: string) =>
      groupsOf(some, ({ kind }) => kind).map(
        (alike) => `${what}: ${counted(alike.length, 'place')} with a suspected ${alike[0].kind}.`,
      );
    const rest = clean.flatMap((alike) => alike.slice(MOST_REPLAYED));
    const notes = [
      ...notesOn(missed, 'Left out, since no replay showed it'),
      ...notesOn(rest, 'Not replayed until these are put right'),
    ];
    return { findings, notes };
  }

  private confirm({ move, observe }: Suspect): Finding | undefined {
    const { first, search, router } = this.context;
    const { actions, bases } = search.context;
    const { from } = move;
    const arrives = (route: Action[]) => {
      let outcome: FrameOutcome = 'step';
      const finding = observe((listener) => {
        const held = search.moves.hold(actions[move.action], listener);
        route.push(...Array<Action>(held.frames).fill(actions[move.action]));
        return (outcome = held.outcome);
      });
      const keys = finding && this.replay(route, outcome);
      return keys === undefined ? undefined : { ...finding!, keys };
    };
    const start = { actions: [], end: first.ready };
    const goal = { distances: this.distancesTo(from), opensAt: from.base.snapshot.cycle };
    const history = bases.historyOf(from.base);
    const afterHistory = history.length > 0 && this.afterPresses(start, history);
    return (
      (afterHistory && router.find(afterHistory, goal, arrives)) ||
      router.find(start, goal, arrives)
    );
  }

  /** A way with no fault on it is taken where there is one. */
  private distancesTo(goal: StateNode): Int32Array {
    const { clean, search } = this.context;
    const allows = (node: StateNode) => clean.has(node) || search.context.level.isPastEdge(node);
    const distances = search.graph.distancesTo([goal], allows);
    return distances[0] >= 0 ? distances : search.graph.distancesTo([goal]);
  }

  /** Goes on to take the keys and pull the levers that open the way, as far as it can. */
  private afterPresses(start: Route, presses: Press[]): Route {
    const { search, router } = this.context;
    const { stepper } = search.context;
    let route = start;
    for (const { from, keys, frames } of presses) {
      const plan = Array<Action>(frames).fill(keys);
      const press = (played: Action[]) =>
        stepper.path(plan) === undefined
          ? undefined
          : { actions: [...played, ...plan], end: stepper.driver.save() };
      const goal = { distances: this.distancesTo(from), opensAt: from.base.snapshot.cycle };
      route = router.find(route, goal, press) ?? route;
    }
    return route;
  }

  /** The keys of a run that has just been played, if `run` plays them to the very same state. */
  private replay(route: Action[], outcome: FrameOutcome): string | undefined {
    const { game, played, first } = this.context;
    const { machine } = game;
    const frames = [...first.opening, ...route];
    const keys = joinWords(frames.map((action) => action.join('+') || '.'));
    const stateNow = () => `${machine.cycle} ${machine.fingerprint()}`;
    const expected = stateNow();
    const run = playKeys(game, keys, played);
    const hangsAlike = run.hung && run.frames === frames.length - 1;
    return (outcome === 'hung' ? hangsAlike : stateNow() === expected) ? keys : undefined;
  }
}
