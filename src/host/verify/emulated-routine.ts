import type { Maze } from '../../level/level.ts';
import { type Direction, DIRECTIONS } from '../../level/maze-rules.ts';
import { valueFlags } from '../../level/value-set.ts';
import { WIDTH } from '../../machines/dos/vga.ts';
import { positionsOf, trialOf } from '../../verify/maze/model.ts';
import {
  type Answers,
  callsIn,
  describeCall,
  positionAt,
  type Routine,
  sizeOf,
  type TableContents,
  type Trial,
} from '../../verify/routine.ts';
import type { ProgramBindings } from './bindings.ts';
import type { Caller } from './caller.ts';
import { isSet, type Operand, store } from './operand.ts';

const CALLS_PER_REPORT = 8192;

/** A maze routine in a 16-bit program. */
export class EmulatedRoutine implements Routine {
  directions: Direction[];
  readonly isUndirected: boolean;
  readonly mayAddVelocity: boolean;
  /** What the user should know about how the routine was called. */
  readonly notes: string[] = [];

  constructor(
    private readonly caller: Caller,
    private readonly bindings: ProgramBindings,
    private readonly level: Maze,
    /** Readies the machine for calls on a table. */
    private readonly load: (table: TableContents) => void,
    readonly hints?: Routine['hints'],
  ) {
    const [x] = bindings.position;
    this.isUndirected = bindings.directions.length === 0;
    this.directions = this.isUndirected ? ['right'] : bindings.directions;
    this.mayAddVelocity = !/next|new/i.test(x.name);
    const positions = positionsOf(level);
    if (x.size === 1 && level.rules.wordBits > 8 && positions.x + positions.width > 256) {
      this.notes.push(`${x.name} has room for one byte, so it cannot hold an x past 255.`);
    }
  }

  /** A velocity that the user did not name is only watched if a wall really zeroes it. */
  async checkGuessedVelocity(): Promise<void> {
    const { level, bindings } = this;
    const { guessedAxis, result, velocity } = bindings;
    const fill = valueFlags(level.rules.walls, level.grid).indexOf(1);
    if (guessedAxis === undefined || result || this.directions.length < 4 || fill < 0) return;
    const { x, y, width, height } = positionsOf(level);
    const area = { x: x + (width >> 2), y: y + (height >> 2), width: 1, height: 1 };
    const trials = (['right', 'down'] as const).map((way) =>
      trialOf(level, way, area, { fill }, 'a table full of walls'),
    );
    const answers = await this.ask(trials).catch(() => undefined);
    if (!answers?.[1 - guessedAxis].collides[0] || answers[guessedAxis].collides[0]) return;
    this.directions = DIRECTIONS.filter((_, way) => way >> 1 !== guessedAxis);
    this.notes.push(`A wall does not zero ${velocity[guessedAxis]!.name}.`);
  }

  async ask(trials: Trial[], onProgress?: (done: number) => void): Promise<Answers[]> {
    const { machine } = this.caller;
    const total = callsIn(trials);
    let done = 0;
    let loaded = machine.snapshot();
    return trials.map((trial, number) => {
      if (trial.table === trials[number - 1]?.table) machine.restore(loaded);
      else {
        this.load(trial.table);
        loaded = machine.snapshot();
      }
      const collides = new Uint8Array(sizeOf(trial.area));
      const test = this.testIn(trial);
      for (let index = 0; index < collides.length; index++) {
        collides[index] = Number(test(index));
        if (++done % CALLS_PER_REPORT === 0) onProgress?.(done / total);
      }
      return { collides };
    });
  }

  /** What to store before each call in one direction, and where its answer shows. */
  private inputsFor([dx, dy]: number[]) {
    const { position, velocity, result, invert, heading, constants } = this.bindings;
    const axis = dx === 0 ? 1 : 0;
    const inputs = constants.map(({ operand, value }): [Operand, number] => [operand, value]);
    if (heading) inputs.push([heading.operand, heading.values[2 * axis + Number(dx + dy > 0)]]);
    // A lone velocity is a speed if there is a heading, or else what is added to a lone position.
    const isLinear = position.length === 1 && !velocity[1];
    const isSpeed = (!velocity[axis] && !isLinear) || (heading && !velocity[1]);
    const moving = velocity[axis] ?? velocity[0];
    const step = isLinear ? dy * WIDTH + dx : dx + dy;
    if (moving) inputs.push([moving, isSpeed ? Math.abs(dx + dy) : step]);
    if (velocity[1 - axis] && !isSpeed && !isLinear) inputs.push([velocity[1 - axis]!, 0]);
    if (result) inputs.unshift([result, Number(invert)]);
    return { inputs, signal: result ?? moving!, collidesIfSet: result ? !invert : false };
  }

  private testIn(trial: Trial): (index: number) => boolean {
    const { caller } = this;
    const { routine, position } = this.bindings;
    const [first, second] = position;
    const { area } = trial;
    const { inputs, signal, collidesIfSet } = this.inputsFor(trial.given);
    return (index) => {
      caller.clearRegisters();
      for (const input of inputs) store(caller, input[0], input[1]);
      const { x, y } = positionAt(area, index);
      store(caller, first, second ? x : y * WIDTH + x);
      if (second) store(caller, second, y);
      if (!caller.call(routine)) throw caller.failure(routine, ` ${describeCall(trial, index)}`);
      return isSet(caller, signal) === collidesIfSet;
    };
  }
}
