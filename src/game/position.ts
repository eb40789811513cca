import type { Point } from '../base/geometry.ts';
import type { PositionSetting } from '../level/game-player.ts';
import type { Machine } from '../machines/machine.ts';
import type { Symbols } from '../machines/symbols.ts';
import { type GameVariable, variableNamed } from './names.ts';

export function store(machine: Machine, { address, size }: GameVariable, value: number): void {
  machine.write(
    address,
    Uint8Array.from({ length: size }, (_, byte) => value >> (8 * byte)),
  );
}

/** The player's position in a machine's memory, in the pixels of the rules. */
export class Position {
  /** x and y, or the one offset. */
  readonly variables: GameVariable[];
  readonly unit: readonly [number, number];
  private readonly shift: readonly [number, number];
  private readonly rowLength: number | undefined;

  /** The machine should be at the top of its loop, where a name that is a number is looked up. */
  constructor(
    readonly setting: PositionSetting,
    private readonly symbols: Symbols,
    private readonly machine: Machine,
  ) {
    const names = 'offset' in setting ? [setting.offset] : [setting.x, setting.y];
    this.variables = names.map((name) => variableNamed(name, symbols, machine));
    this.rowLength = 'offset' in setting ? setting.rowLength : undefined;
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
      const isSigned = size > 1 && rowLength === undefined && unit[axis] >= 1;
      return isSigned ? (value << (32 - 8 * size)) >> (32 - 8 * size) : value;
    });
    const [x, y] = rowLength ? [values[0] % rowLength, Math.floor(values[0] / rowLength)] : values;
    return { x: Math.floor(x * unit[0]) + shift[0], y: Math.floor(y * unit[1]) + shift[1] };
  }

  /** Puts the player there, and changes nothing else. */
  write(point: Point): void {
    const { machine, variables, rowLength, unit, shift } = this;
    const [x, y] = [point.x, point.y].map((at, axis) =>
      Math.floor((at - shift[axis]) / unit[axis]),
    );
    const values = rowLength ? [y * rowLength + x] : [x, y];
    for (const [index, variable] of variables.entries()) store(machine, variable, values[index]);
  }
}
