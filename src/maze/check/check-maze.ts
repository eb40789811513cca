import { type Cell, samePoint } from '../../base/geometry.ts';
import type { CheckOptions, CheckReport, Finding } from '../../debug/finding.ts';
import type { Maze } from '../../level/level.ts';
import { actorNames } from '../actors.ts';
import type { Bitset } from '../bitset.ts';
import { Mover } from '../mover.ts';
import { linkCauses } from './causes.ts';
import * as describe from './describe.ts';
import { siteKey } from './fault-sites.ts';
import type { Move } from './graph.ts';
import { misplacedObjects } from './objects.ts';
import { omittedWallsFinding, watchOmittedWalls } from './omitted-walls.ts';
import { blameUnreached, unreachablePickups } from './pickups.ts';
import { Search } from './search.ts';
import { findTraps } from './traps.ts';

export interface MazeReport extends CheckReport {
  /** The cells that the player's pickup probe can reach. */
  area: Bitset;
}

const MAX_REPLAYS = 100;
const LISTED_PICKUPS = 10_000;

/** The places that an earlier actor's findings cover, each as its list's name and its key. */
type Covered = Set<string>;

/** One finding for each cause that is not covered yet. */
function report<Seen>(
  covered: Covered,
  name: string,
  groups: { first: Seen; keys: number[] }[],
  describeOne: (first: Seen, places: number) => Finding,
): Finding[] {
  const fresh = groups.filter(({ keys }) => !keys.some((key) => covered.has(`${name} ${key}`)));
  for (const { keys } of groups) for (const key of keys) covered.add(`${name} ${key}`);
  const found = fresh
    .slice(0, MAX_REPLAYS)
    .map(({ first, keys }) => describeOne(first, keys.length));
  if (fresh.length <= MAX_REPLAYS) return found;
  const last = found.at(-1)!;
  const message = `${last.message} Only the first ${MAX_REPLAYS} of this kind are listed.`;
  return found.with(-1, { ...last, message, unlisted: fresh.length - MAX_REPLAYS });
}

/** The wall that a probe for every direction finds at the start. */
function probedWall({ mover, start }: Search): Cell | undefined {
  const { surface } = mover;
  const probes = Array.isArray(mover.rules.probes) ? mover.pointsOf(mover.probes[0], start) : [];
  const hit = probes.find(({ x, y }) => surface.seesWall(x, y) && !surface.faultAt(x, y));
  return hit && surface.nearestCell(hit);
}

/** A way out of the searched area, unless a stray read reports it or it is a tunnel's mouth. */
function escapes({ graph, mover, strays }: Search): { first: Finding; keys: number[] }[] {
  const landingOf = (exit: Move) => {
    const next = mover.ahead(exit, exit.way);
    const landing = mover.land(next, exit.way);
    return samePoint(landing, next) ? undefined : landing;
  };
  const isExplained =
    strays.holes.some((holes) => holes.any) || graph.columns.holdsAJump || graph.rows.holdsAJump;
  const exit = graph.exits.find(landingOf) ?? (isExplained ? undefined : graph.exits[0]);
  return exit ? [{ first: describe.escape(graph, exit, landingOf(exit)), keys: [0] }] : [];
}

function faultsOf(search: Search, covered: Covered): Finding[] {
  const { graph, mover, start, strays } = search;
  if (search.positions === 0) return [describe.startOutOfBounds(mover, start)];
  const clips = search.clips.walls.groups();
  const atStart = clips.filter(({ first }) => !graph.arrivalAt(first.node));
  const startWall = atStart[0]?.first.cell ?? probedWall(search);
  const strayGroups = strays.holes.map((holes) => holes.groups());
  strayGroups.push(strays.overflow ? [{ first: strays.overflow, keys: [0] }] : []);
  const traps = (startWall ? [] : findTraps(graph, start, MAX_REPLAYS + 1)).map((first) => {
    const { column, row } = mover.cellOf(first);
    return { first, keys: [siteKey(column, row)] };
  });
  return [
    ...(startWall ? [describe.startInWall(mover, start, startWall)] : []),
    ...(search.omittedWallClips ? [omittedWallsFinding(graph, search.omittedWallClips)] : []),
    ...report(covered, 'jump', search.jumps.walls.groups(), (first) =>
      describe.wallJump(graph, first),
    ),
    ...strayGroups.flatMap((groups, side) =>
      report(covered, `read ${side}`, groups, (read) => describe.strayRead(graph, read)),
    ),
    ...report(covered, 'clip', clips.slice(atStart.length), (first, tiles) =>
      describe.clip(graph, first, tiles),
    ),
    ...report(covered, 'escape', escapes(search), (finding) => finding),
    ...report(covered, 'trap', traps, (first) => describe.trap(graph, first)),
    ...report(covered, 'opening', search.openings.missed(), (first) =>
      describe.missedOpening(graph, first),
    ),
  ];
}

/** Every fault that any actor can run into. `reachable` counts the player's positions. */
export function checkMaze(level: Maze, options: CheckOptions = {}): MazeReport {
  const { onProgress, listedPickups = LISTED_PICKUPS } = options;
  const actors = actorNames(level.rules);
  const covered: Covered = new Set();
  const leads = new Map<string, Finding>();
  const results = actors.map((actor, index) => {
    const isPlayer = index === 0;
    const search = new Search(
      new Mover(level, actor),
      { onProgress: (done) => onProgress?.((index + done) / actors.length) },
      isPlayer ? watchOmittedWalls(level) : undefined,
    ).run();
    const [x, y] = search.mover.rules.start;
    const start = isPlayer ? { x, y } : { x, y, actor };
    const faults = faultsOf(search, covered).map((finding): Finding => ({ ...finding, start }));
    linkCauses(search, faults, leads);
    const unreached = isPlayer ? unreachablePickups(search, listedPickups) : [];
    const objects = isPlayer ? misplacedObjects(search) : [];
    const outOfReach = objects.filter(({ kind }) => kind === 'unreachable-object');
    blameUnreached(search, unreached.concat(outOfReach), faults);
    return {
      reachable: search.positions,
      area: search.area,
      findings: faults.concat(objects, unreached),
    };
  });
  return { ...results[0], findings: results.flatMap(({ findings }) => findings) };
}
