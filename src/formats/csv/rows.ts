import Papa from 'papaparse';
import { InputError, type Place } from '../../level/errors.ts';
import { MAX_SIDE } from '../../level/limits.ts';
import { counted, parseInteger } from '../../level/numbers.ts';
import { EMPTY } from '../empty-byte.ts';
import { quoted } from '../text.ts';

/** Room for a whole small level on one line, or in one column. */
const MAX_LINE_LENGTH = 1 << 20;
const MAX_LINES = 1 << 17;

export interface CsvRow {
  /** Counted from 1. */
  line: number;
  text: string;
  /** Blank fields before the first cell. */
  indent: number;
  tiles: Uint16Array;
}

export interface CsvTable {
  rows: CsvRow[];
  delimiter: string;
  /** Lines of words above the first row. */
  titles: number;
}

export function fieldsOf(text: string, delimiter: string): string[] {
  return Papa.parse<string[]>(text, { delimiter, newline: '\n' }).data[0] ?? [];
}

export function placeOfField(row: Pick<CsvRow, 'line' | 'text'>, delimiter: string, field: number) {
  const before = row.text.split(delimiter, field).reduce((sum, each) => sum + each.length + 1, 0);
  const spaces = row.text.slice(before).search(/[^ ]|$/);
  return { line: row.line, column: before + spaces + 1 } satisfies Place;
}

/** Spreadsheets and data frames may add a fraction of zero. */
function numberIn(field: string): number | undefined {
  return parseInteger(field.replace(/(?<=\d)[.,]00?\s*$/, ''));
}

const isBlank = (field: string) => field.trim() === '';

/** Bare hex is no number here, but neither is it a heading to pass over. */
const looksLikeCell = (field: string) =>
  numberIn(field) !== undefined || /^[\da-f]{2}$/i.test(field);

function* linesOf(text: string) {
  let line = 0;
  for (const [, content] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    if (++line > MAX_LINES || content.length > MAX_LINE_LENGTH) {
      throw new InputError(`this is larger than ${MAX_SIDE}x${MAX_SIDE} cells`, { line });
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

/** Unless blanks are cells, those around the table are only the rest of a spreadsheet. */
export function readCsvTable(text: string, blanksAreCells: boolean): CsvTable {
  const table: CsvTable = { rows: [], delimiter: '', titles: 0 };
  const known = new Map<string, number>();
  let total = 0;
  for (const line of linesOf(text)) {
    const [first] = table.rows;
    if (!first) table.delimiter = Papa.parse(line.text, { newline: '\n' }).meta.delimiter;
    const fields = fieldsOf(line.text, table.delimiter);
    const allBlank = fields.every(isBlank);
    if (allBlank && !blanksAreCells) continue;
    if (!first && !allBlank && !fields.some(looksLikeCell)) {
      if (++table.titles < 50) continue;
    }
    const start = blanksAreCells ? 0 : fields.findIndex((field) => !isBlank(field));
    const indent = Math.min(start, first?.indent ?? start);
    const end = blanksAreCells ? fields.length : fields.findLastIndex((each) => !isBlank(each)) + 1;
    const tiles = new Uint16Array(end - indent);
    for (let index = indent; index < end; index++) {
      let tile: number | string | undefined = known.get(fields[index]);
      if (tile === undefined) {
        tile = tileIn(fields[index], blanksAreCells);
        if (typeof tile === 'string') {
          throw new InputError(tile, placeOfField(line, table.delimiter, index));
        }
        if (known.size < 4096) known.set(fields[index], tile);
      }
      tiles[index - indent] = tile;
    }
    if (first && (tiles.length !== first.tiles.length || indent !== first.indent)) {
      const expected = `line ${first.line} has ${first.tiles.length}`;
      const problem =
        indent < first.indent ? 'starts further left' : `has ${counted(tiles.length, 'cell')}`;
      throw new InputError(`this row ${problem}, but ${expected}`, { line: line.line, column: 1 });
    }
    table.rows.push({ ...line, indent, tiles });
    total += tiles.length;
    if (
      table.rows.length > 1 &&
      tiles.length > 1 &&
      Math.max(table.rows.length, tiles.length) > MAX_SIDE
    ) {
      throw new InputError(`this is larger than ${MAX_SIDE}x${MAX_SIDE} cells`, {
        line: line.line,
      });
    }
  }
  if (total > 0) return table;
  const advice = 'no line holds numbers with commas, semicolons or tabs between them';
  throw new InputError(table.titles > 0 ? advice : 'the file is empty');
}
