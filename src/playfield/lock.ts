import { hex } from '../base/numbers.ts';
import type { PlayfieldRules } from '../level/playfield-rules.ts';
import { type Field, withBlock, withoutRow } from './field.ts';
import { valueText, walkingBit } from './listing.ts';
import { bitOf, cellOf, SLOTS } from './masks.ts';
import { pieceMaskOf, type Pose, spriteIdOf } from './pieces.ts';
import type { PlayfieldTracer } from './tracer.ts';

/** Writes the piece into the field. `lost` counts the blocks that had no cell to go to. */
export function lockPiece(
  field: Field,
  rules: PlayfieldRules,
  pose: Pose,
  tracer?: PlayfieldTracer,
) {
  const walker = walkingBit(rules);
  const pieceMask = pieceMaskOf(pose);
  let [blocks, lost] = [0, 0];
  tracer?.tell('lockFirstBit', { writes: { [walker]: bitOf(rules, 0) } });
  for (const slot of SLOTS) {
    const cursor = cellOf(rules, pose, slot);
    const { column, row } = cursor;
    const done = slot + 1;
    if (slot % 4 === 0) tracer?.tell('lockRows', { writes: { row } }, { cursor });
    tracer?.tell('lockColumns', { writes: { column } }, { cursor });
    if (!(pieceMask & bitOf(rules, slot))) {
      tracer?.tell('lockTest', { note: 'The piece has no block here.' }, { done });
    } else if (field.rows[row]?.[column] === undefined) {
      blocks++;
      lost++;
      const where = row < 0 ? 'above' : 'outside';
      const note = `The block at ${column}, ${row} is ${where} the field. It is not stored, and vanishes.`;
      tracer?.tell('lockTest', { note, events: ['vanish'], endsUnit: true }, { done });
    } else {
      const spriteId = spriteIdOf(pose.piece, pose.rotation, blocks++);
      tracer?.tell('lockTest', { note: 'The piece has a block here.' });
      field = withBlock(field, column, row, spriteId);
      const note = `playField[${row}][${column}] = ${hex(spriteId)}`;
      tracer?.tell('write', { writes: { spriteId }, note, endsUnit: true }, { field, done });
    }
    tracer?.tell('lockNextBit', { writes: { [walker]: bitOf(rules, done) & 0xffff } });
  }
  return { field, lost };
}

function tellRowScan(field: Field, row: number, gap: number, tracer: PlayfieldTracer): void {
  const last = gap < 0 ? field.width - 1 : gap;
  const empty = valueText(field.empty);
  const verdict =
    gap < 0 ? `has no ${empty}: it is full` : `has a ${empty} in column ${gap}, so it stays`;
  for (let column = 0; column <= last; column++) {
    const cursor = { column, row };
    const read = tracer.readOf(cursor);
    const endsUnit = column === last;
    const note = endsUnit
      ? `Row ${row} ${verdict}.`
      : `playField[${row}][${column}] is not ${empty}.`;
    tracer.tell('clearColumns', { writes: { column } }, { cursor });
    tracer.tell('gap', { read, note, endsUnit });
  }
}

/** Scans the window's four rows from the top, so a row that falls is never scanned twice. */
export function clearRows(
  field: Field,
  rules: PlayfieldRules,
  pose: Pose,
  tracer?: PlayfieldTracer,
) {
  const top = cellOf(rules, pose, 0).row;
  let cleared = 0;
  for (let row = top; row < top + 4; row++) {
    const scanned = { index: row, state: 'scanned' } as const;
    tracer?.tell('clearRows', { writes: { row } }, { row: scanned, cursor: undefined });
    if (row < 0 || row >= field.height) {
      tracer?.tell('outside', { note: `Row ${row} is not in the field.`, endsUnit: true });
      continue;
    }
    const gap = field.rows[row].indexOf(field.empty);
    if (tracer) tellRowScan(field, row, gap, tracer);
    if (gap >= 0) continue;
    tracer?.tell(
      'remove',
      { note: `Row ${row} is removed.`, events: ['clear'], endsUnit: true },
      { row: { index: row, state: 'removed' }, cursor: undefined },
    );
    field = withoutRow(field, row);
    cleared++;
    tracer?.tell(
      'fall',
      { note: `Everything above row ${row} falls by one row.`, endsUnit: true },
      { field, row: { index: row, state: 'fallen' } },
    );
  }
  return { field, cleared };
}
