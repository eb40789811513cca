import type { Dialect } from './dialect.ts';
import type { NumberLiteral } from './numbers.ts';

type Integers = NonNullable<Dialect['integers']>;

export interface IntegerType {
  bits: number;
  isUnsigned: boolean;
}

/** A number and, in C, its type. An unsigned one below 0 has wrapped at a width that may vary. */
export interface TypedNumber {
  value: number;
  type?: IntegerType;
}

const HEEDS_SIGN = /^(?:[/%<>]|>>|[<>=!]=)$/;
const GIVES_TRUTH = /^(?:[<>!]|[<>=!]=|&&|\|\|)$/;

function fits(value: number, { bits, isUnsigned }: IntegerType): boolean {
  return isUnsigned
    ? Math.abs(value) < 2 ** bits
    : value >= -(2 ** (bits - 1)) && value < 2 ** (bits - 1);
}

/** A `long` is taken to have 32 bits, the fewest that it may. */
function typeNamed(name: string, { intBits, signedChar, signedByte }: Integers): IntegerType {
  const sizes: [RegExp, number][] = [
    [/char|byte|8/, 8],
    [/short|16/, 16],
    [/long long|64/, 64],
    [/long|32/, 32],
  ];
  const isPlain = /^(?:char|byte)$/.test(name);
  return {
    bits: sizes.find(([pattern]) => pattern.test(name))?.[1] ?? intBits,
    isUnsigned: isPlain ? !(name === 'char' ? signedChar : signedByte) : /\bu|size_t/.test(name),
  };
}

/** The first type that holds a number, as C picks one for a literal. */
export function typed(value: number, { integers }: Dialect, literal?: NumberLiteral): TypedNumber {
  if (!integers) return { value };
  const suffix = literal?.suffix.toLowerCase() ?? '';
  const least = suffix.includes('ll') ? 64 : suffix.includes('l') ? 32 : integers.intBits;
  const signs = suffix.includes('u') ? [true] : literal?.radix === 10 ? [false] : [false, true];
  for (let bits = least; bits < 64; bits *= 2) {
    const isUnsigned = signs.find((each) => fits(value, { bits, isUnsigned: each }));
    if (isUnsigned !== undefined) return { value, type: { bits, isUnsigned } };
  }
  return { value, type: { bits: 64, isUnsigned: signs[0] } };
}

/** What a cast or a declaration keeps of a value. Undefined if compilers differ on it. */
export function converted(value: number, name: string, dialect: Dialect): TypedNumber | undefined {
  const integers = dialect.integers!;
  if (name === 'bool') return typed(Number(value !== 0), dialect);
  const type = typeNamed(name, integers);
  const isExact = type.bits < 32 && /char|byte|short|\d/.test(name);
  if (!isExact) return fits(value, type) ? { value, type } : undefined;
  const kept = Number(BigInt[type.isUnsigned ? 'asUintN' : 'asIntN'](type.bits, BigInt(value)));
  return type.bits < integers.intBits ? typed(kept, dialect) : { value: kept, type };
}

/** `value`, as worked out exactly from these operands, unless it overflows or depends on a type's width. */
export function resultOf(
  value: number,
  operator: string,
  [left, right = left]: TypedNumber[],
  dialect: Dialect,
): TypedNumber | undefined {
  if (!left.type || !right.type) return { value };
  const isShift = operator === '<<' || operator === '>>';
  const isRightWider =
    right.type.bits > left.type.bits ||
    (right.type.bits === left.type.bits && right.type.isUnsigned);
  const type = isRightWider && !isShift ? right.type : left.type;
  const isUnsure = ({ value: each, type: own }: TypedNumber) =>
    each < 0 &&
    (own!.isUnsigned || type.isUnsigned) &&
    (HEEDS_SIGN.test(operator) || (own!.isUnsigned && own!.bits < type.bits));
  if (isUnsure(left) || isUnsure(right) || (isShift && right.value >= type.bits)) return undefined;
  if (GIVES_TRUTH.test(operator)) return typed(value, dialect);
  if (fits(value, type)) return { value, type };
  // Compilers let a mask be shifted into the sign bit.
  const isMask = operator === '<<' && value > 0 && value < 2 ** type.bits;
  return isMask ? { value: value - 2 ** type.bits, type } : undefined;
}
