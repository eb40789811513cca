import { hexDigits } from '../../base/numbers.ts';
import type { BuiltGame } from '../built-game.ts';
import type { Ending } from '../machine.ts';
import type { Cpu } from './cpu/cpu.ts';
import { CF, changeFlags } from './cpu/flags.ts';
import { AX, BX, CX, DX } from './cpu/registers.ts';
import type { Memory } from './memory.ts';

/** All the state that is neither the processor's nor memory. Its lists are replaced, not changed. */
export function newDevices() {
  return {
    ending: undefined as Ending | undefined,
    /** What the processor sleeps for. */
    sleep: undefined as 'key' | 'time' | 'interrupt' | undefined,
    /** The call that began a wait and has not yet returned. */
    waitingAt: -1,
    wakeAt: 0,

    /** The interrupt controller's, with a bit for each line. */
    masked: 0xf8,
    inService: 0,

    timerDivisor: 0x10000,
    timerMode: 3,
    /** Which bytes of the counter its port takes: 1 the low, 2 the high, 3 both in turn. */
    timerAccess: 3,
    timerLowByte: undefined as number | undefined,
    timerLatch: [] as readonly number[],
    lastTick: 0,
    nextTick: 0,
    ticksOwed: 0,
    speaker: 0,
    clockRegister: 0,

    /** Scan codes that have not reached the port. */
    scanCodes: [] as readonly number[],
    scanCode: 0,
    scanCodeUnread: false,
    keyInterrupt: false,
    nextScanCodeAt: 0,
    /** The second byte of a special key that DOS has given the first of. */
    heldCharacter: 0,
    /** The characters of the line being typed. */
    typed: 0,

    /** Places in the palette, counted in thirds of a colour. */
    paletteWrite: 0,
    paletteRead: 0,
    attributeIndex: 0,
    attributeTakesData: false,
    blinks: true,

    blocks: [] as readonly { segment: number; size: number }[],
    handles: [] as readonly ({ file: number; position: number } | undefined)[],
  };
}

export type Devices = ReturnType<typeof newDevices>;

/** What the ports, the BIOS and DOS work on. */
export interface Pc {
  readonly game: BuiltGame;
  readonly cyclesPerSecond: number;
  readonly cpu: Cpu;
  readonly memory: Memory;
  readonly devices: Devices;
}

/** The calls of one interrupt, by the number in `ah`. */
export type Calls = Record<number, (pc: Pc, registers: Registers) => void>;

/** Thrown out of the instruction in hand. */
export class Ended extends Error {
  constructor(
    readonly kind: Ending['kind'],
    readonly reason: string,
  ) {
    super(reason);
  }
}

export function lack(what: string): never {
  throw new Ended('unsupported', `uses ${what}, which this machine lacks`);
}

/** As a programmer of this machine writes it: 0Dh. */
export function asHex(value: number): string {
  return `${hexDigits(value)}h`;
}

/** Leaves the call in hand unfinished, to be made again once there is a key or the time has come. */
export function sleep({ cpu, devices }: Pc, until: 'key' | 'time'): void {
  devices.sleep = until;
  devices.waitingAt = cpu.current.address;
  cpu.rewind();
  cpu.stop();
}

const PARTS = { x: [0, 0xffff], l: [0, 0xff], h: [8, 0xff] };
type Name = `${'a' | 'b' | 'c' | 'd'}${keyof typeof PARTS}`;

/** A call's arguments and results, under the names that the references use. */
export type Registers = Record<Name, number> & { flag(flag: number, on: boolean): void };

export function registersOf({ state }: Cpu): Registers {
  const registers = {
    flag: (flag: number, on: boolean) => changeFlags(state, flag, on ? flag : 0),
  };
  for (const [letter, register] of Object.entries({ a: AX, b: BX, c: CX, d: DX })) {
    for (const [part, [shift, mask]] of Object.entries(PARTS)) {
      Object.defineProperty(registers, letter + part, {
        get: () => (state[register] >> shift) & mask,
        set(value: number) {
          state[register] = (state[register] & ~(mask << shift)) | ((value & mask) << shift);
        },
      });
    }
  }
  return registers as Registers;
}

export function succeed(registers: Registers, ax = registers.ax): void {
  registers.ax = ax;
  registers.flag(CF, false);
}

export function fail(registers: Registers, error: number): void {
  registers.ax = error;
  registers.flag(CF, true);
}
