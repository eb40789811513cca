import type { Cpu } from './cpu.ts';
import { testsParity } from './flags.ts';
import { addressOf, type Instruction, sourceOf } from './instruction.ts';
import { AX, CX, MEMORY, NONE, signed } from './registers.ts';

const LONGEST_DELAY_LOOP = 32;

/** What a delay loop counts in: the target of this instruction, or for `loop`, cx. */
interface Counter {
  register: number;
  shift: number;
  size: number;
  address: number;
}

const COUNTER_KEYS = ['register', 'shift', 'size', 'address'] as const;

export interface DelayLoop {
  counter: Counter;
  /** What one pass adds to the counter, and the most that it moves it on the way. */
  step: number;
  swing: number;
  /** The counter's values near which a jump may decide otherwise. */
  turningPoints: number[];
}

function counterOf(cpu: Cpu, i: Instruction): Counter {
  if (i.name === 'rdtsc') return { register: AX, shift: 0, size: 4, address: 0 };
  if (i.name === 'loop' || i.name === 'jcxz') {
    return { register: CX, shift: 0, size: i.addressMask === -1 ? 4 : 2, address: 0 };
  }
  const address = i.target === MEMORY ? addressOf(cpu.state, i) : 0;
  return { register: i.target, shift: i.targetShift, size: i.size, address };
}

function stepOf(
  { name, source, immediate, size }: Instruction,
  period: number,
): number | undefined {
  if (name === 'rdtsc') return period;
  if (name === 'loop') return -1;
  if (source !== NONE) return undefined;
  if (name === 'add' || name === 'inc') return signed(immediate, size);
  return name === 'sub' || name === 'dec' ? -signed(immediate, size) : undefined;
}

function valueOfSource(cpu: Cpu, i: Instruction): number {
  if (i.source === MEMORY) return cpu.memory.get(addressOf(cpu.state, i), i.sourceSize);
  return sourceOf(cpu.state, i);
}

/** What the target is compared with, if that is all that the instruction does. */
function comparedWith(cpu: Cpu, i: Instruction): number | undefined {
  const withItself = i.source === i.target && i.sourceShift === i.targetShift;
  if (i.name === 'jcxz' || (withItself && ['test', 'or', 'and'].includes(i.name))) return 0;
  return i.name === 'cmp' && i.source !== i.target ? valueOfSource(cpu, i) : undefined;
}

/** What is left without its jumps of a loop that has just gone straight round in `period` cycles. */
function workOf(cpu: Cpu, period: number): Instruction[] | undefined {
  const [start, last] = [cpu.next, cpu.current];
  const work: Instruction[] = [];
  for (let index = 1, address = start; index <= period; index++) {
    const i = cpu.instructions.at(address);
    address += i.length;
    if ((i === last) !== (index === period)) return undefined;
    const jumps = ['jmp', 'jcc', 'jcxz', 'loop'].includes(i.name);
    const leaves = address + i.immediate < start || address + i.immediate > last.address;
    if (jumps && i !== last && (!leaves || i.name === 'jmp')) return undefined;
    if (testsParity(i.condition)) return undefined;
    if (!['nop', 'jmp', 'jcc'].includes(i.name)) work.push(i);
  }
  return work;
}

/** The loop that has just gone round in `period` cycles, if it does nothing but count. */
export function delayLoop(cpu: Cpu, period: number): DelayLoop | undefined {
  const work = period <= LONGEST_DELAY_LOOP ? workOf(cpu, period) : undefined;
  if (!work?.length) return undefined;
  const counter = counterOf(cpu, work[0]);
  const isClock = work[0].name === 'rdtsc';
  const loop = { counter, step: 0, swing: 0, turningPoints: [0] };
  for (const [index, i] of work.entries()) {
    const own = counterOf(cpu, i);
    if (COUNTER_KEYS.some((key) => own[key] !== counter[key])) return undefined;
    if (i.source === MEMORY && [i.base, i.index].includes(counter.register)) return undefined;
    const by = index > 0 && (isClock || i.name === 'rdtsc') ? undefined : stepOf(i, period);
    // The time since a moment counts as the time itself does, but from another zero.
    const isElapsed = isClock && index === 1 && i.name === 'sub' && i.source !== i.target;
    const limit = isElapsed ? -valueOfSource(cpu, i) : comparedWith(cpu, i);
    if (limit !== undefined) loop.turningPoints.push(limit);
    else if (by === undefined) return undefined;
    loop.step += by ?? 0;
    loop.swing += Math.abs(by ?? 0);
  }
  return loop.step === 0 ? undefined : loop;
}
