import type { Cell } from '../../../src/base/geometry.ts';
import { hexDigits } from '../../../src/base/numbers.ts';
import { clearedBitmap, createBitmap } from '../../../src/graphics/bitmap.ts';
import { drawTiles } from '../../../src/graphics/draw-tiles.ts';
import { hasCell } from '../../../src/level/grid.ts';
import { type Level, rowLength } from '../../../src/level/level.ts';
import { imageDataOf, MONO_FONT } from '../../canvas/canvas-painter.ts';
import { themeColour } from '../../ui/theme-colours.ts';
import { digitSheet, digitSize, spellCells, valueSize } from './byte-sheet.ts';

/** In screen pixels. */
export const GUTTER = { width: 84, height: 18 };

interface ByteViewport {
  scrollLeft: number;
  scrollTop: number;
  cursor: Cell;
  hover?: Cell;
  /** The first digits of a value that is being typed. */
  typed?: string;
}

let bitmap = createBitmap(1, 1);

function drawCells(context: CanvasRenderingContext2D, level: Level, state: ByteViewport) {
  const { width, height } = context.canvas;
  bitmap = clearedBitmap(bitmap, width, height);
  const size = valueSize(level.grid);
  const [x, y] = [state.scrollLeft / size.width, state.scrollTop / size.height].map(Math.floor);
  const [columns, rows] = [width / size.width, height / size.height].map(
    (count) => Math.ceil(count / devicePixelRatio) + 1,
  );
  const digits = spellCells(level, { x, y, width: columns, height: rows });
  const sheet = digitSheet();
  // Half of the space that follows a value goes before it.
  const left = GUTTER.width + x * size.width - state.scrollLeft + digitSize().width / 2;
  const top = GUTTER.height + y * size.height - state.scrollTop;
  if (digits) {
    drawTiles(bitmap, digits, sheet, {
      left: Math.round(left * devicePixelRatio),
      top: Math.round(top * devicePixelRatio),
      cellWidth: sheet.width,
      cellHeight: sheet.height,
    });
  }
  context.putImageData(imageDataOf(bitmap), 0, 0);
}

/** The numbers of the columns or the rows that are in view. */
function inView(scroll: number, size: number, room: number, count: number): number[] {
  const first = Math.floor(scroll / size);
  return Array.from(
    { length: Math.min(count - first, Math.ceil(room / size)) },
    (_, step) => first + step,
  );
}

/** Only the bytes in view, so a level's size does not matter. */
export function drawBytes(canvas: HTMLCanvasElement, level: Level, state: ByteViewport): void {
  const { grid } = level;
  const { scrollLeft, scrollTop, cursor, hover, typed } = state;
  const context = canvas.getContext('2d')!;
  const byte = valueSize(grid);
  const [width, height] = [canvas.width / devicePixelRatio, canvas.height / devicePixelRatio];
  const xOf = (column: number) => GUTTER.width + column * byte.width - scrollLeft;
  const yOf = (row: number) => GUTTER.height + row * byte.height - scrollTop;
  const boxOf = ({ column, row }: Cell) =>
    [xOf(column), yOf(row), byte.width, byte.height] as const;
  const write = (lit: boolean, words: string, x: number, y: number) => {
    context.fillStyle = themeColour(lit ? 'text' : 'muted');
    context.fillText(words, x, y + 13);
  };

  drawCells(context, level, state);
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.font = `10px ${MONO_FONT}`;
  context.textAlign = 'center';
  if (hover && hasCell(grid, hover.column, hover.row)) {
    context.fillStyle = `${themeColour('accent')}48`;
    context.fillRect(...boxOf(hover));
  }
  const [x, y] = boxOf(cursor);
  if (typed) {
    context.clearRect(...boxOf(cursor));
    write(true, `${typed}_`, x + byte.width / 2, y);
  }
  context.strokeStyle = themeColour('text');
  context.strokeRect(x + 0.5, y + 0.5, byte.width - 1, byte.height - 1);

  context.clearRect(0, 0, width, GUTTER.height);
  for (const column of inView(
    scrollLeft,
    byte.width,
    width - GUTTER.width + byte.width,
    grid.width,
  )) {
    if (column < 100 || column % 2 === 0)
      write(column === cursor.column, String(column), xOf(column) + byte.width / 2, 0);
  }
  context.clearRect(0, 0, GUTTER.width, height);
  context.textAlign = 'right';
  const gutter = (lit: boolean, row: string, offset: string, top: number) =>
    write(lit, row + offset.padStart(8), GUTTER.width - 8, top);
  for (const row of inView(scrollTop, byte.height, height, grid.height)) {
    gutter(row === cursor.row, String(row), hexDigits(row * rowLength(level), 4), yOf(row));
  }
  context.clearRect(0, 0, GUTTER.width, GUTTER.height);
  gutter(false, 'row', 'offset', 0);
}
