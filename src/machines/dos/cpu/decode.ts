import type { Memory } from '../memory.ts';
import { Instruction } from './instruction.ts';
import { OPCODES } from './opcodes.ts';
import {
  AX,
  BP,
  BX,
  CS,
  CX,
  DI,
  DS,
  ES,
  FS,
  GS,
  maskOf,
  MEMORY,
  NONE,
  REGISTER_NAMES,
  SI,
  signed,
  SP,
  SS,
} from './registers.ts';

export const LONGEST_INSTRUCTION = 15;

const OVERRIDES: Record<number, number> = {
  0x26: ES,
  0x2e: CS,
  0x36: SS,
  0x3e: DS,
  0x64: FS,
  0x65: GS,
};
const BASES = [BX, BX, BP, BP, SI, DI, BP, BX];
const INDEXES = [SI, DI, SI, DI, NONE, NONE, NONE, NONE];

class Decoder {
  private readonly made: Instruction;
  private override: number | undefined;
  private wordSize = 2;
  private addressSize = 2;
  private modrm = 0;
  private hasSource = false;

  constructor(
    private readonly memory: Memory,
    address: number,
  ) {
    this.made = new Instruction(address);
  }

  private take(size: number): number {
    const { made } = this;
    made.length += size;
    return this.memory.get(made.address + made.length - size, size);
  }

  private opcode(): number {
    while (this.made.length < LONGEST_INSTRUCTION) {
      const byte = this.take(1);
      if (byte in OVERRIDES) this.override = OVERRIDES[byte];
      else if (byte === 0x66) this.wordSize = 4;
      else if (byte === 0x67) this.addressSize = 4;
      else if (byte === 0xf2 || byte === 0xf3) this.made.repeat = byte;
      else if (byte === 0x0f) return 0x100 + this.take(1);
      else if (byte !== 0xf0) return byte;
    }
    return -1;
  }

  private address(): void {
    const { made, addressSize } = this;
    const mode = this.modrm >> 6;
    let code = this.modrm & 7;
    if (addressSize === 2) [made.base, made.index] = [BASES[code], INDEXES[code]];
    else {
      if (code === SP) {
        const sib = this.take(1);
        const index = (sib >> 3) & 7;
        [code, made.index, made.scale] = [sib & 7, index === SP ? NONE : index, sib >> 6];
      }
      made.base = code;
    }
    if (mode === 0 && code === (addressSize === 2 ? 6 : 5)) made.base = NONE;
    if (mode === 1) made.displacement = signed(this.take(1), 1);
    else if (mode === 2 || made.base === NONE) made.displacement = this.take(addressSize);
    if (made.base === BP || made.base === SP) made.segment = SS;
  }

  private immediate(value: number): void {
    if (this.hasSource) this.made.extra = value;
    else this.made.immediate = value;
    this.hasSource = true;
  }

  private place(position: number, register: number, size: number): void {
    const { made } = this;
    const shift = size === 1 && register >= 4 && register < 8 ? 8 : 0;
    const whole = shift === 0 ? register : register - 4;
    if (position === 0) [made.target, made.targetShift, made.size] = [whole, shift, size];
    else [made.source, made.sourceShift, made.sourceSize] = [whole, shift, size];
    this.hasSource ||= position > 0;
  }

  /** False if the bytes name an operand that cannot be. */
  private operand(text: string, position: number): boolean {
    const { made, wordSize } = this;
    const size = text[1] === 'b' ? 1 : text[1] === 'w' ? 2 : wordSize;
    const middle = (this.modrm >> 3) & 7;
    const inRegister = this.modrm >= 0xc0;
    switch (text[0]) {
      case 'E':
        this.place(position, inRegister ? this.modrm & 7 : MEMORY, size);
        break;
      case 'G':
        this.place(position, middle, size);
        break;
      case 'S':
        this.place(position, ES + middle, 2);
        // A whole register takes a segment zero-extended.
        if (position === 1 && inRegister) made.size = wordSize;
        return ES + middle <= GS && (position === 1 || ES + middle !== CS);
      case 'M':
        return !inRegister;
      case 'Z':
        this.place(position, made.opcode & 7, size);
        break;
      case 'A':
        this.place(position, AX, size);
        break;
      case 'O':
        made.displacement = this.take(this.addressSize);
        this.place(position, MEMORY, size);
        break;
      case 'X':
      case 'Y':
        made.base = text[0] === 'X' ? SI : DI;
        if (text[0] === 'Y') this.override = ES;
        this.place(position, MEMORY, size);
        break;
      case 'I':
      case 'J': {
        const value = text[1] === 's' ? signed(this.take(1), 1) : this.take(size);
        this.immediate(text[0] === 'J' ? signed(value, size) : value & maskOf(size));
        break;
      }
      case '1':
        this.immediate(1);
        break;
      case '-':
        made.size = size;
        break;
      default:
        if (text === 'cl') this.place(position, CX, 1);
        else this.place(position, REGISTER_NAMES.indexOf(text), position === 0 ? wordSize : 2);
    }
    return true;
  }

  decode(): Instruction {
    const { made } = this;
    made.opcode = this.opcode();
    made.size = this.wordSize;
    const entry = OPCODES[made.opcode] ?? 'invalid';
    const isGroup = typeof entry !== 'string';
    if (isGroup || / [EGM]/.test(entry)) {
      this.modrm = this.take(1);
      if (this.modrm < 0xc0) this.address();
    }
    const form = isGroup ? (entry[(this.modrm >> 3) & 7] ?? 'invalid') : entry;
    const [name, ...operands] = form.split(' ');
    const valid = operands.every((text, position) => this.operand(text, position));
    if (valid && made.length <= LONGEST_INSTRUCTION) made.name = name;
    made.segment = this.override ?? made.segment;
    made.addressMask = maskOf(this.addressSize);
    made.mask = maskOf(made.size);
    made.sourceMask = maskOf(made.sourceSize);
    made.spare = 32 - made.size * 8;
    return made;
  }
}

export function decode(memory: Memory, address: number): Instruction {
  return new Decoder(memory, address).decode();
}
