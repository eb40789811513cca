import { ADDRESS_MASK } from '../memory.ts';
import type { Cpu } from './cpu.ts';
import * as Fast from './fast-operations.ts';
import { DS, NONE } from './registers.ts';

/** Takes the values of the target and the source. What it returns may become the target's. */
export type Operation = (cpu: Cpu, a: number, b: number, instruction: Instruction) => number | void;

/** One instruction, taken apart once and then run many times. */
export class Instruction {
  name = 'invalid';
  opcode = 0;
  length = 0;

  /** The first operand: a register or `MEMORY`. The shift is 8 for `ah` and its like. */
  target = NONE;
  targetShift = 0;
  size = 2;
  mask = 0xffff;
  /** The bits of a double word that the target lacks. */
  spare = 16;

  /** The second operand. If it is `NONE`, its value is `immediate`. */
  source = NONE;
  sourceShift = 0;
  sourceSize = 2;
  sourceMask = 0xffff;
  immediate = 0;
  /** An immediate that follows another operand in the source's place. */
  extra: number | undefined = undefined;

  /** An operand in memory is at `segment:base + (index << scale) + displacement`. */
  segment = DS;
  base = NONE;
  index = NONE;
  scale = 0;
  displacement = 0;
  addressMask = 0xffff;

  /** The prefix 0xf2 or 0xf3, or 0. */
  repeat = 0;

  fast: number = Fast.NONE;
  /** What it does, where `fast` is `NONE`. */
  operation: Operation | undefined = undefined;
  /** For a jump that has one: its condition as `holds` takes it, and the `truthTableOf` that. */
  condition = -1;
  truthTable = 0xffff;
  /** The bytes that it reads of its operand in memory. */
  loadSize = 0;
  /** Where its result goes: `target`, or `NONE`. */
  destination = NONE;
  /** It reaches outside the processor for something: an `int` or an `in`. */
  asks = false;

  /** What ran next when it last went straight on, and when it last jumped. */
  following: Instruction = this;
  taken: Instruction = this;
  /** Its address, while it is known to be in memory still and to be no place for a run to stop. */
  clearedAt = -1;

  constructor(readonly address: number) {}
}

export function offsetOf(state: Int32Array, i: Instruction): number {
  return (state[i.base] + (state[i.index] << i.scale) + i.displacement) & i.addressMask;
}

export function addressOf(state: Int32Array, i: Instruction): number {
  return ((state[i.segment] << 4) + offsetOf(state, i)) & ADDRESS_MASK;
}

export function targetOf(state: Int32Array, i: Instruction): number {
  return (state[i.target] >> i.targetShift) & i.mask;
}

export function sourceOf(state: Int32Array, i: Instruction): number {
  return ((state[i.source] >> i.sourceShift) & i.sourceMask) | i.immediate;
}

export function setTarget(state: Int32Array, i: Instruction, value: number): void {
  const { target, targetShift } = i;
  state[target] ^= (state[target] ^ (value << targetShift)) & (i.mask << targetShift);
}
