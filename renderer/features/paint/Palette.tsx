import { useMemo } from 'react';
import { hexDigits } from '../../../src/base/numbers.ts';
import { digitsOf, valueCount } from '../../../src/level/grid.ts';
import { tileSetOf } from '../../../src/level/tile-set.ts';
import { useActive } from '../../state/documents.ts';
import { BitmapView } from '../../ui/Thumbnail.tsx';
import { TileDetails } from './TileDetails.tsx';
import { useTileCounts } from './tile-counts.ts';
import { useTileList } from './tile-list.ts';

const ROW_HEIGHT = 26;

function Count({ value }: { value: number }) {
  return (
    <span className="tile-count mono">{useTileCounts(({ counts }) => counts[value]) || ''}</span>
  );
}

export function Palette() {
  const level = useActive((doc) => doc.level)!;
  // A linked table of 1, 2 or 4 bits a cell could not save the others.
  const count = Math.min(
    valueCount(level.grid),
    level.links.length > 0 ? 2 ** level.table.bits : Infinity,
  );
  const every = useMemo(() => new Uint16Array(count).map((_, value) => value), [count]);
  const { listProps, options, strip, stripOffset, extent } = useTileList(
    level,
    every,
    ROW_HEIGHT,
    'down',
  );
  const tiles = tileSetOf(level);
  return (
    <>
      <div {...listProps} className="tile-list">
        {options.map(({ value, offset, props }) => (
          <div key={value} {...props} title={tiles.nameOf(value)} style={{ top: offset }}>
            <span className="mono">{hexDigits(value, digitsOf(level.grid))}</span>
            <span className="ellipsis spacer">{tiles.nameOf(value)}</span>
            <Count value={value} />
          </div>
        ))}
        <span className="tile-pictures" style={{ height: extent, paddingTop: stripOffset }}>
          <BitmapView bitmap={strip} zoom={1 / devicePixelRatio} />
        </span>
      </div>
      <TileDetails />
    </>
  );
}
