import { ADDRESS_MASK } from '../memory.ts';
import { ARITHMETIC, PRODUCTS_AND_QUOTIENTS } from './arithmetic.ts';
import { BIT_TESTS, SHIFTS } from './bits.ts';
import { CONTROL_FLOW } from './control.ts';
import * as Fast from './fast-operations.ts';
import { carryOf, holds, truthTableOf } from './flags.ts';
import { type Instruction, offsetOf, type Operation } from './instruction.ts';
import { AX, BX, DS, ES, FS, GS, MEMORY, signed, SS } from './registers.ts';
import { STRINGS } from './strings.ts';

const loadFar =
  (register: number): Operation =>
  (cpu, _, __, instruction) => {
    const [segment, offset] = cpu.farPointer(instruction);
    cpu.state[register] = segment;
    return offset;
  };

/** These give their target a value, whatever it held. */
const MOVES: Record<string, Operation> = {
  mov: (_, __, b) => b,
  movsx: (_, __, b, { sourceSize }) => signed(b, sourceSize),
  lea: ({ state }, _, __, instruction) => offsetOf(state, instruction),
  pop: (cpu, _, __, { size }) => cpu.pop(size),
  in: (cpu, _, port, { size }) => cpu.input(port, size),
  setcc: ({ state }, _, __, { opcode }) => (holds(state, opcode & 15) ? 1 : 0),
  salc: ({ state }) => -carryOf(state),
  xlat(cpu, _, __, { segment, addressMask }) {
    const offset = (cpu.state[BX] + cpu.get(AX, 1)) & addressMask;
    return cpu.load(((cpu.state[segment] << 4) + offset) & ADDRESS_MASK, 1);
  },
  les: loadFar(ES),
  lds: loadFar(DS),
  lss: loadFar(SS),
  lfs: loadFar(FS),
  lgs: loadFar(GS),
};

const UPDATES: Record<string, Operation> = {
  ...ARITHMETIC,
  ...SHIFTS,
  xchg(cpu, a, b, instruction) {
    cpu.setSource(instruction, a);
    return b;
  },
};

const OPERATIONS = {
  ...MOVES,
  ...UPDATES,
  ...PRODUCTS_AND_QUOTIENTS,
  ...BIT_TESTS,
  ...STRINGS,
  ...CONTROL_FLOW,
};

const FAST: Record<string, number | undefined> = {
  jmp: Fast.JUMP,
  jcc: Fast.JUMP,
  loop: Fast.LOOP,
  loope: Fast.LOOP,
  loopne: Fast.LOOP,
  jcxz: Fast.JCXZ,
  mov: Fast.MOVE,
  lods: Fast.MOVE_STRING,
  stos: Fast.MOVE_STRING,
  not: Fast.NOT,
  add: Fast.ADD,
  sub: Fast.SUBTRACT,
  cmp: Fast.SUBTRACT,
  and: Fast.AND,
  test: Fast.AND,
  or: Fast.OR,
  xor: Fast.XOR,
  inc: Fast.INCREMENT,
  dec: Fast.DECREMENT,
  shl: Fast.SHIFT_LEFT,
  shr: Fast.SHIFT_RIGHT,
};

/** Those of `je` and `jne`. */
const LOOP_CONDITIONS: Record<string, number | undefined> = { loope: 4, loopne: 5 };

/** Gives a decoded instruction what it does. */
export function bind(i: Instruction): Instruction {
  const { name, target } = i;
  const operation = OPERATIONS[name];
  i.operation = operation;
  i.asks = name === 'int' || name === 'in';
  // These find their own operands.
  if (name in BIT_TESTS || (name in STRINGS && i.repeat !== 0)) return i;

  i.fast = FAST[name] ?? Fast.NONE;
  const condition = name === 'jcc' ? i.opcode & 15 : LOOP_CONDITIONS[name];
  if (condition !== undefined) [i.condition, i.truthTable] = [condition, truthTableOf(condition)];
  const isMove = name in MOVES || i.fast === Fast.MOVE_STRING;
  const isUpdate = name in UPDATES || (name in FAST && name !== 'cmp' && name !== 'test');
  if (isMove || isUpdate) i.destination = target;
  if (i.source === MEMORY) i.loadSize = i.sourceSize;
  else if (target === MEMORY && !isMove) i.loadSize = i.size;

  // An interrupt must not come between the loads of ss and sp, and no segment has an upper half.
  if (i.destination === SS || (name === 'pop' && target >= ES && target <= GS)) {
    i.fast = Fast.NONE;
    i.operation = (cpu, a, b) => {
      if (target === SS) cpu.holdInterrupts();
      return (operation(cpu, a, b, i) as number) & 0xffff;
    };
  }
  return i;
}
