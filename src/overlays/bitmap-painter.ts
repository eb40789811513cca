import type { Point, Rect } from '../base/geometry.ts';
import { type Bitmap, packColour } from '../graphics/bitmap.ts';
import { plotText, TEXT_FONT, textWidth } from '../graphics/font.ts';
import { blend } from '../graphics/palette.ts';
import { sampleAt } from '../graphics/sheet.ts';
import type { Colour, LabelStyle, LineStyle, Painter } from './painter.ts';

const DASH = 4;
const LABEL_PADDING = 2;

/** Paints on an opaque bitmap whose top left is at `origin`, in screen pixels. */
export class BitmapPainter implements Painter {
  constructor(
    private readonly bitmap: Bitmap,
    private readonly origin: Point,
    readonly scale: number,
    readonly visible: Rect,
  ) {}

  fill(area: Rect, colour: Colour): void {
    const { x, y, width, height } = this.placeArea(area);
    this.box(x, y, width, height, packColour(colour));
  }

  outline(area: Rect, colour: Colour, { width: pen = 1, dashed }: LineStyle = {}): void {
    const { x, y, width, height } = this.placeArea(area);
    const packed = packColour(colour);
    pen = Math.max(1, Math.round(pen));
    if (Math.min(width, height) <= 2 * pen) return this.box(x, y, width, height, packed);
    for (const top of [y, y + height - pen]) {
      for (const [from, length] of dashes(width, dashed))
        this.box(x + from, top, length, pen, packed);
    }
    for (const left of [x, x + width - pen]) {
      for (const [from, length] of dashes(height - 2 * pen, dashed)) {
        this.box(left, y + pen + from, pen, length, packed);
      }
    }
  }

  line(from: Point, to: Point, colour: Colour, { width: pen = 1, dashed }: LineStyle = {}): void {
    const [start, end] = [this.place(from), this.place(to)];
    const [across, down] = [end.x - start.x, end.y - start.y];
    const steps = Math.max(Math.abs(across), Math.abs(down));
    const flat = Math.abs(across) >= Math.abs(down);
    const packed = packColour(colour);
    pen = Math.max(1, Math.round(pen));
    for (let step = 0; step < steps; step++) {
      if (dashed && step % (2 * DASH) >= DASH) continue;
      const x = Math.floor(start.x + (across * (step + 0.5)) / steps);
      const y = Math.floor(start.y + (down * (step + 0.5)) / steps);
      if (flat) this.box(x, y - (pen >> 1), 1, pen, packed);
      else this.box(x - (pen >> 1), y, pen, 1, packed);
    }
  }

  disc(centre: Point, screenRadius: number, colour: Colour): void {
    const { x, y } = this.place(centre);
    const packed = packColour(colour);
    for (let down = -Math.ceil(screenRadius); down < screenRadius; down++) {
      const reach = Math.round(Math.sqrt(Math.max(0, screenRadius ** 2 - (down + 0.5) ** 2)));
      this.box(x - reach, y + down, 2 * reach, 1, packed);
    }
  }

  label(text: string, at: Point, colour: Colour, style: LabelStyle = {}): void {
    const { background, anchor = { x: 0.5, y: 0.5 } } = style;
    const width = textWidth(TEXT_FONT, text) + 2 * LABEL_PADDING;
    const height = TEXT_FONT.height + 2 * LABEL_PADDING;
    const { x, y } = this.place(at);
    const left = x - Math.round(width * anchor.x);
    const top = y - Math.round(height * anchor.y);
    if (background) this.box(left, top, width, height, packColour(background));
    const packed = packColour(colour);
    plotText(TEXT_FONT, text, (across, down) =>
      this.box(left + LABEL_PADDING + across, top + LABEL_PADDING + down, 1, 1, packed),
    );
  }

  picture(source: Bitmap, area: Rect, opacity = 1): void {
    const { x, y, width, height } = this.placeArea(area);
    const target = this.bitmap;
    const [right, bottom] = [
      Math.min(x + width, target.width),
      Math.min(y + height, target.height),
    ];
    for (let line = Math.max(y, 0); line < bottom; line++) {
      const start = sampleAt(line - y, source.height, height) * source.width;
      for (let across = Math.max(x, 0); across < right; across++) {
        const colour = source.pixels[start + sampleAt(across - x, source.width, width)];
        const faded = (colour & 0xffffff) | (Math.round((colour >>> 24) * opacity) << 24);
        const at = line * target.width + across;
        target.pixels[at] = blend(target.pixels[at], faded);
      }
    }
  }

  private place({ x, y }: Point): Point {
    const { scale, origin } = this;
    return { x: Math.round(x * scale) - origin.x, y: Math.round(y * scale) - origin.y };
  }

  private placeArea(area: Rect): Rect {
    const start = this.place(area);
    const end = this.place({ x: area.x + area.width, y: area.y + area.height });
    return { ...start, width: end.x - start.x, height: end.y - start.y };
  }

  /** In the bitmap's own pixels, clipped to it. */
  private box(x: number, y: number, width: number, height: number, colour: number): void {
    const { pixels, width: stride, height: lines } = this.bitmap;
    const [left, right] = [Math.max(x, 0), Math.min(x + width, stride)];
    for (let line = Math.max(y, 0); line < Math.min(y + height, lines); line++) {
      for (let at = line * stride + left; at < line * stride + right; at++) {
        pixels[at] = blend(pixels[at], colour);
      }
    }
  }
}

/** The start and length of each stroke along a side. */
function dashes(length: number, dashed = false): [number, number][] {
  if (!dashed) return [[0, length]];
  return Array.from({ length: Math.ceil(length / (2 * DASH)) }, (_, index) => [
    index * 2 * DASH,
    Math.min(DASH, length - index * 2 * DASH),
  ]);
}
