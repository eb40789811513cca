import Papa from 'papaparse';
import { InputError, type Place } from '../../level/errors.ts';
import { MAX_SIDE } from '../../level/limits.ts';
import { counted, parseInteger } from '../../level/numbers.ts';
import { EMPTY } from '../empty-byte.ts';
import { quoted } from '../text.ts';

/** Room for a whole small level on one line, or in one column. */
const MAX_LINE_LENGTH = 1 << 20;
const MAX_LINES = 1 << 17;
const MAX_FIELDS = (MAX_SIDE + 64) ** 2;
const MAX_TITLES = 50;
const MAX_SPELLINGS = 4096;

interface Line {
  /** Counted from 1. */
  line: number;
  text: string;
}

interface CsvRow extends Line {
  /** Blank fields before the first cell. */
  indent: number;
  tiles: Uint16Array;
}

interface CsvTable {
  rows: CsvRow[];
  delimiter: string;
  /** Lines of words above the first row. */
  titles: number;
}

export function fieldsOf(text: string, delimiter: string): string[] {
  return Papa.parse<string[]>(text, { delimiter, newline: '\n' }).data[0] ?? [];
}

export function placeOfField(row: Line, delimiter: string, field: number) {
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

const isBlank = (field: string) => field.trim() === '';

/** Bare hex is no number here, but neither is it a heading to pass over. */
const looksLikeCell = (field: string) =>
  numberIn(field) !== undefined || /^[\da-f]{2}$/i.test(field);

function tooLarge(line: number): InputError {
  return new InputError(`this is larger than ${MAX_SIDE}x${MAX_SIDE} cells`, { line });
}

function* linesOf(text: string) {
  let line = 0;
  for (const [, content] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    if (++line > MAX_LINES || content.length > MAX_LINE_LENGTH) {
      throw tooLarge(line);
    }
    if (!isBlank(content)) yield { line, text: content };
  }
}

function tileIn(field: string, blanksAreCells: boolean): number | string {
  if (isBlank(field)) return blanksAreCells ? EMPTY : 'a cell is blank; --empty gives it a byte';
  const value = numberIn(field);
  if (value === undefined) return `${quoted(field)} is not a whole number`;
  // Tiled's CSV marks an empty cell with -1.
  if (value === -1) return EMPTY;
  return value >= 0 && value <= 255 ? value : `${value} does not fit a byte`;
}

/** Reads rows of fields as tiles. Most fields recur, so each spelling is parsed once. */
function rowReader(blanksAreCells: boolean) {
  const known = new Map<string, number>();
  return (line: Line, fields: string[], delimiter: string, first?: CsvRow): CsvRow => {
    const start = blanksAreCells
      ? 0
      : Math.max(
          0,
          fields.findIndex((field) => !isBlank(field)),
        );
    const end = blanksAreCells ? fields.length : fields.findLastIndex((each) => !isBlank(each)) + 1;
    const indent = Math.min(start, first?.indent ?? start);
    const tiles = new Uint16Array(end - indent);
    for (let index = indent; index < end; index++) {
      let tile: number | string | undefined = known.get(fields[index]);
      if (tile === undefined) {
        tile = tileIn(fields[index], blanksAreCells);
        if (typeof tile === 'string')
          throw new InputError(tile, placeOfField(line, delimiter, index));
        if (known.size < MAX_SPELLINGS) known.set(fields[index], tile);
      }
      tiles[index - indent] = tile;
    }
    return { ...line, indent, tiles };
  };
}

function checkFitsUnder(first: CsvRow, { line, indent, tiles }: CsvRow, height: number): void {
  const refuse = (problem: string) => new InputError(problem, { line, column: 1 });
  if (indent < first.indent)
    throw refuse(`line ${first.line} starts with a blank cell; --empty gives it a byte`);
  if (tiles.length !== first.tiles.length) {
    throw refuse(
      `this row has ${counted(tiles.length, 'cell')}, but line ${first.line} has ${first.tiles.length}`,
    );
  }
  if (tiles.length > 1 && Math.max(height, tiles.length) > MAX_SIDE) throw tooLarge(line);
}

/** Unless blanks are cells, those around the table are only the rest of a spreadsheet. */
export function readCsvTable(text: string, blanksAreCells: boolean): CsvTable {
  const table: CsvTable = { rows: [], delimiter: '', titles: 0 };
  const readRow = rowReader(blanksAreCells);
  let fieldCount = 0;
  for (const line of linesOf(text)) {
    const [first] = table.rows;
    const isEmptyRow = /^[\s,;|"]*$/.test(line.text);
    if (isEmptyRow && !blanksAreCells) continue;
    if (!first) table.delimiter = Papa.parse(line.text, { newline: '\n' }).meta.delimiter;
    const fields = fieldsOf(line.text, table.delimiter);
    fieldCount += fields.length;
    if (fieldCount > MAX_FIELDS) throw tooLarge(line.line);
    const isTitle = !first && !isEmptyRow && !fields.some(looksLikeCell);
    if (isTitle && ++table.titles < MAX_TITLES) continue;
    const row = readRow(line, fields, table.delimiter, first);
    table.rows.push(row);
    if (first) checkFitsUnder(first, row, table.rows.length);
  }
  if (table.rows.length > 0) return table;
  const advice = 'no line holds numbers with commas, semicolons or tabs between them';
  throw new InputError(table.titles > 0 ? advice : 'the file is empty');
}
