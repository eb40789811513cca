import Papa from 'papaparse';
import { InputError, type Place } from '../../base/errors.ts';
import { MAX_SIDE, MAX_VALUE } from '../../base/limits.ts';
import { parseInteger } from '../../base/numbers.ts';
import { counted } from '../../base/words.ts';
import { EMPTY } from '../empty-cells.ts';
import { checkNoColourCodes, plainDecimal, quoted } from '../text.ts';

/** Room for a whole small level on one line, or in one column. */
const MAX_LINE_LENGTH = 1 << 20;
const MAX_LINES = 1 << 17;
const MAX_FIELDS = (MAX_SIDE + 64) ** 2;
const MAX_TITLES = 50;
const MAX_SPELLINGS = 4096;

/** Tiled's CSV has a tile's flips in the top four bits. */
export const FLIP_BITS = 0xf0000000 | 0;
/** A field with nothing in it. No number reads as this. */
export const BLANK = -2;

export interface CsvRow {
  /** Counted from 1. */
  line: number;
  text: string;
  /** For each field: `BLANK`, `EMPTY`, or a value with its flip bits. */
  fields: Int16Array | Int32Array;
}

export interface CsvTable {
  rows: CsvRow[];
  delimiter: string;
  /** Lines of words above the first row. */
  titles: number;
  /** Blank fields before each row's first cell. */
  indent: number;
  /** The cells in a row. */
  length: number;
  /** Whether it would read otherwise if blanks were cells. */
  needsMargins: boolean;
}

/** The fields as they are written, with their quotes. No number holds its own separator. */
export function writtenFields(text: string, delimiter: string): string[] {
  return text.split(delimiter).reduce<string[]>((fields, part) => {
    const isInQuotes = /^\s*"[^"]*$/.test(fields.at(-1) ?? '');
    fields.push(isInQuotes ? fields.pop() + delimiter + part : part);
    return fields;
  }, []);
}

export function placeOfField(row: Omit<CsvRow, 'fields'>, delimiter: string, field: number) {
  const before = row.text.split(delimiter, field).reduce((sum, each) => sum + each.length + 1, 0);
  const spaces = row.text.slice(before).search(/[^ ]|$/);
  return { line: row.line, column: before + spaces + 1 } satisfies Place;
}

/** Spreadsheets may add a fraction of zero, and NumPy writes an exponent. */
function numberIn(field: string): number | undefined {
  const hasExponent = /^\s*-?\d(?:\.\d+)?e[+-]\d+\s*$/i.test(field);
  if (hasExponent) return Number.isInteger(Number(field)) ? Number(field) : undefined;
  return parseInteger(field.replace(/(?<=\d)[.,]00?\s*$/, ''));
}

/** Bare hex is no number here, but neither is it a heading to pass over. */
const looksLikeCell = (field: string) =>
  numberIn(field) !== undefined || /^[\da-f]{2}$/i.test(field);

function tooLarge(line: number): InputError {
  return new InputError(`this is larger than ${MAX_SIDE}x${MAX_SIDE} cells`, { line });
}

function* linesOf(text: string) {
  let line = 0;
  for (const [, content] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    if (++line > MAX_LINES || content.length > MAX_LINE_LENGTH) throw tooLarge(line);
    if (/[\S\t]/.test(content)) yield { line, text: content };
  }
}

/** A field's entry in `CsvRow.fields`, or what is wrong with it. */
function readField(field: string): number | string {
  if (field.trim() === '') return BLANK;
  const value = numberIn(field);
  if (value === undefined) return `${quoted(field)} is not a whole number`;
  // Tiled's CSV marks an empty cell with -1.
  if (value === -1) return EMPTY;
  const fits = value >= -(2 ** 31) && value < 2 ** 32 && (value & ~FLIP_BITS) <= MAX_VALUE;
  return fits ? value | 0 : `${value} is not from 0 to ${MAX_VALUE}`;
}

/** The fields of a line of nothing but short decimals. A large table is all such lines. */
function plainFields(text: string, delimiter: string): Int16Array | undefined {
  const separator = delimiter.charCodeAt(0);
  const fields = new Int16Array((text.length >> 1) + 1);
  let count = 0;
  for (let start = 0, end = 0; start <= text.length; start = ++end) {
    while (end < text.length && text.charCodeAt(end) !== separator) end++;
    if (end === start || end - start > 4) return undefined;
    const value = plainDecimal(text, start, end);
    if (value === undefined && text.slice(start, end) !== '-1') return undefined;
    fields[count++] = value ?? EMPTY;
  }
  return fields.subarray(0, count);
}

