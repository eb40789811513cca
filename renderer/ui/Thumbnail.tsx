import { type ReactNode, useCallback, useMemo } from 'react';
import { type Bitmap, createBitmap } from '../../src/graphics/bitmap.ts';
import { drawTiles } from '../../src/graphics/draw-tiles.ts';
import { sheetFor, type View } from '../../src/graphics/sheet-for.ts';
import type { Grid } from '../../src/level/grid.ts';
import { cellSize, type Level } from '../../src/level/level.ts';
import { imageDataOf } from '../canvas/canvas-painter.ts';
import { fittingScale } from '../canvas/fitting-scale.ts';
import { Segmented } from './buttons.tsx';
import { useSize } from './use-size.ts';

interface BitmapProps {
  bitmap: Bitmap;
  /** Screen pixels for each of the bitmap's. */
  zoom?: number;
  /** Without one, the picture is only decoration. */
  label?: string;
}

export function BitmapView({ bitmap, zoom = 1, label }: BitmapProps) {
  const { width, height } = bitmap;
  const draw = useCallback(
    (canvas: HTMLCanvasElement | null) =>
      canvas?.getContext('2d')!.putImageData(imageDataOf(bitmap), 0, 0),
    [bitmap],
  );
  return (
    <canvas
      className="bitmap"
      {...(label ? { role: 'img', 'aria-label': label } : { 'aria-hidden': true })}
      {...{ width, height }}
      style={{ width: width * zoom, height: height * zoom }}
      ref={draw}
    />
  );
}

/** The whole level in at most `width` x `height` pixels. */
export function drawThumbnail(
  level: Level,
  width: number,
  height: number,
  view: View,
  grid = level.grid,
): Bitmap {
  const [across, down] = cellSize(level);
  const room = Math.min(width / (grid.width * across), height / (grid.height * down));
  // At a pixel a cell, a whole number could waste half of the room.
  const scale = room * across < 2 ? room : fittingScale(room, [across, down]);
  const [cellWidth, cellHeight] = [across * scale, down * scale];
  const bitmap = createBitmap(
    Math.ceil(grid.width * cellWidth),
    Math.ceil(grid.height * cellHeight),
  );
  drawTiles(bitmap, grid, sheetFor(level, view), { left: 0, top: 0, cellWidth, cellHeight });
  return bitmap;
}

interface PictureBoxProps {
  /** Without a size, it takes the room that is left in a column. */
  width?: number;
  height?: number;
  label?: string;
  /** Draws in at most so many device pixels. Keep it in a `useCallback`. */
  draw?(width: number, height: number): Bitmap;
  /** Said where there is nothing to draw. */
  empty?: string;
  /** Laid over the picture. */
  children?: ReactNode;
}

/** A picture in the middle of a dark box, drawn for the box's size and the screen's density. */
export function PictureBox({ draw, empty, label, children, ...given }: PictureBoxProps) {
  const [measured, measure] = useSize();
  const { width = measured.width, height = measured.height } = given;
  const density = devicePixelRatio;
  const bitmap = useMemo(
    () => (width > 0 && height > 0 ? draw?.(width * density, height * density) : undefined),
    [draw, width, height, density],
  );
  return (
    <span
      {...(given.width
        ? { className: 'thumbnail', style: { width, height } }
        : { className: 'thumbnail fills', ref: measure })}
    >
      {bitmap && (
        <span>
          <BitmapView bitmap={bitmap} zoom={1 / density} label={label} />
          {children}
        </span>
      )}
      {!draw && empty}
    </span>
  );
}

interface ThumbnailProps extends Omit<PictureBoxProps, 'draw'> {
  level: Level | undefined;
  /** Other cells than the level's, to be drawn in its tiles. */
  grid?: Grid;
  view?: View;
}

export function Thumbnail({ level, grid, view = 'art', ...box }: ThumbnailProps) {
  const draw = useCallback(
    (width: number, height: number) => drawThumbnail(level!, width, height, view, grid),
    [level, grid, view],
  );
  return <PictureBox draw={level && draw} {...box} />;
}

const VIEW_NAMES = [
  ['art', 'Art'],
  ['hex', 'Hex'],
  ['solid', 'Solid'],
] as const;

export function ViewChoice(props: { value: View; onChange(view: View): void }) {
  return <Segmented label="View" options={VIEW_NAMES} {...props} />;
}

/** "40×25 maze". */
export function describeSize({ grid, kind }: Level): string {
  return `${grid.width}×${grid.height} ${kind}`;
}
