import { FRAME, type Machine } from './machine.ts';
import type { Program } from './program.ts';
import { addressOf, symbolsCalled } from './symbols.ts';

/** Somewhere that a routine takes a value from, or leaves one. */
export interface Operand {
  name: string;
  isRegister: boolean;
  /** An offset in the program's segment, or in the machine's registers. */
  at: number;
  size: number;
  /** For one of the processor's flags. */
  bit?: number;
}

const FLAG_BITS = new Map(Object.entries({ cf: 0x01, carry: 0x01, zf: 0x40, zero: 0x40 }));

function registerCalled(name: string): Operand | undefined {
  const bit = FLAG_BITS.get(name);
  if (bit) return { name, isRegister: true, at: FRAME.flags, size: 1, bit };
  const [, letter, half] = /^([abcd])([lh])$/.exec(name) ?? [];
  const whole = letter ? `${letter}x` : name;
  if (!/^([abcd]x|[sd]i|bp)$/.test(whole)) return undefined;
  const at = FRAME[whole as keyof typeof FRAME] + Number(half === 'h');
  return { name, isRegister: true, at, size: letter ? 1 : 2 };
}

/** A variable is `usualSize` bytes, unless the next label leaves it less room, or exactly a word. */
export function operandOf(program: Program, text: string, option: string, usualSize = 2): Operand {
  const register = registerCalled(text.trim().toLowerCase());
  if (register && symbolsCalled(program, text).length === 0) return register;
  const { name, value, room = usualSize } = addressOf(program, text, option);
  return { name, isRegister: false, at: value, size: room <= 2 ? room : Math.min(usualSize, room) };
}

/** A function that stores values, without making a buffer for each of many calls. */
export function storer(machine: Machine, { isRegister, at, size, bit }: Operand) {
  const bytes = new Uint8Array(size);
  return (value: number): void => {
    const { registers } = machine;
    for (let index = 0; index < size; index++) bytes[index] = value >> (8 * index);
    if (bit) registers[at] = value ? registers[at] | bit : registers[at] & ~bit;
    else if (isRegister) registers.set(bytes, at);
    else machine.write(at, bytes);
  };
}

export function isSet(machine: Machine, { isRegister, at, size, bit = 0xff }: Operand): boolean {
  const bytes = isRegister ? machine.registers.subarray(at, at + size) : machine.read(at, size);
  return bytes.some((byte) => byte & bit);
}
