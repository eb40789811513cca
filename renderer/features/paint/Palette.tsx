import { type KeyboardEvent, useEffect, useMemo, useRef, useState } from 'react';
import { stampOfByte } from '../../../src/draw/stamp.ts';
import { type Bitmap, createBitmap } from '../../../src/graphics/bitmap.ts';
import { drawTiles } from '../../../src/graphics/draw-tiles.ts';
import { sheetFor } from '../../../src/graphics/sheet-for.ts';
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

const ROW_HEIGHT = 26;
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

/** Every picture in one strip: a canvas for each would cost every frame several milliseconds. */
function drawStrip(sheet: Sheet, density: number): Bitmap {
  const side = Math.round(PICTURE_SIDE * density);
  const room = side / Math.max(sheet.width, sheet.height);
  const [cellWidth, cellHeight] = [sheet.width, sheet.height].map(
    (each) => each * (Math.floor(room) || room),
  );
  const strip = createBitmap(side, Math.round(256 * ROW_HEIGHT * density));
  for (let byte = 0; byte < 256; byte++) {
    const left = Math.floor((side - cellWidth) / 2);
    const top = Math.floor((byte + 0.5) * ROW_HEIGHT * density - cellHeight / 2);
    drawTiles(strip, stampOfByte(byte), sheet, { left, top, cellWidth, cellHeight });
  }
  return strip;
}

function Count({ byte }: { byte: number }) {
  return (
    <span className="tile-count mono">{useTileCounts(({ counts }) => counts[byte]) || ''}</span>
  );
}

export function Palette() {
  const level = useActive((doc) => doc.level)!;
  const chosen = useBrush(({ byte }) => byte);
  const [first, setFirst] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  const sheet = sheetFor(level, 'art');
  const density = devicePixelRatio;
  const strip = useMemo(() => drawStrip(sheet, density), [sheet, density]);
  useEffect(() => {
    list.current?.querySelector(`#tile-${chosen}`)?.scrollIntoView({ block: 'nearest' });
  }, [chosen]);

  const inView = Array.from(
    { length: Math.ceil(Math.max(screen.height, innerHeight) / ROW_HEIGHT) },
    (_, row) => first + row,
  );
  const bytes = [...new Set([...inView, chosen])].filter((byte) => byte < 256);
  const step = (event: KeyboardEvent) => {
    const by = KEY_STEPS[event.key];
    if (by === undefined) return;
    event.preventDefault();
    choose(clamp(chosen + by, 0, 255));
  };
  return (
    <>
      <div
        ref={list}
        className="tile-list"
        role="listbox"
        aria-label="Tiles"
        aria-activedescendant={`tile-${chosen}`}
        tabIndex={0}
        onKeyDown={step}
        // A click gives the keys back to the canvas, where the arrows drive the game.
        onClick={focusCanvas}
        onScroll={({ currentTarget }) => setFirst(Math.floor(currentTarget.scrollTop / ROW_HEIGHT))}
      >
        {bytes.map((byte) => (
          <div
            key={byte}
            id={`tile-${byte}`}
            role="option"
            aria-selected={byte === chosen}
            aria-posinset={byte + 1}
            aria-setsize={256}
            title={tileName(level, byte)}
            style={{ top: byte * ROW_HEIGHT }}
            onClick={() => choose(byte)}
          >
            <span className="mono">{hexDigits(byte)}</span>
            <span className="ellipsis spacer">{tileName(level, byte)}</span>
            <Count byte={byte} />
          </div>
        ))}
        <BitmapView bitmap={strip} zoom={1 / density} />
      </div>
      <TileDetails />
    </>
  );
}
