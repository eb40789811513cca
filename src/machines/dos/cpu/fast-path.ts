import type { Cpu } from './cpu.ts';
import * as Fast from './fast-operations.ts';
import {
  borrowsOf,
  carriesFor,
  carriesOf,
  flagIndexOf,
  holds,
  setResult,
  testsParity,
  withOldCarry,
} from './flags.ts';
import { addressOf, setTarget, sourceOf, targetOf } from './instruction.ts';
import { advance, CS, CX, IP, MEMORY, NONE } from './registers.ts';
import { directionOf } from './strings.ts';

/**
 * Runs the instruction in hand and as many after it as it can, and leaves the last one in hand.
 * True if that is a jump which the idle watch is to look at.
 *
 * Games spend their time on a few plain instructions, each of which costs less than a call does. So
 * this loop calls only what is small enough to be inlined, and whatever needs more ends it: another
 * kind of instruction, a breakpoint, or something that a listener or the idle watch must be told.
 * V8 inlines only so much into one function: see `npm run bench -- machine` after adding to it.
 */
export function runFast(cpu: Cpu): boolean {
  const { state, memory, idle, listener } = cpu;
  const hearsReads = listener?.read !== undefined;
  const hearsWrites = listener?.write !== undefined;
  let i = cpu.current;
  const segment = state[CS] << 4;
  // A listener that hears of each instruction gets one at a time.
  const last = listener?.instruction ? cpu.left : 1;
  let { left } = cpu;
  let ip = state[IP];
  let address = 0;
  let result = 0;
  let mayBeIdle = false;
  for (;;) {
    const { fast } = i;
    let next = i.following;
    if (fast <= Fast.JCXZ) {
      let jumps = testsParity(i.condition)
        ? holds(state, i.condition)
        : ((i.truthTable >> flagIndexOf(state)) & 1) !== 0;
      if (fast === Fast.LOOP) jumps = advance(state, CX, -1, i.addressMask) !== 0 && jumps;
      else if (fast === Fast.JCXZ) jumps = (state[CX] & i.addressMask) === 0;
      if (jumps) {
        ip = (ip + i.immediate) & 0xffff;
        next = i.taken;
        if (i.immediate < 0 && --idle.patience < 0) {
          mayBeIdle = true;
          break;
        }
      }
    } else {
      const { destination, loadSize, spare } = i;
      let a = targetOf(state, i);
      let b = sourceOf(state, i);
      if (loadSize !== 0 || destination === MEMORY) address = addressOf(state, i);
      if (loadSize !== 0) {
        const value = memory.get(address, loadSize);
        if (i.target === MEMORY) a = value;
        else b = value;
      }

      let setsFlags = fast >= Fast.ADD;
      let carries = 0;
      result = b;
      switch (fast) {
        case Fast.MOVE_STRING:
          advance(state, i.base, directionOf(state) * i.size, i.addressMask);
          break;
        case Fast.NOT:
          result = ~a;
          break;
        case Fast.ADD:
        case Fast.INCREMENT:
          result = (a + b) | 0;
          carries = carriesOf(a, b, result);
          break;
        case Fast.SUBTRACT:
        case Fast.DECREMENT:
          result = (a - b) | 0;
          carries = borrowsOf(a, b, result);
          break;
        case Fast.AND:
          result = a & b;
          break;
        case Fast.OR:
          result = a | b;
          break;
        case Fast.XOR:
          result = a ^ b;
          break;
        case Fast.SHIFT_LEFT:
        case Fast.SHIFT_RIGHT: {
          setsFlags = (b & 31) !== 0;
          const isLeft = fast === Fast.SHIFT_LEFT;
          // The flags are those of the last place that it moves.
          const was = isLeft ? a << (b - 1) : (a >>> (b - 1)) | 0;
          result = !setsFlags ? a : isLeft ? was << 1 : was >>> 1;
          carries = carriesFor(
            isLeft ? was >> (31 - spare) : was,
            (was ^ result) >> (31 - spare),
            spare,
          );
        }
      }
      if (fast === Fast.INCREMENT || fast === Fast.DECREMENT) {
        carries = withOldCarry(state, carries, spare);
      }
      if (setsFlags) setResult(state, result, carries, spare);

      if (destination === MEMORY) {
        if (hearsWrites) break;
        memory.set(address, i.size, result);
      } else if (destination !== NONE) setTarget(state, i, result);
    }
    if (left <= last || next.clearedAt !== ((segment + ip) | 0)) break;
    if (next.fast === Fast.NONE || (hearsReads && next.loadSize !== 0)) break;
    i = next;
    ip = (ip + i.length) & 0xffff;
    left = (left - 1) | 0;
  }

  // No branch here: on one that is first taken late, Node 20 leaves its compiled loop at every call.
  cpu.current = i;
  cpu.left = left;
  cpu.heldStore[0] = address;
  cpu.heldStore[1] = result;
  state[IP] = ip;
  return mayBeIdle;
}
