import { LONGEST_REPEAT } from './cpu/strings.ts';
import { BIOS } from './layout.ts';
import type { Pc } from './pc.ts';

const TIMER_HZ = 1_193_182;
const TICKS_A_DAY = 0x1800b0;
/** Every run starts at noon, on Monday 1 January 2001. */
export const FIRST_TICK = TICKS_A_DAY / 2;
const SQUARE_WAVE = 3;

function periodOf({ devices, cyclesPerSecond }: Pc): number {
  return (devices.timerDivisor * cyclesPerSecond) / TIMER_HZ;
}

export function restartTimer(pc: Pc): void {
  pc.devices.lastTick = pc.cpu.cycle;
  pc.devices.nextTick = pc.cpu.cycle + periodOf(pc);
}

/** Notes the ticks that have come due. Only those that a long `rep` held up are ever made good. */
export function runTimer(pc: Pc): void {
  const { devices, cpu } = pc;
  while (devices.nextTick <= cpu.cycle) {
    const period = periodOf(pc);
    devices.ticksOwed = Math.min(devices.ticksOwed + 1, Math.ceil(LONGEST_REPEAT / period));
    devices.lastTick = devices.nextTick;
    devices.nextTick = devices.timerMode === 0 ? Infinity : devices.nextTick + period;
  }
}

/** The BIOS's part of a tick. */
export function countTick({ memory }: Pc): void {
  memory.set(BIOS.ticks, 4, (memory.get(BIOS.ticks, 4) + 1) % TICKS_A_DAY);
}

export function timeOfDay({ memory }: Pc) {
  const hundredths = Math.floor(((memory.get(BIOS.ticks, 4) >>> 0) * 0x10000 * 100) / TIMER_HZ);
  const part = (unit: number, limit: number) => Math.floor(hundredths / unit) % limit;
  return {
    hour: part(360_000, 24),
    minute: part(6000, 60),
    second: part(100, 60),
    hundredth: part(1, 100),
  };
}

export function bcd(value: number): number {
  return (Math.floor(value / 10) << 4) | (value % 10);
}

/** The bytes that reading the counter now would give. */
function counterBytes({ cpu, devices, cyclesPerSecond }: Pc): number[] {
  const { timerDivisor, timerMode, timerAccess, lastTick } = devices;
  const pulses = Math.floor(((cpu.cycle - lastTick) * TIMER_HZ) / cyclesPerSecond);
  const count = timerDivisor - ((timerMode === SQUARE_WAVE ? pulses * 2 : pulses) % timerDivisor);
  return [count & 0xff, (count >> 8) & 0xff].filter((_, index) => timerAccess & (1 << index));
}

export function readCounter(pc: Pc): number {
  const { devices } = pc;
  pc.cpu.steadyUntil(0);
  const [byte, ...rest] = devices.timerLatch.length > 0 ? devices.timerLatch : counterBytes(pc);
  devices.timerLatch = rest;
  return byte;
}

export function writeCounter(pc: Pc, byte: number): void {
  const { devices } = pc;
  if (devices.timerAccess === 3 && devices.timerLowByte === undefined) {
    devices.timerLowByte = byte;
    return;
  }
  const divisor = devices.timerAccess === 1 ? byte : (byte << 8) | (devices.timerLowByte ?? 0);
  devices.timerDivisor = divisor || 0x10000;
  devices.timerLowByte = undefined;
  restartTimer(pc);
  pc.cpu.stop();
}

/** Only the first of the three counters is kept: the others are for memory and the speaker. */
export function commandTimer(pc: Pc, command: number): void {
  const { devices } = pc;
  const access = (command >> 4) & 3;
  if (command >> 6 !== 0) return;
  devices.timerLatch = access === 0 ? counterBytes(pc) : [];
  if (access === 0) return;
  devices.timerAccess = access;
  devices.timerMode = (command >> 1) & (command & 4 ? 3 : 7);
  devices.timerLowByte = undefined;
}
