import { contains, grown, type Point, type Rect } from '../../base/geometry.ts';
import { clamp } from '../../base/numbers.ts';
import type { Listener } from '../../machines/machine.ts';
import { isSideways, type Way } from '../../maze/directions.ts';
import type { WallSource, Patch } from './wall-source.ts';
import { advanced, progress } from './controller.ts';
import { areaOfLevel, type Placed } from './placing.ts';
import { range } from '../counting.ts';
import type { MoveRequest, MoveRunner } from './move-runner.ts';

/** A move in which the game read an area. */
export interface Sample {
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
  samples: Sample[];
}

/** An instruction that reads more often in a move is drawing. */
const MOST_READS = 64;
/** In cycles. A patch that was laid so lately is still there. */
const FRESH = 64;
/** A player that jumps also gathers speed, and may take this many frames over its first pixels. */
const RUN_UP = 8;

/** Bare floor around the player, on which walls are put one at a time. */
export class Sandbox {
  readonly home: Point;
  private readonly reads = new Map<string, ProbeRead[]>();
  /** For each turn, the places at which the game made it. */
  readonly turns = new Map<Way, { from: Point; isMade: boolean }[]>();

  /** `body` is the player's box, from its position. */
  constructor(
    readonly runner: MoveRunner,
    readonly source: WallSource,
    readonly placed: Placed,
    readonly body: Rect,
    readonly floor: number,
  ) {
    // In line with corridors that the player has gone along.
    const [[sideways], , [upright = sideways]] = runner.controller.strides;
    const from = { x: upright.from.x, y: sideways.from.y };
    const level = areaOfLevel(placed);
    // As near as can be to where it really was, with room on every side.
    const along = (axis: 'x' | 'y', side: 'width' | 'height', tile: number) => {
      const low = level[axis] - body[axis] + 2 * tile;
      const high = level[axis] + level[side] - body[axis] - body[side] - 3 * tile;
      const wanted = low > high ? (low + high) / 2 : clamp(from[axis], low, high);
      return from[axis] + Math.round((wanted - from[axis]) / tile) * tile;
    };
    this.home = {
      x: along('x', 'width', placed.tileSize[0]),
      y: along('y', 'height', placed.tileSize[1]),
    };
  }

  /** All that the player could touch in a move from there. */
  around({ x, y }: Point): Rect {
    const [across, down] = this.placed.tileSize.map(
      (tile, axis) => 2 * tile + this.runner.controller.speeds[axis],
    );
    return grown({ ...this.body, x: x + this.body.x, y: y + this.body.y }, across, down);
  }

  /** The least by which the player is moved. One that goes by whole tiles may not cope between them. */
  finestStep(axis: 0 | 1): number {
    const { speeds, position } = this.runner.controller;
    const tile = this.placed.tileSize[axis];
    return speeds[axis] % tile === 0 ? tile : Math.max(1, position.unit[axis]);
  }

  /** A move on bare floor, but for the patches. */
  move(request: MoveRequest, patches: Patch[] = [], hear?: Listener['read']): Point | undefined {
    const all = [{ area: this.around(request.from), value: this.floor }, ...patches];
    const prepare = () => this.source.lay(all);
    return this.runner.move(request, { prepare, listener: this.keeping(all, hear) });
  }

  /** One more move after that, on bare floor. */
  goOn(key?: Way): Point | undefined {
    const { controller } = this.runner;
    const bare = [{ area: this.around(controller.position.read()), value: this.floor }];
    this.source.lay(bare);
    return controller.step(key, this.keeping(bare));
  }

  /** Whether the patches keep the player from making the move that it makes without them. */
  stops(request: MoveRequest, patches: Patch[]): boolean {
    const { controller } = this.runner;
    const { from, key } = request;
    const slack = controller.goesEveryWay ? controller.speedOf(key) - 1 : 1;
    const listener = this.keeping([{ area: this.around(from), value: this.floor }, ...patches]);
    let to = this.move(request, patches);
    // A pickup may cost a frame.
    for (let left = controller.goesEveryWay ? 1 : RUN_UP; to; left--) {
      if (Math.abs(progress(from, to, key)) > slack) return false;
      if (left === 0) return true;
      to = controller.step(key, listener);
    }
    return false;
  }

  /** What the game reads, found by moving the player across a tile and seeing what follows it. */
  readsOf(heading: Way, key: Way): ProbeRead[] {
    const name = `${heading} ${key}`;
    if (!this.reads.has(name)) this.reads.set(name, this.sweep(heading, key));
    return this.reads.get(name)!;
  }

