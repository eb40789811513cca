import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { InputError } from '../../../base/errors.ts';
import type { Rect } from '../../../base/geometry.ts';
import { countBytes } from '../../../level/grid.ts';
import type { Level } from '../../../level/level.ts';
import { type Direction, DIRECTIONS } from '../../../level/maze-rules.ts';
import type { CBindings } from '../../../verify/c/bindings.ts';
import type { OutsideRead } from '../../../verify/report.ts';
import {
  describeCall,
  positionAt,
  type Routine,
  sizeOf,
  type TableContents,
  type Trial,
} from '../../../verify/routine.ts';
import { type DriverOptions, type DriverRun, runRoutine } from './run-routine.ts';

const CAUSES: Record<string, string> = {
  SEGV: 'crashed on a bad address',
  FPE: 'divided by zero',
  ABRT: 'aborted',
  'stack-overflow': 'ran out of stack',
};
/** Further than any position that is asked about. */
const FAR = 2 ** 24;

function callAt(trials: Trial[], call: number) {
  for (const trial of trials) {
    if (call < sizeOf(trial.area)) return { trial, index: call };
    call -= sizeOf(trial.area);
  }
}

/** A built routine, run on the user's own computer. */
export class CRoutine implements Routine {
  readonly outsideReads: OutsideRead[] = [];
  readonly directions: Direction[];
  readonly mayAddVelocity: boolean;
  readonly hints = {
    ignoresTable: 'Check that the table is the one that it reads.',
    inverted: 'If it answers whether the way is free, invert its result.',
  };
  positions?: Rect;

  constructor(
    private readonly program: string,
    private readonly level: Level,
    private readonly bindings: CBindings,
    private readonly options: Pick<DriverOptions, 'timeout' | 'signal'>,
  ) {
    const { direction, velocity, heading, x = '', set = [] } = bindings.names;
    const isTold = velocity || heading || set.some((text) => /\{(velocity|way)/.test(text));
    const hasOneList = 'probes' in level.rules && Array.isArray(level.rules.probes);
    this.directions = direction ? [direction] : isTold || !hasOneList ? [...DIRECTIONS] : ['right'];
    this.mayAddVelocity = Boolean(velocity) && !/next|new/i.test(x);
  }

  private run(trials: Trial[], onProgress?: (done: number) => void): Promise<DriverRun> {
    return runRoutine(this.program, trials, {
      ...this.options,
      cellCount: this.level.grid.cells.length,
      isOwn: (file) => isAbsolute(file) && existsSync(file),
      onProgress,
    });
  }

  private failure({ faults, hasHung, answered }: DriverRun, trials: Trial[]): InputError {
    const { routine } = this.bindings.names;
    const last = faults.findLast(({ call }) => call === answered);
    const call = callAt(trials, answered);
    const what = hasHung
      ? `did not return in ${this.options.timeout} s`
      : (CAUSES[last?.cause ?? ''] ?? 'ended the program');
    const reason = call
      ? `${routine} ${what} ${describeCall(call.trial, call.index)}`
      : `the set-up ${what}, before ${routine} was called`;
    return new InputError(reason, last?.place ?? { file: this.bindings.unit.path });
  }

  /** Runs the set-up alone, which tells the table's size and what x and y can hold. */
  async prepare(): Promise<void> {
    const run = await this.run([]);
    const [sized, [across, down] = []] =
      [...run.told].find(([what]) => what.startsWith('size ')) ?? [];
    if (sized) {
      const { width, height } = this.level.grid;
      const name = sized.slice('size '.length);
      const size = down ? `is ${across}x${down}` : `has ${across} elements`;
      const [wanted, hint] =
        name === this.bindings.names.table
          ? [
              `the level is ${width}x${height}`,
              `. If the level is only a part of it, name a cell, as in --table '${name}[{row} + 2][{column}]'`,
            ]
          : ['a mask is 4x4', ''];
      throw new InputError(`${name} ${size}, but ${wanted}${down ? hint : ''}`, {
        file: this.bindings.unit.path,
      });
    }
    if (!run.answers) throw this.failure(run, []);
    const [[x, width], [y, height]] = ['x', 'y'].map((axis) => {
      const [isSigned, bytes] = run.told.get(axis) ?? [1, 4];
      const count = Math.min(FAR, 256 ** bytes);
      return [isSigned ? -count / 2 : 0, count];
    });
    this.positions = { x, y, width, height };
  }

  /** Only then is a bad index the routine's fault: no game is made for every byte. */
  private holdsOnlyTheLevelsValues(table: TableContents): boolean {
    const { grid } = this.level;
    const counts = countBytes(grid);
    const values = ArrayBuffer.isView(table)
      ? table
      : [table.fill, table.except?.byte ?? table.fill];
    return values.every((value) => counts[value] > 0);
  }

  async ask(trials: Trial[], onProgress?: (done: number) => void) {
    const run = await this.run(trials, onProgress);
    if (!run.answers) throw this.failure(run, trials);
    for (const { call, place } of run.faults) {
      const { trial, index } = callAt(trials, call) ?? {};
      if (!trial || !this.holdsOnlyTheLevelsValues(trial.table)) continue;
      const { file, line } = place ?? { file: this.bindings.unit.path };
      if (this.outsideReads.some((each) => each.file === file && each.line === line)) continue;
      const { x, y } = positionAt(trial.area, index!);
      this.outsideReads.push({ file, line, x, y, circumstances: trial.what });
    }
    return run.answers;
  }
}
