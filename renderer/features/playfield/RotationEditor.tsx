import { clsx } from 'clsx';
import { useState } from 'react';
import * as v from 'valibot';
import { parseInteger } from '../../../src/base/numbers.ts';
import { sheetFor } from '../../../src/graphics/sheet-for.ts';
import { tileBitmap } from '../../../src/graphics/sheet.ts';
import type { Playfield } from '../../../src/level/level.ts';
import { maskText, type Piece, SpriteIdsSchema } from '../../../src/level/playfield-rules.ts';
import { bitOf, SLOTS, slotsOf } from '../../../src/playfield/masks.ts';
import { pieceMaskOf, spriteIdOf, spriteIdsOf } from '../../../src/playfield/pieces.ts';
import { BitmapView } from '../../ui/Thumbnail.tsx';
import { ParsedInput } from '../../ui/fields.tsx';
import { changePiece } from './edit-rules.ts';
import { slotAfterKey } from './slot-keys.ts';

const BLOCK_PIXELS = 16;

/** Bare digits are hex here, as masks are always written. */
function parseMask(text: string): number | undefined {
  const mask = parseInteger(/^[\da-f]{1,4}$/i.test(text.trim()) ? `0x${text.trim()}` : text);
  return mask !== undefined && mask >= 0 && mask <= 0xffff ? mask : undefined;
}

function parseSpriteIds(text: string): number[] | undefined {
  const ids = text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(parseInteger);
  return v.is(SpriteIdsSchema, ids) ? ids : undefined;
}

interface RotationProps {
  level: Playfield;
  piece: Piece;
  rotation: number;
  faulty: boolean;
}

export function RotationEditor({ level, piece, rotation, faulty }: RotationProps) {
  const { rules } = level;
  const [focused, setFocused] = useState(0);
  const mask = pieceMaskOf({ piece, rotation });
  const blocks = slotsOf(rules, mask);
  const sheet = sheetFor(level, 'art');
  const setMask = (next: number) =>
    changePiece('Edit a mask', piece, { masks: piece.masks.with(rotation, maskText(next)) });
  const setSprites = (ids: number[]) => {
    const sprites = piece.masks.map((_, each) => spriteIdsOf(piece, each));
    changePiece('Edit sprite IDs', piece, { sprites: sprites.with(rotation, ids) });
  };
  return (
    <div className="pf-rotation" role="group" aria-label={`Rotation ${rotation}`}>
      <div
        className={clsx('pf-editor', { faulty })}
        onKeyDown={(event) => {
          const slot = slotAfterKey(event, focused);
          if (slot !== undefined) (event.currentTarget.children[slot] as HTMLElement).focus();
        }}
      >
        {SLOTS.map((slot) => (
          <button
            key={slot}
            type="button"
            aria-label={`Bit ${maskText(bitOf(rules, slot))}`}
            aria-pressed={blocks.includes(slot)}
            tabIndex={slot === focused ? 0 : -1}
            onFocus={() => setFocused(slot)}
            onClick={() => setMask(mask ^ bitOf(rules, slot))}
          >
            {blocks.includes(slot) && (
              <BitmapView
                bitmap={tileBitmap(sheet, spriteIdOf(piece, rotation, blocks.indexOf(slot)))}
                zoom={BLOCK_PIXELS / sheet.width}
              />
            )}
          </button>
        ))}
      </div>
      <ParsedInput
        aria-label="Mask"
        text={maskText(mask)}
        parse={parseMask}
        expects="Up to four hex digits, as in 0x0072."
        onChange={setMask}
      />
      <ParsedInput
        aria-label="Sprite IDs"
        className="pf-sprite-ids"
        text={spriteIdsOf(piece, rotation).join(' ')}
        parse={parseSpriteIds}
        expects="One ID for all blocks, or one for each in scan order."
        onChange={setSprites}
      />
    </div>
  );
}
