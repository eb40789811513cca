export function hexDigits(value: number, digits = 2): string {
  return value.toString(16).toUpperCase().padStart(digits, '0');
}

export function hex(value: number, digits = 2): string {
  return `0x${hexDigits(value, digits)}`;
}

/** A whole number as users type one: 12, -3, 0x0C, $0C, 0Ch or 0b1100. */
export function parseInteger(text: string): number | undefined {
  const match = /^([+-]?)(?:(?:0x|\$)([\da-f]+)|([\da-f]+)h|(0b[01]+|\d+))$/i.exec(text.trim());
  if (!match) return undefined;
  const [, sign, prefixed, suffixed, plain] = match;
  const value = Number(plain ?? `0x${prefixed ?? suffixed}`);
  return sign === '-' ? 0 - value : value;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** The index of the last of the ascending `numbers` that is at most `value`, or -1. */
export function lastAtMost(numbers: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = numbers.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export function mixHash(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

export function modulo(value: number, divisor: number): number {
  return ((value % divisor) + divisor) % divisor;
}

/** The first of the items that score highest. */
export function best<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let [found, most] = [undefined as T | undefined, -Infinity];
  for (const item of items) {
    const points = score(item);
    if (points > most) [found, most] = [item, points];
  }
  return found;
}
