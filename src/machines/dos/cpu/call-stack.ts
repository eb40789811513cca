import type { Call } from '../../machine.ts';

/** A call that has not returned. None is ever changed, so snapshots share them. */
export interface StackFrame extends Call {
  /** Where its return address is. */
  stack: number;
  depth: number;
  /** A device made it, between two instructions. */
  unasked: boolean;
  outer: StackFrame | undefined;
}

/** The innermost frame whose return address is still on the stack, above `top`. */
export function frameAbove(innermost: StackFrame | undefined, top: number): StackFrame | undefined {
  let frame = innermost;
  // One that is far below is on another stack, which an interrupt handler has left for its own.
  while (frame && frame.stack <= top && top - frame.stack < 0x10000) frame = frame.outer;
  return frame;
}
