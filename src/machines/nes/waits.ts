import type { Console, NesCpu } from './jsnes.ts';

const DOTS_A_CYCLE = 3;

function registersOf(cpu: NesCpu): number {
  return cpu.REG_ACC | (cpu.REG_X << 8) | (cpu.REG_Y << 16) | (cpu.getStatus() << 24);
}

/**
 * Most of a frame is a loop that waits for the next interrupt. A pass that has written nothing, read
 * no register and left the processor as it was will repeat exactly, so whole passes are only counted.
 */
export class Waits {
  private top = -1;
  private registers = 0;
  private since = 0;

  constructor(private readonly nes: Console) {}

  /** Something has happened that a wait does not do. */
  disturb(): void {
    this.top = -1;
  }

  /** For when the processor has just jumped back. It stays short of `limit`. */
  passOver(limit: number): void {
    const { cpu, ppu, papu } = this.nes;
    const registers = registersOf(cpu);
    const mayInterrupt = papu.dmc.bytesRemaining > 0 || (papu.frameIrqEnabled && !cpu.F_INTERRUPT);
    const isCalm = !mayInterrupt && !cpu.needNmi && !cpu.dmaNeedHalt;
    if (this.top === cpu.REG_PC && this.registers === registers && isCalm) {
      const period = cpu.cycles - this.since;
      const room = Math.min(limit - cpu.cycles, (ppu.nextEventDot - ppu.dotTarget) / DOTS_A_CYCLE);
      const skipped = Math.max(0, Math.floor((room - 1) / period)) * period;
      cpu.cycles += skipped;
      ppu.dotTarget += skipped * DOTS_A_CYCLE;
    }
    [this.top, this.registers, this.since] = [cpu.REG_PC, registers, cpu.cycles];
  }
}
