import { useMemo, useState } from 'react';
import { sheetFor } from '../../../src/graphics/sheet-for.ts';
import { digitsOf } from '../../../src/level/grid.ts';
import { hexDigits } from '../../../src/base/numbers.ts';
import { tileSetOf } from '../../../src/level/tile-set.ts';
import { useActive } from '../../state/documents.ts';
import { BitmapView } from '../../ui/Thumbnail.tsx';
import { useTileCounts } from './tile-counts.ts';
import { drawStrip, useTileList } from './tile-list.ts';
import { TileDetails } from './TileDetails.tsx';

const ROW_HEIGHT = 26;

function Count({ value }: { value: number }) {
  return (
    <span className="tile-count mono">{useTileCounts(({ counts }) => counts[value]) || ''}</span>
  );
}

export function Palette() {
  const level = useActive((doc) => doc.level)!;
  const { order, listProps, optionProps, placesFrom } = useTileList(level);
  const [scrolled, setScrolled] = useState(0);
  const first = Math.min(scrolled, order.length - 1);
  const most = Math.ceil(Math.max(screen.height, innerHeight) / ROW_HEIGHT);
  const inView = useMemo(() => order.slice(first, first + most), [order, first, most]);
  const sheet = sheetFor(level, 'art');
  const density = devicePixelRatio;
  const strip = useMemo(
    () => drawStrip(sheet, inView, 'down', ROW_HEIGHT, density),
    [sheet, inView, density],
  );
  const tiles = tileSetOf(level);

  const option = (value: number, row: number) => (
    <div
      key={value}
      {...optionProps(row)}
      title={tiles.nameOf(value)}
      style={{ top: row * ROW_HEIGHT }}
    >
      <span className="mono">{hexDigits(value, digitsOf(level.grid))}</span>
      <span className="ellipsis spacer">{tiles.nameOf(value)}</span>
      <Count value={value} />
    </div>
  );
  return (
    <>
      <div
        {...listProps}
        className="tile-list"
        onScroll={({ currentTarget }) =>
          setScrolled(Math.floor(currentTarget.scrollTop / ROW_HEIGHT))
        }
      >
        {placesFrom(first, inView.length).map((row) => option(order[row], row))}
        <span
          className="tile-pictures"
          style={{ height: order.length * ROW_HEIGHT, paddingTop: first * ROW_HEIGHT }}
        >
          <BitmapView bitmap={strip} zoom={1 / density} />
        </span>
      </div>
      <TileDetails />
    </>
  );
}
