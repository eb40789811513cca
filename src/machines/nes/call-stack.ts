import type { Call } from '../machine.ts';

const MOST_CALLS = 64;

/** The innermost call, and through it all the others. It never changes, so snapshots share it. */
export interface StackFrame extends Call {
  /** The stack pointer once two bytes were pushed for it. */
  stackPointer: number;
  depth: number;
  outer: StackFrame | undefined;
}

export function entered(
  outer: StackFrame | undefined,
  call: Call,
  stackPointer: number,
): StackFrame {
  return { ...call, stackPointer, depth: (outer?.depth ?? 0) + 1, outer };
}

/** Calls end by the stack pointer, since games also jump with RTS and drop return addresses. */
export function unwound(
  frame: StackFrame | undefined,
  stackPointer: number,
): StackFrame | undefined {
  while (frame && stackPointer > frame.stackPointer + 1) frame = frame.outer;
  return frame;
}

export function callsOf(frame: StackFrame | undefined): Call[] {
  const calls: Call[] = [];
  for (; frame && calls.length < MOST_CALLS; frame = frame.outer) {
    calls.push({ routine: frame.routine, from: frame.from, interrupt: frame.interrupt });
  }
  return calls;
}
