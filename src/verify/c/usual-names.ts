import type { Kind } from '../../level/level.ts';
import type { RoutineNames } from '../names.ts';
import type { CVariable } from './variables.ts';

/** `game->nextPosX` is "next pos x". */
function wordsOf(name: string): string {
  const last = name.split(/\.|->/).at(-1)!;
  return last
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .replaceAll('_', ' ')
    .trim()
    .toLowerCase();
}

const SAYS_FREE = /\b(fits?|can|valid|free|legal|allowed|possible|ok)\b/;
const ROUTINES = [
  /^(does collide|is colliding)$/,
  /colli[ds]/,
  SAYS_FREE,
  /\b(blocked|hits?|overlaps?)\b/,
];

function axis(letter: string, line: string): RegExp[] {
  const not = '(?!.*\\b(d|delta|dir|vel|velocity|speed|size|max|min|offset|corner)\\b)';
  return [
    `\\b(next|new)\\b.*\\b${letter}\\b`,
    `^(current )?${letter}$`,
    `\\b${letter}\\b|^(p|n|t|c|pos|cur|new|next)${letter}$|^${letter}pos$`,
    `\\b(${line})\\b`,
  ].map((pattern) => new RegExp(`^${not}.*(${pattern})`));
}

/** For each thing that a routine is given, what games call it, the surest first. */
const USUAL = {
  x: axis('x', 'col|column'),
  y: axis('y', 'row'),
  piece: [
    /^(current |cur )?(piece|shape|block|figure|tetromino|typ|type|kind)( type| id| index)?$/,
    /\b(piece|shape|figure|tetromino|typ|type|kind|id)$/,
  ],
  rotation: [/\b(rotation|rot|orientation|ori|angle)\b/, /^r$|\b(state|turn|dir)$/],
  mask: [/^(piece |shape )?mask$/],
  velocityX: [/^(d|v|vel|velocity|speed) ?x$/, /\b(vel|velocity|speed) x$|^x (vel|speed)/],
  velocityY: [/^(d|v|vel|velocity|speed) ?y$/, /\b(vel|velocity|speed) y$|^y (vel|speed)/],
  result: [/colli|\b(hit|blocked)\b/],
  width: [/^(width|w|cols|columns)$/],
  height: [/^(height|h|rows)$/],
};
const TABLES = [
  /^(play field|maze model)$/,
  /field|board|maze|well|grid|map|level|arena|matrix/,
  /table/,
];
const SHAPES = [/piece|shape|block|figure|tetromino/, /^(array|cells|matrix|data)$/];

function first(patterns: RegExp[], names: string[]): string | undefined {
  return patterns.flatMap((pattern) => names.filter((name) => pattern.test(wordsOf(name))))[0];
}

/** The one function whose name says that it is the test. */
export function usualRoutine(functions: string[]): string | undefined {
  const alike = ROUTINES.map((pattern) => functions.filter((name) => pattern.test(wordsOf(name))));
  const surest = alike.find((names) => names.length > 0);
  return surest?.length === 1 ? surest[0] : undefined;
}

interface Candidates {
  pick(patterns: RegExp[], names: string[]): string | undefined;
  numbers: string[];
  /** The numbers that the routine does not set. */
  inputs: string[];
  /** The arrays of two dimensions, but for the table. */
  squares: string[];
}

/** What a routine is told of the thing that moves, besides where it is. */
const MOVER_NAMES: Record<Kind, (candidates: Candidates) => RoutineNames> = {
  maze({ pick, numbers }) {
    const velocity = [pick(USUAL.velocityX, numbers), pick(USUAL.velocityY, numbers)];
    return velocity.every(Boolean) ? { velocity: velocity.join() } : {};
  },
  playfield({ pick, inputs, squares }) {
    const piece = pick(USUAL.piece, inputs);
    const mask = pick(USUAL.mask, inputs) ?? (piece ? undefined : pick(SHAPES, squares));
    return { piece, rotation: pick(USUAL.rotation, inputs), mask };
  },
};

interface RoutineFacts {
  kind: Kind;
  routine: string;
  returnsValue: boolean;
  variables: CVariable[];
  /** What the routine sets is its own scratch, or its answer. */
  assigned: Set<string>;
}

export function usualNames({ kind, routine, returnsValue, variables, assigned }: RoutineFacts) {
  const named = (keep: (variable: CVariable) => boolean) =>
    variables.filter(keep).map(({ name }) => name);
  const numbers = named(({ derivations }) => derivations.length === 0);
  const inputs = numbers.filter((name) => !assigned.has(name));
  const parameters = named(({ isParameter }) => isParameter);
  const pick = (patterns: RegExp[], names: string[]) =>
    first(
      patterns,
      names.filter((name) => parameters.includes(name)),
    ) ?? first(patterns, names);
  const tables = named(({ derivations }) => derivations.length === 1 || derivations.length === 2);
  const table = first(TABLES, tables) ?? (tables.length === 1 ? tables[0] : undefined);
  const names: RoutineNames = {
    routine,
    table,
    x: pick(USUAL.x, inputs) ?? first(USUAL.x, numbers),
    y: pick(USUAL.y, inputs) ?? first(USUAL.y, numbers),
    invert: returnsValue && SAYS_FREE.test(wordsOf(routine)),
  };
  const squares = named(({ derivations }) => derivations.length === 2).filter(
    (name) => name !== table,
  );
  Object.assign(names, MOVER_NAMES[kind]({ pick, inputs, numbers, squares }));
  if (!returnsValue && !names.velocity) names.result = first(USUAL.result, [...assigned]);
  return names;
}

/** The variables beside a table that hold its size, as `game->rows` does for `game->board`. */
export function sizeVariables(table: string, variables: CVariable[]) {
  const holderOf = (name: string) => name.replace(/\w+$/, '');
  const beside = variables
    .filter(({ name, derivations }) => !derivations[0] && holderOf(name) === holderOf(table))
    .map(({ name }) => name);
  return { width: first(USUAL.width, beside), height: first(USUAL.height, beside) };
}
