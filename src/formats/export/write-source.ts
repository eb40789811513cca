import { InputError } from '../../level/errors.ts';
import { SYNTAX_EXTENSIONS, SYNTAX_IDS, type SyntaxId } from '../../level/exports.ts';
import type { Level } from '../../level/level.ts';
import { counted } from '../../level/numbers.ts';
import { ROTATIONS } from '../../level/playfield-rules.ts';
import type { WriteOptions, WriteResult } from '../format.ts';
import { extensionOf } from '../formats.ts';
import { BLANK_SEAL, seal } from '../seal.ts';
import { layoutNotes } from '../sizes.ts';
import { spellRows } from '../spell-rows.ts';
import { tableOf } from '../table.ts';
import { quoted } from '../text.ts';
import { constantsOf } from './constants.ts';
import { commentText, constantName, DEFAULT_LABELS, labelIn } from './names.ts';
import { type Syntax, SYNTAXES } from './syntaxes.ts';

/** Past this many elements, hex would make a file that is too large to read back. */
const HUGE_TABLE = 8_000_000;

function syntaxFor(extension: string): SyntaxId {
  const id = SYNTAX_IDS.find((each) => SYNTAX_EXTENSIONS[each].includes(extension));
  if (id) return id;
  throw new InputError(`give the language with --syntax: ${SYNTAX_IDS.join(', ')}`);
}

/** The elements on a line. A row that is broken ends on a shorter one, which shows where it ends. */
function lineLength(width: number, { lineElements = Infinity }: Syntax): number {
  if (width <= lineElements) return width;
  let length = lineElements;
  while (width % length === 0) length--;
  return length;
}

function pieceTable(level: Level, syntax: Syntax, label: string, extension: string): string {
  if (level.kind !== 'playfield') throw new InputError('only a playfield has piece masks');
  const { pieces, bitOrder } = level.rules;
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
  const { bits = level.table.bits, stride } = options;
  const wanted = options.label?.trim() || DEFAULT_LABELS[level.kind];
  const label = labelIn(syntax, wanted);
  const table = tableOf(level.grid, { bits, stride });
  const { width, height } = level.grid;

  const header = [
    BLANK_SEAL,
    'Exporting again replaces this file, unless it has been edited.',
    // Not sooner: Python takes "coding:" on the first two lines for an order.
    ...(level.title.trim() ? [commentText(level.title)] : []),
    `${width}x${height} cells, ${counted(bits, 'bit')} each.`,
  ];
  const constants = constantsOf(level, table, bits, options).map(([suffix, value]) =>
    syntax.constant(`${constantName(label)}_${suffix}`, value, extension),
  );
  const elementBits = Math.max(8, bits);
  const frame = syntax.table({ label, elementBits, columns: table.width, rows: height, extension });
  const before = [header.map(syntax.comment).join('\n'), syntax.prelude, constants.join('\n')];
  const masksLabel = label.toLowerCase() === 'piecemasks' ? 'pieceMasks2' : 'pieceMasks';
  const after = options.pieces ? `\n\n${pieceTable(level, syntax, masksLabel, extension)}` : '';
  const isHuge = table.cells.length > HUGE_TABLE;
  const bytes = spellRows(table, {
    head: `${before.filter(Boolean).join('\n\n')}\n\n${frame.open}${frame.rowStart}`,
    cell: isHuge ? String : (byte) => syntax.number(byte, 2),
    betweenCells: isHuge ? ',' : ', ',
    betweenRows: `${frame.rowEnd}\n${frame.rowStart}`,
    lineCells: lineLength(table.width, syntax),
    tail: `${frame.rowEnd}${frame.close}${after}\n`,
  });

  const notes = layoutNotes(level, options);
  if (label !== wanted)
    notes.push(`${quoted(wanted)} cannot be a ${syntax.name} name, so it is ${label}`);
  return { bytes: seal(bytes), notes };
}
