import type { Point, Rect } from '../../src/base/geometry.ts';
import type { Bitmap } from '../../src/graphics/bitmap.ts';
import type { LineStyle, Painter } from '../../src/overlays/painter.ts';
import type { Camera } from './camera.ts';

export const MONO_FONT = '"JetBrains Mono", ui-monospace, monospace';

const canvases = new WeakMap<Bitmap, OffscreenCanvas>();

export function imageDataOf({ pixels, width, height }: Bitmap): ImageData {
  const bytes = new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.byteLength);
  return new ImageData(bytes, width, height);
}

function canvasOf(bitmap: Bitmap): OffscreenCanvas {
  let canvas = canvases.get(bitmap);
  if (!canvas) {
    canvases.set(bitmap, (canvas = new OffscreenCanvas(bitmap.width, bitmap.height)));
    canvas.getContext('2d')!.putImageData(imageDataOf(bitmap), 0, 0);
  }
  return canvas;
}

/** Snaps everything to device pixels, so that no edge is blurred. */
export function canvasPainter(context: CanvasRenderingContext2D, camera: Camera): Painter {
  const { left, top, scale } = camera;
  const density = devicePixelRatio;
  const toX = (x: number) => Math.round(left + x * scale);
  const toY = (y: number) => Math.round(top + y * scale);
  const toPoint = ({ x, y }: Point) => [toX(x), toY(y)] as const;
  const toBox = ({ x, y, width, height }: Rect) => {
    const across = Math.max(1, toX(x + width) - toX(x));
    return [toX(x), toY(y), across, Math.max(1, toY(y + height) - toY(y))] as const;
  };
  const setLine = (colour: string, { width = 1, dashed }: LineStyle = {}) => {
    context.strokeStyle = colour;
    context.setLineDash(dashed ? [4 * density, 3 * density] : []);
    return (context.lineWidth = Math.max(1, Math.round(width * density)));
  };
  context.imageSmoothingEnabled = false;
  context.font = `600 ${11 * density}px ${MONO_FONT}`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';

  const { width, height } = context.canvas;
  return {
    scale: scale / density,
    visible: { x: -left / scale, y: -top / scale, width: width / scale, height: height / scale },
    fill(area, colour) {
      context.fillStyle = colour;
      context.fillRect(...toBox(area));
    },
    outline(area, colour, style) {
      const line = setLine(colour, style);
      const [x, y, across, down] = toBox(area);
      context.strokeRect(x + line / 2, y + line / 2, across - line, down - line);
    },
    line(from, to, colour, style) {
      const nudge = (setLine(colour, style) % 2) / 2;
      context.beginPath();
      for (const [x, y] of [from, to].map(toPoint)) context.lineTo(x + nudge, y + nudge);
      context.stroke();
    },
    disc(centre, radius, colour) {
      context.fillStyle = colour;
      context.beginPath();
      context.arc(...toPoint(centre), radius * density, 0, 2 * Math.PI);
      context.fill();
    },
    label(text, at, colour, { background, anchor = { x: 0.5, y: 0.5 } } = {}) {
      const [across, down] = [Math.round((text.length * 6.6 + 6) * density), 14 * density];
      const x = Math.round(toX(at.x) - anchor.x * across);
      const y = Math.round(toY(at.y) - anchor.y * down);
      if (background) {
        context.fillStyle = background;
        context.beginPath();
        context.roundRect(x, y, across, down, 3 * density);
        context.fill();
      }
      context.fillStyle = colour;
      context.fillText(text, x + across / 2, y + down / 2 + density / 2);
    },
    picture(bitmap, area, opacity = 1) {
      context.globalAlpha = opacity;
      context.drawImage(canvasOf(bitmap), ...toBox(area));
      context.globalAlpha = 1;
    },
  };
}
