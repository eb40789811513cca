import { ADDRESS_MASK } from '../memory.ts';
import { subtract } from './arithmetic.ts';
import type { Cpu } from './cpu.ts';
import { DF } from './flags.ts';
import type { Instruction, Operation } from './instruction.ts';
import { advance, AX, CONTROL, CX, DI, DX, ES, RESULT, SI } from './registers.ts';

/** A repeated instruction is never interrupted, but one with a 32-bit count pauses this often. */
export const LONGEST_REPEAT = 0x10000;
const WHILE_EQUAL = 0xf3;

/** Does `count` elements at once, or returns false if the result would not be the same. */
type Bulk = (cpu: Cpu, instruction: Instruction, count: number) => boolean;

/** 1 if strings are gone through forwards, and -1 if backwards. */
export const directionOf = (state: Int32Array) => (state[CONTROL] & DF ? -1 : 1);

const isBackwards = (cpu: Cpu) => directionOf(cpu.state) < 0;

/** The lowest address of the next `length` bytes of a string, or -1 if they wrap. */
function blockAt(cpu: Cpu, pointer: number, length: number, instruction: Instruction): number {
  const { size, segment, addressMask } = instruction;
  const offset = (cpu.state[pointer] & addressMask) - (isBackwards(cpu) ? length - size : 0);
  const address = (cpu.state[pointer === DI ? ES : segment] << 4) + offset;
  return offset < 0 || offset + length > 0x10000 || address + length > ADDRESS_MASK ? -1 : address;
}

function pass(cpu: Cpu, pointer: number, length: number, { addressMask }: Instruction): void {
  advance(cpu.state, pointer, directionOf(cpu.state) * length, addressMask);
}

/** The address of the next element, which the pointer then passes. */
function take(cpu: Cpu, pointer: number, instruction: Instruction): number {
  const { state } = cpu;
  const base = state[pointer === DI ? ES : instruction.segment] << 4;
  const address = (base + (state[pointer] & instruction.addressMask)) & ADDRESS_MASK;
  pass(cpu, pointer, instruction.size, instruction);
  return address;
}

const read = (cpu: Cpu, pointer: number, instruction: Instruction) =>
  cpu.load(take(cpu, pointer, instruction), instruction.size);

const moveInBulk: Bulk = (cpu, instruction, count) => {
  const length = count * instruction.size;
  const from = blockAt(cpu, SI, length, instruction);
  const to = blockAt(cpu, DI, length, instruction);
  const lead = isBackwards(cpu) ? from - to : to - from;
  if (from < 0 || to < 0 || (lead > 0 && lead < length)) return false;
  cpu.copy(from, to, length);
  pass(cpu, SI, length, instruction);
  pass(cpu, DI, length, instruction);
  return true;
};

const storeInBulk: Bulk = (cpu, instruction, count) => {
  const length = count * instruction.size;
  const to = blockAt(cpu, DI, length, instruction);
  if (to < 0) return false;
  cpu.fill(to, length, instruction.size, cpu.state[AX]);
  pass(cpu, DI, length, instruction);
  return true;
};

/** Each element takes a cycle. `compares` is for those that a prefix also ends by their result. */
function repeatable(
  once: (cpu: Cpu, instruction: Instruction) => void,
  { bulk, compares = false }: { bulk?: Bulk; compares?: boolean } = {},
): Operation {
  return (cpu, _, __, instruction) => {
    const { repeat, addressMask } = instruction;
    if (repeat === 0) return once(cpu, instruction);
    const wanted = (cpu.state[CX] & addressMask) >>> 0;
    const count = Math.min(wanted, LONGEST_REPEAT);
    let done = count > 0 && bulk?.(cpu, instruction, count) ? count : 0;
    let goesOn = true;
    for (; done < count && goesOn; done++) {
      once(cpu, instruction);
      goesOn = !compares || (cpu.state[RESULT] === 0) === (repeat === WHILE_EQUAL);
    }
    advance(cpu.state, CX, -done, addressMask);
    cpu.spend(done);
    if (goesOn && done < wanted) cpu.again();
  };
}

export const STRINGS: Record<string, Operation> = {
  movs: repeatable((cpu, i) => cpu.copy(take(cpu, SI, i), take(cpu, DI, i), i.size), {
    bulk: moveInBulk,
  }),
  stos: repeatable((cpu, i) => cpu.store(take(cpu, DI, i), i.size, cpu.get(AX, i.size)), {
    bulk: storeInBulk,
  }),
  lods: repeatable((cpu, i) => cpu.set(AX, i.size, read(cpu, SI, i))),
  cmps: repeatable(
    (cpu, i) => subtract(cpu.state, read(cpu, SI, i), read(cpu, DI, i), 0, i.spare),
    { compares: true },
  ),
  scas: repeatable(
    (cpu, i) => subtract(cpu.state, cpu.get(AX, i.size), read(cpu, DI, i), 0, i.spare),
    { compares: true },
  ),
  ins: repeatable((cpu, i) =>
    cpu.store(take(cpu, DI, i), i.size, cpu.input(cpu.get(DX, 2), i.size)),
  ),
  outs: repeatable((cpu, i) => cpu.output(cpu.get(DX, 2), i.size, read(cpu, SI, i))),
};
