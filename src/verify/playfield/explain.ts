import type { Cell } from '../../base/geometry.ts';
import { hex } from '../../base/numbers.ts';
import { counted, listed } from '../../base/words.ts';
import type { Playfield } from '../../level/level.ts';
import { maskText } from '../../level/playfield-rules.ts';
import { bitOf, cellOf, slotOf, SLOTS, slotsOf } from '../../playfield/masks.ts';
import { valuesToTry } from '../routine.ts';
import { bytesThat } from '../wording.ts';
import { pieceTurnsOf } from './fields.ts';
import { type FieldModel, modelOfRules } from './model.ts';

const ORIGIN = { x: 0, y: 0 };

/** Where a slot of the 4x4 window goes, for each way of reading a mask wrongly. */
const MISREADINGS: [string, (slot: number) => number][] = [
  ['with their bits in the opposite order', (slot) => 15 - slot],
  ['with rows and columns swapped', (slot) => ((slot & 3) << 2) | (slot >> 2)],
  ['mirrored left to right', (slot) => slot ^ 3],
  ['upside down', (slot) => slot ^ 12],
];

function keyOf(shape: Cell[]): string {
  return String(shape.map(({ column, row }) => `${column}:${row}`).sort());
}

function distance(amount: number, unit: string, less: string, more: string): string[] {
  return amount === 0 ? [] : [`${counted(Math.abs(amount), unit)} ${amount < 0 ? less : more}`];
}

function explainShapes(level: Playfield, seen: Cell[][], usual: Cell[][]): string[] {
  const { rules } = level;
  const turns = pieceTurnsOf(level);
  const allAre = (shapes: Cell[][]) =>
    seen.every((shape, at) => keyOf(shape) === keyOf(shapes[at]));
  if (allAre(usual)) return [];

  const [right, down] = (['column', 'row'] as const).map(
    (side) => (seen[0][0]?.[side] ?? 0) - (usual[0][0]?.[side] ?? 0),
  );
  const move = ({ column, row }: Cell) => ({ column: column + right, row: row + down });
  if (allAre(usual.map((shape) => shape.map(move)))) {
    const way = [
      ...distance(right, 'column', 'too far left', 'too far right'),
      ...distance(down, 'row', 'too high', 'too low'),
    ];
    return [`Its window lies ${listed(way)}.`];
  }
  for (const [how, change] of MISREADINGS) {
    const read = (mask: number) =>
      slotsOf(rules, mask).map((slot) => cellOf(rules, ORIGIN, change(slot)));
    if (allAre(turns.map(({ mask }) => read(mask)))) return [`Reads the masks ${how}.`];
  }

  const slots = seen.map((shape) => shape.map((cell) => slotOf(rules, ORIGIN, cell)));
  const masks = slots.map((list) =>
    list.reduce<number>((mask, slot) => mask | (slot === undefined ? -1 : bitOf(rules, slot)), 0),
  );
  const ignored = turns.reduce((bits, { mask }, at) => bits | (mask & ~masks[at]), 0);
  if (ignored && turns.every(({ mask }, at) => masks[at] === (mask & ~ignored))) {
    return [`Never tests the mask's ${bitsText(level, ignored)}.`];
  }
  const wrong = turns.flatMap(({ name, rotation, mask }, at) => {
    const actual = masks[at] < 0 ? 'reaching outside the window' : maskText(masks[at]);
    const sentence = `Takes ${name} in rotation ${rotation} as ${actual}, not ${maskText(mask)}.`;
    return masks[at] === mask ? [] : [sentence];
  });
  if (wrong.length <= 5) return wrong;
  return [...wrong.slice(0, 4), `${wrong.length - 4} more masks differ.`];
}

/** "bits 0x000F (row y + 1)" */
export function bitsText({ rules }: Playfield, bits: number): string {
  const slots = slotsOf(rules, bits);
  const cells = slots.map((slot) => cellOf(rules, ORIGIN, slot));
  const named = (side: 'row' | 'column', base: string) => {
    const offsets = [...new Set(cells.map((cell) => cell[side]))].sort((a, b) => a - b);
    const names = offsets.map((n) =>
      n === 0 ? base : `${base}${n < 0 ? '-' : '+'}${Math.abs(n)}`,
    );
    return offsets.length === 4 ? [] : [`${side}${offsets.length > 1 ? 's' : ''} ${listed(names)}`];
  };
  const where = [...named('row', 'y'), ...named('column', 'x')].join('; ');
  const suffix = slots.length === SLOTS.length ? ' (all of them)' : where && ` (${where})`;
  return `${slots.length === 1 ? 'bit' : 'bits'} ${maskText(bits)}${suffix}`;
}

function explainEdge(name: string, unit: string, seen: number, usual: number): string[] {
  if (seen === usual) return [];
  if (!Number.isFinite(seen)) return [`Has no ${name}.`];
  return [`Its ${name} begins at ${unit} ${seen}, not ${usual}.`];
}

function explainTop({ top, above }: FieldModel, usual: FieldModel): string[] {
  if (top === -Infinity) return ['Reads playField for rows above the field too.'];
  const rows = top === 0 ? 'above the field' : `above row ${top}`;
  if (top === 0 && above === usual.above) return [];
  if (above === 'all') return [`Takes everything ${rows} as solid.`];
  if (top === 0 && usual.above === 'all') return ['Has no ceiling.'];
  if (above === 'nothing') return [`Tests nothing ${rows}, not even the side walls.`];
  if (top < 0) return [`Reads playField from row ${top}, which is above the field.`];
  return top > 0 ? [`Sees no block ${rows}.`] : [];
}

/** How the model differs from the rules. */
export function explain(level: Playfield, seen: FieldModel): string[] {
  const usual = modelOfRules(level);
  const { rowLength, blocks } = seen;
  const { empty } = level.rules;
  return [
    ...explainShapes(level, seen.shapes, usual.shapes),
    ...(rowLength === usual.rowLength
      ? []
      : [`Takes a row to be ${counted(rowLength, 'cell')} long, not ${usual.rowLength}.`]),
    ...explainEdge('left wall', 'column', seen.left - 1, usual.left - 1),
    ...explainEdge('right wall', 'column', seen.right + 1, usual.right + 1),
    ...explainEdge('floor', 'row', seen.floor, usual.floor),
    ...explainTop(seen, usual),
    ...bytesThat(
      valuesToTry(level.grid),
      (byte) => byte !== empty && !blocks[byte],
      'is not a block',
      'are not blocks',
    ),
    ...(blocks[empty] ? [`Takes ${hex(empty)} for a block.`] : []),
  ];
}
