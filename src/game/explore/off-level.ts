import type { StateNode } from './graph.ts';
import type { LiveLevel } from './live-level.ts';
import type { PlayerState } from './player-state.ts';
import { isPlayed, type Stepper } from './stepper.ts';

/** In seconds: a tunnel, a jump or a fall into a pit is over by then. */
const LONGEST_ABSENCE = 1.5;
const MOST_FRAMES = 200;

/** Tells a player that has got out of the level from one in a tunnel, or in the air above it. */
export class OffLevel {
  /** By side, and by whether that is behind a wall. The first node of each answers for all. */
  private readonly givesBack = new Map<string, boolean>();

  constructor(
    private readonly stepper: Stepper,
    private readonly state: PlayerState,
    private readonly level: LiveLevel,
  ) {}

  /** Far off the level or behind its outer wall, and so not worth following. */
  isLost(node: StateNode): boolean {
    const { level, stepper } = this;
    if (level.covers(node)) return false;
    const isFar = !level.covers(node, 2 * stepper.stride) || this.isBehindWall(node);
    return isFar && this.staysOut(node);
  }

  /** For a node that is off the level. */
  staysOut(node: StateNode): boolean {
    const { x, y, width, height } = this.level.field;
    const box = this.level.boxAt(node);
    const side = [box.y < y, box.y >= y + height, box.x < x, box.x >= x + width].indexOf(true);
    const key = `${side} ${this.isBehindWall(node)}`;
    if (!this.givesBack.has(key)) this.givesBack.set(key, this.comesBack(node));
    return !this.givesBack.get(key);
  }

  private isBehindWall(node: StateNode): boolean {
    return this.level.isWall(this.level.cellAt(node));
  }

  /** With no key down. A position that overflows is a teleport too, but no tunnel is behind a wall. */
  private comesBack(node: StateNode): boolean {
    const { stepper, level } = this;
    const { machine } = stepper;
    this.state.enter(node.base, node);
    const until = machine.cycle + LONGEST_ABSENCE * machine.cyclesPerSecond;
    for (let frame = 0; machine.cycle < until && frame < MOST_FRAMES * stepper.pace; frame++) {
      const outcome = stepper.play([]);
      if (!isPlayed(outcome) || (outcome === 'teleport' && this.isBehindWall(node))) return false;
      if (level.covers(stepper.position.read())) return true;
    }
    return false;
  }
}
