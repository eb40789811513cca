import type { Listener } from '../machine.ts';
import type { AddressSpace } from './address-space.ts';
import type { NesCpu } from './jsnes.ts';
import { addressOf, OPERANDS, pointerOf, READS, WRITES } from './opcodes.ts';

/** Runs one instruction, and tells the listener of the data that it uses. */
export function emulateForListener(
  cpu: NesCpu,
  memory: AddressSpace,
  opcode: number,
  listener: Listener,
): void {
  const [at, operand] = [memory.flat(cpu.REG_PC), OPERANDS[opcode]];
  listener.instruction?.(at);
  const pointer = operand && pointerOf(operand, cpu);
  const address = operand ? memory.flat(addressOf(operand, cpu)) : 0;
  const [use, before] = [operand?.use ?? 0, memory.byteAt(address)];
  if (pointer !== undefined) listener.read?.(pointer, 2, memory.peek(pointer, 2), at);
  if (use & READS) listener.read?.(address, 1, before, at);
  if (use === WRITES) {
    const stored = [cpu.REG_Y, cpu.REG_ACC, cpu.REG_X, cpu.REG_ACC & cpu.REG_X][opcode & 3];
    listener.write?.(address, 1, stored, at);
  }
  cpu.emulate();
  if (use === (READS | WRITES) && listener.write && address < 0x8000) {
    // Only now is the new value known, and a listener is promised the old one in memory.
    const after = cpu.mem[address];
    cpu.mem[address] = before;
    listener.write(address, 1, after, at);
    cpu.mem[address] = after;
  }
}
