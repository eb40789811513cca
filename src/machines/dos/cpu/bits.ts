import { ADDRESS_MASK } from '../memory.ts';
import { logical } from './arithmetic.ts';
import { carryOf, changeFlags, overflowOf, setCarryAndOverflow, ZF } from './flags.ts';
import { type Instruction, offsetOf, type Operation } from './instruction.ts';
import { CX, MEMORY, NONE, signed } from './registers.ts';

const topBit = (value: number, { spare }: Instruction) => (value << spare) >>> 31;

/** Sets the flags as a shift does: it overflows if the sign changes. */
function shifted(state: Int32Array, result: number, carry: number, was: number, i: Instruction) {
  logical(state, result, i.spare);
  setCarryAndOverflow(state, carry & 1, topBit(result ^ was, i));
  return result;
}

/** A rotation by one place at a time, which is as far as most go. */
function rotation(left: boolean, throughCarry: boolean): Operation {
  return ({ state }, value, count, instruction) => {
    for (let place = count & 31; place > 0; place--) {
      const was = value;
      const out = left ? topBit(was, instruction) : was & 1;
      const bit = throughCarry ? carryOf(state) : out;
      value = left ? (was << 1) | bit : (was >>> 1) | (bit << (31 - instruction.spare));
      value &= instruction.mask;
      setCarryAndOverflow(state, out, topBit(value ^ was, instruction));
    }
    return value;
  };
}

function doubleShift(left: boolean): Operation {
  return ({ state }, a, b, instruction) => {
    const { spare, extra = state[CX] } = instruction;
    const count = extra & 31;
    if (count === 0) return a;
    const by = (places: number) => {
      if (places === 0) return a;
      if (spare === 0) {
        return left ? (a << places) | (b >>> (32 - places)) : (a >>> places) | (b << (32 - places));
      }
      return left ? (((a << 16) | b) << places) >>> 16 : ((b << 16) | a) >>> places;
    };
    const was = by(count - 1);
    return shifted(state, by(count), left ? topBit(was, instruction) : was, was, instruction);
  };
}

function bitScan(find: (value: number) => number): Operation {
  return ({ state }, a, b) => {
    changeFlags(state, ZF, b === 0 ? ZF : 0);
    return b === 0 ? a : find(b);
  };
}

/** These give their target a new value. */
export const SHIFTS: Record<string, Operation> = {
  sar({ state }, a, count, instruction) {
    if ((count & 31) === 0) return a;
    const was = signed(a, instruction.size) >> (count - 1);
    return shifted(state, was >> 1, was, was, instruction);
  },
  rol: rotation(true, false),
  ror: rotation(false, false),
  rcl: rotation(true, true),
  rcr: rotation(false, true),
  shld: doubleShift(true),
  shrd: doubleShift(false),
  bsf: bitScan((value) => 31 - Math.clz32(value & -value)),
  bsr: bitScan((value) => 31 - Math.clz32(value)),
  bswap: (_, a) => (a << 24) | ((a & 0xff00) << 8) | ((a >> 8) & 0xff00) | (a >>> 24),
};

/** A bit number in a register may reach beyond the operand in memory, so these find their own. */
function bitTest(change?: (value: number, bit: number) => number): Operation {
  return (cpu, _, number, instruction) => {
    const { target, source, size, spare, segment, addressMask } = instruction;
    const beyond = source === NONE ? 0 : (signed(number, size) >> 3) & -size;
    const offset = (offsetOf(cpu.state, instruction) + beyond) & addressMask;
    const address = ((cpu.state[segment] << 4) + offset) & ADDRESS_MASK;
    const value = target === MEMORY ? cpu.load(address, size) : cpu.get(target, size);
    const bit = 1 << (number & (31 - spare));
    setCarryAndOverflow(cpu.state, value & bit ? 1 : 0, overflowOf(cpu.state));
    if (change && target === MEMORY) cpu.store(address, size, change(value, bit));
    else if (change) cpu.set(target, size, change(value, bit));
  };
}

export const BIT_TESTS: Record<string, Operation> = {
  bt: bitTest(),
  bts: bitTest((value, bit) => value | bit),
  btr: bitTest((value, bit) => value & ~bit),
  btc: bitTest((value, bit) => value ^ bit),
};
