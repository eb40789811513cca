import type { BuiltGame } from '../built-game.ts';
import { isHooked, KEYBOARD_VECTOR, SERVICES, TIMER_VECTOR, USER_TIMER_VECTOR } from './bios.ts';
import { type Bus, Cpu } from './cpu/cpu.ts';
import { CF, flagsOf, IF, ZF } from './cpu/flags.ts';
import type { Instruction } from './cpu/instruction.ts';
import { CONTROL, SP, SS } from './cpu/registers.ts';
import { latchScanCode, nextScanCodeAt, peekKey, takeScanCode } from './keyboard.ts';
import { BIOS_SEGMENT } from './layout.ts';
import { Memory } from './memory.ts';
import { asHex, Ended, lack, newDevices, type Pc, type Registers, registersOf } from './pc.ts';
import { readPort, writePort } from './ports.ts';
import { countTick, runTimer } from './timer.ts';

/** DOSBox's speed unless it is told otherwise. */
const USUAL_CYCLES_PER_SECOND = 3_000_000;
/** What a call of the BIOS costs in DOSBox, beyond the `int`. */
const SERVICE_CYCLES = 2;
const [TIMER_LINE, KEYBOARD_LINE] = [1, 2];
const KEYBOARD_PORT = 0x60;

const FAULTS: Record<number, string> = {
  0: 'divided by zero, or into a result too large for its register',
  5: 'failed a bound check',
  6: 'ran into bytes that are no instruction',
};

/** For each interrupt, the calls that give the game a key, and whether they wait for one. */
const KEY_CALLS: Record<number, Record<number, 'waits' | 'looks'>> = {
  0x16: { 0: 'waits', 1: 'looks', 2: 'looks', 0x10: 'waits', 0x11: 'looks', 0x12: 'looks' },
  0x21: { 1: 'waits', 6: 'looks', 7: 'waits', 8: 'waits', 0x0a: 'waits', 0x0b: 'looks' },
};

/** Joins the processor to the devices, the BIOS and DOS. */
export class PcBoard implements Bus, Pc {
  readonly memory = new Memory();
  readonly cpu: Cpu = new Cpu(this.memory, this);
  readonly cyclesPerSecond: number;
  readonly devices = newDevices();
  private readonly registers: Registers = registersOf(this.cpu);
  readonly lack = lack;

  constructor(readonly game: BuiltGame) {
    this.cyclesPerSecond = game.cyclesPerSecond ?? USUAL_CYCLES_PER_SECOND;
  }

  input(port: number): number {
    return readPort(this, port);
  }

  output(port: number, value: number): void {
    writePort(this, port, value);
  }

  private serve(vector: number): void {
    const { cpu, devices } = this;
    (SERVICES[vector] ?? lack(`int ${asHex(vector)}`))(this, this.registers);
    if (!devices.sleep && devices.waitingAt === cpu.current.address) devices.waitingAt = -1;
  }

  /** A call of the BIOS is one instruction, so stepping stays in the game's own source. */
  interrupt(vector: number): boolean {
    if (isHooked(this, vector)) return false;
    // The keyboard's calls allow interrupts, so they work for a game that has shut them out.
    if (this.devices.keyInterrupt && vector in KEY_CALLS) this.settle(true);
    this.serve(vector);
    if (!this.devices.sleep) this.cpu.spend(SERVICE_CYCLES);
    return true;
  }

  /** Reached by a handler of the game's that passes a call on, with the caller's flags stacked. */
  service(vector: number): void {
    const { cpu, memory } = this;
    if (cpu.current.address < BIOS_SEGMENT * 16) return cpu.fault(6);
    this.serve(vector);
    if (vector < 0x10 || vector === USER_TIMER_VECTOR) return;
    const stacked = cpu.linear(SS, cpu.state[SP] + 4);
    const results = CF | ZF;
    memory.set(stacked, 2, (memory.get(stacked, 2) & ~results) | (flagsOf(cpu.state) & results));
  }

  fault(vector: number): void {
    if (!isHooked(this, vector)) throw new Ended('fault', FAULTS[vector]);
  }

