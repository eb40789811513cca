import type { Call } from './machine.ts';

const MOST_CALLS = 64;

/** A call that has not returned, and through it those around it. Snapshots share it unchanged. */
export interface StackFrame extends Call {
  /** The stack pointer, as a flat address, once the return address has been pushed. */
  stack: number;
  depth: number;
  /** A device made it, between two instructions. */
  unasked: boolean;
  outer: StackFrame | undefined;
}

export function callsOf(frame: StackFrame | undefined): Call[] {
  const calls: Call[] = [];
  for (; frame && calls.length < MOST_CALLS; frame = frame.outer) {
    calls.push({ routine: frame.routine, from: frame.from, interrupt: frame.interrupt });
  }
  return calls;
}

/**
 * The innermost frame that is left once those at or below `top` have ended. Calls end by the stack
 * pointer, since games also jump with a return and drop return addresses.
 */
export function frameAbove(innermost: StackFrame | undefined, top: number): StackFrame | undefined {
  let frame = innermost;
  // One that is far below is on another stack, which an interrupt handler has left for its own.
  while (frame && frame.stack <= top && top - frame.stack < 0x10000) frame = frame.outer;
  return frame;
}
