// jsnes's typed interface runs whole frames. Stepping needs its parts, so their shape is written
// down here, its version is pinned, and a test holds this machine equal to a plain jsnes.
import { NES } from 'jsnes';
import { InputError, messageOf } from '../../base/errors.ts';

export interface NesCpu {
  mem: Uint8Array;
  cycles: number;
  REG_PC: number;
  REG_ACC: number;
  REG_X: number;
  REG_Y: number;
  REG_SP: number;
  F_INTERRUPT: number;
  needNmi: boolean;
  dmaNeedHalt: boolean;
  getStatus(): number;
  /** One instruction, and then the entry to an interrupt if one is due. */
  emulate(): number;
  _interruptSequence(vector: number, isBrk: boolean): void;
}

export interface Ppu {
  vramMem: Uint8Array;
  spriteMem: Uint8Array;
  secondaryOAM: Uint8Array;
  /** The sprites of the line in hand. */
  sprLo: Uint8Array;
  sprHi: Uint8Array;
  sprAttr: Uint8Array;
  sprX: Uint8Array;
  sprLatchX: Uint8Array;
  sprLine: Uint16Array;
  sprLineValid: boolean;
  sprite0Next: boolean;
  sprCount: number;
  sprite0HitFlag: number;
  f_spriteSize: number;
  buffer: Uint32Array;
  palTable: { curTable: ArrayLike<number>; getEntry(colour: number): number };
  clipToTvSize: boolean;
  line: number;
  dot: number;
  /** The picture is drawn late: `dotsRun` catches up with `dotTarget` at `nextEventDot`. */
  dotsRun: number;
  dotTarget: number;
  nextEventDot: number;
  maskDelay: number;
  renderingOn: boolean;
  sramAddress: number;
  frameEnded: boolean;
  currentMirroring: number;
  setMirroring(mirroring: number): void;
  updatePalettes(): void;
  catchUp(): void;
  runCycleExact(): void;
  _incY(): void;
  _dotsUntil(line: number, dot: number): number;
}

export interface Apu {
  square1: object;
  square2: object;
  triangle: object;
  noise: object;
  dmc: { bytesRemaining: number };
  frameIrqEnabled: boolean;
}

export interface Mapper {
  write(address: number, value: number): void;
  regLoad(address: number): number;
  loadRomBank(bank: number, address: number): void;
  load8kRomBank(bank: number, address: number): void;
  loadROM(): void;
}

export interface Console {
  cpu: NesCpu;
  ppu: Ppu;
  papu: Apu;
  mmap: Mapper;
  rom: { rom: Uint8Array[]; mapperType: number };
  controllers: Record<1, { state: number[] }>;
}

/** Boards whose whole state is numbers, and which switch the program in banks of 8 or 16 KiB. */
const MAPPERS = [0, 1, 2, 3, 4, 7, 9, 11, 34, 66, 71];

export function createConsole(binary: Uint8Array, file: string): Console {
  const nes = new NES({ emulateSound: false });
  try {
    nes.loadROM(binary);
  } catch (error) {
    throw new InputError(`cannot be played: ${messageOf(error)}`, { file });
  }
  const parts = nes as unknown as Console;
  if (MAPPERS.includes(parts.rom.mapperType)) return parts;
  const reason = `uses mapper ${parts.rom.mapperType}, and only ${MAPPERS.join(', ')} can be played`;
  throw new InputError(reason, { file });
}

/** Calls `hear` with the arguments of each call of a method, before the method runs. */
export function overhear<Owner, Name extends keyof Owner>(
  owner: Owner,
  name: Name,
  hear: (first: number, second: number) => void,
): void {
  const method = owner[name] as (first: number, second: number) => unknown;
  owner[name] = ((first: number, second: number) => {
    hear(first, second);
    return method.call(owner, first, second);
  }) as Owner[Name];
}
