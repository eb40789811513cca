import { frameAbove, type StackFrame } from '../../call-stack.ts';
import type { Listener } from '../../machine.ts';
import { ADDRESS_MASK, type Memory } from '../memory.ts';
import * as Fast from './fast-operations.ts';
import { runFast } from './fast-path.ts';
import { flagsOf, IF, TF } from './flags.ts';
import { IdleWatch } from './idle.ts';
import { InstructionCache, NO_INSTRUCTION } from './instruction-cache.ts';
import { addressOf, type Instruction, setTarget, sourceOf, targetOf } from './instruction.ts';
import { CONTROL, CS, IP, maskOf, MEMORY, NONE, SP, SS, STATE_SIZE } from './registers.ts';

/** The processor's way to all that is outside it but memory. */
export interface Bus {
  input(port: number): number;
  output(port: number, value: number): void;
  /** True if it has done what the `int` asks, so that no handler is to be entered. */
  interrupt(vector: number): boolean;
  /** Comes before the fault's handler is entered. */
  fault(vector: number): void;
  service(vector: number): void;
  /** A handler that a device called for is returning. */
  resume(): void;
  halt(): void;
  lack(what: string): never;
}

/** A 386 in real mode, with no segment limits, as in DOSBox. An instruction takes one cycle. */
export class Cpu {
  readonly state = new Int32Array(STATE_SIZE);
  frame: StackFrame | undefined = undefined;
  /** No interrupt comes at this cycle, which follows a load of `ss`. */
  heldAt = -1;

  listener: Listener | undefined = undefined;
  /** The instruction in hand. */
  current = NO_INSTRUCTION;
  /** At this cycle the next instruction is not come to afresh, but taken up again. */
  resumedAt = -1;
  private breakpoints: readonly number[] = [];
  /** A run ends on coming to an instruction that `asks`, if this picks it. */
  stopsAt: ((instruction: Instruction) => boolean) | undefined = undefined;
  stopsBelowDepth = 0;
  /** A device is waiting, so a run ends as soon as interrupts are allowed. */
  interruptWaiting = false;

  /** The time is `end - left`, so that each instruction counts down one small integer. */
  private end = 0;
  left = 0;
  readonly instructions: InstructionCache;
  /** The address and value of a store that `runFast` has left undone, for a listener to hear. */
  readonly heldStore = new Int32Array(2);
  readonly idle = new IdleWatch(this);

  constructor(
    readonly memory: Memory,
    readonly bus: Bus,
  ) {
    this.instructions = new InstructionCache(memory);
  }

  get cycle(): number {
    return this.end - this.left;
  }

  /** Setting it within a run ends the run after the instruction in hand. */
  set cycle(cycle: number) {
    this.end = cycle;
    this.left = 0;
  }

  get next(): number {
    return ((this.state[CS] << 4) + this.state[IP]) & ADDRESS_MASK;
  }

  setBreakpoints(addresses: readonly number[]): void {
    this.breakpoints = addresses;
    for (const address of addresses) this.instructions.unlink(address);
  }

  get isAtBreakpoint(): boolean {
    return this.breakpoints.includes(this.next);
  }

  /**
   * Runs one instruction, and more until `cycles` have passed or something ends the run. The
   * listener is not told of the first, which may be a wait that is taken up again.
   */
  run(cycles: number): void {
    const { state } = this;
    const isTraced = this.listener?.instruction !== undefined;
    this.end = this.cycle + cycles;
    this.left = cycles | 0;
    this.idle.forget();
    for (let i: Instruction | undefined = this.instructions.at(this.next); i;) {
      this.current = i;
      state[IP] = (state[IP] + i.length) & 0xffff;
      if (i.fast !== Fast.NONE) this.runFastFrom(i);
      else if (i.target === NONE && i.source === NONE) i.operation!(this, 0, i.immediate, i);
      else this.operate(i);
      if (--this.left <= 0) return;
      const next = (state[CS] << 4) + state[IP];
      const { following, taken } = this.current;
      i = following.clearedAt === next ? following : taken;
      if (i.clearedAt !== next || isTraced) i = this.comeToNext();
    }
  }

  /** Does the calls that `runFast` does not make, before its first instruction and after its last. */
  private runFastFrom(first: Instruction): void {
    const { state, listener, heldStore } = this;
    if (first.loadSize !== 0 && listener?.read) this.load(addressOf(state, first), first.loadSize);
    const hearsWrites = this.listener?.write !== undefined;
    if (runFast(this)) this.idle.look();
    else if (hearsWrites && this.current.destination === MEMORY) {
      this.store(heldStore[0], this.current.size, heldStore[1]);
    }
  }

  private operate(i: Instruction): void {
    const { state } = this;
    const { destination, loadSize } = i;
    const address = loadSize !== 0 || destination === MEMORY ? addressOf(state, i) : 0;
    const loaded = loadSize === 0 ? 0 : this.load(address, loadSize);
    const a = i.target === MEMORY ? loaded : targetOf(state, i);
    const b = i.source === MEMORY ? loaded : sourceOf(state, i);
    const result = i.operation!(this, a, b, i) as number;
    if (destination === MEMORY) this.store(address, i.size, result);
    else if (destination !== NONE) setTarget(state, i, result);
  }

