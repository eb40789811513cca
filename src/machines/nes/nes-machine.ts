import type { BuiltGame } from '../built-game.ts';
import { callsOf, frameAbove, type StackFrame } from '../call-stack.ts';
import { Fingerprint } from '../fingerprint.ts';
import type {
  Call,
  Ending,
  Key,
  Listener,
  Machine,
  Register,
  Screen,
  Snapshot,
  Span,
  Stop,
  Until,
} from '../machine.ts';
import { AddressSpace, RAM_SIZE } from './address-space.ts';
import { Chips, type SavedChips } from './chips.ts';
import { type Console, createConsole, overhear } from './jsnes.ts';
import { emulateForListener } from './listen.ts';
import { addressOf, IS_PASSIVE, JSR, OPERANDS, WRITES } from './opcodes.ts';
import type { SavedPages } from './pages.ts';
import { Video } from './video.ts';
import { Waits } from './waits.ts';

/** In the order in which the pad gives them. */
const BUTTONS: readonly Key[] = [
  { name: 'A', code: 'KeyX' },
  { name: 'B', code: 'KeyZ' },
  { name: 'Select', code: 'ShiftRight' },
  { name: 'Start', code: 'Enter' },
  ...['Up', 'Down', 'Left', 'Right'].map((name) => ({ name, code: `Arrow${name}` })),
];
const [RELEASED, PRESSED] = [0x40, 0x41];
const PAD_PORT = 0x4016;
const FLAGS = { N: 7, V: 6, D: 3, I: 2, Z: 1, C: 0 };

interface NesSnapshot extends Snapshot {
  chips: SavedChips;
  memory: SavedPages[];
  windows: readonly number[];
  frame: StackFrame | undefined;
  hasPolled: boolean;
  ending: Ending | undefined;
}

/** An NTSC console with one pad. */
export class NesMachine implements Machine {
  readonly cyclesPerSecond = 1_789_773;
  readonly keys = BUTTONS;
  readonly waitsForKey = false;
  readonly handlesKeys = false;
  readonly screenMemory = undefined;
  ending: Ending | undefined;

  private readonly nes: Console;
  private readonly memory: AddressSpace;
  private readonly chips: Chips;
  private readonly video: Video;
  private readonly waits: Waits;
  private frame: StackFrame | undefined;
  private listener: Listener | undefined;
  private isPaused = false;
  /** A game may read the pad several times a frame, to be sure. Only the first counts as asking. */
  private hasPolled = false;
  /** While a listener is told of an instruction, the cycle at which that began. */
  private heardCycle: number | undefined;
  /** The instruction before which an interrupt has just come. */
  private interrupted = -1;

  constructor({ binary, path }: Pick<BuiltGame, 'binary' | 'path'>) {
    const nes = (this.nes = createConsole(binary, path));
    const { cpu, mmap } = nes;
    this.memory = new AddressSpace(nes, binary);
    this.video = new Video(nes);
    this.chips = new Chips(nes);
    this.waits = new Waits(nes);
    // The first step is the jump through the reset vector.
    cpu.emulate();
    overhear(cpu, '_interruptSequence', () => (this.interrupted = cpu.REG_PC));
    overhear(mmap, 'regLoad', () => this.waits.disturb());
    overhear(mmap, 'write', (address) => {
      if (address === PAD_PORT) this.hasPolled = true;
      else if (address >= 0x8000 || (address & 0xe007) === 0x2007)
        this.chips.video.isTouched = true;
      else if (address >= 0x6000) this.memory.workRam.isTouched = true;
    });
  }

  get cycle(): number {
    return this.heardCycle ?? this.nes.cpu.cycles;
  }

  get next(): number {
    return this.memory.flat(this.nes.cpu.REG_PC);
  }

  get depth(): number {
    return this.frame?.depth ?? 0;
  }

  run({ cycle, step, key, depthBelow = 0, breakpoints }: Until): Stop {
    const { cpu } = this.nes;
    this.isPaused = false;
    this.waits.disturb();
    if (this.ending) return 'ended';
    while (cpu.cycles < cycle) {
      const from = cpu.REG_PC;
      this.execute();
      if (this.ending) return 'ended';
      if (this.isPaused) return 'paused';
      if (breakpoints?.includes(this.next)) return 'breakpoint';
      if (key && this.asksForKey()) return 'key';
      if (this.depth < depthBelow) return 'returned';
      if (step) return 'step';
      if (cpu.REG_PC <= from && !this.listener?.instruction) this.waits.passOver(cycle);
    }
    return 'cycle';
  }

  private asksForKey(): boolean {
    const { cpu } = this.nes;
    const operand = OPERANDS[cpu.mem[cpu.REG_PC]];
    return !this.hasPolled && operand?.use === WRITES && addressOf(operand, cpu) === PAD_PORT;
  }

