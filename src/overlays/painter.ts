import type { Point, Rect } from '../base/geometry.ts';
import type { Bitmap } from '../graphics/bitmap.ts';

/** "#rrggbb" or "#rrggbbaa". */
export type Colour = string;

export interface LineStyle {
  /** In screen pixels. 1 by default. */
  width?: number;
  dashed?: boolean;
}

export interface LabelStyle {
  background?: Colour;
  /** Which point of the label is at the position: 0,0 its top left, 1,1 its bottom right. */
  anchor?: Point;
}

/**
 * What overlays draw on: the canvas or a PNG. Positions are level pixels from the top left of the
 * grid. Lines, discs and labels keep their size on screen at any zoom.
 */
export interface Painter {
  /** Screen pixels for each level pixel. */
  readonly scale: number;
  /** Whatever lies outside this need not be drawn. */
  readonly visible: Rect;
  fill(area: Rect, colour: Colour): void;
  /** Drawn just inside the area. */
  outline(area: Rect, colour: Colour, style?: LineStyle): void;
  line(from: Point, to: Point, colour: Colour, style?: LineStyle): void;
  disc(centre: Point, screenRadius: number, colour: Colour): void;
  /** One line of ASCII, about 7x12 screen pixels a character, centred by default. */
  label(text: string, at: Point, colour: Colour, style?: LabelStyle): void;
  /** Stretched over the area without smoothing. Pass the same bitmap while it is unchanged. */
  picture(bitmap: Bitmap, area: Rect, opacity?: number): void;
}

export type Draw = (painter: Painter) => void;