  /** The next instruction, unless the run is to stop there. Most are then linked to, for speed. */
  private comeToNext(): Instruction | undefined {
    const { next, current, listener } = this;
    if (this.isAtBreakpoint) return undefined;
    const i = this.instructions.at(next);
    if (i.asks && this.stopsAt?.(i)) return undefined;
    if (listener?.instruction) {
      if (this.resumedAt === this.cycle) return undefined;
      listener.instruction(next);
    } else if (!i.asks) {
      i.clearedAt = next;
      if (next === current.address + current.length) current.following = i;
      else current.taken = i;
    }
    return i;
  }

  /** Ends the run after the instruction in hand. */
  stop(): void {
    this.end -= this.left;
    this.left = 0;
  }

  spend(cycles: number): void {
    this.left -= cycles;
  }

  /** The instruction in hand is not done, and will be run again. */
  again(): void {
    this.rewind();
    this.resumedAt = this.cycle + 1;
  }

  rewind(): void {
    this.state[IP] = (this.state[IP] - this.current.length) & 0xffff;
  }

  /** What the instruction in hand has learnt of the time holds until this cycle. */
  steadyUntil(cycle: number): void {
    this.idle.steadyUntil = Math.min(this.idle.steadyUntil, cycle);
  }

  get(register: number, size: number): number {
    return this.state[register] & maskOf(size);
  }

  set(register: number, size: number, value: number): void {
    const mask = maskOf(size);
    this.state[register] = (this.state[register] & ~mask) | (value & mask);
  }

  setSource({ source, sourceShift, mask }: Instruction, value: number): void {
    this.state[source] = (this.state[source] & ~(mask << sourceShift)) | (value << sourceShift);
  }

  linear(segment: number, offset: number): number {
    return ((this.state[segment] << 4) + (offset & 0xffff)) & ADDRESS_MASK;
  }

  farPointer(i: Instruction): [segment: number, offset: number] {
    const address = addressOf(this.state, i);
    const offset = this.load(address, i.size);
    return [this.load(address + i.size, 2), offset];
  }

  load(address: number, size: number): number {
    const value = this.memory.get(address, size);
    if (this.listener) this.listener.read?.(address, size, value >>> 0, this.current.address);
    return value;
  }

  store(address: number, size: number, value: number): void {
    if (this.listener) {
      this.listener.write?.(address, size, (value & maskOf(size)) >>> 0, this.current.address);
    }
    this.memory.set(address, size, value);
  }

  copy(from: number, to: number, length: number): void {
    this.listener?.copy?.(from, to, length, this.current.address);
    this.memory.copy(from, to, length);
  }

  fill(to: number, length: number, size: number, value: number): void {
    this.listener?.fill?.(to, length, this.current.address);
    this.memory.fill(to, length, size, value);
  }

  push(value: number, size: number): void {
    const { memory } = this;
    const { changed } = memory;
    const top = (this.state[SP] - size) & 0xffff;
    this.set(SP, 2, top);
    memory.set(this.linear(SS, top), size, value);
    // What a loop pushes and pops within one pass is no change to the next.
    if (top < this.idle.stackTop) memory.changed = changed;
  }

  pop(size: number): number {
    const top = this.state[SP];
    this.set(SP, 2, top + size);
    return this.memory.get(this.linear(SS, top), size);
  }

  input(port: number, size: number): number {
    let value = 0;
    for (let at = 0; at < size; at++) value |= this.bus.input(port + at) << (at * 8);
    return value;
  }

  output(port: number, size: number, value: number): void {
    for (let at = 0; at < size; at++) this.bus.output(port + at, (value >> (at * 8)) & 0xff);
  }

  noteCall(interrupt: boolean, from = this.current.address, unasked = false): void {
    const stack = this.linear(SS, this.state[SP]);
    const outer = frameAbove(this.frame, stack);
    const depth = (outer?.depth ?? 0) + 1;
    this.frame = { routine: this.next, from, interrupt, stack, depth, unasked, outer };
  }

  noteReturn(): void {
    const stack = this.linear(SS, this.state[SP]);
    if (this.frame?.unasked && this.frame.stack === stack) {
      this.resumedAt = this.cycle + 1;
      this.bus.resume();
    }
    this.frame = frameAbove(this.frame, stack);
    if ((this.frame?.depth ?? 0) < this.stopsBelowDepth) this.stop();
  }

  interrupt(vector: number): void {
    if (!this.bus.interrupt(vector)) this.enterHandler(vector, false);
  }

  fault(vector: number): void {
    this.bus.fault(vector);
    this.rewind();
    this.enterHandler(vector, false);
  }

  enterHandler(vector: number, unasked: boolean): void {
    const { state, memory } = this;
    const from = unasked ? this.next : this.current.address;
    this.push(flagsOf(state), 2);
    this.push(state[CS], 2);
    this.push(state[IP], 2);
    state[CONTROL] &= ~(IF | TF);
    state[IP] = memory.get(vector * 4, 2);
    state[CS] = memory.get(vector * 4 + 2, 2);
    this.noteCall(true, from, unasked);
  }

  heedInterrupts(): void {
    if (this.interruptWaiting && this.state[CONTROL] & IF) this.stop();
  }

  holdInterrupts(): void {
    this.heldAt = this.cycle + 1;
  }
}
