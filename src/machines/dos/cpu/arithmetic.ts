import type { Cpu } from './cpu.ts';
import {
  AF,
  borrowsOf,
  carriesOf,
  carryOf,
  CF,
  changeFlags,
  flagsOf,
  setCarryAndOverflow,
  setResult,
} from './flags.ts';
import type { Instruction, Operation } from './instruction.ts';
import { AX, DX, signed } from './registers.ts';

const DIVIDE_ERROR = 0;

function add(state: Int32Array, a: number, b: number, carry: number, spare: number): number {
  const sum = (a + b + carry) | 0;
  setResult(state, sum, carriesOf(a, b, sum), spare);
  return sum;
}

export function subtract(state: Int32Array, a: number, b: number, borrow: number, spare: number) {
  const difference = (a - b - borrow) | 0;
  setResult(state, difference, borrowsOf(a, b, difference), spare);
  return difference;
}

export function logical(state: Int32Array, result: number, spare: number): number {
  setResult(state, result, 0, spare);
  return result;
}

/** The low half of a signed product, with the flags saying whether that is all of it. */
function truncatedProduct({ state }: Cpu, a: number, b: number, size: number): number {
  const low = signed(Math.imul(a, b), size);
  const lost = low === signed(a, size) * signed(b, size) ? 0 : 1;
  setCarryAndOverflow(state, lost, lost);
  return low;
}

/** Puts the two halves of a product, or a quotient and a remainder, where they go. */
function setPair(cpu: Cpu, size: number, low: number, high: number): void {
  if (size === 1) return cpu.set(AX, 2, (low & 0xff) | (high << 8));
  cpu.set(AX, size, low);
  cpu.set(DX, size, high);
}

function multiply(cpu: Cpu, factor: number, size: number, isSigned: boolean): void {
  const a = isSigned ? signed(cpu.state[AX], size) : cpu.get(AX, size) >>> 0;
  const b = isSigned ? signed(factor, size) : factor >>> 0;
  const low = Math.imul(a, b);
  const high = size === 4 ? Number((BigInt(a) * BigInt(b)) >> 32n) | 0 : low >> (size * 8);
  setPair(cpu, size, low, high);
  const fits = isSigned ? signed(low, size) === a * b : high === 0;
  setCarryAndOverflow(cpu.state, fits ? 0 : 1, fits ? 0 : 1);
}

function divideLong(cpu: Cpu, by: number, isSigned: boolean): void {
  const cut = isSigned ? BigInt.asIntN : BigInt.asUintN;
  const dividend = cut(64, (BigInt(cpu.state[DX]) << 32n) | BigInt(cpu.state[AX] >>> 0));
  const divisor = cut(32, BigInt(by));
  const quotient = dividend / divisor;
  if (cut(32, quotient) !== quotient) cpu.fault(DIVIDE_ERROR);
  else setPair(cpu, 4, Number(quotient) | 0, Number(dividend % divisor) | 0);
}

function divide(cpu: Cpu, by: number, { size, mask }: Instruction, isSigned: boolean): void {
  if (by === 0) return cpu.fault(DIVIDE_ERROR);
  if (size === 4) return divideLong(cpu, by, isSigned);
  const bits = size === 1 ? cpu.get(AX, 2) : (cpu.state[DX] << 16) | cpu.get(AX, 2);
  const dividend = isSigned ? signed(bits, size * 2) : bits >>> 0;
  const divisor = isSigned ? signed(by, size) : by;
  const quotient = Math.trunc(dividend / divisor);
  if ((isSigned ? signed(quotient, size) : quotient & mask) !== quotient) cpu.fault(DIVIDE_ERROR);
  else setPair(cpu, size, quotient | 0, (dividend - quotient * divisor) | 0);
}

/** `daa` and `das`. */
function adjustPacked({ state }: Cpu, al: number, sign: number): number {
  const flags = flagsOf(state);
  const low = (al & 15) > 9 || flags & AF ? 6 : 0;
  const high = al > 0x99 || flags & CF ? 0x60 : 0;
  const result = logical(state, al + sign * (low + high), 24);
  changeFlags(state, AF | CF, (low ? AF : 0) | (high || al + sign * low < 0 ? CF : 0));
  return result;
}

/** `aaa` and `aas`. */
function adjustUnpacked(cpu: Cpu, al: number, sign: number): number {
  const carries = (al & 15) > 9 || flagsOf(cpu.state) & AF;
  if (carries) cpu.set(AX, 2, cpu.state[AX] + sign * 0x106);
  changeFlags(cpu.state, AF | CF, carries ? AF | CF : 0);
  return cpu.state[AX] & 15;
}

/** These give their target a new value. */
export const ARITHMETIC: Record<string, Operation> = {
  adc: ({ state }, a, b, { spare }) => add(state, a, b, carryOf(state), spare),
  sbb: ({ state }, a, b, { spare }) => subtract(state, a, b, carryOf(state), spare),
  neg: ({ state }, a, _, { spare }) => subtract(state, 0, a, 0, spare),
  imul2: (cpu, a, b, { size }) => truncatedProduct(cpu, a, b, size),
  imul3: (cpu, _, b, { size, extra = 0 }) => truncatedProduct(cpu, b, extra, size),
  cbw: (_, a, __, { size }) => signed(a, size / 2),
  daa: (cpu, al) => adjustPacked(cpu, al, 1),
  das: (cpu, al) => adjustPacked(cpu, al, -1),
  aaa: (cpu, al) => adjustUnpacked(cpu, al, 1),
  aas: (cpu, al) => adjustUnpacked(cpu, al, -1),
  xadd(cpu, a, b, instruction) {
    cpu.setSource(instruction, a);
    return add(cpu.state, a, b, 0, instruction.spare);
  },
};

/** These leave their target alone. */
export const PRODUCTS_AND_QUOTIENTS: Record<string, Operation> = {
  mul: (cpu, a, _, { size }) => multiply(cpu, a, size, false),
  imul: (cpu, a, _, { size }) => multiply(cpu, a, size, true),
  div: (cpu, a, _, instruction) => divide(cpu, a, instruction, false),
  idiv: (cpu, a, _, instruction) => divide(cpu, a, instruction, true),
  cwd: (cpu, a, _, { size }) => cpu.set(DX, size, signed(a, size) >> 31),
  aam(cpu, al, base) {
    if (base === 0) cpu.fault(DIVIDE_ERROR);
    else setPair(cpu, 1, logical(cpu.state, al % base, 24), Math.floor(al / base));
  },
  aad(cpu, al, base) {
    setPair(cpu, 1, logical(cpu.state, al + (cpu.get(AX, 2) >> 8) * base, 24), 0);
  },
};
