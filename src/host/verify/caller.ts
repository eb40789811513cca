import { InputError } from '../../base/errors.ts';
import { hexDigits } from '../../base/numbers.ts';
import { parseStartKeys } from '../../game/keys.ts';
import { runToAsk, tap } from '../../game/start-keys.ts';
import { CS, DS, ES, FS, GS, IP, SP, SS } from '../../machines/dos/cpu/registers.ts';
import { DosMachine } from '../../machines/dos/dos-machine.ts';
import { BOOT_START, COM_START } from '../../machines/dos/layout.ts';
import { GRAPHICS_MODE, setMode } from '../../machines/dos/vga.ts';
import type { Snapshot } from '../../machines/machine.ts';
import { NO_SYMBOLS } from '../../machines/symbols.ts';
import type { MapSymbol } from '../build/symbol-map.ts';
import type { Program } from './program.ts';
import { nameOfAddress } from './symbols.ts';

/** Where a call returns to: an offset below every program, in DOS's prefix or the vectors. */
const RETURN = 0xfe;
const STACK_TOP = 0xfffe;
/** In seconds of the machine's time. No collision test takes one. */
const [LONGEST_CALL, LONGEST_SET_UP] = [1, 60];
const STACK_ADVICE = 'Check that each push has its pop, and that it ends in ret';

/** The processor's state, which `Operand`s are places in. */
type Registers = Int32Array;

/** A PC that calls a program's routines, in mode 13h and with no interrupts. */
export class Caller {
  readonly machine: DosMachine;
  /** The address of the program's offset 0. */
  readonly base: number;
  /** What the next call starts with, or the last one ended with. */
  readonly registers: Registers;
  private readonly loaded: Snapshot;
  private usual: Registers;
  private until = { cycle: 0, breakpoints: [0] };

  constructor(private readonly program: Program) {
    const { name: path, image: binary, origin, files } = program;
    const bootSector = origin === BOOT_START;
    const game = { path, binary, bootSector, files, symbols: NO_SYMBOLS, sources: [], inputs: [] };
    this.machine = new DosMachine({ machine: 'dos', ...game });
    this.base = bootSector ? 0 : COM_START - (origin === 0 ? 0 : 0x100);
    this.machine.write(this.base + origin, binary);
    this.registers = this.machine.board.cpu.state;
    this.usual = this.registers.slice();
    setMode(this.machine.board, GRAPHICS_MODE);
    this.loaded = this.machine.snapshot();
  }

  /** As the program was loaded. Calls start with each segment register on it, and the others 0. */
  reset(): void {
    this.machine.restore(this.loaded);
    this.usual = new Int32Array(this.registers.length);
    for (const segment of [CS, DS, ES, FS, GS, SS]) this.usual[segment] = this.base >> 4;
    this.usual[SP] = STACK_TOP;
  }

  /** Plays from the entry point, after a `reset`. Calls then start with the registers left here. */
  runTo(label: MapSymbol, startKeys = ''): void {
    const { machine } = this;
    const target = this.base + label.value;
    const breakpoints = [target];
    const end = machine.cycle + LONGEST_SET_UP * machine.cyclesPerSecond;
    const keys = parseStartKeys(startKeys, machine.keys);
    for (const key of keys) {
      if (runToAsk(machine, target)) tap(machine, typeof key === 'string' ? key : key.key, target);
    }
    // With no keys given, Enter is pressed whenever a title waits or looks for a key.
    const key = keys.length === 0;
    let asks = false;
    while (machine.next !== target && !machine.ending && machine.cycle < end) {
      if (key && (asks || machine.waitsForKey)) {
        tap(machine, 'Enter', target);
        asks = false;
      } else asks = machine.run({ cycle: end, breakpoints, key }) === 'key';
    }
    if (machine.next !== target) {
      const why = machine.ending
        ? `the game ${machine.ending.reason}${this.placeOf(machine.ending.at)}`
        : `after ${LONGEST_SET_UP} s it is${this.placeOf(machine.next)}. If it wants keys, give them with --start-keys`;
      const reason = `does not come to ${label.name} from its entry point: ${why}`;
      throw new InputError(reason, { file: this.program.name });
    }
    this.usual = this.registers.slice();
  }

  clearRegisters(): void {
    this.registers.set(this.usual);
  }

  /** False if the routine does not return. */
  call(routine: MapSymbol, isSetUp = false): boolean {
    const { machine, registers, until } = this;
    const { cpu, devices } = machine.board;
    // Set-up may wait for the clock. A handler would move things under a collision test.
    if (!isSetUp) devices.masked = 0xff;
    cpu.push(RETURN, 2);
    registers[IP] = (this.base + routine.value - registers[CS] * 16) & 0xffff;
    until.breakpoints[0] = registers[CS] * 16 + RETURN;
    until.cycle = cpu.cycle + (isSetUp ? LONGEST_SET_UP : LONGEST_CALL) * machine.cyclesPerSecond;
    return machine.run(until) === 'breakpoint';
  }

  private placeOf(address: number): string {
    const name = nameOfAddress(this.program, address - this.base);
    return name ? ` in ${name}` : '';
  }

  /** Why the last call did not return. `when` says which call that was. */
  failure({ name }: MapSymbol, when = ''): InputError {
    const [what, advice] = this.describeStop();
    return new InputError(`${name} ${what}${when}${advice ? `. ${advice}` : ''}`, {
      file: this.program.name,
    });
  }

  private describeStop(): [what: string, advice?: string] {
    const { machine, registers } = this;
    const { ending, next, waitsForKey } = machine;
    const place = this.placeOf(ending?.at ?? next);
    if (ending?.kind === 'halt' || machine.board.devices.sleep === 'interrupt') {
      return ['halted the processor', 'No interrupt comes to end a hlt'];
    }
    if (!place) {
      return [
        `ran off to ${hexDigits(registers[CS], 4)}:${hexDigits(registers[IP], 4)}`,
        STACK_ADVICE,
      ];
    }
    if (ending) return [ending.reason + (ending.kind === 'unsupported' ? ',' : '') + place];
    if (waitsForKey) return [`waited for a key${place}`];
    return ['did not return', `It may loop for ever. ${STACK_ADVICE}`];
  }
}
