import { clsx } from 'clsx';
import { type KeyboardEvent, useEffect, useMemo, useRef } from 'react';
import { stampOfValue } from '../../../src/draw/stamp.ts';
import { type Bitmap, createBitmap } from '../../../src/graphics/bitmap.ts';
import { drawTiles } from '../../../src/graphics/draw-tiles.ts';
import type { TileSheet } from '../../../src/graphics/tile-sheet.ts';
import { valueCount } from '../../../src/level/grid.ts';
import type { Level } from '../../../src/level/level.ts';
import { clamp } from '../../../src/base/numbers.ts';
import { focusCanvas } from '../../canvas/focus.ts';
import { useBrush } from './brush-state.ts';
import { chooseValue } from './paint-tools.ts';
import { useTileCounts } from './tile-counts.ts';

const PICTURE_SIDE = 24;
const KEY_STEPS: Record<string, number | undefined> = {
  ArrowUp: -1,
  ArrowLeft: -1,
  ArrowDown: 1,
  ArrowRight: 1,
  PageUp: -16,
  PageDown: 16,
  Home: -Infinity,
  End: Infinity,
};

/** The pictures in view as one strip: a canvas for each would cost every frame several milliseconds. */
export function drawStrip(
  sheet: TileSheet,
  values: number[],
  way: 'across' | 'down',
  pitch: number,
  density: number,
): Bitmap {
  const side = Math.round(PICTURE_SIDE * density);
  const length = Math.round(values.length * pitch * density);
  const room = side / Math.max(sheet.width, sheet.height);
  const [cellWidth, cellHeight] = [sheet.width, sheet.height].map(
    (each) => each * (Math.floor(room) || room),
  );
  const strip = way === 'down' ? createBitmap(side, length) : createBitmap(length, side);
  values.forEach((value, place) => {
    const along = (place + 0.5) * pitch * density;
    const [x, y] = way === 'down' ? [side / 2, along] : [along, side / 2];
    const [left, top] = [Math.floor(x - cellWidth / 2), Math.floor(y - cellHeight / 2)];
    drawTiles(strip, stampOfValue(value), sheet, { left, top, cellWidth, cellHeight });
  });
  return strip;
}

function inUseFirst(used: number[], count: number): number[] {
  const isUsed = new Set(used);
  const all = Array.from({ length: count }, (_, value) => value);
  return [...used.filter((value) => value < count), ...all.filter((value) => !isUsed.has(value))];
}

/** Every value, those in use first, and what makes an element a list to choose among them. */
export function useTileList(level: Level) {
  const chosen = useBrush(({ byte }) => byte);
  const used = useTileCounts((counted) => counted.used);
  const list = useRef<HTMLDivElement>(null);
  const count = valueCount(level.grid);
  const order = useMemo(() => inUseFirst(used, count), [used, count]);
  const chosenPlace = order.indexOf(chosen);
  useEffect(() => {
    list.current?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
  }, [chosenPlace]);

  const listProps = {
    ref: list,
    role: 'listbox',
    'aria-label': 'Tiles',
    'aria-activedescendant': `tile-${chosen}`,
    tabIndex: 0,
    onKeyDown(event: KeyboardEvent) {
      const by = KEY_STEPS[event.key];
      if (by === undefined) return;
      event.preventDefault();
      chooseValue(order[clamp(chosenPlace + by, 0, count - 1)]);
    },
    // A click gives the keys back to the canvas, where the arrows drive the game.
    onClick: focusCanvas,
  };
  const optionProps = (place: number) => ({
    id: `tile-${order[place]}`,
    role: 'option',
    className: clsx({ unused: place >= used.length, 'first-unused': place === used.length }),
    'aria-selected': place === chosenPlace,
    'aria-posinset': place + 1,
    'aria-setsize': count,
    onClick: () => chooseValue(order[place]),
  });
  /** The places to render: `length` of them from `first`, and the chosen one. */
  const placesFrom = (first: number, length: number) => [
    ...new Set([...Array.from({ length }, (_, at) => first + at), Math.max(chosenPlace, 0)]),
  ];
  return { order, chosen, listProps, optionProps, placesFrom };
}