function readLines(text: string): Omit<CsvTable, 'indent' | 'length' | 'needsMargins'> {
  const table = { rows: [] as CsvRow[], delimiter: '', titles: 0 };
  // Most fields recur, so each spelling is parsed once.
  const known = new Map<string, number>();
  let [fieldCount, hasNumbers] = [0, false];
  const count = ({ length }: ArrayLike<unknown>, line: number) => {
    if ((fieldCount += length) > MAX_FIELDS) throw tooLarge(line);
  };
  for (const line of linesOf(text)) {
    const plain = hasNumbers && plainFields(line.text, table.delimiter);
    if (plain) {
      count(plain, line.line);
      table.rows.push({ ...line, fields: plain });
      continue;
    }
    const isCleared = /^[\s,;|"]*$/.test(line.text);
    const guess = () =>
      isCleared
        ? (/[,;|\t]/.exec(line.text)?.[0] ?? ',')
        : Papa.parse(line.text, { newline: '\n' }).meta.delimiter;
    if (!hasNumbers) table.delimiter = guess();
    const { delimiter } = table;
    const written = Papa.parse<string[]>(line.text, { delimiter, newline: '\n' }).data[0] ?? [];
    count(written, line.line);
    const isTitle = !hasNumbers && !isCleared && !written.some(looksLikeCell);
    if (isTitle && ++table.titles < MAX_TITLES) {
      table.rows.length = 0;
      continue;
    }
    hasNumbers ||= !isCleared;
    const fields = new Int32Array(written.length);
    if (isCleared) fields.fill(BLANK);
    for (let index = 0; !isCleared && index < written.length; index++) {
      let field: number | string | undefined = known.get(written[index]);
      if (field === undefined) {
        field = readField(written[index]);
        if (typeof field === 'string')
          throw new InputError(field, placeOfField(line, delimiter, index));
        if (known.size < MAX_SPELLINGS) known.set(written[index], field);
      }
      fields[index] = field;
    }
    table.rows.push({ ...line, fields });
  }
  if (hasNumbers) return table;
  const advice = 'no line holds numbers with commas, semicolons or tabs between them';
  throw new InputError(table.titles > 0 ? advice : 'the file is empty');
}

const isFilled = (field: number) => field !== BLANK;
export const isCleared = ({ fields }: CsvRow) => !fields.some(isFilled);

function checkRows({ rows, delimiter, indent, length }: CsvTable, blanksAreCells: boolean): void {
  const filled = rows.filter((row) => !isCleared(row));
  const countIn = ({ fields }: CsvRow) => Math.min(length, fields.length - indent);
  for (const row of filled) {
    const odd =
      countIn(row) < length &&
      (row === filled[0] ? filled.find((each) => countIn(each) === length) : row);
    if (odd) {
      const reason = `this row has ${counted(countIn(odd), 'cell')}, but line ${filled[0].line} has ${countIn(filled[0])}`;
      throw new InputError(reason, { line: odd.line, column: 1 });
    }
    const blank = blanksAreCells
      ? -1
      : row.fields.subarray(0, indent + length).indexOf(BLANK, indent);
    if (blank >= 0) {
      const reason = 'a cell is blank; --empty gives it a byte';
      throw new InputError(reason, placeOfField(row, delimiter, blank));
    }
  }
  const tooMany = length > 1 && rows.length > 1 && (length > MAX_SIDE ? rows[1] : rows[MAX_SIDE]);
  if (tooMany) throw tooLarge(tooMany.line);
}

/**
 * Blanks around the numbers are the rest of a spreadsheet, unless blanks are cells and the file has
 * no other way to write an empty one. A cleared row between others is always a row.
 */
export function readCsvTable(text: string, blanksAreCells: boolean): CsvTable {
  checkNoColourCodes(text);
  const { rows: all, ...rest } = readLines(text);
  const hasMinusOne = all.some(({ fields }) => fields.includes(EMPTY));
  const hasMargins = !blanksAreCells || hasMinusOne;
  const isRow = (row: CsvRow) => !hasMargins || !isCleared(row);
  const rows = all.slice(all.findIndex(isRow), all.findLastIndex(isRow) + 1);
  let [indent, end] = [hasMargins ? Infinity : 0, 0];
  for (const { fields } of rows.filter((row) => !isCleared(row))) {
    indent = Math.min(indent, fields.findIndex(isFilled));
    end = Math.max(end, hasMargins ? fields.findLastIndex(isFilled) + 1 : fields.length);
  }
  const length = end - indent;
  const isTrimmed = rows.length < all.length || rows.some(({ fields }) => fields.length > length);
  const table = { ...rest, rows, indent, length, needsMargins: isTrimmed && !hasMinusOne };
  checkRows(table, blanksAreCells);
  return table;
}
