import { type KeyboardEvent, memo, useEffect, useMemo, useRef, useState } from 'react';
import { stampOfByte } from '../../../src/draw/stamp.ts';
import { sheetFor, tileBitmap } from '../../../src/graphics/sheet-for.ts';
import type { Sheet } from '../../../src/level/art.ts';
import { clamp, hexDigits } from '../../../src/level/numbers.ts';
import { tileName } from '../../../src/level/tile-names.ts';
import { focusCanvas } from '../../canvas/focus.ts';
import { useActive } from '../../state/documents.ts';
import { BitmapView } from '../../ui/Thumbnail.tsx';
import { setStamp, useBrush } from './brush-state.ts';
import { readyToPaint } from './paint-tools.ts';
import { useTileCounts } from './tile-counts.ts';
import { TileDetails } from './TileDetails.tsx';

const BYTES = Array.from({ length: 256 }, (_, byte) => byte);
const ROW_HEIGHT = 26;
const ROWS_DRAWN_AHEAD = 48;
const PICTURE_SIDE = 24;
const KEY_STEPS: Record<string, number | undefined> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -16,
  PageDown: 16,
  Home: -255,
  End: 255,
};

function choose(byte: number): void {
  setStamp(stampOfByte(byte));
  readyToPaint();
}

function Count({ byte }: { byte: number }) {
  return (
    <span className="tile-count mono">{useTileCounts(({ counts }) => counts[byte]) || ''}</span>
  );
}

interface TileProps {
  byte: number;
  name: string;
  chosen: boolean;
  /** Left out while the row is far from view. */
  sheet?: Sheet;
}

const Tile = memo(function Tile({ byte, name, chosen, sheet }: TileProps) {
  const bitmap = useMemo(() => sheet && tileBitmap(sheet, byte), [sheet, byte]);
  const room = bitmap ? PICTURE_SIDE / Math.max(bitmap.width, bitmap.height) : 1;
  return (
    <li
      id={`tile-${byte}`}
      role="option"
      aria-selected={chosen}
      title={name}
      onClick={() => choose(byte)}
    >
      <span className="tile-picture">
        {bitmap && <BitmapView bitmap={bitmap} zoom={Math.floor(room) || room} />}
      </span>
      <span className="mono">{hexDigits(byte)}</span>
      <span className="ellipsis spacer">{name}</span>
      {sheet && <Count byte={byte} />}
    </li>
  );
});

export function Palette() {
  const level = useActive((doc) => doc.level)!;
  const chosen = useBrush(({ byte }) => byte);
  const [lastSeen, setLastSeen] = useState(0);
  const list = useRef<HTMLUListElement>(null);
  const sheet = sheetFor(level, 'art');
  useEffect(
    () => void list.current?.children[chosen].scrollIntoView({ block: 'nearest' }),
    [chosen],
  );
  const step = (event: KeyboardEvent) => {
    const by = KEY_STEPS[event.key];
    if (by === undefined) return;
    event.preventDefault();
    choose(clamp(chosen + by, 0, 255));
  };
  return (
    <>
      <ul
        ref={list}
        className="tile-list"
        role="listbox"
        aria-label="Tiles"
        aria-activedescendant={`tile-${chosen}`}
        tabIndex={0}
        onKeyDown={step}
        // A click gives the keys back to the canvas, where the arrows drive the game.
        onClick={focusCanvas}
        onScroll={({ currentTarget }) =>
          setLastSeen(Math.max(lastSeen, Math.ceil(currentTarget.scrollTop / ROW_HEIGHT)))
        }
      >
        {BYTES.map((byte) => (
          <Tile
            key={byte}
            byte={byte}
            name={tileName(level, byte)}
            chosen={byte === chosen}
            sheet={byte < lastSeen + ROWS_DRAWN_AHEAD ? sheet : undefined}
          />
        ))}
      </ul>
      <TileDetails />
    </>
  );
}
