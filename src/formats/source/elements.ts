import type { InputError } from '../../base/errors.ts';
import { MAX_SIDE } from '../../base/limits.ts';
import { lastAtMost } from '../../base/numbers.ts';
import { counted } from '../../base/words.ts';
import type { Encode } from './syntax/character-maps.ts';
import type { BinaryFile } from './syntax/includes.ts';
import {
  errorAt,
  type SourceText,
  type TextPosition,
  type TextSpan,
} from './syntax/source-text.ts';
import type { Quoting } from './syntax/strings.ts';

/** How an element is written and stored. */
export interface Notation {
  /** In bytes. 0 in a list that has no type. */
  size: number;
  /** The assembly directive as it is written. */
  directive?: string;
  /** Set for a character, whether in a string or in quotes of its own. */
  quoting?: Quoting;
  inString?: boolean;
  /** No number may stand beside this string, as after `.ascii`. */
  stringsOnly?: boolean;
  /** Two bare digits, as after `hex`. */
  isHexPair?: boolean;
  encode?: Encode;
}

/** Elements that have no text of their own, or share it: a repeat, a macro, C's zero fill. */
export interface Group extends TextSpan {
  first: number;
  count: number;
  /** What takes its place when it is written out. */
  as: 'statements' | 'items' | 'characters';
  before?: string;
  after?: string;
  /** It is all of an initialiser, whose rows go on lines of their own. */
  isBlock?: boolean;
  /** It stands for whole rows, each in these brackets. */
  rows?: { length: number; open: string; close: string };
  isRepeat?: boolean;
  /** Zeros that are not written, and need be only as far as the last that changes. */
  isFill?: boolean;
  /** How the source itself would spell a loop around one line, or a value many times over. */
  loop?: (times: number, line: string) => string;
  fill?: (times: number, value: string, directive: string) => string;
}

/** A line of the source, or a row in brackets of its own. */
export interface Line {
  first: number;
  at: TextPosition;
  /** It may hold several rows, or a part of one. */
  isRepeated?: boolean;
  /** It carries on the statement of the line before. */
  continues?: boolean;
}

/** The largest level, with room for a header and for newlines. */
const MAX_ELEMENTS = MAX_SIDE * (MAX_SIDE + 4);

/** How far repeats are expanded where a table is only looked at, and not opened. */
export const SAMPLE_ALLOWANCE = 1 << 16;
/** A table this large is likely to go on, and room that is never written takes no memory. */
const LARGE = 1 << 20;

/** Bytes until a number needs more, since a table may have 16 million. */
export type Numbers = Uint8Array | Int32Array;

/** A table's values in the order of memory, and where each is written. */
export class Elements {
  count = 0;
  values: Numbers;
  /** Both are 0 for an element that has no text of its own in the main file. */
  starts: Int32Array;
  lengths: Numbers;
  notationIds: Uint16Array;
  readonly notations: Notation[] = [];
  readonly lines: Line[] = [];
  /** In order. Of nested groups only the outermost is kept. */
  readonly groups: Group[] = [];
  /** Elements that are the bytes of another file, from `offset` in it. */
  readonly binaries: (BinaryFile & { first: number; count: number; offset: number })[] = [];
  /** Where the last item ends in each of Python's tuples that has no comma after it. */
  readonly tuples: { end: number; holdsRows: boolean }[] = [];
  /** Row lengths that the declaration or a repeat suggests, likeliest first. */
  readonly widthHints: { width: number; isCertain: boolean }[] = [];
  /** The lines are rows in brackets or quotes of their own. */
  hasRows = false;
  /** The length of a row in brackets that is repeated, which makes one line of many rows. */
  repeatedRow?: number;
  readonly notes: string[] = [];
  /** What stopped the reading. The elements before it are good. */
  error?: InputError;

  constructor(
    readonly source: SourceText,
    /** The most that repeats may make of it, where many tables are read in a row. */
    readonly allowance = MAX_ELEMENTS,
    /** Those of another table, which are no longer needed, and give up their memory. */
    recycled?: Elements,
  ) {
    this.values = recycled?.values ?? new Uint8Array(64);
    this.starts = recycled?.starts.fill(0, 0, recycled.count) ?? new Int32Array(64);
    this.lengths = recycled?.lengths.fill(0, 0, recycled.count) ?? new Uint8Array(64);
    this.notationIds = recycled?.notationIds ?? new Uint16Array(64);
  }

  notationId(notation: Notation): number {
    const known = this.notations.findLastIndex(
      (other) =>
        other.size === notation.size &&
        other.directive === notation.directive &&
        other.quoting?.quote === notation.quoting?.quote &&
        other.quoting?.escapes === notation.quoting?.escapes &&
        other.inString === notation.inString &&
        other.encode === notation.encode,
    );
    return known >= 0 ? known : this.notations.push(notation) - 1;
  }

  notationAt(index: number): Notation {
    return this.notations[this.notationIds[index]];
  }

  /** The quote of the string that an element is in, or nothing. */
  quoteAround(index: number): string {
    const { inString, quoting } = this.notationAt(index);
    return inString ? quoting!.quote : '';
  }

  hasText(index: number): boolean {
    return this.lengths[index] > 0;
  }

  endOf(index: number): number {
    return this.starts[index] + this.lengths[index];
  }

  textAt(index: number): string {
    return this.source.text.slice(this.starts[index], this.endOf(index));
  }

