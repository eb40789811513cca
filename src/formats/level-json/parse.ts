import { inFile, InputError } from '../../base/errors.ts';
import { MAX_VALUE } from '../../base/limits.ts';
import { isRecord, validate, ValueError } from '../../base/schema.ts';
import { counted } from '../../base/words.ts';
import { applyRules } from '../../level/apply-rules.ts';
import {
  type Cells,
  createGrid,
  digitsOf,
  type Grid,
  rowOf,
  valueCount,
} from '../../level/grid.ts';
import { createLevel, type Level } from '../../level/level.ts';
import type { SourceLink } from '../../level/links.ts';
import { isPlain } from '../../level/storage.ts';
import type { InputFile } from '../format.ts';
import { readJson } from '../json.ts';
import { decodeExactly, quoted } from '../text.ts';
import { FORMAT_NAME, FORMAT_VERSION, LevelFileSchema } from './schema.ts';

const SPACE = 0x20;
const HEX_VALUES = Array.from({ length: 128 }, (_, code) =>
  parseInt(String.fromCharCode(code), 16),
).map((value) => (Number.isNaN(value) ? MAX_VALUE + 1 : value));

function parseRow(text: string, cells: Cells, row: number): void {
  const digits = digitsOf({ cells });
  const pairAt = (index: number) =>
    HEX_VALUES[text.charCodeAt(index)] * 16 + HEX_VALUES[text.charCodeAt(index + 1)];
  let count = 0;
  for (let index = 0; index < text.length; index++) {
    if (text.charCodeAt(index) === SPACE) continue;
    const value = digits === 2 ? pairAt(index) : pairAt(index) * 256 + pairAt(index + 2);
    if (!(value <= MAX_VALUE)) {
      const [found, wanted] = [
        quoted(text.slice(index, index + digits)),
        digits === 2 ? 'two' : 'four',
      ];
      throw new ValueError(
        ['cells', row],
        `${found} at column ${count} is not ${wanted} hex digits`,
      );
    }
    cells[count++] = value;
    index += digits - 1;
  }
  if (count === cells.length) return;
  throw new ValueError(['cells', row], `${counted(count, 'cell')}, but width is ${cells.length}`);
}

function parseCells(rows: string[], width: number, height: number): Grid {
  if (rows.length !== height) {
    throw new ValueError(['cells'], `${counted(rows.length, 'row')}, but height is ${height}`);
  }
  // Bytes need no spaces between them, so "0109" is one cell only if the width calls for that.
  const isWide = /^ *\S{4}( |$)/.test(rows[0]) && rows[0].replaceAll(' ', '').length !== width * 2;
  const grid = createGrid(width, height, 0, isWide ? MAX_VALUE + 1 : undefined);
  rows.forEach((text, row) => parseRow(text, rowOf(grid, row), row));
  return grid;
}

/** No option lets such a file be opened or replaced. */
export class NewerVersionError extends InputError {}

/** Migrates a link with no `negativeBits`: older releases read -1 as 0xFF in words too, and saved that cell. */
function withNegativeBits({ links, grid, table }: Level): Level['links'] {
  // A level of bytes may have been linked to words later. Only a -1 is looked for there.
  const least = table.bits > 8 ? 0x80 : 0xff;
  const isOpen = (link: SourceLink) =>
    link.label !== undefined && !link.negativeBits && isPlain(link) && (link.bits ?? 16) > 8;
  const mayBeNegative =
    links.some(isOpen) && valueCount(grid) === 0x100 && grid.cells.some((value) => value >= least);
  return links.map((link) => (mayBeNegative && isOpen(link) ? { ...link, negativeBits: 8 } : link));
}

function levelFromJson(json: unknown): Level {
  if (!isRecord(json) || json.format !== FORMAT_NAME) {
    throw new InputError(
      `this is neither a level nor a Tiled map: it has no "format": "${FORMAT_NAME}"`,
    );
  }
  if (typeof json.version === 'number' && json.version > FORMAT_VERSION) {
    throw new NewerVersionError(
      `this level has format version ${json.version}, from a newer tileprobe; ` +
        `this one reads version ${FORMAT_VERSION}, so update it`,
    );
  }
  const file = validate(LevelFileSchema, json);
  const { $schema, format: _, version: __, kind, width, height, cells, rules, ...settings } = file;
  const level = { ...createLevel(parseCells(cells, width, height), kind), ...settings };
  level.links = withNegativeBits(level);
  return applyRules($schema ? { ...level, schemaPath: $schema } : level, rules ?? {}, ['rules']);
}

export function parseLevelText(text: string): Level {
  return readJson(text, levelFromJson);
}

export function parseLevel({ name, bytes }: Pick<InputFile, 'name' | 'bytes'>): Level {
  try {
    return parseLevelText(decodeExactly(bytes));
  } catch (error) {
    throw inFile(name, error);
  }
}
