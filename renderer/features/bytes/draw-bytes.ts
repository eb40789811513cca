import { byteFlags } from '../../../src/level/byte-set.ts';
import { type Cell, sameCell } from '../../../src/level/geometry.ts';
import { hasCell } from '../../../src/level/grid.ts';
import { type Level, rowLength } from '../../../src/level/level.ts';
import { hexDigits } from '../../../src/level/numbers.ts';
import { MONO_FONT } from '../../canvas/canvas-painter.ts';

/** In screen pixels. */
export const BYTE = { width: 20, height: 17 };
export const GUTTER = { width: 84, height: 18 };

export interface TableView {
  scrollLeft: number;
  scrollTop: number;
  cursor: Cell;
  hover?: Cell;
  /** The first digit of a byte that is being typed. */
  typed?: string;
}

/** Only the bytes in view, so a level's size does not matter. */
export function drawBytes(canvas: HTMLCanvasElement, level: Level, view: TableView): void {
  const { grid } = level;
  const { scrollLeft, scrollTop, cursor, hover, typed } = view;
  const context = canvas.getContext('2d')!;
  const style = getComputedStyle(canvas);
  const [text, muted, accent, tint, warn, panel] = [
    'text',
    'muted',
    'accent',
    'accent-tint',
    'warn',
    'panel',
  ].map((name) => style.getPropertyValue(`--${name}`));
  const [width, height] = [canvas.width / devicePixelRatio, canvas.height / devicePixelRatio];
  const xOf = (column: number) => GUTTER.width + column * BYTE.width - scrollLeft;
  const yOf = (row: number) => GUTTER.height + row * BYTE.height - scrollTop;
  const span = (scroll: number, size: number, room: number, count: number) => {
    const first = Math.floor(scroll / size);
    return Array.from(
      { length: Math.min(count - first, Math.ceil(room / size)) },
      (_, step) => first + step,
    );
  };
  const columns = span(scrollLeft, BYTE.width, width - GUTTER.width + BYTE.width, grid.width);
  const rows = span(scrollTop, BYTE.height, height, grid.height);
  const box = (colour: string, ...area: [number, number, number, number]) => {
    context.fillStyle = colour;
    context.fillRect(...area);
  };
  const write = (colour: string, words: string, x: number, y: number) => {
    context.fillStyle = colour;
    context.fillText(words, x, y + 13);
  };

  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  box(panel, 0, 0, width, height);
  if (hover && hasCell(grid, hover.column, hover.row)) {
    box(tint, xOf(hover.column), yOf(hover.row), BYTE.width, BYTE.height);
  }
  context.font = `12px ${MONO_FONT}`;
  context.textAlign = 'center';
  const maze = level.kind === 'maze' ? level.rules : undefined;
  const [walls, pickups] = [maze?.walls ?? ['1-255'], maze?.pickups.tiles ?? []].map(byteFlags);
  for (const row of rows) {
    for (const column of columns) {
      const byte = grid.cells[row * grid.width + column];
      const digits = typed && sameCell(cursor, { column, row }) ? `${typed}_` : hexDigits(byte);
      write(
        walls[byte] ? accent : pickups[byte] ? warn : muted,
        digits,
        xOf(column) + BYTE.width / 2,
        yOf(row),
      );
    }
  }
  context.strokeStyle = text;
  context.strokeRect(
    xOf(cursor.column) + 0.5,
    yOf(cursor.row) + 0.5,
    BYTE.width - 1,
    BYTE.height - 1,
  );

  context.font = `10px ${MONO_FONT}`;
  box(panel, 0, 0, width, GUTTER.height);
  const every = grid.width > 100 ? 2 : 1;
  for (const column of columns.filter((each) => each % every === 0)) {
    write(column === cursor.column ? text : muted, String(column), xOf(column) + BYTE.width / 2, 0);
  }
  box(panel, 0, 0, GUTTER.width, height);
  context.textAlign = 'right';
  const gutter = (colour: string, row: string, offset: string, y: number) => {
    write(colour, row, 30, y);
    write(colour, offset, GUTTER.width - 8, y);
  };
  for (const row of rows) {
    gutter(
      row === cursor.row ? text : muted,
      String(row),
      hexDigits(row * rowLength(level), 4),
      yOf(row),
    );
  }
  box(panel, 0, 0, GUTTER.width, GUTTER.height);
  gutter(muted, 'row', 'offset', 0);
}