  private execute(): void {
    const { cpu, ppu } = this.nes;
    const from = cpu.REG_PC;
    const opcode = cpu.mem[from < 0x2000 ? from & (RAM_SIZE - 1) : from];
    try {
      if (this.listener) {
        this.heardCycle = cpu.cycles;
        emulateForListener(cpu, this.memory, opcode, this.listener);
        this.heardCycle = undefined;
      } else cpu.emulate();
    } catch (error) {
      if (!String(error).includes('invalid opcode')) throw error;
      this.ending = {
        kind: 'fault',
        reason: 'ran a byte that jams the processor',
        at: this.memory.flat(from),
      };
    }
    if (!IS_PASSIVE[opcode] || this.interrupted >= 0) this.followStack(opcode, from);
    if (ppu.frameEnded) ppu.frameEnded = this.hasPolled = false;
  }

  private followStack(opcode: number, from: number): void {
    const { REG_PC, REG_SP } = this.nes.cpu;
    const { interrupted, memory } = this;
    const enter = (routine: number, caller: number, interrupt: boolean, stack: number) => {
      const call = { routine: memory.flat(routine), from: memory.flat(caller), interrupt };
      this.frame = { ...call, stack, depth: this.depth + 1, unasked: interrupt, outer: this.frame };
    };
    // As the instruction left them, before any interrupt pushed its three bytes.
    const [next, stackPointer] = interrupted < 0 ? [REG_PC, REG_SP] : [interrupted, REG_SP + 3];
    this.frame = frameAbove(this.frame, stackPointer - 2);
    if (opcode === JSR) enter(next, from, false, stackPointer);
    if (interrupted >= 0) enter(REG_PC, interrupted, true, REG_SP + 1);
    this.interrupted = -1;
    this.waits.disturb();
  }

  pause(): void {
    this.isPaused = true;
  }

  listen(listener: Listener | undefined): void {
    this.listener = listener;
  }

  registers(): Register[] {
    const { cpu } = this.nes;
    const bytes = { A: cpu.REG_ACC, X: cpu.REG_X, Y: cpu.REG_Y, S: cpu.REG_SP };
    return [
      ...Object.entries(bytes).map(([name, value]) => ({ name, value, bits: 8 })),
      { name: 'PC', value: cpu.REG_PC, bits: 16 },
      ...Object.entries(FLAGS).map(([name, bit]) => ({
        name,
        value: (cpu.getStatus() >> bit) & 1,
        bits: 1,
      })),
    ];
  }

  calls(): Call[] {
    return callsOf(this.frame);
  }

  read(address: number, length: number): Uint8Array {
    return this.memory.read({ address, length });
  }

  peek(address: number, size: number): number {
    return this.memory.peek(address, size);
  }

  write(address: number, bytes: Uint8Array): void {
    this.memory.write(address, bytes);
  }

  addressOf(pointer: number): number {
    return this.memory.flat(pointer & 0xffff);
  }

  private setButton(name: string, state: number): void {
    const index = BUTTONS.findIndex((button) => button.name === name);
    if (index >= 0) this.nes.controllers[1].state[index] = state;
  }

  keyDown(name: string): void {
    this.setButton(name, PRESSED);
  }

  keyUp(name: string): void {
    this.setButton(name, RELEASED);
  }

  /** The frame that this state leads to, so that no snapshot need hold a picture. */
  screen(): Screen {
    const { cpu, ppu } = this.nes;
    const { listener } = this;
    const now = this.snapshot();
    this.listener = undefined;
    const picture = this.video.takePicture(() => {
      const dots = ppu._dotsUntil(241, 1) - (ppu.dotTarget - ppu.dotsRun);
      this.run({ cycle: cpu.cycles + Math.ceil(dots / 3) + 2 });
    });
    this.restore(now);
    this.listener = listener;
    return picture;
  }

  screenArea(): undefined {
    return undefined;
  }

  snapshot(): Snapshot {
    const { memory, frame, hasPolled, ending, cycle } = this;
    const [chips, pages] = [this.chips.save(), memory.parts.map((part) => part.save())];
    const size = memory.parts.reduce((sum, { newBytes }) => sum + newBytes, chips.size);
    const saved: NesSnapshot = {
      cycle,
      size,
      chips,
      memory: pages,
      windows: memory.windows,
      frame,
      hasPolled,
      ending,
    };
    return saved;
  }

  restore(snapshot: Snapshot): void {
    const saved = snapshot as NesSnapshot;
    const { memory } = this;
    this.chips.restore(saved.chips);
    const isNewProgram = memory.parts.map((part, at) => part.restore(saved.memory[at])).at(-1);
    if (isNewProgram || saved.windows !== memory.windows) memory.showWindows(saved.windows);
    ({ frame: this.frame, hasPolled: this.hasPolled, ending: this.ending } = saved);
  }

  changesSince(snapshot: Snapshot): Span[] {
    const saved = (snapshot as NesSnapshot).memory;
    return this.memory.parts.flatMap((part, at) => part.changesSince(saved[at]));
  }

  fingerprint(spans?: readonly Span[]): number {
    const { memory } = this;
    const print = new Fingerprint();
    if (spans) for (const span of spans) print.add(memory.read(span));
    else
      print
        .add(memory.ram.bytes)
        .add(memory.workRam.bytes)
        .add(this.registers().map(({ value }) => value));
    return print.value;
  }
}
