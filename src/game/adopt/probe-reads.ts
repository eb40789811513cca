import {
  centreOf,
  contains,
  grown,
  type Point,
  type Rect,
  samePoint,
  union,
} from '../../base/geometry.ts';
import { isSideways, type Way } from '../../maze/directions.ts';
import { groupsOf, range } from '../counting.ts';
import { advanced, progress } from './controller.ts';
import type { MoveRequest } from './move-runner.ts';
import { areaOfCell, cellUnder } from './placing.ts';
import type { Sandbox } from './sandbox.ts';

/** A move in which the game read an area. */
export interface AreaRead {
  request: MoveRequest;
  area: Rect;
}

/** A place that the game reads, and that follows the player. */
export interface ProbeRead {
  /** From the player's position. */
  offset: Point;
  /** The instruction. */
  at: number;
  /** That, and the routines that it ran under. */
  site: string;
  samples: AreaRead[];
  /** The axis along which the read takes in several cells, so that the offset is only a guess. */
  vague?: 'x' | 'y';
}

/** What the game did with a heading and a key, as the player was moved across a tile. */
export interface Sweep {
  reads: ProbeRead[];
  /** The places along the heading, and whether the game followed the key at each. */
  places: { from: Point; isMade: boolean }[];
}

/** An instruction that reads more often in a move is drawing. */
const MOST_READS = 64;
const AXES = ['x', 'y'] as const;
const SIDES = { x: 'width', y: 'height' } as const;

/** The areas near the player that are read in a move, each named by its place in the game's code. */
function readIn(sandbox: Sandbox, request: MoveRequest) {
  const { machine } = sandbox.runner.controller.driver;
  const near = sandbox.around(request.from);
  const [width, height] = sandbox.placed.tileSize;
  const isWide = (area: Rect) => area.width > width || area.height > height;
  const seen = new Map<string, { area: Rect; at: number; site: string }>();
  const [reads, bySite] = [new Map<number, number>(), new Map<string, number>()];
  const to = sandbox.move(request, [], (address, size, _value, at) => {
    if (reads.get(at)! > MOST_READS) return;
    const [first, last] = [address, address + size - 1].map((each) => sandbox.source.areaOf(each));
    if (!first) return;
    // A word of bits is read whole, but one of bytes is mostly read for its first.
    const area = last && isWide(first) ? union(first, last) : first;
    reads.set(at, (reads.get(at) ?? 0) + 1);
    if (!contains(grown(near, area.width - 1, area.height - 1), area.x, area.y)) return;
    const calls = machine.calls();
    const name = [at, ...calls.map(({ from }) => from)].join();
    const site = [at, ...calls.map(({ routine }) => routine)].join();
    bySite.set(name, (bySite.get(name) ?? 0) + 1);
    seen.set(`${name} ${bySite.get(name)}`, { area, at, site });
  });
  return { to, seen: [...seen].filter(([, { at }]) => reads.get(at)! <= MOST_READS) };
}

/** The pixel that is in every area. Of several, the one that has just come into it. */
function located({ body, placed, runner }: Sandbox, read: Omit<ProbeRead, 'offset'>): ProbeRead[] {
  const { samples } = read;
  if (samples.length < 2) return [];
  const { key } = samples[0].request;
  const speed = runner.controller.speedOf(key);
  let vague: ProbeRead['vague'];
  const [x, y] = AXES.map((axis, index) => {
    const side = SIDES[axis];
    const starts = samples.map(({ request, area }) => area[axis] - request.from[axis]);
    const low = Math.max(...starts);
    const high = Math.min(...starts.map((start, at) => start + samples[at].area[side] - 1));
    if (low > high) return undefined;
    const [isAlong, isForward] = [isSideways(key) === (axis === 'x'), key % 2 === 1];
    if (samples[0].area[side] > placed.tileSize[index]) {
      vague = axis;
      if (!isAlong) return body[axis] + (body[side] >> 1);
      return isForward ? body[axis] + body[side] - 1 + speed : body[axis] - speed;
    }
    if (!isAlong || speed > high - low) return (low + high + 1) >> 1;
    return isForward ? low + speed - 1 : high - speed + 1;
  });
  return x === undefined || y === undefined ? [] : [{ ...read, offset: { x, y }, vague }];
}

