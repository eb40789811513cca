import { InputError } from '../../base/errors.ts';
import { listed } from '../../base/words.ts';
import { hasRule } from '../../level/kinds.ts';
import type { Kind } from '../../level/level.ts';
import type { RoutineNames } from '../names.ts';
import { extract, type Sources } from './extract.ts';
import { functionsOf, type Unit } from './unit.ts';
import { usualNames, usualRoutine } from './usual-names.ts';
import { type CVariable, signatureOf, variablesOf } from './variables.ts';

/** A routine, all that it can be given, and which of that is what. */
export interface CBindings {
  unit: Unit;
  names: RoutineNames;
  /** Empty until a routine is chosen. */
  variables: CVariable[];
}

/** What is chosen stands, an empty name too. The usual names fill in the rest. */
export async function bind(
  unit: Unit,
  sources: Sources,
  kind: Kind,
  chosen: RoutineNames,
): Promise<CBindings> {
  const functions = functionsOf(unit);
  const asked = chosen.routine?.toLowerCase();
  const routine = asked
    ? [chosen.routine, ...functions].find(
        (name) => name!.toLowerCase() === asked && functions.includes(name!),
      )
    : usualRoutine(functions);
  if (!routine) return { unit, names: { ...chosen, routine }, variables: [] };

  const slices = await extract(new Map([[unit, [routine]]]), sources);
  const variables = variablesOf(slices, routine);
  const assigned = new Set(slices.flatMap((slice) => [...slice.assigned]));
  const { returnsValue } = signatureOf(unit, routine);
  const taken = [...Object.values(chosen), ...settingTargets(chosen)];
  const free = variables.filter(({ name }) => !taken.includes(name));
  const usual = usualNames({ kind, routine, returnsValue, variables: free, assigned });
  const given = Object.entries(chosen).filter(([, value]) => value !== undefined);
  return { unit, variables, names: { ...usual, ...Object.fromEntries(given), routine } };
}

function settingTargets({ set = [], heading }: RoutineNames): string[] {
  return [...set, ...(heading ? [heading] : [])].map((text) => text.split('=')[0].trim());
}

/** `game` for `game->board[{row}]`. */
export function rootOf(expression: string): string {
  return /\w+/.exec(expression)?.[0] ?? '';
}

const WHAT = { x: 'x', y: 'y', table: 'the table', piece: 'the piece', result: 'its answer' };

/** Throws unless the routine can be told all that it needs. */
export function checkComplete({ unit, names, variables }: CBindings, kind: Kind): void {
  const refuse = (reason: string) => new InputError(reason, { file: unit.path });
  if (!names.routine) {
    const functions = functionsOf(unit);
    if (functions.length === 0) throw refuse('defines no function');
    throw refuse(`say which is the routine with --routine: ${listed(functions, 'or')}`);
  }
  const { parameters, returnsValue } = signatureOf(unit, names.routine);
  const isSet = (pattern: RegExp) => names.set?.some((text) => pattern.test(text));
  const has = {
    table: names.table,
    x: names.x || isSet(/\{x\}/),
    y: names.y || isSet(/\{y\}/),
    piece: !hasRule({ kind }, 'pieces') || names.piece || names.mask || isSet(/\{(piece|mask)\}/),
    result: returnsValue || names.result || names.velocity,
  };
  for (const [key, what] of Object.entries(WHAT)) {
    if (has[key as keyof typeof has]) continue;
    const fitting = variables.filter(({ derivations }) => !derivations[0] === (key !== 'table'));
    const choices = listed(fitting.map(({ name }) => name));
    throw refuse(
      `say where ${names.routine} has ${what} with --${key}${choices && `. It uses ${choices}`}`,
    );
  }
  const { x, y, table, piece, rotation, mask, result, velocity = '', init = [] } = names;
  const told = [x, y, table, piece, rotation, mask, result, velocity, ...init];
  const mentioned = new Set([...told, ...settingTargets(names)].join(' ').match(/\w+/g));
  const idle = parameters.find(({ name }) => !mentioned.has(name));
  if (idle) throw refuse(`say what to pass as ${idle.name}, as in --set ${idle.name}=0`);
}
