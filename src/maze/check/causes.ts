import type { Finding } from '../../debug/finding.ts';
import { wayOfMove } from '../directions.ts';
import { advanceFrame, stateAt } from '../frame.ts';
import { holeFinder } from './holes.ts';
import type { Search } from './search.ts';
import { hitBoxAt } from './wall-tiles.ts';

/** The ways through a wall or off the maze. What is met only beyond one is its effect. */
const BREACHES = ['omitted-wall', 'wall-jump', 'clip', 'row-wrap', 'outside-table'];

export function rootOf(finding: Finding): Finding {
  return finding.cause ? rootOf(finding.cause) : finding;
}

/** The kind of the first breach that `moves` make, if they make one. */
function firstBreach(search: Search, moves: string): string | undefined {
  const { mover, clips, omittedWallClips, jumps } = search;
  let state = stateAt(mover, search.start);
  for (const move of moves) {
    const from = state;
    state = advanceFrame(mover, from, move);
    if (!state.moving) continue;
    const box = hitBoxAt(mover, state);
    if (omittedWallClips?.tiles.firstIn(box)) return 'omitted-wall';
    if (jumps.wallUnder(from, wayOfMove(move)!)) return 'wall-jump';
    if (clips.tiles.firstIn(box)) return 'clip';
    const probes = mover.pointsOf(mover.probes[state.heading!], state);
    const faults = probes.map(({ x, y }) => mover.surface.faultAt(x, y));
    const stray = faults.find((fault) => fault && BREACHES.includes(fault));
    if (stray) return stray;
  }
  return undefined;
}

/** Findings with one cure are one fault, and the speed is the cure of every missed opening. */
function cureOf({ kind, fix }: Finding, speeds: number[]): string | undefined {
  if (kind === 'missed-opening' || kind === 'wall-jump') return `${kind} at ${speeds}`;
  return kind === 'clip' ? fix : undefined;
}

/**
 * Sets the `cause` of each of one actor's findings that follows from another. `leads` has the first
 * finding with each cure, of the actors before it too.
 */
export function linkCauses(search: Search, findings: Finding[], leads: Map<string, Finding>): void {
  const soonest = findings.toSorted((a, b) => (a.moves?.length ?? 0) - (b.moves?.length ?? 0));
  const firstOf = (kind?: string) => soonest.find((each) => each.kind === kind);
  const isBreached = BREACHES.some((kind) => firstOf(kind)?.moves);
  const badStart = firstOf('start-in-wall');
  const holeBehind = holeFinder(search, soonest);
  for (const finding of soonest) {
    const { kind, moves = '' } = finding;
    const cure = cureOf(finding, search.mover.speeds);
    // The last move is the finding itself.
    const breach = isBreached && !badStart ? firstBreach(search, moves.slice(0, -1)) : undefined;
    const isAboutStart = kind === 'missed-opening' || kind === 'clip';
    const hole = badStart ? undefined : holeBehind(moves);
    const through = [hole, firstOf(breach)].find((each) => each && each !== finding);
    const cause = (cure && leads.get(cure)) || through || (isAboutStart && badStart);
    // Nothing is blamed for an omitted wall, which is a fault of the rules wherever it is met.
    if (cause && kind !== 'omitted-wall' && rootOf(cause) !== finding) finding.cause = cause;
    // One that lies beyond a breach goes when that is mended, and so stands for no other.
    if (cure && !leads.has(cure) && !through) leads.set(cure, finding);
  }
  for (const finding of findings) finding.cause &&= rootOf(finding);
}