const holds = ({ request: { from }, area }: AreaRead, { x, y }: Point) =>
  contains(area, from.x + x, from.y + y);

const distinct = (reads: ProbeRead[]) =>
  reads.filter(
    ({ offset }, at) => at === reads.findIndex((each) => samePoint(each.offset, offset)),
  );

/** Finds what the game reads, by moving the player across a tile and seeing what follows it. */
export function sweep(sandbox: Sandbox, heading: Way, key: Way): Sweep {
  const { home, placed } = sandbox;
  const found = new Map<string, Omit<ProbeRead, 'offset'>>();
  const visit = (from: Point) => {
    const request = { from, heading, key };
    const { to, seen } = readIn(sandbox, request);
    for (const [name, { area, ...code }] of seen) {
      if (!found.has(name)) found.set(name, { ...code, samples: [] });
      found.get(name)!.samples.push({ request, area });
    }
    return { from, isMade: progress(from, to, key) > 0 };
  };
  const acrossTile = (axis: 0 | 1, base: Point) => {
    const step = sandbox.finestStep(axis);
    const steps = range(Math.ceil(placed.tileSize[axis] / step));
    return steps.map((index) => visit(advanced(base, 2 * axis + 1, (index + 1) * step)));
  };
  const along = isSideways(heading) ? 0 : 1;
  const places = [visit(home), ...acrossTile(along, home)];
  // A game may only read, or only turn, where the player is in line with the tiles.
  if (![...found.values()].some(({ samples }) => samples.length > 1)) {
    places.push(...acrossTile(along, advanced(home, 2 * along + 1, placed.tileSize[along])));
  }
  const base = places.find(({ isMade }) => isMade)?.from ?? home;
  if (sandbox.source.reads === 'tiles') acrossTile(along ? 0 : 1, base);
  const reads = [...found.values()].flatMap((read) => located(sandbox, read));
  // A read that is seldom made has a rough offset, and adds nothing to the same code's exact one.
  const isCovered = ({ at, samples }: ProbeRead) =>
    reads.some(
      (each) =>
        each.at === at &&
        each.samples.length > 2 * samples.length &&
        samples.every((sample) => holds(sample, each.offset)),
    );
  // No wall is ever under the middle of the player.
  const isUnderfoot = ({ vague, samples }: ProbeRead) =>
    !vague && samples.every((sample) => holds(sample, centreOf(sandbox.body)));
  return {
    reads: distinct(reads.filter((read) => !isCovered(read) && !isUnderfoot(read))),
    places,
  };
}

/** A read of a whole row of bits becomes one for the first and the last cell at which a wall counts. */
export function narrowed(sandbox: Sandbox, reads: ProbeRead[], wall: number): ProbeRead[] {
  const { body, placed } = sandbox;
  const narrow = (read: ProbeRead) => {
    const { vague: axis, offset } = read;
    if (!axis) return read;
    const tile = placed.tileSize[AXES.indexOf(axis)];
    const isMade = (request: MoveRequest, area?: Rect) =>
      progress(
        request.from,
        sandbox.move(request, area ? [{ area, value: wall }] : []),
        request.key,
      ) > 0;
    const blocked = groupsOf(read.samples, ({ request }) => request.from[axis]).flatMap((all) => {
      const { request } = all[all.length >> 1];
      const { from } = request;
      const pixel = { x: from.x + offset.x, y: from.y + offset.y };
      const cells = range(Math.ceil(body[SIDES[axis]] / tile) + 3).map((index) =>
        areaOfCell(
          placed,
          cellUnder(placed, { ...pixel, [axis]: from[axis] + body[axis] + (index - 1) * tile }),
        ),
      );
      const areas = isMade(request) ? cells.filter((area) => !isMade(request, area)) : [];
      return areas.length > 0 ? { request, areas } : [];
    });
    return [0, -1].flatMap((end) => {
      const samples = blocked.map(({ request, areas }) => ({ request, area: areas.at(end)! }));
      // The other axis is known already, and these samples may not show it.
      return located(sandbox, { ...read, samples }).map((each) => ({
        ...each,
        offset: { ...offset, [axis]: each.offset[axis] },
        samples: read.samples,
      }));
    });
  };
  return distinct(reads.flatMap(narrow));
}
