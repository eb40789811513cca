import { attempt, InputError } from '../../../base/errors.ts';
import type { Maze } from '../../../level/level.ts';
import { faultInFields, IGNORED, isPlaceField, ROOM } from '../../../level/object-fields.ts';
import { MAX_OBJECTS, roomOf } from '../../../level/objects.ts';
import { rowsOf } from '../rows.ts';
import type { ScannedFile } from '../scan.ts';
import { elementsOf, type Table } from '../table.ts';
import { slotsOf } from './from-table.ts';
import { keyedRecords, slotOf, tableCalled } from './from-tokens.ts';

export interface Guess {
  fields: string[];
  /** The number that the label of the level's own table ends in. */
  room: number;
}

const MAX_FIELDS = 8;
const COMMENT_LINES = 8;
const SYNONYMS: Record<string, string> = {
  col: 'column',
  posx: 'x',
  posy: 'y',
  xpos: 'x',
  ypos: 'y',
};

function fieldCalled(word: string): string {
  const plain = word.toLowerCase().replaceAll('_', '');
  return SYNONYMS[plain] ?? (isPlaceField(plain) || plain === ROOM ? plain : word);
}

/** The names of a comment such as `y, room, x, type`, on the table's first line or just above it. */
function namesInComment({ at }: Table, length: number): string[] | undefined {
  const { text } = at.source;
  const near = text.slice(Math.max(0, at.start - 1000), at.source.lineEnd(at.start));
  for (const line of near
    .split(/\r\n?|\n/)
    .slice(-COMMENT_LINES)
    .reverse()) {
    const listed = /(?:;|\/\/|\/\*|#).*?(\w+(?:\s*,\s*\w+)+)/.exec(line)?.[1];
    const names = listed?.split(/\s*,\s*/).map(fieldCalled);
    if (names && names.length <= length && !faultInFields(names)) return names;
  }
  return undefined;
}

/** Some records as they are written, and any keys that they have. */
interface Sample {
  rows: (number | undefined)[][];
  keys?: (string | undefined)[];
}

function sampleOf(scanned: ScannedFile, table: Table): Sample {
  const elements = elementsOf(table, table.at.source, MAX_OBJECTS * MAX_FIELDS);
  if (elements.error) {
    const records = keyedRecords(scanned, table)?.records.slice(0, 64) ?? [];
    const rows = records.map(({ fields }) =>
      fields.map(({ value }) => {
        const slot = attempt(() => slotOf(scanned, value, table.time));
        return slot instanceof InputError ? undefined : slot.value;
      }),
    );
    return { rows, keys: records[0]?.fields.map(({ key }) => key) };
  }
  const values = slotsOf(elements)
    .slice(0, 512)
    .map(({ value }) => value);
  const lengths = rowsOf(elements).map(({ length }) => length);
  const usual = lengths[lengths.length > 2 ? 1 : 0];
  const length = usual <= MAX_FIELDS ? usual : 2;
  const count = Math.floor(values.length / length);
  return {
    rows: Array.from({ length: count }, (_, at) => values.slice(at * length, (at + 1) * length)),
  };
}

/** An x and a y that never pass the level's size count cells, unless all are whole tiles. */
function countsCells({ grid, rules }: Maze, rows: Sample['rows'], fields: number[]): boolean {
  const all = (test: (value: number, axis: number) => boolean) =>
    rows.every((row) => fields.every((field, axis) => test(row[field] ?? NaN, axis)));
  const fitsGrid = all((value, axis) => value < [grid.width, grid.height][axis]);
  return fitsGrid && !all((value, axis) => value % rules.tileSize[axis] === 0);
}

function namesOf(level: Maze, table: Table, { rows, keys }: Sample): string[] {
  const { length } = rows[0];
  if (length === 1)
    return [rows.every(([at]) => at! < level.grid.cells.length) ? 'cell' : 'offset'];
  const keyed = keys?.map((key) => fieldCalled(key ?? IGNORED));
  const names = (keyed && !faultInFields(keyed) ? keyed : namesInComment(table, length)) ?? [
    'x',
    'y',
  ];
  const inCells = countsCells(level, rows, [names.indexOf('x'), names.indexOf('y')]);
  const renamed: Record<string, string> = inCells ? { x: 'column', y: 'row' } : {};
  return Array.from({ length }, (_, at) => {
    // A place that is no number is an error, which reading the list will name.
    if (!isPlaceField(names[at]) && rows.some((row) => row[at] === undefined)) return IGNORED;
    if (at < names.length) return renamed[names[at]] ?? names[at];
    return at === names.length && !names.includes('type') ? 'type' : `field${at + 1}`;
  });
}

/** The likeliest fields of a list: from its keys or a comment, or else from its numbers. */
export function guessFields(scanned: ScannedFile, label: string, level: Maze): Guess {
  const room = roomOf(level)?.number ?? 0;
  const labels = label.split(',');
  if (labels.length > 1) {
    return { fields: labels.map((_, at) => ['x', 'y'][at] ?? `field${at + 1}`), room };
  }
  const table = attempt(() => tableCalled(scanned, label));
  if (table instanceof InputError) return { fields: ['offset'], room };
  const sample = sampleOf(scanned, table);
  return { fields: sample.rows.length > 0 ? namesOf(level, table, sample) : ['x', 'y'], room };
}

/** The tables that could be lists of objects, the likeliest first. */
export function likelyLists({ tables }: ScannedFile, { links }: Maze): Table[] {
  const isNamed = ({ label }: Table) =>
    /coin|gem|item|object|enem|ghost|door|spawn|start|pickup|pill|key|monster|entit|actor/i.test(
      label,
    );
  const cells = new Set(links.map(({ label }) => label));
  const lists = tables.filter(
    ({ label, isUnlisted, isRecord, lines }) =>
      !cells.has(label) && lines > 0 && (!isUnlisted || isRecord),
  );
  return lists.sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)));
}

/** The file, of all that the chosen one includes, that a table is written in. */
export function holderOf(scanned: ScannedFile, label: string): ScannedFile {
  const table = scanned.tables.find((each) => each.label === label.split(',')[0].trim());
  return scanned.parts.find((part) => part.scanned.source === table?.at.source)?.scanned ?? scanned;
}
