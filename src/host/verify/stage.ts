import { cellsIntoTable, elementsNeeded } from '../../formats/table-shape.ts';
import { InputError } from '../../base/errors.ts';
import type { Maze } from '../../level/level.ts';
import { counted } from '../../base/numbers.ts';
import { cellsOfTable, type TableContents } from '../../verify/routine.ts';
import type { Bindings } from './bindings.ts';
import type { Caller } from './caller.ts';
import { type Program, PROGRAM_END } from './program.ts';

/** Puts a table into a program, and runs the program's set-up. */
export class Stage {
  /** What the user should know about the table. */
  readonly notes: string[] = [];
  private readonly tableSize: number;

  constructor(
    private readonly caller: Caller,
    private readonly program: Program,
    private readonly bindings: Bindings,
    private readonly level: Maze,
  ) {
    const elementSize = Math.max(1, level.table.bits / 8);
    this.tableSize = elementsNeeded({ ...level.grid, ...level.table }) * elementSize;
    this.checkRoom();
  }

  private checkRoom(): void {
    const { table, routine, inits, position, velocity, result } = this.bindings;
    if (!table) return;
    const isWithin = (at: number) => at > table.value && at < table.value + this.tableSize;
    const size = counted(this.tableSize, 'byte');
    const variables = [...position, result, ...velocity].filter((each) => each && !each.isRegister);
    const needed = [routine, ...inits, ...variables.map((each) => ({ ...each!, value: each!.at }))];
    const victim = needed.find(({ value }) => isWithin(value) || value === table.value)?.name;
    if (victim || table.value + this.tableSize > PROGRAM_END) {
      const reason = `${table.name} has no room for the level's ${size}: they would run into ${victim ?? 'the stack'}`;
      throw new InputError(reason, { file: this.program.name });
    }
    const next = this.program.symbols.find(({ section, value }) => section && isWithin(value));
    if (next) this.notes.push(`The level's ${size} run on from ${table.name} over ${next.name}.`);
  }

  isInTable(address: number): boolean {
    const offset = address - this.caller.base - (this.bindings.table?.value ?? Infinity);
    return offset >= 0 && offset < this.tableSize;
  }

  putTable(table: TableContents): void {
    const { caller, level, bindings } = this;
    if (!bindings.table) return;
    const address = caller.base + bindings.table.value;
    const bytes = caller.machine.read(address, this.tableSize);
    const View = { 16: Uint16Array, 32: Uint32Array }[level.table.bits as number] ?? Uint8Array;
    const cells = cellsOfTable(table, level.grid.cells.length);
    cellsIntoTable(new View(bytes.buffer as ArrayBuffer), { ...level.grid, cells }, level.table);
    caller.machine.write(address, bytes);
  }

  /** Starts the program afresh. Its set-up may copy the table, or may be what fills it. */
  load(table: TableContents): void {
    const { caller } = this;
    const { runTo, startKeys, inits } = this.bindings;
    caller.reset();
    this.putTable(table);
    if (runTo) {
      caller.runTo(runTo, startKeys);
      this.putTable(table);
    }
    for (const init of inits) {
      caller.clearRegisters();
      if (!caller.call(init, true)) throw caller.failure(init);
      this.putTable(table);
    }
  }
}
