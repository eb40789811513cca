import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/words.ts';
import { mapBytes, type StoredBytes } from '../../formats/storage/bytes.ts';
import type { Maze } from '../../level/level.ts';
import { type Storage, storageIn } from '../../level/storage.ts';
import { cellsOfTable, type TableContents } from '../../verify/routine.ts';
import type { MapSymbol } from '../build/symbol-map.ts';
import type { ProgramBindings } from './bindings.ts';
import type { Caller } from './caller.ts';
import { elementSizeAt, type Program, PROGRAM_END } from './program.ts';

/** More than a segment, so that a table that is too long for one is told so. */
const LONGEST_TABLE = 1 << 19;

/** A linked table is stored as its link says. Any other is a copy that the routine reads in place. */
function storageOf({ links, table }: Maze, name: string): Storage {
  const link = links.find(({ label }) => label?.toLowerCase() === name.toLowerCase());
  const storage = { ...table, ...storageIn(link ?? {}) };
  const { bits, skip, stride, lowBitsFirst, byColumns, flip } = storage;
  return link && !storage.rowPointers
    ? storage
    : { bits, skip, stride, lowBitsFirst, byColumns, flip };
}

/** Puts a table into a program, and runs the program's set-up. */
export class TableLoader {
  /** What the user should know about the table. */
  readonly notes: string[] = [];
  private readonly stored: StoredBytes | undefined;
  private readonly tableSize: number;

  constructor(
    private readonly caller: Caller,
    private readonly program: Program,
    private readonly bindings: ProgramBindings,
    private readonly level: Maze,
  ) {
    this.stored = bindings.table && this.mapTable(bindings.table);
    this.tableSize = this.stored?.byteLength ?? 0;
    this.checkRoom();
  }

  private mapTable({ name, value }: MapSymbol): StoredBytes {
    const { caller, level, program } = this;
    const { width, height } = level.grid;
    const storage = storageOf(level, name);
    // Cells of less than a byte share an element, which may be a word.
    const elementSize = storage.bits < 8 ? elementSizeAt(program, name) : undefined;
    const bytes = caller.machine.read(caller.base + value, LONGEST_TABLE);
    return mapBytes(bytes, { ...storage, width, height }, { elementSize });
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
    const { caller, level, bindings, stored } = this;
    if (!bindings.table || !stored) return;
    const cells = cellsOfTable(table, level.grid.cells.length);
    const bytes = stored.bytesWith({ ...level.grid, cells });
    if (bytes.length > this.tableSize) {
      const reason = `${bindings.table.name} has room for ${counted(this.tableSize, 'byte')}, and the cells pack into ${bytes.length}`;
      throw new InputError(reason, { file: this.program.name });
    }
    caller.machine.write(caller.base + bindings.table.value, bytes);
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
