import type { Finding } from '../../debug/finding.ts';
import { counted } from '../../base/numbers.ts';
import type { Game } from '../game.ts';
import { joinWords } from '../keys.ts';
import { playKeys } from '../play.ts';
import type { GameLevel } from '../tables.ts';
import type { FirstMove } from './first-move.ts';
import type { Random } from './random.ts';
import type { StateNode } from './graph.ts';
import type { Action, FrameOutcome } from './stepper.ts';
import { type Route, Router } from './route.ts';
import type { StateSearch } from './search.ts';
import type { WallEntries, Suspect } from './suspects.ts';

/** Of each kind. */
const MOST_REPLAYED = 24;

/** Holds each suspect to the real game: a finding is what a replay from the start has shown. */
export class Replayer {
  private readonly router: Router;

  constructor(
    private readonly game: Game,
    private readonly played: GameLevel,
    private readonly first: FirstMove,
    private readonly search: StateSearch,
    private readonly clips: WallEntries,
    random: Random,
    isSpent: () => boolean,
  ) {
    this.router = new Router(search, random, isSpent);
    search.graph.index();
  }

  /** Of what lies beyond a wall, one of each kind is tried, as an effect of the first clip. */
  confirmAll(suspects: Suspect[]): { findings: Finding[]; notes: string[] } {
    const findings: Finding[] = [];
    const notes: string[] = [];
    const isClean = ({ move }: Suspect) => this.clips.cleanArrivals.has(move.from);
    for (const kind of new Set(suspects.map((suspect) => suspect.kind))) {
      const alike = suspects.filter((suspect) => suspect.kind === kind);
      const tried = [
        ...alike.filter(isClean),
        ...alike.filter((each) => !isClean(each)).slice(0, 1),
      ];
      let missed = 0;
      for (const suspect of tried.slice(0, MOST_REPLAYED)) {
        const finding = this.confirm(suspect);
        const cause = isClean(suspect) ? undefined : findings.find((each) => each.kind === 'clip');
        if (finding) findings.push(cause ? { ...finding, cause } : finding);
        else missed++;
      }
      const places = (count: number) => `${counted(count, 'place')} with a suspected ${kind}`;
      if (missed > 0) notes.push(`Left out, since no replay showed it: ${places(missed)}.`);
      const rest = tried.length - MOST_REPLAYED;
      if (rest > 0) notes.push(`Not replayed until these are put right: ${places(rest)}.`);
    }
    return { findings, notes };
  }

  private confirm({ move, observe }: Suspect): Finding | undefined {
    const { stepper, actions, holdFrames, state, bases } = this.search.context;
    const { from } = move;
    const start = { actions: [], end: this.first.ready };
    const arrives = (route: Action[]) => {
      let outcome: FrameOutcome = 'step';
      const finding = observe((listener) => {
        const before = state.read();
        for (let frames = 0; frames < holdFrames; frames++) {
          route.push(actions[move.action]);
          outcome = stepper.play(actions[move.action], listener);
          if (outcome !== 'step' || state.read() !== before) break;
        }
        return outcome;
      });
      const keys = finding && this.replay(route, outcome);
      return keys === undefined ? undefined : { ...finding!, keys };
    };
    const distances = this.distancesTo(from);
    const isBehindDoor = from.base !== bases.first;
    return (
      (isBehindDoor ? this.router.find(this.withKeys(start), distances, arrives) : undefined) ??
      this.router.find(start, distances, arrives)
    );
  }

  /** A way through no wall is taken where there is one. */
  private distancesTo(goal: StateNode): Int32Array {
    const { cleanArrivals } = this.clips;
    const isClean = (node: StateNode) => cleanArrivals.has(node);
    return this.search.graph.distancesTo([goal], isClean(goal) ? isClean : undefined);
  }

  /** Goes on to take the level's rare pickups, as far as it can. */
  private withKeys(start: Route): Route {
    const { takings, context } = this.search;
    const { stepper, actions, level } = context;
    let route = start;
    for (const [cell, { from, action }] of takings) {
      if (!level.isRare(cell)) continue;
      const takes = (played: Action[]) =>
        stepper.play(actions[action]) === 'step'
          ? { actions: [...played, actions[action]], end: stepper.driver.save() }
          : undefined;
      route = this.router.find(route, this.distancesTo(from), takes) ?? route;
    }
    return route;
  }

  /** The keys of a run that has just been played, if `run` plays them to the very same state. */
  private replay(route: Action[], outcome: FrameOutcome): string | undefined {
    const { game } = this;
    const { machine } = game;
    const frames = [...this.first.opening, ...route];
    const keys = joinWords(frames.map((action) => action.join('+') || '.'));
    const stateNow = () => `${machine.cycle} ${machine.fingerprint()}`;
    const expected = stateNow();
    const played = playKeys(game, keys, this.played);
    const hangsAlike = played.hung && played.frames === frames.length - 1;
    return (outcome === 'hung' ? hangsAlike : stateNow() === expected) ? keys : undefined;
  }
}
