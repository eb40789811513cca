import type { Cell } from '../base/geometry.ts';
import { maskText, type PlayfieldRules } from '../level/playfield-rules.ts';
import { type Field, obstacleAt } from './field.ts';
import { valueText, walkingBit } from './listing.ts';
import { bitOf, cellOf, fieldMaskAt, SLOTS } from './masks.ts';
import { pieceMaskOf, type Pose } from './pieces.ts';
import type { PlayfieldTracer } from './tracer.ts';

export function doesCollide(
  field: Field,
  rules: PlayfieldRules,
  pose: Pose,
  tracer?: PlayfieldTracer,
) {
  const fieldMask = tracer
    ? tellTest(field, rules, pose, tracer)
    : fieldMaskAt(field, rules, pose.x, pose.y);
  return (fieldMask & pieceMaskOf(pose)) !== 0;
}

/** What doesCollide finds at a cell, in words. */
export function describeCell(field: Field, { column, row }: Cell): string {
  const obstacle = obstacleAt(field, column, row);
  if (obstacle === 'floor') return `Row ${row} is the floor`;
  if (obstacle === 'wall') return `Column ${column} is the ${column < 0 ? 'left' : 'right'} wall`;
  if (row < 0) return `Row ${row} is ${obstacle ? 'the ceiling' : 'above the field'}`;
  return `playField[${row}][${column}] is ${valueText(field.rows[row][column])}`;
}

/** Tells doesCollide statement by statement, and returns its fieldMask. */
export function tellTest(
  field: Field,
  rules: PlayfieldRules,
  pose: Pose,
  tracer: PlayfieldTracer,
): number {
  const walker = walkingBit(rules);
  let fieldMask = 0;
  tracer.tell('zero', { writes: { fieldMask } }, { phase: 'scan', done: 0, cursor: undefined });
  tracer.tell('firstBit', { writes: { [walker]: bitOf(rules, 0) } });
  for (const slot of SLOTS) {
    const cursor = cellOf(rules, pose, slot);
    const { column, row } = cursor;
    const bit = bitOf(rules, slot);
    if (slot % 4 === 0) tracer.tell('rows', { writes: { row } }, { cursor });
    tracer.tell('columns', { writes: { column } }, { cursor });

    const obstacle = obstacleAt(field, column, row);
    const line = obstacle ?? 'block';
    const read = line === 'block' && row >= 0 ? tracer.readOf(cursor) : undefined;
    const found = describeCell(field, cursor);
    if (obstacle) {
      tracer.tell(line, { read, note: `${found}.` });
      fieldMask |= bit;
      const note = `${found}, so bit ${maskText(bit)} is set.`;
      tracer.tell('set', { writes: { fieldMask }, note, endsUnit: true }, { done: slot + 1 });
    } else {
      const note = `${found}, so bit ${maskText(bit)} stays 0.`;
      tracer.tell(line, { read, note, endsUnit: true }, { done: slot + 1 });
    }
    tracer.tell('nextBit', { writes: { [walker]: bitOf(rules, slot + 1) & 0xffff } });
  }

  const pieceMask = pieceMaskOf(pose);
  const overlap = fieldMask & pieceMask;
  const sum = `${maskText(fieldMask)} & ${maskText(pieceMask)} = ${maskText(overlap)}`;
  const note = `${sum}: the piece ${overlap ? 'collides' : 'fits'}.`;
  const events = overlap ? ['collision'] : undefined;
  tracer.tell('and', { note, events, endsUnit: true }, { phase: 'result', cursor: undefined });
  return fieldMask;
}
