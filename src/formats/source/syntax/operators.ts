import type { Dialect } from './dialect.ts';

/** Undefined where assemblers, or the widths of their numbers, would give different answers. */
type Binary = (left: number, right: number, dialect: Dialect) => number | undefined;

const bitwise = (operate: (left: bigint, right: bigint) => bigint): Binary => {
  return (left, right, { family }) => {
    if (!Number.isInteger(left) || !Number.isInteger(right)) return undefined;
    const exact = operate(BigInt(left), BigInt(right));
    return Number(family === 'javascript' ? BigInt.asIntN(32, exact) : exact);
  };
};

const shift = (operate: (left: bigint, right: bigint) => bigint): Binary => {
  return (left, right, dialect) =>
    right < 0 || right > 31 ? undefined : bitwise(operate)(left, right, dialect);
};

const comparison = (holds: (left: number, right: number) => boolean): Binary => {
  return (left, right, { truth = 1 }) => (holds(left, right) ? truth : 0);
};

/** Some assemblers take a negative operand as a huge unsigned one. */
const unsigned = (operate: Binary): Binary => {
  return (left, right, dialect) =>
    dialect.family === 'assembly' && (left < 0 || right < 0)
      ? undefined
      : operate(left, right, dialect);
};

export const BINARY: Record<string, Binary> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '**': (left, right) => left ** right,
  '/': unsigned((left, right, { family }) =>
    family === 'javascript' || family === 'python' ? left / right : Math.trunc(left / right),
  ),
  '//': unsigned((left, right) => Math.floor(left / right)),
  '%': unsigned((left, right, { family }) =>
    family === 'python' ? left - right * Math.floor(left / right) : left % right,
  ),
  '&': bitwise((left, right) => left & right),
  '|': bitwise((left, right) => left | right),
  '^': bitwise((left, right) => left ^ right),
  '<<': shift((left, right) => left << right),
  '>>': unsigned(shift((left, right) => left >> right)),
  '==': comparison((left, right) => left === right),
  '!=': comparison((left, right) => left !== right),
  '<': comparison((left, right) => left < right),
  '>': comparison((left, right) => left > right),
  '<=': comparison((left, right) => left <= right),
  '>=': comparison((left, right) => left >= right),
  '&&': (left, right) => Number(left !== 0 && right !== 0),
  '||': (left, right) => Number(left !== 0 || right !== 0),
};

const lowByte = (value: number) => value & 0xff;
const highByte = (value: number) => (value >> 8) & 0xff;

export const UNARY: Record<string, (value: number) => number> = {
  '+': (value) => value,
  '-': (value) => 0 - value,
  '~': (value) => -1 - value,
  '!': (value) => Number(value === 0),
  '<': lowByte,
  '>': highByte,
};

export const FUNCTIONS = new Map<string, (value: number) => number>([
  ...['.lobyte', 'lo', 'low'].map((name) => [name, lowByte] as const),
  ...['.hibyte', 'hi', 'high'].map((name) => [name, highByte] as const),
  ['ord', (value) => value],
  ['int', Math.trunc],
  ['math.floor', Math.floor],
]);
