import { useCallback, useEffect, useRef } from 'react';
import { createBitmap } from '../../../src/graphics/bitmap.ts';
import { drawTiles } from '../../../src/graphics/draw-tiles.ts';
import { sheetFor } from '../../../src/graphics/sheet-for.ts';
import { allProbes, type MazeRules } from '../../../src/level/maze-rules.ts';
import { drawMazeCloseUp } from '../../../src/overlays/maze-close-up.ts';
import { spriteRect } from '../../../src/overlays/maze.ts';
import { canvasPainter, imageDataOf } from '../../canvas/canvas-painter.ts';
import { matchDevicePixels } from '../../canvas/viewport.ts';
import { usePointer } from '../../state/pointer.ts';
import { getMazeSession, useMazeSession } from './session.ts';

/** How much of the canvas's shorter side the sprite and its probes take. */
const SHARE = 0.78;

/** The side of a square around the sprite's middle that holds it, and every probe a move ahead. */
function sideOf(rules: MazeRules): number {
  const { spriteSize, probes, turnProbes, speed, verticalSpeed = speed } = rules;
  const move = [speed, verticalSpeed];
  const reaches = [probes, turnProbes]
    .flatMap(allProbes)
    .flatMap((probe) => probe.map((at, axis) => Math.abs(at - spriteSize[axis] / 2) + move[axis]));
  return Math.max(...spriteSize, 2 * Math.max(0, ...reaches));
}

function draw(canvas: HTMLCanvasElement): void {
  const session = getMazeSession();
  if (!session) return;
  const { level, step } = session;
  const { width, height } = canvas;
  const sprite = spriteRect(level, step.detail.position);
  const room = (Math.min(width, height) * SHARE) / sideOf(level.rules);
  const scale = room < 1 ? room : Math.floor(room);
  const left = Math.round(width / 2 - (sprite.x + sprite.width / 2) * scale);
  const top = Math.round(height / 2 - (sprite.y + sprite.height / 2) * scale);
  const [cellWidth, cellHeight] = level.rules.tileSize.map((side) => side * scale);

  const tiles = createBitmap(width, height);
  drawTiles(tiles, level.grid, sheetFor(level, 'art'), { left, top, cellWidth, cellHeight });
  const context = canvas.getContext('2d')!;
  context.putImageData(imageDataOf(tiles), 0, 0);
  const painter = canvasPainter(context, { left, top, scale });
  drawMazeCloseUp(painter, level, step.detail, usePointer.getState().variable);
}

/** Follows the sprite, so that its probes can be told apart however far out the level is zoomed. */
export function CloseUp() {
  const shown = useRef<HTMLCanvasElement>(null);
  const session = useMazeSession();
  const variable = usePointer((pointer) => pointer.variable);
  useEffect(() => draw(shown.current!), [session, variable]);
  const attach = useCallback((canvas: HTMLCanvasElement) => {
    shown.current = canvas;
    return matchDevicePixels(canvas, () => draw(canvas));
  }, []);
  return (
    <canvas
      ref={attach}
      className="maze-close-up"
      role="img"
      aria-label="The cells around the sprite"
    />
  );
}
