import { InputError } from '../../base/errors.ts';
import { MAX_SIDE } from '../../base/limits.ts';
import { SYNTAX_EXTENSIONS, SYNTAX_IDS, type SyntaxId } from '../../level/exports.ts';
import { digitsOf } from '../../level/grid.ts';
import { commonRules, hasRule, KIND_TRAITS, requireKind } from '../../level/kinds.ts';
import type { Level } from '../../level/level.ts';
import { ROTATIONS } from '../../level/playfield-rules.ts';
import { isPlain } from '../../level/storage.ts';
import { BLANK_CHECKSUM, withChecksum } from '../checksum.ts';
import type { WriteOptions, WriteResult } from '../format.ts';
import { extensionOf } from '../formats.ts';
import { exportStorage, storageNotes } from '../sizes.ts';
import { type RowSpelling, spellRows } from '../spell-rows.ts';
import { type Packed, packGrid } from '../storage/pack.ts';
import { tableOf } from '../table-shape.ts';
import { encodeText, quoted } from '../text.ts';
import { constantsOf } from './constants.ts';
import { spellHeading } from './heading.ts';
import { commentText, constantName, labelIn } from './names.ts';
import { packRows, spellPointed } from './pointed-rows.ts';
import { type Syntax, SYNTAXES } from './syntaxes.ts';

/** Past this many elements, hex would make a file that is too large to read back. */
const HUGE_TABLE = 8_000_000;
const PACKED_LINE = 16;

function syntaxFor(extension: string): SyntaxId {
  const id = SYNTAX_IDS.find((each) => SYNTAX_EXTENSIONS[each].includes(extension));
  if (id) return id;
  throw new InputError(
    `the extension does not say which language to write; --syntax does: ${SYNTAX_IDS.join(', ')}`,
  );
}

/** The elements on a line. A row that is broken ends on a shorter one, which shows where it ends. */
function lineLength(width: number, { lineElements = Infinity }: Syntax): number {
  if (width <= lineElements) return width;
  let length = lineElements;
  while (width % length === 0) length--;
  return length;
}

/** A line for the header and for each row, and as many as it takes where runs pay no heed to rows. */
function spellPacked({ elements, breaks }: Packed, spelling: RowSpelling, most = 4 * MAX_SIDE) {
  const inLine = breaks.length > 1 ? most : PACKED_LINE;
  const lines = [...breaks, elements.length].flatMap((end, index) => {
    const start = breaks[index - 1] ?? 0;
    return Array.from({ length: Math.ceil((end - start) / inLine) }, (_, line) => {
      const from = start + line * inLine;
      return elements
        .slice(from, Math.min(end, from + inLine))
        .map((value) => spelling.cell(value))
        .join(spelling.betweenCells);
    });
  });
  return encodeText(spelling.head + lines.join(spelling.betweenRows) + spelling.tail);
}

function pieceTable(level: Level, syntax: Syntax, label: string, extension: string): string {
  const { pieces, bitOrder } = requireKind(level, 'playfield', 'a table of piece masks').rules;
  const frame = syntax.table({
    label,
    elementBits: 16,
    columns: 4,
    rows: pieces.length,
    extension,
  });
  const rows = pieces.map(({ name, masks }) => {
    const numbers = ROTATIONS.map((turn) => syntax.number(Number(masks[turn % masks.length]), 4));
    return `${frame.rowStart}${numbers.join(', ')}${frame.rowEnd} ${syntax.comment(name)}`;
  });
  const topLeft = bitOrder === 'high-first' ? 15 : 0;
  const about = syntax.comment(
    `Four rotations a piece, clockwise. Bit ${topLeft} is the top left.`,
  );
  return `${about}\n${frame.open}${rows.join('\n')}${frame.close}`;
}

/** A whole source file that holds the level's table. */
export function writeSource(level: Level, options: WriteOptions): WriteResult {
  const extension = extensionOf(options.name);
  const syntax = SYNTAXES[options.syntax ?? syntaxFor(extension)];
  const rowPointers = options.rowPointers?.map((list) => labelIn(syntax, list));
  const storage = exportStorage(level, { ...options, rowPointers });
  const wanted = rowPointers?.[0] || options.label?.trim() || KIND_TRAITS[level.kind].words.table;
  const label = labelIn(syntax, wanted);
  const { grid } = level;
  const { width, height } = grid;
  const pointed = rowPointers && packRows(grid, storage);
  const packed = pointed || isPlain(storage) ? undefined : packGrid(grid, storage);
  const table = isPlain(storage) ? tableOf(grid, storage) : undefined;
  const length = (pointed?.flat() ?? packed?.elements ?? table!.cells).length;

  const header = [
    BLANK_CHECKSUM,
    'Exporting again replaces this file, unless it has been edited.',
    // The title comes third: on the first two lines, Python takes "coding:" for the file's encoding.
    ...(level.title.trim() ? [commentText(level.title)] : []),
    spellHeading({ width, height, ...storage }),
    ...(options.constants && hasRule(level, 'pickups')
      ? [`Pellets: ${commonRules(level).pickups.join(', ')}.`]
      : []),
  ];
  const constants = constantsOf(level, storage, length, options).map(([suffix, value]) =>
    syntax.constant(`${constantName(label)}_${suffix}`, value, extension),
  );
  const elementBits = Math.max(8, storage.bits);
  const size = table ? { columns: table.width, rows: height } : { columns: length };
  const frame = syntax.table({ label, elementBits, extension, ...size });
  const before = [header.map(syntax.comment).join('\n'), syntax.prelude, constants.join('\n')];
  const masksLabel = label.toLowerCase() === 'piecemasks' ? 'pieceMasks2' : 'pieceMasks';
  const after = options.pieces ? `\n\n${pieceTable(level, syntax, masksLabel, extension)}` : '';
  const isHuge = length > HUGE_TABLE;
  const digits = storage.bits > 8 ? digitsOf(grid) : 2;
  const top = `${before.filter(Boolean).join('\n\n')}\n\n`;
  const spelling = {
    head: `${top}${frame.open}${frame.rowStart}`,
    cell: isHuge ? String : (value: number) => syntax.number(value, digits),
    betweenCells: isHuge ? ',' : ', ',
    betweenRows: `${frame.rowEnd}\n${frame.rowStart}`,
    tail: `${frame.rowEnd}${frame.close}${after}\n`,
  };
  const bytes = table
    ? spellRows(table, { ...spelling, lineCells: lineLength(table.width, syntax) })
    : pointed
      ? encodeText(
          `${top}${spellPointed(pointed, rowPointers, { syntax, label, elementBits, extension, cell: spelling.cell })}${after}\n`,
        )
      : spellPacked(packed!, spelling, syntax.lineElements);

  const notes = storageNotes(level, options, true);
  if (label !== wanted)
    notes.push(`${quoted(wanted)} cannot be a ${syntax.name} name, so it is ${label}`);
  return { bytes: withChecksum(bytes), notes };
}
