import { InputError } from '../../base/errors.ts';
import type { Maze } from '../../level/level.ts';
import { type Direction, DIRECTIONS } from '../../level/maze-rules.ts';
import { DEFAULT_NAMES, NameError, type RoutineNames } from '../../verify/names.ts';
import type { MapSymbol } from '../build/symbol-map.ts';
import { type Operand, operandOf } from './operand.ts';
import type { Program } from './program.ts';
import { addressOf, sumOf, symbolsCalled, termsOf } from './symbols.ts';

/** The user's names, found in the program. */
export interface ProgramBindings {
  routine: MapSymbol;
  inits: MapSymbol[];
  runTo?: MapSymbol;
  startKeys?: string;
  /** Missing if none was named and the usual one is not there, as a routine may read the screen. */
  table?: MapSymbol;
  /** x and y, or one offset on the screen. */
  position: [Operand, Operand] | [Operand];
  /** Along x and along y. Either may be missing. */
  velocity: (Operand | undefined)[];
  /** Which of those was found by its name's likeness to the other's. */
  guessedAxis?: number;
  result?: Operand;
  invert: boolean;
  heading?: { operand: Operand; values: number[] };
  constants: { operand: Operand; value: number }[];
  /** Those that it can be told. */
  directions: Direction[];
}

/** The name that differs from `text` in one letter `from` of its last name, as velY does from velX. */
function siblingOf(program: Program, text: string, from: string, to: string): string | undefined {
  const terms = text.split('+').map((term) => term.trim());
  const last = terms.pop()!.toLowerCase();
  const names = [...last].flatMap((letter, at) =>
    letter === from ? symbolsCalled(program, last.slice(0, at) + to + last.slice(at + 1)) : [],
  );
  return names.length === 1 ? [...terms, names[0].name].join('+') : undefined;
}

function bindVelocity(program: Program, names: RoutineNames, size: number) {
  const isLabel = (name: string) => symbolsCalled(program, name.trim())[0]?.section !== undefined;
  const bind = (text?: string) => (text ? operandOf(program, text, '--velocity', size) : undefined);
  if (!names.velocity) {
    const usual = DEFAULT_NAMES.velocity.split(',');
    if (isLabel(usual[0]))
      return { velocity: usual.map((name) => bind(isLabel(name) ? name : '')) };
    if (names.result) return { velocity: [] };
    const field = symbolsCalled(program, usual[0])[0];
    const reason = field
      ? `${field.name} is a constant here. For a field of a struc, write --velocity VARIABLE+${field.name}`
      : `has no ${usual[0]}. Say how a collision shows: --velocity NAME for a word that is zeroed, or --result NAME for a byte or flag that is set`;
    throw new NameError(reason, { file: program.name });
  }
  // Two addresses have no sum, so they can only be the two velocities.
  const parts = names.velocity.split(names.velocity.split('+').every(isLabel) ? '+' : ',');
  if (parts.length > 1) return { velocity: parts.slice(0, 2).map(bind) };
  const [named] = parts;
  const alongY = siblingOf(program, named, 'x', 'y');
  const alongX = siblingOf(program, named, 'y', 'x');
  if (alongY) return { velocity: [bind(named), bind(alongY)], guessedAxis: 1 };
  if (alongX) return { velocity: [bind(alongX), bind(named)], guessedAxis: 0 };
  return { velocity: [bind(named)] };
}

function bindSetting(program: Program, text: string, option: string, form: string) {
  const [name, list = '', ...rest] = text.split('=');
  const values = list.split(',');
  if (!list || rest.length > 0 || values.length !== form.split(',').length) {
    throw new InputError(`${option} takes ${form}, not "${text}"`);
  }
  const valueOf = (value: string) =>
    (value.trim().startsWith('-') ? -1 : 1) *
    sumOf(termsOf(program, value.trim().replace(/^-/, ''), option));
  // A field of a struc may be a byte, and its neighbour must not be written.
  const size = option === '--heading' ? 1 : 2;
  return { operand: operandOf(program, name, option, size), values: values.map(valueOf) };
}

/** The map gives no size for a field of a struc, but x and y one byte apart are bytes. */
function sized<Pair extends (Operand | undefined)[]>(pair: Pair): Pair {
  const [a, b] = pair;
  if (!a || !b || a.isRegister || Math.abs(a.at - b.at) !== 1) return pair;
  return [a, b].map((operand) => ({ ...operand, size: 1 })) as Pair;
}

export function bind(program: Program, level: Maze, names: RoutineNames): ProgramBindings {
  const named = (key: 'routine' | 'x' | 'y') => names[key] || DEFAULT_NAMES[key];
  const wordSize = Math.max(2, level.rules.wordBits / 8);
  const routine = addressOf(program, named('routine'), '--routine');
  const along = (key: 'x' | 'y') => operandOf(program, named(key), `--${key}`, wordSize);
  const position: ProgramBindings['position'] = names.position
    ? [operandOf(program, names.position, '--position')]
    : sized([along('x'), along('y')]);
  const usualTables = [DEFAULT_NAMES.table, ...level.links.flatMap(({ label }) => label ?? [])];
  const table = names.table || usualTables.find((name) => symbolsCalled(program, name).length > 0);
  const motion = bindVelocity(program, names, wordSize);
  const heading = names.heading
    ? bindSetting(program, names.heading, '--heading', 'NAME=LEFT,RIGHT,UP,DOWN')
    : undefined;

  const velocityFor = (way: number) => motion.velocity[position.length === 1 ? 0 : way >> 1];
  let directions = DIRECTIONS.filter((_, way) => heading ?? velocityFor(way));
  if (names.direction) directions = [names.direction];
  else if (directions.length === 0 && !Array.isArray(level.rules.probes)) {
    throw new InputError(
      'the rules have probes for each direction, so the routine must be told one: add --velocity, --heading or --direction',
    );
  }
  return {
    routine,
    inits: (names.init ?? []).map((name) => addressOf(program, name, '--init')),
    runTo: names.runTo ? addressOf(program, names.runTo, '--run-to') : undefined,
    startKeys: names.startKeys ?? level.game?.startKeys,
    table: table ? addressOf(program, table, '--table') : undefined,
    position,
    ...motion,
    velocity: sized(motion.velocity),
    result: names.result ? operandOf(program, names.result, '--result', 1) : undefined,
    invert: names.invert ?? false,
    heading,
    constants: (names.set ?? []).map((text) => {
      const { operand, values } = bindSetting(program, text, '--set', 'NAME=VALUE');
      return { operand, value: values[0] };
    }),
    directions,
  };
}
