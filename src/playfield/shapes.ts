import type { Cell } from '../base/geometry.ts';
import { counted } from '../base/words.ts';
import { shapeOf } from '../level/pieces.ts';
import { maskText, type Piece, type PlayfieldRules, ROTATIONS } from '../level/playfield-rules.ts';
import { slotsOf } from './masks.ts';
import { pieceMaskOf } from './pieces.ts';

interface MaskFault {
  rotation: number;
  severity: 'error' | 'warning';
  message: string;
  fix: string;
}

/** A mask's blocks within its window. */
export function blocksOf(rules: PlayfieldRules, mask: number): Cell[] {
  return slotsOf(rules, mask).map((slot) => ({ column: slot & 3, row: slot >> 2 }));
}

/** At most one fault for each mask that the piece lists. */
export function maskFaults(rules: PlayfieldRules, piece: Piece): MaskFault[] {
  const masks = ROTATIONS.map((rotation) => pieceMaskOf({ piece, rotation }));
  const blocks = masks.map((mask) => blocksOf(rules, mask));
  const named = (rotation: number) =>
    `Rotation ${rotation} of ${piece.name}, ${maskText(masks[rotation])},`;
  const listed = (rotation: number) => rotation < piece.masks.length;

  const miscounted = ROTATIONS.filter((rotation) => blocks[rotation].length !== 4);
  if (miscounted.length > 0) {
    // The same count in every rotation may well be meant, as in a game of three-block pieces.
    const meant = masks[0] !== 0 && blocks.every(({ length }) => length === blocks[0].length);
    return (meant ? [0] : miscounted.filter(listed)).map((rotation) => ({
      rotation,
      severity: meant ? 'warning' : 'error',
      message: `${named(rotation)} has ${counted(blocks[rotation].length, 'block')}, not four.`,
      fix: 'Set exactly four bits in the mask.',
    }));
  }

  // Turned back to rotation 0, sound masks are all one shape. The odd ones out get the blame.
  const upright = ROTATIONS.map((rotation) => shapeOf(blocks[rotation], 4 - rotation));
  const votes = upright.map((shape) => upright.filter((other) => other === shape).length);
  const model = votes.indexOf(Math.max(...votes));
  const odd = ROTATIONS.filter((rotation) => upright[rotation] !== upright[model]);
  if (odd.length === 0) return [];
  const fault = (rotation: number, problem: string, fix: string): MaskFault => ({
    rotation,
    severity: 'error',
    message: `${named(rotation)} ${problem}.`,
    fix,
  });
  if (ROTATIONS.every((rotation) => shapeOf(blocks[rotation], rotation) === upright[0])) {
    return [fault(1, 'is rotation 0 turned anticlockwise', 'Swap rotations 1 and 3.')];
  }
  if (!odd.some(listed)) {
    const last = piece.masks.length - 1;
    const problem = 'does not turn into rotation 0, which follows it';
    return [fault(last, problem, 'List all four rotations.')];
  }
  return odd
    .filter(listed)
    .map((rotation) =>
      fault(
        rotation,
        'is not a rotation of its neighbours',
        `Draw it as rotation ${model} after ${counted((rotation - model + 4) % 4, 'clockwise turn')}.`,
      ),
    );
}
