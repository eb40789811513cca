import type { Listener } from '../../machine.ts';
import { ADDRESS_MASK, type Memory } from '../memory.ts';
import { decode, LONGEST_INSTRUCTION } from './decode.ts';
import { flagsOf, IF, TF } from './flags.ts';
import { type StackFrame, frameAbove } from './call-stack.ts';
import { IdleWatch } from './idle.ts';
import { Instruction, setTarget, type Shape, sourceOf, targetOf } from './instruction.ts';
import { bind } from './operations.ts';
import { CONTROL, CS, IP, maskOf, MEMORY, SP, SS, STATE_SIZE } from './registers.ts';

/** All that is outside the processor but memory. */
export interface Board {
  input(port: number): number;
  output(port: number, value: number): void;
  /** True if it has done what the `int` asks, so that no handler is to be entered. */
  interrupt(vector: number): boolean;
  /** Comes before the fault's handler is entered. */
  fault(vector: number): void;
  service(vector: number): void;
  halt(): void;
  lack(what: string): never;
}

const CACHE_MASK = 0xffff;
const NOTHING = new Instruction(-1);

/** A 386 in real mode, with no segment limits, as in DOSBox. An instruction takes one cycle. */
export class Cpu {
  readonly state = new Int32Array(STATE_SIZE);
  frame: StackFrame | undefined = undefined;
  /** No interrupt comes at this cycle, which follows a load of `ss`. */
  heldAt = -1;

  listener: Listener | undefined = undefined;
  /** The instruction in hand. */
  current = NOTHING;
  /** At this cycle the next instruction is not come to afresh, but taken up again. */
  resumedAt = -1;
  /** A run ends on coming to an address that is set here, or to an `asks` that this picks. */
  readonly breakpoints = new Uint8Array(ADDRESS_MASK + 1);
  stopsAt: ((instruction: Instruction) => boolean) | undefined = undefined;
  stopsBelowDepth = 0;
  /** A device is waiting, so a run ends as soon as interrupts are allowed. */
  interruptWaiting = false;

  /** The time is `end - left`, so that each instruction counts down one small integer. */
  private end = 0;
  left = 0;
  private readonly cache: Instruction[] = Array(CACHE_MASK + 1).fill(NOTHING);
  private readonly idle = new IdleWatch(this);

  constructor(
    readonly memory: Memory,
    readonly board: Board,
  ) {
    memory.onCodeChange = (address) => {
      for (let at = address - LONGEST_INSTRUCTION; at <= address; at++) {
        const known = this.cache[at & CACHE_MASK];
        if (known.address === at && at + known.length > address) {
          this.cache[at & CACHE_MASK] = NOTHING;
        }
      }
    };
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

  instructionAt(address: number): Instruction {
    const known = this.cache[address & CACHE_MASK];
    return known.address === address ? known : this.learn(address);
  }

  private learn(address: number): Instruction {
    const instruction = bind(decode(this.memory, address));
    this.memory.markCode(address, instruction.length);
    return (this.cache[address & CACHE_MASK] = instruction);
  }

  /**
   * Runs one instruction, and more until `cycles` have passed or something ends the run. The
   * listener is not told of the first, which may be a wait that is taken up again.
   */
  run(cycles: number): void {
    const { state, breakpoints, cache } = this;
    const tracer = this.listener?.instruction && this.listener;
    this.end = this.cycle + cycles;
    this.left = cycles | 0;
    this.idle.forget();
    let i = this.instructionAt(this.next);
    for (;;) {
      this.current = i;
      state[IP] = (state[IP] + i.length) & 0xffff;
      // The cases are literal numbers, since only those make a jump table.
      switch (i.shape) {
        case 0 satisfies typeof Shape.immediate:
          i.operation(this, 0, i.immediate, i);
          break;
        case 1 satisfies typeof Shape.move:
          setTarget(state, i, sourceOf(state, i));
          break;
        case 2 satisfies typeof Shape.load:
          setTarget(state, i, this.load(this.addressOf(i), i.sourceSize));
          break;
        case 3 satisfies typeof Shape.store:
          this.store(this.addressOf(i), i.size, sourceOf(state, i));
          break;
        case 4 satisfies typeof Shape.registers: {
          const result = i.operation(this, targetOf(state, i), sourceOf(state, i), i);
          if (i.writesTarget) setTarget(state, i, result as number);
          break;
        }
        default:
          this.operateOnMemory(i);
      }
      if (--this.left <= 0) return;
      const next = ((state[CS] << 4) + state[IP]) & ADDRESS_MASK;
      if (breakpoints[next] !== 0) return;
      i = cache[next & CACHE_MASK];
      if (i.address !== next) i = this.learn(next);
      if (i.asks && this.stopsAt?.(i)) return;
      if (tracer) {
        if (this.resumedAt === this.cycle) return;
        tracer.instruction!(next);
      }
    }
  }

  private operateOnMemory(i: Instruction): void {
    const { state } = this;
    const address = this.addressOf(i);
    if (i.target === MEMORY) {
      const a = i.readsTarget ? this.load(address, i.size) : 0;
      const result = i.operation(this, a, sourceOf(state, i), i);
      if (i.writesTarget) this.store(address, i.size, result as number);
    } else {
      const result = i.operation(this, targetOf(state, i), this.load(address, i.sourceSize), i);
      if (i.writesTarget) setTarget(state, i, result as number);
    }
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

  offsetOf(i: Instruction): number {
    const { state } = this;
    return (state[i.base] + (state[i.index] << i.scale) + i.displacement) & i.addressMask;
  }

  addressOf(i: Instruction): number {
    return ((this.state[i.segment] << 4) + this.offsetOf(i)) & ADDRESS_MASK;
  }

  farPointer(i: Instruction): [segment: number, offset: number] {
    const address = this.addressOf(i);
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
    for (let at = 0; at < size; at++) value |= this.board.input(port + at) << (at * 8);
    return value;
  }

  output(port: number, size: number, value: number): void {
    for (let at = 0; at < size; at++) this.board.output(port + at, (value >> (at * 8)) & 0xff);
  }

  jump(by: number): void {
    this.state[IP] = (this.state[IP] + by) & 0xffff;
    if (by < 0 && --this.idle.patience < 0) this.idle.look();
  }

  noteCall(interrupt: boolean, from = this.current.address, unasked = false): void {
    const stack = this.linear(SS, this.state[SP]);
    const outer = frameAbove(this.frame, stack);
    const depth = (outer?.depth ?? 0) + 1;
    this.frame = { routine: this.next, from, interrupt, stack, depth, unasked, outer };
  }

  noteReturn(): void {
    const stack = this.linear(SS, this.state[SP]);
    if (this.frame?.unasked && this.frame.stack === stack) this.resumedAt = this.cycle + 1;
    this.frame = frameAbove(this.frame, stack);
    if ((this.frame?.depth ?? 0) < this.stopsBelowDepth) this.stop();
  }

  interrupt(vector: number): void {
    if (!this.board.interrupt(vector)) this.enterHandler(vector, false);
  }

  fault(vector: number): void {
    this.board.fault(vector);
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
