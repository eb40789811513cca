/** Places in `Cpu.state`. The general and the segment registers are in the order of their codes. */
export const AX = 0;
export const CX = 1;
export const DX = 2;
export const BX = 3;
export const SP = 4;
export const BP = 5;
export const SI = 6;
export const DI = 7;
export const ES = 8;
export const CS = 9;
export const SS = 10;
export const DS = 11;
export const FS = 12;
export const GS = 13;
export const IP = 14;
/** The flags that arithmetic leaves alone. */
export const CONTROL = 15;
/** The last result and its carries, from which the other flags are worked out when needed. */
export const RESULT = 16;
export const CARRIES = 17;
/** Always 0: the register of an operand or an address that has none. */
export const NONE = 18;
/** Always 0 too: the register of an operand in memory. */
export const MEMORY = 19;
export const STATE_SIZE = 20;

export const REGISTER_NAMES = 'ax cx dx bx sp bp si di es cs ss ds fs gs ip'.split(' ');

export function maskOf(size: number): number {
  return (-1 >>> (32 - size * 8)) | 0;
}

/** Adds to the part of a register that `mask` covers, and returns that part. */
export function advance(state: Int32Array, register: number, by: number, mask: number): number {
  const part = (state[register] + by) & mask;
  state[register] = (state[register] & ~mask) | part;
  return part;
}

export function signed(value: number, size: number): number {
  const spare = 32 - size * 8;
  return (value << spare) >> spare;
}
