import type { Span } from '../machine.ts';
import { programLayout } from './ines.ts';
import { type Console, overhear } from './jsnes.ts';
import { Pages } from './pages.ts';

export const RAM_SIZE = 0x800;
const [WORK_RAM, ROM, WINDOW] = [0x6000, 0x8000, 0x2000];

/** What the processor can address, as flat addresses that do not change when a bank is switched. */
export class AddressSpace {
  /** Where in the program each 8 KiB of the processor's upper half now is. */
  windows: readonly number[] = [0, 0, 0, 0];
  readonly ram: Pages;
  readonly workRam: Pages;
  readonly program: Pages;
  private readonly programAddress: number;
  private readonly seen: Uint8Array;

  constructor({ cpu, mmap, rom }: Console, binary: Uint8Array) {
    const { offset, length, address } = programLayout(binary);
    const program = new Uint8Array(length);
    program.set(binary.subarray(offset, offset + length));
    // The mapper must switch in what has been painted, not what the file held.
    rom.rom = rom.rom.map((_, bank) =>
      program.subarray(bank * 2 * WINDOW, (bank + 1) * 2 * WINDOW),
    );
    this.seen = cpu.mem;
    this.programAddress = address;
    this.ram = new Pages(cpu.mem.subarray(0, RAM_SIZE), 0);
    this.workRam = new Pages(cpu.mem.subarray(WORK_RAM, ROM), WORK_RAM);
    this.program = new Pages(program, address);

    const switchIn = (bank: number, at: number) => {
      this.windows = this.windows.with((at - ROM) / WINDOW, (bank * WINDOW) % length);
    };
    overhear(mmap, 'load8kRomBank', switchIn);
    overhear(mmap, 'loadRomBank', (bank, at) => {
      switchIn(2 * bank, at);
      switchIn(2 * bank + 1, at + WINDOW);
    });
    mmap.loadROM();
  }

  get parts(): Pages[] {
    // Writes to it do not pass the mapper, so nobody notes them.
    this.ram.isTouched = true;
    return [this.ram, this.workRam, this.program];
  }

  flat(address: number): number {
    if (address < 0x2000) return address & (RAM_SIZE - 1);
    if (address < ROM) return address;
    return this.programAddress + this.windows[(address >> 13) & 3] + (address & (WINDOW - 1));
  }

  /** Registers read as 0, since really reading one would change it. */
  byteAt(address: number): number {
    if (address >= this.programAddress)
      return this.program.bytes[address - this.programAddress] ?? 0;
    return address < RAM_SIZE || address >= WORK_RAM ? this.seen[address] : 0;
  }

  peek(address: number, size: number): number {
    let value = 0;
    for (let at = size - 1; at >= 0; at--) value = value * 256 + this.byteAt(address + at);
    return value;
  }

  write(address: number, bytes: Uint8Array): void {
    for (const part of this.parts) {
      const from = Math.max(address, part.address);
      const to = Math.min(address + bytes.length, part.address + part.bytes.length);
      if (from >= to) continue;
      part.bytes.set(bytes.subarray(from - address, to - address), from - part.address);
      part.isTouched = true;
      if (part === this.program) this.showWindows(this.windows);
    }
  }

  showWindows(windows: readonly number[]): void {
    this.windows = windows;
    windows.forEach((from, at) =>
      this.seen.set(this.program.bytes.subarray(from, from + WINDOW), ROM + at * WINDOW),
    );
  }

  read({ address, length }: Span): Uint8Array {
    if (address >= 0 && address + length <= RAM_SIZE)
      return this.seen.slice(address, address + length);
    return new Uint8Array(length).map((_, at) => this.byteAt(address + at));
  }
}
