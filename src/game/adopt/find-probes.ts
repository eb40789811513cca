import { contains, type Point, type Rect, samePoint } from '../../base/geometry.ts';
import type { Offset } from '../../level/maze-rules.ts';
import { isSideways, type Way } from '../../maze/directions.ts';
import { highest } from '../counting.ts';
import { advanced, progress } from './controller.ts';
import { areaOfCell, cellUnder } from './placing.ts';
import { type AreaRead, narrowed, type ProbeRead, type Sweep, sweep } from './probe-reads.ts';
import type { Sandbox } from './sandbox.ts';

/** Where a read falls in a move: a cell, or a pixel. */
function targetOf(sandbox: Sandbox, { offset }: ProbeRead, { x, y }: Point): Rect {
  const pixel = { x: x + offset.x, y: y + offset.y };
  if (sandbox.source.reads === 'pixels') return { ...pixel, width: 1, height: 1 };
  return areaOfCell(sandbox.placed, cellUnder(sandbox.placed, pixel));
}

/** From `edge` on, along a way. */
function beyond(all: Rect, edge: Rect, way: Way): Rect {
  const [axis, side] = isSideways(way) ? (['x', 'width'] as const) : (['y', 'height'] as const);
  const [from, to] =
    way % 2 === 1 ? [edge[axis], all[axis] + all[side]] : [all[axis], edge[axis] + edge[side]];
  return { ...all, [axis]: from, [side]: to - from };
}

/** The values that stop the player when they lie across its way. `values` has the likeliest first. */
export function findWalls(sandbox: Sandbox, values: number[]) {
  const { ways } = sandbox.runner.controller;
  for (const way of ways.filter(isSideways).reverse()) {
    const bands = new Map<number, AreaRead>();
    for (const read of sweep(sandbox, way, way).reads) {
      // Where the read has only just come to its cell, the wall is clear of the player.
      const depthOf = ({ request }: AreaRead) =>
        progress(request.from, targetOf(sandbox, read, request.from), way);
      const { request } = highest(read.samples, depthOf)!;
      const area = beyond(sandbox.around(request.from), targetOf(sandbox, read, request.from), way);
      bands.set(progress({ x: 0, y: 0 }, read.offset, way), { request, area });
    }
    const samples = [...bands]
      .sort(([a], [b]) => b - a)
      .map(([, sample]) => sample)
      .filter(({ request }) => !sandbox.stops(request, []));
    const stopsAt = ({ request, area }: AreaRead, value: number) =>
      sandbox.stops(request, [{ area, value }]);
    for (const value of samples.length > 0 ? values : []) {
      const sample = samples.find((each) => stopsAt(each, value));
      if (sample) return { sample, walls: values.filter((each) => stopsAt(sample, each)) };
    }
  }
  return undefined;
}

export interface Probe {
  /** From the next position. */
  offset: Offset;
  at: number;
}

/**
 * The reads at which a wall stops the player, and those at which it keeps it from turning. Each is
 * tried where it has its cell most to itself. For a turn, `ahead` are the probes of the heading.
 */
function blockingReads(sandbox: Sandbox, swept: Sweep, walls: number[], ahead: Probe[] = []) {
  const reads = narrowed(sandbox, swept.reads, walls[0]);
  const stopsBoth = (read: ProbeRead, from: Point, heading: Way) => {
    const next = advanced(from, heading, sandbox.runner.controller.speedOf(heading));
    const target = targetOf(sandbox, read, from);
    return ahead.some(({ offset }) => contains(target, next.x + offset[0], next.y + offset[1]));
  };
  const sharers = (read: ProbeRead, from: Point) => {
    const target = targetOf(sandbox, read, from);
    return reads.filter(({ offset }) => contains(target, from.x + offset.x, from.y + offset.y));
  };
  let lastWall = walls[0];
  return reads.flatMap((read) => {
    const { heading, key } = read.samples[0].request;
    const places = read.samples.map(({ request }) => request.from);
    const [xs, ys] = [new Set(places.map(({ x }) => x)), new Set(places.map(({ y }) => y))];
    const crossed = [...xs].flatMap((x) => [...ys].map((y) => ({ x, y })));
    const ranked = [...places, ...crossed].map((from) => ({
      from,
      // A wall that also stops the player from going on shows nothing about the turn.
      count: sharers(read, from).length + (stopsBoth(read, from, heading) ? reads.length : 0),
    }));
    const requests = ranked
      .sort((a, b) => a.count - b.count)
      .map(({ from }) => ({ from, heading, key }));
    const isMade = (from: Point, to?: Point) => progress(from, to, key) > 0;
    const request = requests.find((each) => isMade(each.from, sandbox.move(each)));
    if (!request) return [];
    const area = targetOf(sandbox, read, request.from);
    // A turn may have walls of its own, for each direction.
    for (const value of heading === key ? [walls[0]] : new Set([lastWall, ...walls])) {
      const to = sandbox.move(request, [{ area, value }]);
      if (!to || isMade(request.from, to)) continue;
      lastWall = value;
      const goesOn = progress(request.from, to, heading) > 0;
      return { read, request, area, value, goesOn, sharers: sharers(read, request.from) };
    }
    return [];
  });
}

