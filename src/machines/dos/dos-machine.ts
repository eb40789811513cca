import type { Rect } from '../../base/geometry.ts';
import type { BuiltGame } from '../built-game.ts';
import { callsOf, type StackFrame } from '../call-stack.ts';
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
import { isHooked, KEYBOARD_VECTOR } from './bios.ts';
import { PcBoard } from './board.ts';
import { boot } from './boot.ts';
import type { Cpu } from './cpu/cpu.ts';
import { AF, CF, DF, flagsOf, IF, OF, PF, SF, ZF } from './cpu/flags.ts';
import type { Instruction } from './cpu/instruction.ts';
import { DS, FS, GS, IP, REGISTER_NAMES } from './cpu/registers.ts';
import { sendKey } from './keyboard.ts';
import { KEYS } from './keys.ts';
import { ADDRESS_MASK, type MemoryImage } from './memory.ts';
import { type Devices, Ended } from './pc.ts';
import { screenArea, screenMemory, screenOf } from './vga.ts';

interface DosSnapshot extends Snapshot {
  image: MemoryImage;
  registers: Int32Array;
  frame: StackFrame | undefined;
  heldAt: number;
  devices: Devices;
}

/** The bytes of a snapshot that are not memory. */
const STATE_BYTES = 700;
/** Short enough to count down as a small integer. */
const LONGEST_RUN = 1 << 24;
const SHOWN_REGISTERS = 'ax bx cx dx si di bp sp ip cs ds es ss fs gs'.split(' ');
const SHOWN_FLAGS = { CF, ZF, SF, OF, PF, AF, DF, IF };

/** A PC as DOSBox gives one to a .com program or a boot sector. */
export class DosMachine implements Machine {
  readonly keys: readonly Key[] = KEYS.map(({ name, code }) => ({ name, code }));
  readonly board: PcBoard;
  private readonly cpu: Cpu;
  private paused = false;
  private readonly asksForKey = (instruction: Instruction) => !!this.board.asking(instruction);

  constructor(game: BuiltGame) {
    this.board = new PcBoard(game);
    this.cpu = this.board.cpu;
    boot(this.board);
  }

  get cycle(): number {
    return this.cpu.cycle;
  }

  get cyclesPerSecond(): number {
    return this.board.cyclesPerSecond;
  }

  get next(): number {
    return this.cpu.next;
  }

  get ending(): Ending | undefined {
    return this.board.devices.ending;
  }

  run(until: Until): Stop {
    const { cpu, board } = this;
    const { breakpoints = [] } = until;
    if (this.ending) return 'ended';
    this.paused = false;
    cpu.stopsAt = until.key ? this.asksForKey : undefined;
    cpu.stopsBelowDepth = until.depthBelow ?? 0;
    cpu.resumedAt = -1;
    cpu.setBreakpoints(breakpoints);
    try {
      while (cpu.cycle < until.cycle) {
        const stop = this.advance(until);
        if (stop) return stop;
      }
      return 'cycle';
    } catch (error) {
      if (!(error instanceof Ended)) throw error;
      cpu.rewind();
      cpu.cycle++;
      board.devices.ending = { kind: error.kind, reason: error.reason, at: cpu.current.address };
      return 'ended';
    }
  }

  /** Enters a handler, sleeps or runs instructions, up to the next thing that needs a look. */
  private advance(until: Until): Stop | undefined {
    const { cpu, board } = this;
    const { devices } = board;
    if (!board.enterHandler()) {
      const end = Math.min(Math.ceil(until.cycle), board.nextEvent, cpu.cycle + LONGEST_RUN);
      if (devices.sleep) {
        cpu.cycle = end;
        board.settle();
        return undefined;
      }
      if (cpu.next !== devices.waitingAt) cpu.listener?.instruction?.(cpu.next);
      cpu.run(until.step || this.paused ? 1 : end - cpu.cycle);
    }
    const unfinished = cpu.next === devices.waitingAt;
    board.settle();
    if (this.paused) return 'paused';
    if (cpu.resumedAt !== cpu.cycle && !unfinished) {
      if (cpu.isAtBreakpoint) return 'breakpoint';
      if (until.key && this.asksForKey(cpu.instructions.at(cpu.next))) return 'key';
    }
    if (this.depth < cpu.stopsBelowDepth) return 'returned';
    return until.step && !unfinished ? 'step' : undefined;
  }

