import type { ComponentType } from 'react';
import type { Kind } from '../../../src/level/level.ts';

/** What the debugger needs of a kind of level, beyond its engine. */
export interface DebugKind {
  /** Shown over the variables, in all the height that they leave. */
  CloseUp: ComponentType;
  /** During play, a held key decides the next frame, and a tapped key is a frame of its own. */
  steering: 'held' | 'tapped';
  /** The speed of play until the user chooses one. */
  framesPerSecond: number;
  /** What a beginner should do first. */
  hint: string;
}

/** Each kind's feature fills in its own, before the first render. */
export const debugKinds = {} as Record<Kind, DebugKind>;

export function registerDebugKind(kind: Kind, debugKind: DebugKind): void {
  debugKinds[kind] = debugKind;
}
