import type { Memory } from '../memory.ts';
import { decode, LONGEST_INSTRUCTION } from './decode.ts';
import { Instruction } from './instruction.ts';
import { bind } from './operations.ts';

const SLOT_MASK = 0xffff;
export const NO_INSTRUCTION = new Instruction(-1);

/** The decoded instructions. One is forgotten as soon as any of its bytes changes. */
export class InstructionCache {
  private readonly slots: Instruction[] = Array(SLOT_MASK + 1).fill(NO_INSTRUCTION);

  constructor(private readonly memory: Memory) {
    memory.onCodeChange = (address, size) => {
      for (let at = address - LONGEST_INSTRUCTION; at < address + size; at++) {
        const known = this.slots[at & SLOT_MASK];
        if (known.address === at && at + known.length > address) this.replace(at, NO_INSTRUCTION);
      }
    };
  }

  at(address: number): Instruction {
    const known = this.slots[address & SLOT_MASK];
    return known.address === address ? known : this.learn(address);
  }

  /** No run will now come to this address by a link from the instruction before it. */
  unlink(address: number): void {
    this.slots[address & SLOT_MASK].clearedAt = -1;
  }

  private learn(address: number): Instruction {
    const instruction = bind(decode(this.memory, address));
    this.memory.markCode(address, instruction.length);
    this.replace(address, instruction);
    return instruction;
  }

  private replace(address: number, instruction: Instruction): void {
    this.unlink(address);
    this.slots[address & SLOT_MASK] = instruction;
  }
}
