import { grown, type Point, type Rect } from '../../base/geometry.ts';
import { clamp } from '../../base/numbers.ts';
import type { Listener } from '../../machines/machine.ts';
import type { Way } from '../../maze/directions.ts';
import { progress } from './controller.ts';
import type { MoveRequest, MoveRunner } from './move-runner.ts';
import { areaOfLevel, type Placed } from './placing.ts';
import type { FilledArea, WallSource } from './wall-source.ts';

/** In cycles. A patch that was laid so lately is still there. */
const FRESH = 64;
/** A player that jumps also gathers speed, and may take this many frames over its first pixels. */
const RUN_UP = 8;

/** Bare floor around the player, on which walls are put one at a time. */
export class Sandbox {
  readonly home: Point;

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
  move(
    request: MoveRequest,
    patches: FilledArea[] = [],
    hear?: Listener['read'],
  ): Point | undefined {
    const all = [{ area: this.around(request.from), value: this.floor }, ...patches];
    const prepare = () => this.source.lay(all);
    return this.runner.move(request, { prepare, listener: this.keeping(all, hear) });
  }

  /** One more move after that, on bare floor unless another value is given. */
  goOn(key?: Way, value = this.floor): Point | undefined {
    const { controller } = this.runner;
    const patches = [{ area: this.around(controller.position.read()), value }];
    this.source.lay(patches);
    return controller.step(key, this.keeping(patches));
  }

  /** Whether the patches keep the player from making the move that it makes without them. */
  stops(request: MoveRequest, patches: FilledArea[]): boolean {
    const { controller } = this.runner;
    const { from, key } = request;
    const slack = controller.goesEveryWay ? controller.speedOf(key) - 1 : 1;
    const listener = this.keeping([{ area: this.around(from), value: this.floor }, ...patches]);
    let to = this.move(request, patches);
    // A pickup may cost a frame.
    for (let left = controller.goesEveryWay ? 1 : RUN_UP; to; left--) {
      if (Math.abs(progress(from, to, key)) > slack) return false;
      if (controller.goesEveryWay && controller.isJump(from, to)) return false;
      if (left === 0) return true;
      to = controller.step(key, listener);
    }
    return false;
  }

  /** A game looks at the level just after it has read the position, so a patch is laid again then. */
  private keeping(patches: FilledArea[], hear?: Listener['read']): Listener | undefined {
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
}
