import { CARRIES, CONTROL, RESULT } from './registers.ts';

export const CF = 0x001;
export const PF = 0x004;
export const AF = 0x010;
export const ZF = 0x040;
export const SF = 0x080;
export const TF = 0x100;
export const IF = 0x200;
export const DF = 0x400;
export const OF = 0x800;

/** With the privilege level and nested task bits, which a 386 lets real mode set. */
const CONTROL_FLAGS = TF | IF | DF | 0x7000;

// RESULT is sign-extended. CARRIES has the carries out of the result's top two bits in its own top
// two, and that out of bit 3 in bit 3. Its lowest two flip the sign and the parity, since `popf`
// can ask for flags that no result has.
const FLIP_SIGN = 1;
const FLIP_PARITY = 2;
const HALF_CARRY = 8;
const TOP_TWO = 3 << 30;

/** Each bit is the carry out of that bit of a sum. */
export function carriesOf(a: number, b: number, sum: number): number {
  return (a & b) | ((a | b) & ~sum);
}

export function borrowsOf(a: number, b: number, difference: number): number {
  return (~a & b) | ((~a | b) & difference);
}

/** The carries that give these two flags, of each of which only the lowest bit counts. */
export function carriesFor(carry: number, overflow: number, spare: number): number {
  return (((carry << 31) | (((carry ^ overflow) & 1) << 30)) >>> spare) | 0;
}

/** For `inc` and `dec`, which leave the carry alone. Flipping both top bits keeps the overflow. */
export function withOldCarry(state: Int32Array, carries: number, spare: number): number {
  const differs = ((carries << spare) ^ state[CARRIES]) >> 31;
  return carries ^ ((differs & TOP_TWO) >>> spare);
}

/** `spare` is the number of a double word's bits that the operands lack. */
export function setResult(state: Int32Array, result: number, carries: number, spare: number): void {
  state[RESULT] = (result << spare) >> spare;
  state[CARRIES] = ((carries << spare) & TOP_TWO) | (carries & HALF_CARRY);
}

/** Each is 0 or 1. The other flags stay. */
export function setCarryAndOverflow(state: Int32Array, carry: number, overflow: number): void {
  state[CARRIES] = (state[CARRIES] & ~TOP_TWO) | carriesFor(carry, overflow, 0);
}

export function carryOf(state: Int32Array): number {
  return state[CARRIES] >>> 31;
}

export function overflowOf(state: Int32Array): number {
  return (state[CARRIES] ^ (state[CARRIES] << 1)) >>> 31;
}

function signOf(state: Int32Array): number {
  return (state[RESULT] >>> 31) ^ (state[CARRIES] & FLIP_SIGN);
}

function parityOf(state: Int32Array): number {
  const nibble = (state[RESULT] ^ (state[RESULT] >> 4)) & 15;
  return ((0x9669 >> nibble) ^ (state[CARRIES] >> 1)) & 1;
}

export function flagsOf(state: Int32Array): number {
  return (
    state[CONTROL] |
    2 |
    (carryOf(state) * CF) |
    (parityOf(state) * PF) |
    (state[CARRIES] & HALF_CARRY ? AF : 0) |
    (state[RESULT] === 0 ? ZF : 0) |
    (signOf(state) * SF) |
    (overflowOf(state) * OF)
  );
}

export function setFlags(state: Int32Array, flags: number): void {
  state[CONTROL] = flags & CONTROL_FLAGS;
  state[RESULT] = flags & ZF ? 0 : 0x100;
  state[CARRIES] =
    (flags & SF ? FLIP_SIGN : 0) | (flags & PF ? 0 : FLIP_PARITY) | (flags & AF ? HALF_CARRY : 0);
  setCarryAndOverflow(state, flags & CF, flags & OF ? 1 : 0);
}

/** Sets the flags in `which` as they are in `flags`. */
export function changeFlags(state: Int32Array, which: number, flags: number): void {
  setFlags(state, (flagsOf(state) & ~which) | (flags & which));
}

/** The carry, overflow, sign and zero flags as a number below 16. Parity is left out. */
export function flagIndexOf(state: Int32Array): number {
  return (state[CARRIES] >>> 30) | (signOf(state) << 2) | (state[RESULT] === 0 ? 8 : 0);
}

export const testsParity = (condition: number) => condition >> 1 === 5;

/** `condition` is the low four bits of a `jcc` or a `setcc`. An odd one is the opposite. */
export function holds(state: Int32Array, condition: number): boolean {
  const zero = state[RESULT] === 0 ? 1 : 0;
  let met: number;
  switch (condition >> 1) {
    case 0:
      met = overflowOf(state);
      break;
    case 1:
      met = carryOf(state);
      break;
    case 2:
      met = zero;
      break;
    case 3:
      met = carryOf(state) | zero;
      break;
    case 4:
      met = signOf(state);
      break;
    case 5:
      met = parityOf(state);
      break;
    case 6:
      met = signOf(state) ^ overflowOf(state);
      break;
    default:
      met = (signOf(state) ^ overflowOf(state)) | zero;
  }
  return met !== (condition & 1);
}

/** A bit for each `flagIndexOf` at which a condition holds, which is far quicker to look up. */
export function truthTableOf(condition: number): number {
  const state = new Int32Array(CARRIES + 1);
  let table = 0;
  for (let index = 0; index < 16; index++) {
    state[RESULT] = index & 8 ? 0 : 1;
    state[CARRIES] = (index << 30) | (index & 4 ? FLIP_SIGN : 0);
    if (holds(state, condition)) table |= 1 << index;
  }
  return table;
}
