import { basename, resolve } from 'node:path';
import { InputError, messageOf } from '../../../base/errors.ts';
import { listed } from '../../../base/words.ts';
import type { Build } from '../../../formats/source/build.ts';
import { decodeText } from '../../../formats/text.ts';
import type { Kind, Level } from '../../../level/level.ts';
import { bind, type CBindings, checkComplete } from '../../../verify/c/bindings.ts';
import { extract } from '../../../verify/c/extract.ts';
import { definitionOf, functionsOf } from '../../../verify/c/unit.ts';
import type { RoutineNames } from '../../../verify/names.ts';
import type { RoutineSource, VerifyReport } from '../../../verify/report.ts';
import { verify } from '../../../verify/verify.ts';
import { readInput } from '../../read-input.ts';
import { buildRoutine } from './build-routine.ts';
import { CRoutine } from './c-routine.ts';
import { GameSources } from './game-sources.ts';

const DEFAULT_TIMEOUT = 3;

export interface CTarget extends RoutineNames {
  program: string;
  build?: Build;
  /** How many seconds it may be silent. */
  timeout?: number;
}

/** What the window offers in its lists. */
export interface CChoices {
  functions: string[];
  numbers: string[];
  tables: string[];
  /** What was chosen, with the usual names for the rest. */
  names: RoutineNames;
  /** The files whose change calls for another run. */
  files: string[];
  /** Why the chosen routine cannot be taken out. */
  failure?: string;
}

export function choicesFor(kind: Kind, target: CTarget): Promise<CChoices> {
  return GameSources.during(target.program, target.build ?? {}, undefined, async (sources) => {
    const unit = await sources.unit();
    const [functions, files] = [functionsOf(unit), [unit.path]];
    try {
      const { names, variables } = await bind(unit, sources, kind, target);
      const slices = await extract(
        new Map([[unit, names.routine ? [names.routine] : []]]),
        sources,
      );
      const places = slices.flatMap((slice) => slice.unit.places.map(({ file }) => file));
      const named = (isTable: boolean) =>
        variables.flatMap(({ name, derivations }) =>
          isTable === derivations.length > 0 ? name : [],
        );
      const all = [...new Set([...files, ...new Set(places)].map((file) => resolve(file)))];
      return { functions, numbers: named(false), tables: named(true), names, files: all };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return {
        functions,
        numbers: [],
        tables: [],
        names: target,
        files,
        failure: messageOf(error),
      };
    }
  });
}

async function sourceOf({ unit, names }: CBindings): Promise<RoutineSource> {
  const { startPosition, endPosition } = definitionOf(unit, names.routine!)!.node;
  const [{ file, line }, last] = [unit.places[startPosition.row], unit.places[endPosition.row]];
  const lines = decodeText((await readInput(file)).bytes).split(/\r\n?|\n/);
  return { file, line, lines: lines.slice(line - 1, last.line) };
}

/** Every guess is said aloud, since a wrong one would read as a fault of the routine. */
function describeBindings({ names }: CBindings): string {
  const roles = ['table', 'x', 'y', 'piece', 'rotation', 'mask', 'velocity', 'result'] as const;
  const given = roles.flatMap((role) => (names[role] ? `${names[role]} as ${role}` : []));
  const inverted = names.invert ? ' A true answer was taken to mean that the way is free.' : '';
  return `${names.routine} was called with ${listed(given)}.${inverted}`;
}

export function verifyC(
  level: Level,
  target: CTarget,
  onProgress?: (done: number) => void,
  signal?: AbortSignal,
): Promise<VerifyReport> {
  const { program, build = {}, timeout = DEFAULT_TIMEOUT } = target;
  if (level.table.bits < 8) {
    throw new InputError('a routine that reads cells of less than a byte needs a harness', {
      file: program,
    });
  }
  return GameSources.during(program, build, signal, async (sources) => {
    const bindings = await bind(await sources.unit(), sources, level.kind, target);
    checkComplete(bindings, level.kind);
    const built = await buildRoutine(level, bindings, sources);
    const routine = new CRoutine(built, level, bindings, { timeout, signal });
    await routine.prepare();
    const report = await verify(level, routine, onProgress);
    const { outsideReads } = routine;
    const strays = outsideReads.map(
      ({ file, line, x, y, circumstances }) =>
        `${[basename(file), line].filter(Boolean).join(':')} reads outside an array at ${x},${y}, ${circumstances}.`,
    );
    return {
      ...report,
      explanation: [...strays, ...report.explanation, describeBindings(bindings)],
      outsideReads,
      source: await sourceOf(bindings),
    };
  });
}
