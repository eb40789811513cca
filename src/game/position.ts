import type { Point } from '../base/geometry.ts';
import { modulo } from '../base/numbers.ts';
import type { PositionSetting } from '../level/game-player.ts';
import type { Machine } from '../machines/machine.ts';
import type { Symbols } from '../machines/symbols.ts';
import { addressNamed, type GameVariable, variableNamed } from './names.ts';

export function store(machine: Machine, { address, size }: GameVariable, value: number): void {
  machine.write(
    address,
    Uint8Array.from({ length: size }, (_, byte) => value >> (8 * byte)),
  );
}

/** The player's position in a machine's memory, in the pixels of the rules. */
export class Position {
  /** x and y, and then the column and the row that they are within; or the one offset. */
  readonly variables: GameVariable[];
  readonly unit: readonly [number, number];
  private readonly shift: readonly [number, number];
  private readonly rowLength: number | undefined;
  private readonly firstCell: number = 0;
  private readonly cellSize: readonly [number, number] | undefined;

  /** The machine should be at the top of its loop, where a name that is a number is looked up. */
  constructor(
    readonly setting: PositionSetting,
    private readonly symbols: Symbols,
    private readonly machine: Machine,
  ) {
    const named = (...names: string[]) =>
      names.map((name) => variableNamed(name, symbols, machine));
    if ('offset' in setting) {
      const { offset, rowLength, table } = setting;
      this.variables = named(offset);
      this.rowLength = rowLength;
      if (table) this.firstCell = addressNamed(table, symbols, machine) - machine.addressOf(0);
    } else {
      const { x, y, cell } = setting;
      this.variables = cell ? named(x, y, cell.column, cell.row) : named(x, y);
      this.cellSize = cell?.size;
    }
    this.unit = setting.unit ?? [1, 1];
    this.shift = setting.shift ?? [0, 0];
  }

  shifted([dx, dy]: readonly [number, number]): Position {
    const shift: [number, number] = [this.shift[0] + dx, this.shift[1] + dy];
    return new Position({ ...this.setting, shift }, this.symbols, this.machine);
  }

  /** In whole pixels. A word that has gone below 0 is negative, but a byte never is. */
  read(): Point {
    const { machine, variables, rowLength, unit, shift } = this;
    const values = variables.map(({ address, size }, axis) => {
      const value = machine.peek(address, size);
      const isSigned = size > 1 && rowLength === undefined && unit[axis % 2] >= 1;
      return isSigned ? (value << (32 - 8 * size)) >> (32 - 8 * size) : value;
    });
    const [x, y] = this.stepsIn(values);
    return { x: Math.floor(x * unit[0]) + shift[0], y: Math.floor(y * unit[1]) + shift[1] };
  }

  /** Puts the player there, and changes nothing else. */
  write(point: Point): void {
    const { machine, variables, unit, shift } = this;
    const [x, y] = [point.x, point.y].map((at, axis) =>
      Math.floor((at - shift[axis]) / unit[axis]),
    );
    const values = this.valuesFor(x, y);
    for (const [index, variable] of variables.entries()) store(machine, variable, values[index]);
  }

  private stepsIn(values: number[]): number[] {
    const { rowLength, firstCell, cellSize } = this;
    if (cellSize) return cellSize.map((size, axis) => values[axis] + values[axis + 2] * size);
    const offset = values[0] - firstCell;
    return rowLength ? [modulo(offset, rowLength), Math.floor(offset / rowLength)] : values;
  }

  private valuesFor(x: number, y: number): number[] {
    const { rowLength, firstCell, cellSize } = this;
    if (!cellSize) return rowLength ? [firstCell + y * rowLength + x] : [x, y];
    const [width, height] = cellSize;
    return [modulo(x, width), modulo(y, height), Math.floor(x / width), Math.floor(y / height)];
  }
}