  pause(): void {
    this.paused = true;
    this.cpu.stop();
  }

  listen(listener: Listener | undefined): void {
    this.cpu.listener = listener;
  }

  /** A register is shown whole only while its upper half is in use, and fs and gs while they are. */
  registers(): Register[] {
    const { state } = this.cpu;
    const registers = SHOWN_REGISTERS.flatMap((name) => {
      const register = REGISTER_NAMES.indexOf(name);
      const value = state[register] >>> 0;
      if ((register === FS || register === GS) && value === 0) return [];
      return value > 0xffff ? { name: `e${name}`, value, bits: 32 } : { name, value, bits: 16 };
    });
    const flags = flagsOf(state);
    for (const [name, flag] of Object.entries(SHOWN_FLAGS)) {
      registers.push({ name, value: flags & flag ? 1 : 0, bits: 1 });
    }
    return registers;
  }

  get depth(): number {
    return this.cpu.frame?.depth ?? 0;
  }

  calls(): Call[] {
    return callsOf(this.cpu.frame);
  }

  read(address: number, length: number): Uint8Array {
    return this.board.memory.bytes.slice(address, address + length);
  }

  peek(address: number, size: number): number {
    return this.board.memory.get(address & ADDRESS_MASK, size) >>> 0;
  }

  write(address: number, bytes: Uint8Array): void {
    this.board.memory.put(address, bytes);
  }

  addressOf(pointer: number): number {
    return this.cpu.linear(DS, pointer);
  }

  keyDown(name: string): void {
    sendKey(this.board, name, true);
    this.board.settle();
  }

  keyUp(name: string): void {
    sendKey(this.board, name, false);
    this.board.settle();
  }

  get waitsForKey(): boolean {
    const { board, cpu } = this;
    return !board.hasKey && board.asking(cpu.instructions.at(cpu.next)) === 'waits';
  }

  get handlesKeys(): boolean {
    return isHooked(this.board, KEYBOARD_VECTOR);
  }

  screen(): Screen {
    return screenOf(this.board);
  }

  get screenMemory(): Span {
    return screenMemory(this.board);
  }

  screenArea(address: number): Rect | undefined {
    return screenArea(this.board, address);
  }

  snapshot(): DosSnapshot {
    const { cycle, state, frame, heldAt } = this.cpu;
    const { image, size } = this.board.memory.save();
    const devices = { ...this.board.devices };
    return {
      cycle,
      size: size + STATE_BYTES,
      image,
      registers: state.slice(),
      frame,
      heldAt,
      devices,
    };
  }

  restore(snapshot: Snapshot): void {
    const { cpu, board } = this;
    const { cycle, image, registers, frame, heldAt, devices } = snapshot as DosSnapshot;
    board.memory.restore(image);
    Object.assign(board.devices, devices);
    cpu.state.set(registers);
    cpu.cycle = cycle;
    cpu.frame = frame;
    cpu.heldAt = heldAt;
    board.settle();
  }

  changesSince(snapshot: Snapshot): Span[] {
    return this.board.memory.changesSince((snapshot as DosSnapshot).image);
  }

  fingerprint(spans?: readonly Span[]): number {
    const { memory } = this.board;
    const print = new Fingerprint();
    if (spans)
      for (const { address, length } of spans) print.add(memory.bytes, address, address + length);
    else memory.addTo(print.add(this.cpu.state, 0, IP + 1).add([flagsOf(this.cpu.state)]));
    return print.value;
  }
}
