import type { Dialect } from './dialect.ts';

/** Undefined where assemblers, or the widths of their numbers, would give different answers. */
type BinaryOperator = (left: number, right: number, dialect: Dialect) => number | undefined;

const bitwise = (operate: (left: bigint, right: bigint) => bigint): BinaryOperator => {
  return (left, right, { wrapsBitwise }) => {
    if (!Number.isInteger(left) || !Number.isInteger(right)) return undefined;
    const exact = operate(BigInt(left), BigInt(right));
    return Number(wrapsBitwise ? BigInt.asIntN(32, exact) : exact);
  };
};

const shift = (operate: (left: bigint, right: bigint) => bigint): BinaryOperator => {
  return (left, right, dialect) =>
    right < 0 || right > 31 ? undefined : bitwise(operate)(left, right, dialect);
};

const held = (value: number, { hasWords }: Dialect) => (hasWords ? value & 0xffff : value);

const comparison = (holds: (left: number, right: number) => boolean): BinaryOperator => {
  return (left, right, dialect) =>
    holds(held(left, dialect), held(right, dialect)) ? (dialect.truth ?? 1) : 0;
};

const logical = (decide: (left: number, right: number) => number): BinaryOperator => {
  return (left, right, { logic = 1 }) =>
    logic === 'operand' ? decide(left, right) : decide(left, right) && logic;
};

const unsigned = (operate: BinaryOperator): BinaryOperator => {
  return (left, right, dialect) =>
    dialect.unsureNegatives && (left < 0 || right < 0)
      ? undefined
      : operate(held(left, dialect), held(right, dialect), dialect);
};

export const BINARY: Record<string, BinaryOperator> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '**': (left, right) => left ** right,
  '/': unsigned((left, right, { fractions }) =>
    fractions ? left / right : Math.trunc(left / right),
  ),
  '//': unsigned((left, right) => Math.floor(left / right)),
  '%': unsigned((left, right, { flooredModulo }) =>
    flooredModulo ? left - right * Math.floor(left / right) : left % right,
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
  '&&': logical((left, right) => left && right),
  '||': logical((left, right) => left || right),
};

export const lowByte = (value: number) => value & 0xff;
export const highByte = (value: number) => (value >> 8) & 0xff;

export const UNARY: Record<string, (value: number, dialect: Dialect) => number> = {
  '+': (value) => value,
  '-': (value) => 0 - value,
  '~': (value, { wrapsBitwise }) => (wrapsBitwise ? ~value : -1 - value),
  '!': (value, { logic = 1 }) => (value !== 0 ? 0 : logic === 'operand' ? 1 : logic),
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