  /**
   * A game's own handler gets the codes that are waiting one straight after another. Keys come at
   * the start of a frame, so a game that looks early would else see only the first, every time.
   */
  resume(): void {
    const { cpu, devices } = this;
    if (devices.scanCodes.length === 0 || devices.inService & KEYBOARD_LINE) return;
    if (!isHooked(this, KEYBOARD_VECTOR)) return;
    devices.nextScanCodeAt = cpu.cycle;
    cpu.stop();
  }

  halt(): void {
    if (!(this.cpu.state[CONTROL] & IF)) throw new Ended('halt', 'halted with interrupts off');
    this.devices.sleep = 'interrupt';
    this.cpu.stop();
  }

  /** How an instruction would ask for a key, if it were run now. */
  asking({ name, immediate }: Instruction): 'waits' | 'looks' | undefined {
    const { ah, al, dl, dx } = this.registers;
    if (name === 'in') {
      const port = immediate || dx;
      return port === KEYBOARD_PORT && !(this.devices.inService & KEYBOARD_LINE)
        ? 'looks'
        : undefined;
    }
    if (name !== 'int') return undefined;
    const call = immediate === 0x21 && ah === 0x0c ? al : ah;
    return immediate === 0x21 && call === 6 && dl !== 0xff
      ? undefined
      : KEY_CALLS[immediate]?.[call];
  }

  get hasKey(): boolean {
    return this.devices.heldCharacter !== 0 || peekKey(this) !== undefined;
  }

  /** The line that the interrupt controller would pass on, or 0. */
  private get raised(): number {
    const { ticksOwed, keyInterrupt, masked, inService } = this.devices;
    const lines = ((ticksOwed > 0 ? TIMER_LINE : 0) | (keyInterrupt ? KEYBOARD_LINE : 0)) & ~masked;
    const first = lines & -lines;
    return inService & (first * 2 - 1) ? 0 : first;
  }

  private get takesInterrupts(): boolean {
    const { cpu, devices } = this;
    return !!devices.sleep || ((cpu.state[CONTROL] & IF) !== 0 && cpu.heldAt !== cpu.cycle);
  }

  private acknowledge(line: number): void {
    const { devices } = this;
    if (line === TIMER_LINE) devices.ticksOwed--;
    else devices.keyInterrupt = false;
    if (devices.sleep === 'interrupt') devices.sleep = undefined;
  }

  private isTheGames(line: number): boolean {
    if (line === KEYBOARD_LINE) return isHooked(this, KEYBOARD_VECTOR);
    return isHooked(this, TIMER_VECTOR) || isHooked(this, USER_TIMER_VECTOR);
  }

  /** Brings the devices up to now. An interrupt that only the BIOS handles takes no time. */
  settle(allowed = this.takesInterrupts): void {
    const { cpu, devices } = this;
    runTimer(this);
    for (;;) {
      if (nextScanCodeAt(this) <= cpu.cycle) latchScanCode(this);
      const line = this.raised;
      if (line === 0 || !allowed || this.isTheGames(line)) break;
      this.acknowledge(line);
      if (line === TIMER_LINE) countTick(this);
      else takeScanCode(this);
    }
    cpu.interruptWaiting = this.raised !== 0;
    const { sleep, wakeAt } = devices;
    if (sleep === 'key' ? this.hasKey : sleep === 'time' && cpu.cycle >= wakeAt) {
      devices.sleep = undefined;
    }
  }

  /** Enters the game's handler, if a device calls for it. That takes a cycle. */
  enterHandler(): boolean {
    const { cpu, devices } = this;
    const line = this.raised;
    if (line === 0 || !this.takesInterrupts) return false;
    this.acknowledge(line);
    devices.sleep = undefined;
    devices.inService |= line;
    cpu.enterHandler(line === TIMER_LINE ? TIMER_VECTOR : KEYBOARD_VECTOR, true);
    cpu.cycle++;
    return true;
  }

  /** The next cycle at which a device does something of its own accord. */
  get nextEvent(): number {
    const { cpu, devices } = this;
    if (cpu.heldAt === cpu.cycle) return cpu.cycle + 1;
    const wake = devices.sleep === 'time' ? devices.wakeAt : Infinity;
    return Math.min(Math.ceil(devices.nextTick), nextScanCodeAt(this), wake);
  }
}
