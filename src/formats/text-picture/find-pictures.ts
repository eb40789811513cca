import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/words.ts';

/** The lines from `first` to `end` are one picture. */
export interface PictureLines {
  first: number;
  end: number;
  /** Its longest row. */
  width: number;
  isRagged: boolean;
}

/** A map is drawn with a few characters over and over, and prose is not. */
const MAX_TILE_CHARACTERS = 16;
/** Level sets put a number, a title or an author between their levels. */
const CAPTION = /^\s*(?:[;']|\/\/|\d+\s*$)|^[^#|]*\p{L}:|^[^#|]*\p{L}\p{Ll}{2}[^#|]*$/u;

const SAMPLED = 1 << 16;

const isWorded = (row: string) => CAPTION.test(row.slice(0, 200));
const hasInk = (row: string) => row.trim() !== '' && row !== '\x1a';

/** Spaces are cells, but not those that only make some rows longer than the rest. */
export function withoutStraySpaces(rows: string[]): string[] {
  const drawn = rows.filter(hasInk);
  const width = drawn.reduce((least, row) => Math.min(least, row.length), Infinity);
  return drawn.every((row) => row.slice(width).trim() === '')
    ? rows.map((row) => row.slice(0, width))
    : rows;
}

function pictureOf(rows: string[], first: number, end: number): PictureLines {
  const lengths = withoutStraySpaces(rows.slice(first, end)).map(({ length }) => length);
  const width = lengths.reduce((most, length) => Math.max(most, length));
  return { first, end, width, isRagged: lengths.some((length) => length < width) };
}

/** All the lines as one picture. A line of spaces at either end is a row only if it is as long as one. */
function wholePicture(lines: string[]): PictureLines {
  const rows = withoutStraySpaces(lines);
  const width = rows.find(hasInk)?.length;
  if (width === undefined) throw new InputError('there is no picture in this file');
  const isRow = (row: string) => (row.length === width && row !== '\x1a') || hasInk(row);
  return pictureOf(rows, rows.findIndex(isRow), rows.findLastIndex(isRow) + 1);
}

export function isDrawn(rows: string[], { first, end }: PictureLines): boolean {
  const text = rows.slice(first, end).join('');
  const characters = new Set(text.slice(0, SAMPLED)).size;
  return end - first > 1 && characters <= Math.min(MAX_TILE_CHARACTERS, text.length / 2);
}

/** A rectangle is one picture. Any other file may be a set of them, with captions and gaps between. */
export function picturesIn(rows: string[]): PictureLines[] {
  const whole = wholePicture(rows);
  if (!whole.isRagged) return [whole];
  // A row of a map may read like a word or a number, but has only the characters of other rows.
  const tiles = new Set(
    rows
      .filter((row) => !isWorded(row))
      .join('')
      .slice(0, SAMPLED) + ' ',
  );
  const isCaption = (row: string) =>
    isWorded(row) && Array.from(row.slice(0, 200)).some((each) => !tiles.has(each));
  const isRow = rows.map((row) => hasInk(row) && !isCaption(row));
  const blocks: PictureLines[] = [];
  for (let first = isRow.indexOf(true); first >= 0;) {
    let end = first;
    while (isRow[end]) end++;
    blocks.push(pictureOf(rows, first, end));
    first = isRow.indexOf(true, end);
  }
  const drawn = blocks.filter((block) => isDrawn(rows, block));
  // Many parts that look like no map suggest one picture that was cut up wrongly, and not a set.
  const isSet = drawn.length > 0 && blocks.length - drawn.length <= drawn.length / 2;
  return isSet ? drawn : [whole];
}

/** Refuses short rows that look like a slip of the hand, or like text that is no picture. */
export function checkShortRows(rows: string[], block: PictureLines, isInSet: boolean): void {
  const own = rows.slice(block.first, block.end);
  const usual = own[0].length;
  const odd = own.flatMap((row, index) => (row.length === usual ? [] : index));
  // One odd row amid many is a slip, and spaces fill only a picture that is drawn with them.
  const isSlip = odd.length === 1 && odd[0] < own.length - 1 && own.length > 7;
  const isMeant =
    isInSet ||
    (!isSlip &&
      isDrawn(rows, block) &&
      !own.every(isWorded) &&
      own.some((row) => row.includes(' ')));
  if (isMeant) return;
  const { length } = own[odd[0]];
  throw new InputError(
    `this row has ${counted(length, 'character')}, but line ${block.first + 1} has ${usual}; --empty 0x20 fills short rows with spaces`,
    { line: block.first + odd[0] + 1, column: Math.min(usual, length) + 1 },
  );
}
