import type { StateNode } from './graph.ts';
import type { LiveLevel } from './live-level.ts';
import { isPlayed, type Stepper } from './stepper.ts';
import type { PlayerState } from './player-state.ts';

/** In seconds: a tunnel, a jump or a fall into a pit is over by then. */
const LONGEST_ABSENCE = 1.5;
const MOST_FRAMES = 200;

/** Tells a player that has got out of the level from one in a tunnel, or in the air above it. */
export class OffLevel {
  /** By side. */
  private readonly givesBack = new Map<number, boolean>();

  constructor(
    private readonly stepper: Stepper,
    private readonly state: PlayerState,
    private readonly level: LiveLevel,
  ) {}

  /** Far off the level or behind its outer wall, and so not worth following. */
  isLost(node: StateNode): boolean {
    const { level, stepper } = this;
    if (level.covers(node)) return false;
    const isFar = !level.covers(node, 2 * stepper.stride) || level.isWall(level.cellAt(node));
    return isFar && this.staysOut(node);
  }

  /** For a node that is off the level. The first on each side answers for all. */
  staysOut(node: StateNode): boolean {
    const { x, y, width, height } = this.level.field;
    const box = this.level.boxAt(node);
    const side = [box.y < y, box.y >= y + height, box.x < x, box.x >= x + width].indexOf(true);
    if (!this.givesBack.has(side)) this.givesBack.set(side, this.comesBack(node));
    return !this.givesBack.get(side);
  }

  /** With no key down. */
  private comesBack(node: StateNode): boolean {
    const { stepper, level } = this;
    const { machine } = stepper;
    this.state.enter(node.base, node);
    const until = machine.cycle + LONGEST_ABSENCE * machine.cyclesPerSecond;
    for (let frame = 0; machine.cycle < until && frame < MOST_FRAMES * stepper.pace; frame++) {
      if (!isPlayed(stepper.play([]))) return false;
      if (level.covers(stepper.position.read())) return true;
    }
    return false;
  }
}