type BlockingRead = ReturnType<typeof blockingReads>[number];

/** A read that never has a cell to itself counts if it is made as a certain one is, or is needed. */
function probesAmong(all: BlockingRead[], some: BlockingRead[], speed: number): Probe[] {
  const blocks = (read: ProbeRead) => all.some((each) => each.read === read);
  const certain = some.filter(({ sharers }) => sharers.filter(blocks).length === 1);
  const sure = some.filter(({ read }) => certain.some((each) => each.read.site === read.site));
  const kept = some.filter(
    (each) => sure.includes(each) || !sure.some(({ read }) => each.sharers.includes(read)),
  );
  // What is one step behind another probe was free when that one passed it.
  const isBehind = ({ read, request }: BlockingRead) =>
    kept.some((each) => samePoint(each.read.offset, advanced(read.offset, request.key, speed)));
  return kept
    .filter((each) => !isBehind(each))
    .map(({ read, request }) => {
      const { x, y } = advanced(read.offset, request.key, -speed);
      return { offset: [x, y], at: read.at };
    });
}

export interface Probing {
  /** By way. */
  probes: Probe[][];
  turnProbes: Probe[][];
  /** By way, where a turn into it was tried on bare floor. */
  turns: Sweep['places'][];
  bufferedTurn: boolean;
  /** Whether the player goes on with no key down. */
  coasts: boolean;
}

export function findProbes(sandbox: Sandbox, walls: number[]): Probing {
  const {
    home,
    runner: { controller },
  } = sandbox;
  const { ways } = controller;
  const probes = ways.map((way) => {
    const straight = blockingReads(sandbox, sweep(sandbox, way, way), walls);
    return probesAmong(straight, straight, controller.speedOf(way));
  });
  const none = {
    probes,
    turnProbes: ways.map(() => []),
    turns: [],
    bufferedTurn: false,
    coasts: false,
  };
  if (!controller.goesEveryWay) return none;
  const first = sandbox.move({ from: home, heading: ways[0], key: ways[0] }) ?? home;
  // A game that lags makes one more move.
  const [second, third] = [sandbox.goOn(), sandbox.goOn()];
  const coasts = progress(first, second, ways[0]) > 0 && progress(second!, third, ways[0]) > 0;
  if (!coasts) return none;
  const acrossFrom = (way: Way) => (isSideways(way) ? 3 : 1);
  const sweeps = ways.map((way) => sweep(sandbox, acrossFrom(way), way));
  const turns = sweeps.map(({ places }) => places);
  const turning = sweeps.map((each, way) =>
    blockingReads(sandbox, each, walls, probes[acrossFrom(way)]),
  );
  const refusals = turning.map((all) => all.filter(({ goesOn }) => goesOn));
  const turnProbes = turning.map((all, way) =>
    probesAmong(all, refusals[way], controller.speedOf(way)),
  );
  const refused = [
    ...refusals.flat().map(({ request, area, value }) => ({ request, patches: [{ area, value }] })),
    ...turns[2]
      .filter(({ isMade }) => !isMade)
      .map(({ from }) => ({ request: { from, heading: 1, key: 2 }, patches: [] })),
  ][0];
  let bufferedTurn = false;
  let at = refused && sandbox.move(refused.request, refused.patches);
  for (
    let left = Math.max(...sandbox.placed.tileSize);
    at && left > 0;
    left -= Math.min(...controller.speeds)
  ) {
    const to = sandbox.goOn();
    bufferedTurn ||= progress(at, to, refused.request.key) > 0;
    at = to;
  }
  return { probes, turnProbes, turns, bufferedTurn, coasts };
}
