// Which memory each of the 6502's instructions uses. jsnes's bus cannot tell us: there a fetch, a
// dummy read and a push look just like the data.

export const [READS, WRITES] = [1, 2];
export const [JSR, JMP] = [0x20, 0x4c];

type Mode = 'zp' | 'zp,x' | 'zp,y' | 'abs' | 'abs,x' | 'abs,y' | '(zp,x)' | '(zp),y';

export interface MemoryOperand {
  mode: Mode;
  use: number;
}

/** An opcode is aaabbbcc: `cc` picks one of these rows, and `bbb` its mode. */
const MODES: (Mode | undefined)[][] = [
  [undefined, 'zp', undefined, 'abs', undefined, 'zp,x', undefined, 'abs,x'],
  ['(zp,x)', 'zp', undefined, 'abs', '(zp),y', 'zp,x', 'abs,y', 'abs,x'],
];

function operandOf(opcode: number): MemoryOperand | undefined {
  const [operation, group] = [opcode >> 5, opcode & 3];
  let mode = MODES[group & 1][(opcode >> 2) & 7];
  if (!mode || opcode === JMP || opcode === 0x6c) return undefined;
  // What loads or stores x is indexed by y.
  if (group >= 2 && (operation === 4 || operation === 5) && mode.endsWith(',x')) {
    mode = mode.replace('x', 'y') as Mode;
  }
  if (operation === 4) return { mode, use: WRITES };
  return { mode, use: group >= 2 && operation !== 5 ? READS | WRITES : READS };
}

export const OPERANDS = Array.from({ length: 256 }, (_, opcode) => operandOf(opcode));

/** BRK, JSR, RTI, RTS, the pushes and pulls, and TXS. */
const USE_THE_STACK = [0x00, JSR, 0x40, 0x60, 0x08, 0x28, 0x48, 0x68, 0x9a];

/** 1 for each opcode that changes nothing but registers. */
export const IS_PASSIVE = Uint8Array.from(OPERANDS, (operand, opcode) =>
  Number(!((operand?.use ?? 0) & WRITES) && !USE_THE_STACK.includes(opcode)),
);

interface Registers {
  mem: Uint8Array;
  REG_PC: number;
  REG_X: number;
  REG_Y: number;
}

const wordAt = (mem: Uint8Array, zeroPage: number) =>
  mem[zeroPage] | (mem[(zeroPage + 1) & 0xff] << 8);

/** Where in the zero page the instruction in hand finds its pointer, if it has one. */
export function pointerOf(
  { mode }: MemoryOperand,
  { mem, REG_PC, REG_X }: Registers,
): number | undefined {
  if (mode === '(zp),y') return mem[REG_PC + 1];
  return mode === '(zp,x)' ? (mem[REG_PC + 1] + REG_X) & 0xff : undefined;
}

export function addressOf(operand: MemoryOperand, cpu: Registers): number {
  const { mode } = operand;
  const { mem, REG_PC, REG_X, REG_Y } = cpu;
  const index = mode.endsWith(',x') ? REG_X : mode.endsWith(',y') ? REG_Y : 0;
  const pointer = pointerOf(operand, cpu);
  if (pointer !== undefined) return (wordAt(mem, pointer) + index) & 0xffff;
  if (mode.startsWith('zp')) return (mem[REG_PC + 1] + index) & 0xff;
  return (mem[REG_PC + 1] + (mem[REG_PC + 2] << 8) + index) & 0xffff;
}