  add(value: number, notationId: number, start: number, end: number): void {
    if (this.count === this.values.length) this.#reserve(this.count + 1, this.lines.at(-1)!.at);
    if (value >>> 8) this.values = this.#widened(this.values);
    const index = this.count++;
    this.values[index] = value;
    this.notationIds[index] = notationId;
    if (end <= start) return;
    if (end - start > 0xff) this.lengths = this.#widened(this.lengths);
    this.starts[index] = start;
    this.lengths[index] = end - start;
  }

  addBinary(binary: BinaryFile, offset: number, count: number, at: TextPosition): void {
    const first = this.count;
    this.#checkAllowed(first + count, at);
    this.#reserve(first + count, at);
    this.values.set(binary.bytes.subarray(offset, offset + count), first);
    this.notationIds.fill(this.notationId({ size: 1 }), first, (this.count += count));
    this.binaries.push({ ...binary, first, count, offset });
    this.lines.at(-1)!.isRepeated = true;
  }

  startLine(at: TextPosition, continues = false): void {
    if (this.lines.at(-1)?.first === this.count) this.lines.pop();
    this.lines.push({ first: this.count, at, continues, isRepeated: false });
  }

  /** Repeats the elements from `first` on, so that they stand `times` times. */
  repeat(first: number, times: number, at: TextPosition): void {
    if (times < 0) throw errorAt(at, `nothing can be repeated ${times} times`);
    const length = this.count - first;
    const end = first + length * times;
    this.#checkAllowed(end, at);
    this.#reserve(end, at);
    for (let filled = this.count; filled < end; filled += filled - first) {
      const until = Math.min(filled, first + end - filled);
      this.values.copyWithin(filled, first, until);
      this.notationIds.copyWithin(filled, first, until);
    }
    for (const spans of [this.starts, this.lengths]) spans.fill(0, end, this.count);
    this.count = end;
    while (this.lines.length > 1 && this.lines.at(-1)!.first > first) this.lines.pop();
    this.lines.at(-1)!.isRepeated = true;
    if (length > 1 && times > 1) this.widthHints.unshift({ width: length, isCertain: false });
    this.widthHints.length = Math.min(this.widthHints.length, 8);
  }

  /** Takes out the elements at these ascending indexes, none of which comes before a group's end. */
  remove(indexes: Int32Array): void {
    indexes.forEach((index, gone) => {
      const end = indexes[gone + 1] ?? this.count;
      for (const array of [this.values, this.starts, this.lengths, this.notationIds])
        array.copyWithin(index - gone, index + 1, end);
    });
    for (const spans of [this.starts, this.lengths])
      spans.fill(0, this.count - indexes.length, this.count);
    this.count -= indexes.length;
    for (let at = this.lines.length - 1; at >= 0 && this.lines[at].first > indexes[0]; at--)
      this.lines[at].first -= lastAtMost(indexes, this.lines[at].first - 1) + 1;
  }

  /** Makes a group of the elements from `first` on. */
  group(first: number, group: Omit<Group, 'first' | 'count'>): void {
    let { isRepeat, fill } = group;
    while ((this.groups.at(-1)?.first ?? -1) >= first) {
      const inner = this.groups.pop()!;
      [isRepeat, fill] = [isRepeat || inner.isRepeat, fill ?? inner.fill];
    }
    if (this.count > first)
      this.groups.push({ ...group, isRepeat, fill, first, count: this.count - first });
  }

  /** A function, so that many lookups share one index. */
  groupFinder(): (index: number) => Group | undefined {
    const firsts = this.groups.map(({ first }) => first);
    return (index) => {
      const group = this.groups[lastAtMost(firsts, index)];
      return group && index < group.first + group.count ? group : undefined;
    };
  }

  /** As near to an element's text as can be told. */
  textPositionOf(index: number): TextPosition {
    const group = this.groups.length > 0 ? this.groupFinder()(index) : undefined;
    const isOwn = this.hasText(index) && (!group || this.starts[index] >= group.start);
    if (isOwn || group?.end)
      return { source: this.source, start: isOwn ? this.starts[index] : group!.start };
    return (this.lines.findLast(({ first }) => first <= index) ?? this.lines[0]).at;
  }

  #checkAllowed(count: number, at: TextPosition): void {
    if (count > this.allowance && count <= MAX_ELEMENTS)
      throw errorAt(at, 'the tables of this file expand to more than 64 MiB');
  }

  #widened(numbers: Numbers): Int32Array {
    return numbers instanceof Int32Array
      ? numbers
      : this.#copied(numbers, Int32Array, numbers.length);
  }

  #copied<To extends Numbers | Uint16Array>(
    old: Numbers | Uint16Array,
    Type: new (length: number) => To,
    length: number,
  ): To {
    const copy = new Type(length);
    copy.set(old.subarray(0, this.count));
    return copy;
  }

  #reserve(count: number, at: TextPosition): void {
    if (count <= this.values.length) return;
    if (count > MAX_ELEMENTS) {
      throw errorAt(
        at,
        `this table expands past ${counted(MAX_SIDE ** 2, 'element')}, the largest level`,
      );
    }
    const length = count > LARGE ? MAX_ELEMENTS : Math.max(count, 4 * this.values.length);
    const grown = (old: Numbers) =>
      this.#copied<Numbers>(old, old instanceof Int32Array ? Int32Array : Uint8Array, length);
    this.values = grown(this.values);
    this.lengths = grown(this.lengths);
    this.starts = this.#copied(this.starts, Int32Array, length);
    this.notationIds = this.#copied(this.notationIds, Uint16Array, length);
  }
}
