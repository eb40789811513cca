import { useCallback } from 'react';
import { createBitmap, packColour } from '../../../src/graphics/bitmap.ts';
import { countBytes, type Grid } from '../../../src/level/grid.ts';
import { PictureBox } from '../../ui/Thumbnail.tsx';

/** The commonest byte is dark, and the rest follow by how common they are. */
const COLOURS = '#10131f #5b8cff #f2e2b0 #3fc7a0 #ff8a94 #b58cff #ffb347 #4ec3e8 #9aa4c4 #d6e86a'
  .split(' ')
  .map(packColour);
const LARGEST_CELL = 24;
const MARGIN = 4;

function drawPattern(grid: Grid, width: number, height: number) {
  const counts = countBytes(grid);
  const colours = new Uint32Array(counts.length);
  const byCount = Array.from(counts.keys()).sort((one, other) => counts[other] - counts[one]);
  // Where there is a 0, it is the background even if walls outnumber it.
  const ranked = counts[0] * 4 > counts[byCount[0]] ? [0, ...byCount.filter(Boolean)] : byCount;
  ranked.forEach(
    (byte, rank) => (colours[byte] = COLOURS[rank && 1 + ((rank - 1) % (COLOURS.length - 1))]),
  );
  const room = Math.min(width / grid.width, height / grid.height, LARGEST_CELL * devicePixelRatio);
  const scale = room >= 3 ? Math.floor(room) : room;
  const bitmap = createBitmap(Math.ceil(grid.width * scale), Math.ceil(grid.height * scale));
  for (let y = 0, pixel = 0; y < bitmap.height; y++) {
    const row = Math.floor(y / scale) * grid.width;
    for (let x = 0; x < bitmap.width; x++)
      bitmap.pixels[pixel++] = colours[grid.cells[row + Math.floor(x / scale)]];
  }
  return bitmap;
}

interface Props {
  grid?: Grid;
  width?: number;
  height?: number;
  label?: string;
}

/** A colour for each byte, which shows a table's shape before anything is known of its tiles. */
export function Pattern({ grid, ...box }: Props) {
  const draw = useCallback(
    (width: number, height: number) => drawPattern(grid!, width - MARGIN, height - MARGIN),
    [grid],
  );
  return <PictureBox draw={grid && draw} empty="?" {...box} />;
}
