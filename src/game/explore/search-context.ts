import type { Point } from '../../base/geometry.ts';
import type { BaseSnapshots } from './base-snapshots.ts';
import type { LiveLevel } from './live-level.ts';
import type { OffLevel } from './off-level.ts';
import type { PlayerState } from './player-state.ts';
import type { Action, Stepper } from './stepper.ts';

/** What a search works with. */
export interface SearchContext {
  stepper: Stepper;
  state: PlayerState;
  level: LiveLevel;
  offLevel: OffLevel;
  bases: BaseSnapshots;
  actions: Action[];
  /** For each action, where its keys point: x and y are each -1, 0 or 1. */
  headings: Point[];
  /** The most frames for which an action is held while nothing of the player changes. */
  holdFrames: number;
  /** Asked now and then. */
  isSpent(): boolean;
  onPosition(position: Point): void;
}
