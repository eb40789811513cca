import { hex } from '../base/numbers.ts';
import type { ListingLine, Variable } from '../debug/engine.ts';
import type { Playfield } from '../level/level.ts';
import { maskText, type PlayfieldRules } from '../level/playfield-rules.ts';
import { bitOf } from './masks.ts';

/** The variable that walks the mask is named for the way that it goes. */
export function walkingBit({ bitOrder }: PlayfieldRules): string {
  return bitOrder === 'high-first' ? 'bitMaskDec' : 'bitMaskInc';
}

/** 0 is written as a game's source would have it. */
export function valueText(value: number): string {
  return value === 0 ? '0' : hex(value);
}

function plus(name: string, offset: number): string {
  return offset === 0 ? name : `${name} ${offset < 0 ? '-' : '+'} ${Math.abs(offset)}`;
}

/** The game's routines with the level's own numbers in them. Each line has a name. */
function routines({ grid, rules }: Playfield) {
  const [lastColumn, lastRow] = [grid.width - 1, grid.height - 1];
  const [left, top] = rules.windowOrigin;
  const rows = `for row = ${plus('y', -top)} to ${plus('y', 3 - top)}`;
  const columns = `  for column = ${plus('x', -left)} to ${plus('x', 3 - left)}`;
  const empty = valueText(rules.empty);
  const bit = walkingBit(rules);
  const firstBit = `${bit} = ${maskText(bitOf(rules, 0))}`;
  const nextBit = `    ${bit} ${rules.bitOrder === 'high-first' ? '>>' : '<<'}= 1`;
  return {
    movePiece: {
      move: 'change x, y or currentRotation',
      test: 'if doesCollide()',
      kick: '  if a kick is left: move by it, retest',
      undo: '  undo the move',
      lock: '  if it was a drop: lockPiece()',
      clear: '    clearRows()',
      spawn: `    x, y = ${rules.spawn.join(', ')}; take the next piece`,
      gameOver: '    if doesCollide(): game over',
    },
    doesCollide: {
      zero: 'fieldMask = 0',
      firstBit,
      rows,
      columns,
      floor: `    if row > ${lastRow}`,
      wall: `    or column < 0 or column > ${lastColumn}`,
      ceiling: rules.ceiling && '    or row < 0',
      block: `    or ${rules.ceiling ? '' : 'row >= 0 and '}playField[row][column]${rules.empty === 0 ? '' : ` != ${empty}`}`,
      set: `      fieldMask |= ${bit}`,
      nextBit,
      and: 'return fieldMask & pieceMask',
    },
    lockPiece: {
      lockFirstBit: firstBit,
      lockRows: rows,
      lockColumns: columns,
      lockTest: `    if pieceMask & ${bit} and row >= 0`,
      write: '      playField[row][column] = spriteId',
      lockNextBit: nextBit,
    },
    clearRows: {
      clearRows: rows,
      outside: `  if row < 0 or row > ${lastRow}: next row`,
      clearColumns: `  for column = 0 to ${lastColumn}`,
      gap: `    if playField[row][column] == ${empty}: next row`,
      remove: '  remove the row',
      fall: '  move the rows above it down',
    },
  };
}

type Routines = ReturnType<typeof routines>;
export type LineName = { [Routine in keyof Routines]: keyof Routines[Routine] }[keyof Routines];

export function playfieldListing(level: Playfield): ListingLine[] {
  return Object.entries(routines(level)).flatMap(([routine, lines]) =>
    Object.entries(lines).flatMap(([name, text]) => (text ? { routine, name, text } : [])),
  );
}

export function playfieldVariables({ grid, rules }: Playfield): Variable[] {
  return [
    ...['x', 'y', 'column', 'row'].map((name) => ({ name, bits: 16, signed: true })),
    ...['fieldMask', 'pieceMask', walkingBit(rules)].map((name) => ({ name, bits: 16 })),
    { name: 'currentRotation', bits: 8 },
    { name: 'spriteId', bits: 8 * grid.cells.BYTES_PER_ELEMENT },
  ];
}