  /** A game looks at the level just after it has read the position, so a patch is laid again then. */
  private keeping(patches: Patch[], hear?: Listener['read']): Listener | undefined {
    const { runner, source } = this;
    const { machine } = runner.controller.driver;
    if (!source.isDrawn) return hear && { read: hear };
    let laid = -Infinity;
    const read: Listener['read'] = (address, size, value, at) => {
      hear?.(address, size, value, at);
      if (machine.cycle - laid < FRESH || !runner.controller.isPosition(address)) return;
      source.lay(patches);
      laid = machine.cycle;
    };
    return { read };
  }

  /** The areas near the player that are read, each named by its place in the game's code. */
  private seenIn(request: MoveRequest) {
    const { machine } = this.runner.controller.driver;
    const near = this.around(request.from);
    const seen = new Map<string, { area: Rect; at: number; site: string }>();
    const [reads, bySite] = [new Map<number, number>(), new Map<string, number>()];
    const to = this.move(request, [], (address, _size, _value, at) => {
      if (reads.get(at)! > MOST_READS) return;
      const area = this.source.areaOf(address);
      if (!area) return;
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

  private sweep(heading: Way, key: Way): ProbeRead[] {
    const { home, placed, runner } = this;
    const found = new Map<string, Omit<ProbeRead, 'offset'>>();
    const turns: { from: Point; isMade: boolean }[] = [];
    let widest = 1;
    const visit = (from: Point) => {
      const request = { from, heading, key };
      const { to, seen } = this.seenIn(request);
      turns.push({ from, isMade: progress(from, to, key) > 0 });
      for (const [name, { area, ...code }] of seen) {
        widest = Math.max(widest, area.width);
        if (!found.has(name)) found.set(name, { ...code, samples: [] });
        found.get(name)!.samples.push({ request, area });
      }
    };
    visit(home);
    // A game may only look, or only turn, where the player is in line with the tiles.
    const sweepAlong = (axis: 0 | 1, base: Point) => {
      const tile = placed.tileSize[axis];
      const step = this.finestStep(axis);
      for (const index of range(Math.ceil(tile / step))) {
        const at = (index + 1) * step;
        visit(axis === 0 ? { ...base, x: base.x + at } : { ...base, y: base.y + at });
      }
    };
    const along = isSideways(heading) ? 0 : 1;
    sweepAlong(along, home);
    if (![...found.values()].some(({ samples }) => samples.length > 1)) {
      sweepAlong(along, advanced(home, 2 * along + 1, placed.tileSize[along]));
    }
    if (heading !== key) this.turns.set(key, [...turns]);
    const base = turns.find(({ isMade }) => isMade)?.from ?? home;
    if (this.source.reads === 'tiles') sweepAlong(along ? 0 : 1, base);
    // A byte that holds several cells shows where a probe is only as it passes to the next.
    if (widest > placed.tileSize[0]) {
      const edge = areaOfLevel(placed).x + widest;
      const { x, width } = this.around({ x: 0, y: 0 });
      const step = this.finestStep(0);
      const first = base.x + Math.floor((edge - x - width - base.x) / step) * step;
      for (let at = first; at <= edge - x; at += step) visit({ x: at, y: base.y });
    }
    const probes = [...found.values()].flatMap((read) => {
      const offset = this.offsetOf(read.samples, key);
      return offset && read.samples.length > 1 ? { ...read, offset } : [];
    });
    return probes.filter(
      ({ offset }, index) =>
        index ===
        probes.findIndex((each) => each.offset.x === offset.x && each.offset.y === offset.y),
    );
  }

  /** The pixel that is in every area. Of several, the one that has just come into it. */
  private offsetOf(samples: Sample[], key: Way): Point | undefined {
    const speed = this.runner.controller.speedOf(key);
    const [x, y] = (['x', 'y'] as const).map((axis, index) => {
      const side = index === 0 ? 'width' : 'height';
      const starts = samples.map(({ request, area }) => area[axis] - request.from[axis]);
      const low = Math.max(...starts);
      const high = Math.min(...starts.map((start, at) => start + samples[at].area[side] - 1));
      if (low > high) return undefined;
      const isAhead = isSideways(key) === (index === 0) && speed <= high - low;
      if (!isAhead) return (low + high + 1) >> 1;
      return key % 2 === 1 ? low + speed - 1 : high - speed + 1;
    });
    return x === undefined || y === undefined ? undefined : { x, y };
  }
}
