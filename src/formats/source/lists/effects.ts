import type { Elements } from '../elements.ts';
import type { Encode } from '../syntax/character-maps.ts';
import { errorAt } from '../syntax/source-text.ts';
import { excerpt, type Token } from '../syntax/tokens.ts';

export type Ends = 'start' | 'end' | 'both';

/** What a known call does to the elements that it is given. */
export type Effect = { at: Token } & (
  | { kind: 'trim'; eachLine: boolean; ends: Ends; blanks: string }
  /** A slice, which is followed only where it cuts off a line break or a blank line. */
  | { kind: 'cut'; eachLine: boolean; ends: Ends }
  | { kind: 'dedent' | 'words' | 'unspace' }
  | { kind: 'digits'; radix: number; isSplit: boolean }
  | { kind: 'fit'; bits: number }
  | { kind: 'reshape'; width: number }
);

/** The indexes of the elements of one string, or of one line of it. */
type Text = number[];

const [TAB, NEWLINE, SPACE] = [9, 10, 32];
const DIGITS = new Map<number, Encode>(
  [10, 16].map((radix) => [radix, (code) => parseInt(String.fromCharCode(code), radix)]),
);

function linesOf(text: Text, { values }: Elements): Text[] {
  const lines: Text[] = [[]];
  for (const index of text) {
    if (values[index] === NEWLINE) lines.push([]);
    else lines[lines.length - 1].push(index);
  }
  return lines;
}

/** The elements that an effect takes out of one string. */
function removedFrom(text: Text, effect: Effect, elements: Elements): Text {
  const { values } = elements;
  const isBlank = (index: number) => values[index] === SPACE || values[index] === TAB;
  const lead = (part: Text, test = isBlank) => {
    const length = part.findIndex((index) => !test(index));
    return length < 0 ? part : part.slice(0, length);
  };
  const refuse = (why: string) => errorAt(effect.at, `${excerpt(effect.at.text)} ${why}`);
  const lines = linesOf(text, elements);
  switch (effect.kind) {
    case 'unspace':
      return text.filter((index) => values[index] === SPACE);
    case 'trim': {
      const test = (index: number) => effect.blanks.includes(String.fromCharCode(values[index]));
      return (effect.eachLine ? lines : [text]).flatMap((part) => [
        ...(effect.ends === 'end' ? [] : lead(part, test)),
        ...(effect.ends === 'start' ? [] : lead(part.toReversed(), test)),
      ]);
    }
    case 'words':
      return lines.flatMap((line) => {
        const blanks = new Set([...lead(line), ...lead(line.toReversed())]);
        if (line.filter(isBlank).length === blanks.size) return [...blanks];
        throw refuse('breaks a row at the spaces in it');
      });
    case 'dedent': {
      const margins = lines.map((line) => lead(line));
      const [model = [], ...others] = margins.filter(({ length }, at) => length < lines[at].length);
      const shared = (other: Text) =>
        lead(model, (index) => values[index] === values[other[index - model[0]]]).length;
      const width = others.reduce((least, other) => Math.min(least, shared(other)), model.length);
      return margins.flatMap((margin, at) =>
        margin.length === lines[at].length ? margin : margin.slice(0, width),
      );
    }
    case 'cut': {
      const ends = { start: [0], end: [-1], both: [0, -1] }[effect.ends];
      const cut = ends.flatMap((end) => (effect.eachLine ? lines.at(end)! : (text.at(end) ?? [])));
      if (cut.every(effect.eachLine ? isBlank : (index) => values[index] === NEWLINE)) return cut;
      throw refuse('cuts off cells that are written here');
    }
    default:
      return [];
  }
}

function startRows(elements: Elements, first: number, firsts: number[]): void {
  const lines = firsts.map((index) => ({ first: index, at: elements.textPositionOf(index) }));
  while (elements.lines.length > 0 && elements.lines.at(-1)!.first >= first) elements.lines.pop();
  for (const line of lines) elements.lines.push(line);
}

function takeDigits(elements: Elements, first: number, effect: Effect & { kind: 'digits' }): void {
  const { values, notationIds, count } = elements;
  const encode = DIGITS.get(effect.radix)!;
  const ids = elements.notations.map((notation) =>
    notation.quoting && !notation.encode ? elements.notationId({ ...notation, encode }) : undefined,
  );
  const breaks: number[] = [];
  for (let index = first; index < count; index++) {
    const id = ids[notationIds[index]];
    if (id === undefined) continue;
    if (effect.isSplit && values[index] === NEWLINE) breaks.push(index);
    else if (Number.isNaN(encode(values[index]))) {
      const character = excerpt(String.fromCharCode(values[index]));
      throw errorAt(elements.textPositionOf(index), `${character} is read as a digit, and is none`);
    } else [values[index], notationIds[index]] = [encode(values[index]), id];
  }
  if (breaks.length === 0) return;
  const firsts = [first, ...breaks.map((index) => index + 1)];
  if (!elements.hasRows)
    startRows(
      elements,
      first,
      firsts.filter((index) => index < count),
    );
  remove(elements, breaks, effect);
}

function remove(elements: Elements, indexes: number[], { at }: Effect): void {
  if (indexes.length === 0) return;
  const sorted = Int32Array.from(new Set(indexes)).sort();
  const last = elements.groups.at(-1);
  if (last && last.first + last.count > sorted[0])
    throw errorAt(at, `${excerpt(at.text)} cannot be followed through a repeat or a name`);
  elements.remove(sorted);
}

/** Changes the elements from `first` on as the program does. */
export function applyEffect(elements: Elements, first: number, effect: Effect): void {
  const { values, count, lines } = elements;
  if (effect.kind === 'digits') return takeDigits(elements, first, effect);
  if (effect.kind === 'fit') {
    const limit = 2 ** effect.bits;
    const odd = values
      .subarray(first, count)
      .findIndex((each) => each >= limit || each < -limit / 2);
    if (odd < 0) return;
    throw errorAt(
      elements.textPositionOf(first + odd),
      `${values[first + odd]} does not fit ${effect.bits} bits`,
    );
  }
  if (effect.kind === 'reshape') {
    const { width } = effect;
    if (first > 0 || count % width !== 0 || count / width > 1 << 16)
      throw errorAt(effect.at, `rows of ${width} cannot be made of this`);
    elements.widthHints.length = 0;
    elements.repeatedRow = undefined;
    return startRows(
      elements,
      0,
      Array.from({ length: count / width }, (_, row) => row * width),
    );
  }
  const later = elements.hasRows
    ? lines.slice(lines.findLastIndex((line) => line.first <= first) + 1)
    : [];
  const firsts = [first, ...later.map((line) => line.first), count];
  const removed = firsts.slice(1).flatMap((end, at) => {
    const text = Array.from({ length: end - firsts[at] }, (_, index) => firsts[at] + index);
    return removedFrom(text, effect, elements);
  });
  remove(elements, removed, effect);
}
