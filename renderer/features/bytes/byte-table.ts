import { type Cell, sameCell } from '../../../src/base/geometry.ts';
import { digitsOf, hasCell } from '../../../src/level/grid.ts';
import { tileSetOf } from '../../../src/level/tile-set.ts';
import { revealCell } from '../../canvas/camera.ts';
import { movedCursor } from '../../canvas/cursor-keys.ts';
import { oncePerFrame, redraw } from '../../canvas/redraw.ts';
import { matchDevicePixels } from '../../canvas/viewport.ts';
import { activeDoc, useDocuments } from '../../state/documents.ts';
import { editCells } from '../../state/edits.ts';
import { pointAt, usePointer } from '../../state/pointer.ts';
import { useLayout } from '../../state/workspace.ts';
import { loadByteFont, valueSize } from './byte-sheet.ts';
import { drawBytes, GUTTER } from './draw-bytes.ts';

/** Draws `ByteTable` and takes its input, outside React. Returns how to stop. */
export function runByteTable(scroller: HTMLElement): () => void {
  const canvas = scroller.parentElement!.querySelector('canvas')!;
  let typed: string | undefined;
  let follow: Cell | undefined;

  function scrollTo({ column, row }: Cell): void {
    const within = (scroll: number, at: number, size: number, room: number) =>
      at < scroll || at + size > scroll + room ? at - Math.floor(room / size / 2) * size : scroll;
    const byte = valueSize(activeDoc()!.level.grid);
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = scroller;
    scroller.scrollTo(
      within(scrollLeft, column * byte.width, byte.width, clientWidth - GUTTER.width),
      within(scrollTop, row * byte.height, byte.height, clientHeight - GUTTER.height),
    );
  }

  const draw = oncePerFrame(() => {
    const level = activeDoc()?.level;
    if (!level || !canvas.isConnected) return;
    if (follow && hasCell(level.grid, follow.column, follow.row)) scrollTo(follow);
    follow = undefined;
    const { scrollLeft, scrollTop } = scroller;
    drawBytes(canvas, level, { ...usePointer.getState(), scrollLeft, scrollTop, typed });
  });

  function cellUnder({ clientX, clientY }: MouseEvent): Cell | undefined {
    const { left, top } = scroller.getBoundingClientRect();
    const [x, y] = [clientX - left - GUTTER.width, clientY - top - GUTTER.height];
    const byte = valueSize(activeDoc()!.level.grid);
    const column = Math.floor((x + scroller.scrollLeft) / byte.width);
    const row = Math.floor((y + scroller.scrollTop) / byte.height);
    const inside = x >= 0 && y >= 0 && hasCell(activeDoc()!.level.grid, column, row);
    return inside ? { column, row } : undefined;
  }

  function moveCursor(cursor: Cell | undefined): void {
    typed = undefined;
    if (!cursor) return;
    usePointer.setState({ cursor });
    revealCell(cursor);
  }

  function type(byte: number): void {
    const doc = activeDoc()!;
    const { width, cells } = doc.level.grid;
    const { column, row } = usePointer.getState().cursor;
    editCells(doc, 'Type a value', (writer) => writer.write(column, row, byte));
    const next = Math.min(row * width + column + 1, cells.length - 1);
    moveCursor({ column: next % width, row: Math.floor(next / width) });
  }

  function onKey(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey } = event;
    const { level } = activeDoc()!;
    const moved = movedCursor(event, level.grid);
    if (moved) moveCursor(moved);
    else if (ctrlKey || metaKey || altKey) return;
    else if (/^[\da-f]$/i.test(key)) {
      typed = (typed ?? '') + key.toUpperCase();
      if (typed.length >= digitsOf(level.grid)) type(parseInt(typed, 16));
    } else if (typed && key === 'Enter') type(parseInt(typed, 16));
    else if (typed && (key === 'Escape' || key === 'Backspace')) typed = undefined;
    else if (key === 'Delete') type(tileSetOf(level).floor);
    else return;
    event.preventDefault();
    draw();
  }

  const listening = new AbortController();
  const { signal } = listening;
  const onFocusChange = () => {
    typed = undefined;
    draw();
    redraw();
  };
  scroller.addEventListener('keydown', onKey, { signal });
  scroller.addEventListener('scroll', draw, { signal });
  scroller.addEventListener('pointerdown', (event) => moveCursor(cellUnder(event)), { signal });
  scroller.addEventListener('pointermove', (event) => pointAt(cellUnder(event)), { signal });
  scroller.addEventListener('pointerleave', () => pointAt(undefined), { signal });
  scroller.addEventListener('focus', onFocusChange, { signal });
  scroller.addEventListener('blur', onFocusChange, { signal });
  const stops = [
    matchDevicePixels(canvas, draw),
    useDocuments.subscribe(draw),
    useLayout.subscribe(draw),
    usePointer.subscribe(({ cursor, hover }, before) => {
      const fromElsewhere = hover && !scroller.matches(':hover');
      if (cursor !== before.cursor) follow = cursor;
      else if (fromElsewhere) follow = hover;
      if (cursor !== before.cursor || !sameCell(hover, before.hover)) draw();
    }),
  ];
  void loadByteFont().then(draw);
  return () => {
    listening.abort();
    for (const stop of stops) stop();
  };
}
