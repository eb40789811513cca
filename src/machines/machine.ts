import type { Rect } from '../base/geometry.ts';

/** A stretch of memory. An address is one flat number, the same for the machine and its symbols. */
export interface Span {
  address: number;
  length: number;
}

/** Adds a byte to spans that all lie before it. */
export function extendSpans(spans: Span[], address: number): void {
  const last = spans.at(-1);
  if (last && last.address + last.length === address) last.length++;
  else spans.push({ address, length: 1 });
}

/** Where a run stops. It also stops at a breakpoint, on `pause`, and when the game ends. */
export interface Until {
  /** At the first gap between instructions at or after this cycle. A wait stops exactly on it. */
  cycle: number;
  /** After one instruction, or on entering an interrupt handler. A wait is one instruction. */
  step?: boolean;
  /** On coming to an instruction that asks for a key. A key pressed now is the one that it gets. */
  key?: boolean;
  /** As soon as `depth` is less than this. */
  depthBelow?: number;
  /** On coming to one of these instructions. The one that the run starts on is not come to. */
  breakpoints?: readonly number[];
}

/** Where several hold at once, the first in this list. */
export type Stop = 'ended' | 'paused' | 'breakpoint' | 'key' | 'returned' | 'step' | 'cycle';

export interface Ending {
  /** A `halt` sleeps for good. A `fault` is the game's, and `unsupported` is this machine's lack. */
  kind: 'exit' | 'halt' | 'fault' | 'unsupported';
  /** Reads on from "The game ", as in "divided by zero". */
  reason: string;
  /** The instruction that did it. */
  at: number;
}

/**
 * Hears of the game's own use of data, but not of fetching code or of pushes and pops. `at` is the
 * instruction, and a system call's reads and writes count as those of the instruction that made it.
 * Passes of a wait that change nothing may go unheard, unless `instruction` is given.
 */
export interface Listener {
  read?(address: number, size: number, value: number, at: number): void;
  /** Before memory changes. */
  write?(address: number, size: number, value: number, at: number): void;
  /** A block is about to be moved, in place of its reads and writes. Each address is its lowest. */
  copy?(from: number, to: number, length: number, at: number): void;
  /** A block is about to be set to one value, in place of its writes. */
  fill?(to: number, length: number, at: number): void;
  /** Before each instruction. Every delay loop is then really run, so this is slow. */
  instruction?(at: number): void;
}

export interface Register {
  name: string;
  value: number;
  /** 1 for a flag. */
  bits: number;
}

export interface Call {
  /** The first instruction of the routine or the handler. */
  routine: number;
  /** The instruction that called it, or that was about to run when the interrupt came. */
  from: number;
  interrupt: boolean;
}

export interface Key {
  /** As in `--keys`: "Left", "Enter", "Space", "A", "1". */
  name: string;
  /** The key of the user's own keyboard, as `KeyboardEvent.code`. */
  code: string;
}

/** A copy of the picture, to be shown at 4:3. */
export interface Screen {
  width: number;
  height: number;
  /** An index into `palette` for each pixel, row by row. */
  pixels: Uint8Array;
  /** 256 colours, packed as in a `Bitmap`. */
  palette: Uint32Array;
}

/** A whole state. It shares what has not changed with earlier ones, and stays in its thread. */
export interface Snapshot {
  readonly cycle: number;
  /** Roughly the bytes that it holds and the one taken or restored before it does not. */
  readonly size: number;
}

/**
 * A computer with a game loaded. It is deterministic: the same keys and writes at the same cycles
 * give the same states, however the time between is cut into runs, and whoever listens.
 */
export interface Machine {
  /** The time since the start. Every instruction adds to it, so it names a moment of a run. */
  readonly cycle: number;
  readonly cyclesPerSecond: number;
  /** The address of the next instruction. */
  readonly next: number;
  /** Once this is set, a run does nothing. */
  readonly ending: Ending | undefined;

  run(until: Until): Stop;
  /** For a listener: ends the run after the instruction in hand, during which `cycle` is its start. */
  pause(): void;
  listen(listener: Listener | undefined): void;

  /** Registers, then flags. */
  registers(): Register[];
  /** The number of calls and interrupts that have not returned. */
  readonly depth: number;
  /** The innermost first, and no more than 64. */
  calls(): Call[];

  /** A copy. Neither this nor `write` is heard by the listener. */
  read(address: number, length: number): Uint8Array;
  /** An unsigned number of 1, 2 or 4 bytes. */
  peek(address: number, size: number): number;
  write(address: number, bytes: Uint8Array): void;
  /** What a pointer to data, or a constant used as one, points at now. */
  addressOf(pointer: number): number;

  readonly keys: readonly Key[];
  /** Takes a key's `name`. Pressing one that is down repeats it, as holding it would. */
  keyDown(name: string): void;
  keyUp(name: string): void;
  /** The next instruction asks for a key, and the game will go no further without one. */
  readonly waitsForKey: boolean;
  /** The game has its own keyboard handler, so it may take keys and never ask for one. */
  readonly handlesKeys: boolean;

  screen(): Screen;
  /** The memory that the picture is now made from, if the game can read it. */
  readonly screenMemory: Span | undefined;
  /** The pixels that an address stands for: one, or in a text mode a character's. */
  screenArea(address: number): Rect | undefined;

  snapshot(): Snapshot;
  /** Takes a snapshot of any machine made from the same game. */
  restore(snapshot: Snapshot): void;
  /** The bytes that differ from a snapshot's, in order. It costs only what was written since. */
  changesSince(snapshot: Snapshot): Span[];
  /** Equal for equal contents of these spans, or without any, of all memory and the registers. */
  fingerprint(spans?: readonly Span[]): number;
}
