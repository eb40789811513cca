import type { Cpu } from './cpu.ts';
import { CF, changeFlags, DF, flagsOf, IF, overflowOf, setFlags } from './flags.ts';
import { addressOf, type Operation } from './instruction.ts';
import { AX, BP, CONTROL, CS, DI, DX, IP, signed, SP, SS } from './registers.ts';

const BREAKPOINT = 3;
const OVERFLOW = 4;
const OUT_OF_BOUNDS = 5;
const INVALID_OPCODE = 6;

function jumpFar(cpu: Cpu, segment: number, offset: number): void {
  cpu.state[CS] = segment & 0xffff;
  cpu.state[IP] = offset & 0xffff;
}

function call(cpu: Cpu, offset: number, size: number): void {
  cpu.push(cpu.state[IP], size);
  cpu.state[IP] = offset & 0xffff;
  cpu.noteCall(false);
}

function callFar(cpu: Cpu, segment: number, offset: number, size: number): void {
  cpu.push(cpu.state[CS], size);
  cpu.state[CS] = segment;
  call(cpu, offset, size);
}

function leaveRoutine(cpu: Cpu, size: number, far: boolean, dropped: number): void {
  cpu.noteReturn();
  cpu.state[IP] = cpu.pop(size) & 0xffff;
  if (far) cpu.state[CS] = cpu.pop(size) & 0xffff;
  cpu.set(SP, 2, cpu.state[SP] + dropped);
}

function popFlags(cpu: Cpu, size: number): void {
  setFlags(cpu.state, cpu.pop(size));
  cpu.heedInterrupts();
}

const setControl =
  (flag: number, on: boolean): Operation =>
  (cpu) => {
    cpu.state[CONTROL] = on ? cpu.state[CONTROL] | flag : cpu.state[CONTROL] & ~flag;
    cpu.heedInterrupts();
  };

/** Calls, far jumps, the stack, interrupts and ports. None gives its target a value. */
export const CONTROL_FLOW: Record<string, Operation> = {
  nop() {},
  jmpAt: (cpu, offset) => jumpFar(cpu, cpu.state[CS], offset),
  jmpFar: (cpu, _, offset, { extra = 0 }) => jumpFar(cpu, extra, offset),
  jmpFarAt: (cpu, _, __, instruction) => jumpFar(cpu, ...cpu.farPointer(instruction)),
  call: (cpu, _, by, { size }) => call(cpu, cpu.state[IP] + by, size),
  callAt: (cpu, offset, _, { size }) => call(cpu, offset, size),
  callFar: (cpu, _, offset, { extra = 0, size }) => callFar(cpu, extra, offset, size),
  callFarAt: (cpu, _, __, i) => callFar(cpu, ...cpu.farPointer(i), i.size),
  ret: (cpu, _, dropped, { size }) => leaveRoutine(cpu, size, false, dropped),
  retf: (cpu, _, dropped, { size }) => leaveRoutine(cpu, size, true, dropped),
  iret(cpu, _, __, { size }) {
    leaveRoutine(cpu, size, true, 0);
    popFlags(cpu, size);
  },

  // An immediate is in the source's place and anything else in the target's. The other is 0.
  push: (cpu, a, b, { size }) => cpu.push(a | b, size),
  pushf: (cpu, _, __, { size }) => cpu.push(flagsOf(cpu.state), size),
  popf: (cpu, _, __, { size }) => popFlags(cpu, size),
  pusha(cpu, _, __, { size }) {
    const top = cpu.state[SP];
    for (let register = AX; register <= DI; register++) {
      cpu.push(register === SP ? top : cpu.state[register], size);
    }
  },
  popa(cpu, _, __, { size }) {
    for (let register = DI; register >= AX; register--) {
      const value = cpu.pop(size);
      if (register !== SP) cpu.set(register, size, value);
    }
  },
  enter(cpu, _, room, { size, extra = 0 }) {
    const { state } = cpu;
    const level = extra & 31;
    cpu.push(state[BP], size);
    const frame = state[SP];
    for (let outer = 1; outer < level; outer++) {
      cpu.push(cpu.memory.get(cpu.linear(SS, state[BP] - outer * size), size), size);
    }
    if (level > 0) cpu.push(frame, size);
    cpu.set(BP, size, frame);
    cpu.set(SP, 2, state[SP] - room);
  },
  leave(cpu, _, __, { size }) {
    cpu.set(SP, 2, cpu.state[BP]);
    cpu.set(BP, size, cpu.pop(size));
  },

  clc: ({ state }) => changeFlags(state, CF, 0),
  stc: ({ state }) => changeFlags(state, CF, CF),
  cmc: ({ state }) => changeFlags(state, CF, ~flagsOf(state)),
  cli: setControl(IF, false),
  sti: setControl(IF, true),
  cld: setControl(DF, false),
  std: setControl(DF, true),
  sahf: ({ state }) => changeFlags(state, 0xff, state[AX] >> 8),
  lahf: (cpu) => cpu.set(AX, 2, cpu.get(AX, 1) | (flagsOf(cpu.state) << 8)),

  int: (cpu, _, vector) => cpu.interrupt(vector),
  int3: (cpu) => cpu.interrupt(BREAKPOINT),
  into(cpu) {
    if (overflowOf(cpu.state)) cpu.interrupt(OVERFLOW);
  },
  bound(cpu, index, _, instruction) {
    const { size } = instruction;
    const limit = (at: number) =>
      signed(cpu.load(addressOf(cpu.state, instruction) + at, size), size);
    const value = signed(index, size);
    if (value < limit(0) || value > limit(size)) cpu.fault(OUT_OF_BOUNDS);
  },
  invalid: (cpu) => cpu.fault(INVALID_OPCODE),
  fpu: (cpu) => cpu.bus.lack('a floating-point instruction'),
  system: (cpu) => cpu.bus.lack('a system instruction, as for protected mode'),
  service: (cpu, _, vector) => cpu.bus.service(vector),
  hlt: (cpu) => cpu.bus.halt(),
  out: (cpu, value, port, { size }) => cpu.output(port, size, value),
  rdtsc(cpu) {
    cpu.steadyUntil(cpu.cycle);
    cpu.state[AX] = cpu.cycle;
    cpu.state[DX] = cpu.cycle / 2 ** 32;
  },
};
