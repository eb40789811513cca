import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { V86 } from 'v86';
import driverHex from './driver.hex?raw';

const MEMORY_SIZE = 2 << 20;
const MAILBOX = 0x9f000;
const FIRST_VECTOR_SEGMENT = 0xfff0;
const BOOT_VECTOR = 0x19;
const RETURN_VECTOR = 0xf1;
const PUSHF_CALL_FAR = [0x9c, 0x9a];

/** Where driver.asm's `trap` leaves each register, from the top of the stack. */
export const FRAME = {
  vector: 0,
  gs: 2,
  fs: 4,
  es: 6,
  ds: 8,
  di: 10,
  si: 14,
  bp: 18,
  bx: 26,
  dx: 30,
  cx: 34,
  ax: 38,
  ip: 42,
  cs: 44,
  flags: 46,
} as const;
const FRAME_SIZE = 48;

/** The end of the program's segment: a frame, a return address, DOS's 0, and a way back here. */
const RETURN_STUB = 0xfffa;
const STACK_TOP = RETURN_STUB - 4 - FRAME_SIZE;

/** About a second of an early PC. No collision test is that slow. */
const INSTRUCTION_LIMIT = 3_000_000;

export type Stop =
  | { cause: 'hang' | 'halt' | 'reset' }
  | { cause: 'interrupt'; vector: number; cs: number; ip: number; ah: number };

/**
 * Yields the offset of each routine to call, and resumes when it has returned. If it does not
 * return, the script is thrown a `Stopped`.
 */
export type Script = Generator<number, void, void>;

export class Stopped extends Error {
  constructor(readonly stop: Stop) {
    super(stop.cause);
  }
}

function wordAt(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8);
}

/** A PC with no disk, screen or network, that calls routines in one 64 KiB segment. */
export class Machine {
  /** The registers that the next call starts with, or that the last one ended with. */
  readonly registers = new Uint8Array(0x10000 - STACK_TOP);
  private readonly cleanRegisters = this.registers.slice();
  private readonly resume: Uint8Array;
  private view: Uint8Array = new Uint8Array();
  private calls = 0;

  private constructor(
    private readonly emulator: V86,
    readonly segment: number,
  ) {
    const clean = new DataView(this.cleanRegisters.buffer);
    for (const name of ['cs', 'ds', 'es', 'fs', 'gs'] as const) {
      clean.setUint16(FRAME[name], segment, true);
    }
    clean.setUint16(FRAME_SIZE, RETURN_STUB, true);
    this.resume = new Uint8Array(Uint16Array.of(STACK_TOP, segment, 0).buffer);
    this.clearRegisters();
  }

  static async start(segment: number): Promise<Machine> {
    const wasm = readFile(createRequire(import.meta.url).resolve('v86/build/v86.wasm'));
    const { V86 } = await import('v86');
    const emulator = new V86({
      wasm_fn: async (imports) =>
        (await WebAssembly.instantiate(await wasm, imports)).instance.exports,
      bios: { buffer: Uint8Array.from(Buffer.from(driverHex.replace(/\s/g, ''), 'hex')).buffer },
      memory_size: MEMORY_SIZE,
      vga_memory_size: 256 << 10,
      // These programs keep variables beside their code, and each write would undo a compilation.
      disable_jit: true,
    });
    await new Promise((ready) => emulator.add_listener('emulator-loaded', ready));
    return new Machine(emulator, segment);
  }

  clearRegisters(): void {
    this.registers.set(this.cleanRegisters);
  }

  read(offset: number, length: number): Uint8Array {
    return this.memory.subarray(this.segment * 16 + offset, this.segment * 16 + offset + length);
  }

  write(offset: number, bytes: Uint8Array): void {
    this.memory.set(bytes, this.segment * 16 + offset);
  }

  /** Boots, and makes the script's calls. */
  async run(script: Script): Promise<void> {
    const { emulator } = this;
    let onDoorbell = () => {};
    let watchdog: NodeJS.Timeout | undefined;
    try {
      await new Promise<void>((resolve, reject) => {
        let over = false;
        const advance = (stop?: Stop) => {
          try {
            const next = stop ? script.throw(new Stopped(stop)) : script.next();
            if (!next.done) return this.enter(next.value);
            resolve();
          } catch (error) {
            reject(error);
          }
          over = true;
        };
        this.calls = 0;
        onDoorbell = () => {
          if (!over && this.memory[MAILBOX + 4] === 1) advance(this.leave());
        };
        emulator.add_listener('serial0-output-byte', onDoorbell);
        watchdog = this.watch((stop) => over || advance(stop));
        emulator.restart();
        void emulator.run();
      });
    } finally {
      clearInterval(watchdog);
      emulator.remove_listener('serial0-output-byte', onDoorbell);
      await emulator.stop();
    }
  }

  close(): Promise<void> {
    return this.emulator.destroy();
  }

  /**
   * `read_memory` gives a live view, which is much quicker than a call for each variable. With no
   * compiled code there is none to tell of a write. The view empties if the emulator's heap grows.
   */
  private get memory(): Uint8Array {
    if (this.view.length === 0) this.view = this.emulator.read_memory(0, MEMORY_SIZE);
    return this.view;
  }

  private enter(routine: number): void {
    this.registers[FRAME.ip] = routine;
    this.registers[FRAME.ip + 1] = routine >> 8;
    this.write(STACK_TOP, this.registers);
    this.memory.set(this.resume, MAILBOX);
    this.calls++;
  }

  /** Takes the registers from the trap, and says what happened unless it was a plain return. */
  private leave(): Stop | undefined {
    const { memory, registers } = this;
    const stack = wordAt(memory, MAILBOX + 2) * 16 + wordAt(memory, MAILBOX);
    registers.set(memory.subarray(stack, stack + FRAME_SIZE));
    const vector = FIRST_VECTOR_SEGMENT - wordAt(registers, FRAME.vector);
    if (vector === RETURN_VECTOR) return undefined;
    if (vector === BOOT_VECTOR) return this.calls > 0 ? { cause: 'reset' } : this.makeReturnStub();
    const [cs, ip] = [wordAt(registers, FRAME.cs), wordAt(registers, FRAME.ip)];
    return { cause: 'interrupt', vector, cs, ip, ah: registers[FRAME.ax + 1] };
  }

  /** Not an `int`: a game that draws to a buffer whose segment is still 0 ruins the vectors. */
  private makeReturnStub(): undefined {
    const vector = this.memory.subarray(RETURN_VECTOR * 4, RETURN_VECTOR * 4 + 4);
    this.cleanRegisters.set([...PUSHF_CALL_FAR, ...vector], RETURN_STUB - STACK_TOP);
  }

  /** Counts instructions, not time, so a busy computer never makes a routine seem to hang. */
  private watch(onStop: (stop: Stop) => void): NodeJS.Timeout {
    let call = -1;
    let first = 0;
    let last = 0;
    return setInterval(() => {
      const now = this.emulator.get_instruction_counter();
      if (call !== this.calls || call === 0) [call, first] = [this.calls, now];
      else if (now === last) onStop({ cause: 'halt' });
      else if ((now - first) >>> 0 > INSTRUCTION_LIMIT) onStop({ cause: 'hang' });
      last = now;
    }, 25);
  }
}
