import { contains, type Point, type Rect } from '../../base/geometry.ts';
import type { Offset } from '../../level/maze-rules.ts';
import { isSideways, type Way } from '../../maze/directions.ts';
import type { Sandbox, ProbeRead, Sample } from './sandbox.ts';
import { advanced, progress, samePoint } from './controller.ts';
import { areaOfCell, cellUnder } from './placing.ts';
import { highest } from '../counting.ts';

/** Where a look falls in a trial: a cell, or a pixel. */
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
export function findWalls(sandbox: Sandbox, values: number[]): number[] | undefined {
  const { ways } = sandbox.runner.controller;
  for (const way of ways.filter(isSideways).reverse()) {
    const bands = new Map<number, Sample>();
    for (const look of sandbox.looksOf(way, way)) {
      // Where the look has only just come to its cell, the wall is clear of the player.
      const depthOf = ({ request }: Sample) =>
        progress(request.from, targetOf(sandbox, look, request.from), way);
      const { request } = highest(look.samples, depthOf)!;
      const area = beyond(sandbox.around(request.from), targetOf(sandbox, look, request.from), way);
      bands.set(progress({ x: 0, y: 0 }, look.offset, way), { request, area });
    }
    const samples = [...bands]
      .sort(([a], [b]) => b - a)
      .map(([, sample]) => sample)
      .filter(({ request }) => !sandbox.stops(request, []));
    const stopsAt = ({ request, area }: Sample, value: number) =>
      sandbox.stops(request, [{ area, value }]);
    for (const value of samples.length > 0 ? values : []) {
      const sample = samples.find((each) => stopsAt(each, value));
      if (sample) return values.filter((each) => stopsAt(sample, each));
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
 * The looks at which a wall stops the player, and those at which it keeps it from turning. Each is
 * tried where it has its cell most to itself.
 */
function verdicts(sandbox: Sandbox, heading: Way, key: Way, walls: number[]) {
  const looks = sandbox.looksOf(heading, key);
  const sharers = (look: ProbeRead, from: Point) => {
    const target = targetOf(sandbox, look, from);
    return looks.filter(({ offset }) => contains(target, from.x + offset.x, from.y + offset.y));
  };
  let lastWall = walls[0];
  return looks.flatMap((look) => {
    const places = look.samples.map(({ request }) => request.from);
    const [xs, ys] = [new Set(places.map(({ x }) => x)), new Set(places.map(({ y }) => y))];
    const crossed = [...xs].flatMap((x) => [...ys].map((y) => ({ x, y })));
    const ranked = [...places, ...crossed].map((from) => ({
      from,
      count: sharers(look, from).length,
    }));
    const runner = ranked
      .sort((a, b) => a.count - b.count)
      .map(({ from }) => ({ from, heading, key }));
    const isMade = (from: Point, to?: Point) => progress(from, to, key) > 0;
    const request = runner.find((each) => isMade(each.from, sandbox.move(each)));
    if (!request) return [];
    const area = targetOf(sandbox, look, request.from);
    // A turn may have walls of its own, for each direction.
    for (const value of heading === key ? [walls[0]] : new Set([lastWall, ...walls])) {
      const to = sandbox.move(request, [{ area, value }]);
      if (!to || isMade(request.from, to)) continue;
      lastWall = value;
      const goesOn = progress(request.from, to, heading) > 0;
      return { look, request, area, value, goesOn, sharers: sharers(look, request.from) };
    }
    return [];
  });
}

type Verdict = ReturnType<typeof verdicts>[number];

/** A look that never has a cell to itself counts if it is made as a certain one is, or is needed. */
function probesAmong(all: Verdict[], some: Verdict[], speed: number): Probe[] {
  const blocks = (look: ProbeRead) => all.some((each) => each.look === look);
  const certain = some.filter(({ sharers }) => sharers.filter(blocks).length === 1);
  const sure = some.filter(({ look }) => certain.some((each) => each.look.site === look.site));
  const kept = some.filter(
    (verdict) => sure.includes(verdict) || !sure.some(({ look }) => verdict.sharers.includes(look)),
  );
  // What is one step behind another probe was free when that one passed it.
  const trails = ({ look, request }: Verdict) =>
    kept.some((each) => samePoint(each.look.offset, advanced(look.offset, request.key, speed)));
  return kept
    .filter((each) => !trails(each))
    .map(({ look, request }) => {
      const { x, y } = advanced(look.offset, request.key, -speed);
      return { offset: [x, y], at: look.at };
    });
}

export interface Probing {
  /** By way. */
  probes: Probe[][];
  turnProbes: Probe[][];
  bufferedTurn: boolean;
  /** Whether the player goes on with no key down. */
  coasts: boolean;
}

export function findProbes(sandbox: Sandbox, walls: number[]): Probing {
  const { ways } = sandbox.runner.controller;
  const { speed, home } = sandbox;
  const probes = ways.map((way) => {
    const straight = verdicts(sandbox, way, way, walls);
    return probesAmong(straight, straight, speed);
  });
  const none = { probes, turnProbes: ways.map(() => []), bufferedTurn: false, coasts: false };
  if (ways.length < 4) return none;
  const first = sandbox.move({ from: home, heading: ways[0], key: ways[0] }) ?? home;
  // A game that lags makes one more move.
  const [second, third] = [sandbox.goOn(), sandbox.goOn()];
  const coasts = progress(first, second, ways[0]) > 0 && progress(second!, third, ways[0]) > 0;
  if (!coasts) return none;
  const turning = ways.map((way) => verdicts(sandbox, isSideways(way) ? 3 : 1, way, walls));
  const refusals = turning.map((all) => all.filter(({ goesOn }) => goesOn));
  const turnProbes = turning.map((all, way) => probesAmong(all, refusals[way], speed));
  const refused = [
    ...refusals.flat().map(({ request, area, value }) => ({ request, patches: [{ area, value }] })),
    ...(sandbox.turns.get(2) ?? [])
      .filter(({ isMade }) => !isMade)
      .map(({ from }) => ({ request: { from, heading: 1, key: 2 }, patches: [] })),
  ][0];
  let bufferedTurn = false;
  let at = refused && sandbox.move(refused.request, refused.patches);
  for (let left = Math.max(...sandbox.placed.tileSize); at && left > 0; left -= speed) {
    const to = sandbox.goOn();
    bufferedTurn ||= progress(at, to, refused.request.key) > 0;
    at = to;
  }
  return { probes, turnProbes, bufferedTurn, coasts };
}
