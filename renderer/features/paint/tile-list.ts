import { clsx } from 'clsx';
import { type KeyboardEvent, useEffect, useMemo } from 'react';
import { MAX_VALUE } from '../../../src/base/limits.ts';
import { clamp } from '../../../src/base/numbers.ts';
import { stampOfValue } from '../../../src/draw/stamp.ts';
import { type Bitmap, createBitmap } from '../../../src/graphics/bitmap.ts';
import { drawTiles } from '../../../src/graphics/draw-tiles.ts';
import { sheetFor } from '../../../src/graphics/sheet-for.ts';
import type { TileSheet } from '../../../src/graphics/tile-sheet.ts';
import type { Level } from '../../../src/level/level.ts';
import { fittingScale } from '../../canvas/fitting-scale.ts';
import { focusCanvas } from '../../canvas/focus.ts';
import { useVisibleItems } from '../../ui/use-visible-items.ts';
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
function drawStrip(
  sheet: TileSheet,
  values: number[],
  way: 'across' | 'down',
  pitch: number,
  density: number,
): Bitmap {
  const side = Math.round(PICTURE_SIDE * density);
  const length = Math.round(values.length * pitch * density);
  const size = [sheet.width, sheet.height];
  const scale = fittingScale(side / Math.max(...size), size);
  const [cellWidth, cellHeight] = size.map((each) => each * scale);
  const strip = way === 'down' ? createBitmap(side, length) : createBitmap(length, side);
  values.forEach((value, place) => {
    const along = (place + 0.5) * pitch * density;
    const [x, y] = way === 'down' ? [side / 2, along] : [along, side / 2];
    const [left, top] = [Math.floor(x - cellWidth / 2), Math.floor(y - cellHeight / 2)];
    drawTiles(strip, stampOfValue(value), sheet, { left, top, cellWidth, cellHeight });
  });
  return strip;
}

/** A typed array, since a level of words has 65,536 values to order after each fill. */
function inUseFirst(used: number[], offered: Uint16Array): Uint16Array {
  const isUsed = new Uint8Array(MAX_VALUE + 1);
  const order = new Uint16Array(used.length + offered.length);
  let length = 0;
  for (const value of used) isUsed[(order[length++] = value)] = 1;
  for (let at = 0; at < offered.length; at++)
    if (!isUsed[offered[at]]) order[length++] = offered[at];
  return order.subarray(0, length);
}

/** What makes an element a list of values to choose among: those in use, then the rest of `offered`. */
export function useTileList(
  level: Level,
  offered: Uint16Array,
  pitch: number,
  way: 'across' | 'down',
) {
  const chosen = useBrush(({ byte }) => byte);
  const used = useTileCounts((counted) => counted.used);
  const order = useMemo(() => inUseFirst(used, offered), [used, offered]);
  const { length } = order;
  const chosenPlace = order.indexOf(chosen);
  const { first, end, scrollerProps, indexesWith } = useVisibleItems(length, pitch, way);
  const [sheet, density] = [sheetFor(level, 'art'), devicePixelRatio];
  const strip = useMemo(
    () => drawStrip(sheet, [...order.subarray(first, end)], way, pitch, density),
    [sheet, order, first, end, way, pitch, density],
  );
  useEffect(() => {
    document.getElementById(`tile-${chosen}`)?.scrollIntoView({ block: 'nearest' });
  }, [chosen, chosenPlace]);

  const listProps = {
    ...scrollerProps,
    role: 'listbox',
    'aria-label': 'Tiles',
    'aria-activedescendant': chosenPlace < 0 ? undefined : `tile-${chosen}`,
    tabIndex: 0,
    onKeyDown(event: KeyboardEvent) {
      const by = KEY_STEPS[event.key];
      if (by === undefined) return;
      event.preventDefault();
      chooseValue(order[clamp(chosenPlace + by, 0, length - 1)]);
    },
    // A click gives the keys back to the canvas, where the arrows drive the game.
    onClick: focusCanvas,
  };
  const options = indexesWith(chosenPlace).map((place) => {
    const value = order[place];
    const props = {
      id: `tile-${value}`,
      role: 'option',
      className: clsx({ unused: place >= used.length, 'first-unused': place === used.length }),
      'aria-selected': value === chosen,
      'aria-posinset': place + 1,
      'aria-setsize': length,
      onClick: () => chooseValue(value),
    };
    return { value, offset: place * pitch, props };
  });
  return { chosen, listProps, options, strip, stripOffset: first * pitch, extent: length * pitch };
}
