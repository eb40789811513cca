import type { Rect } from '../base/geometry.ts';
import type { Finding } from '../debug/finding.ts';
import type { Step } from '../debug/step.ts';
import type { View } from '../graphics/sheet-for.ts';
import { boundsOf } from '../level/grid.ts';
import type { Level } from '../level/level.ts';
import { drawFindings } from './findings.ts';
import { drawGrid } from './grid.ts';
import { KIND_OVERLAYS, type MazeExtras } from './kinds.ts';
import type { Draw } from './painter.ts';
import { drawOffsets } from './render-offsets.ts';
import type { LevelPicture } from './render.ts';

export interface PictureRequest extends MazeExtras {
  view: View;
  scale: number;
  /** In cells. All of them by default. */
  area?: Rect;
  grid?: boolean;
  offsets?: boolean;
  findings?: Finding[];
  /** A step of a collision test, whose probes or masks are drawn. */
  step?: Step;
}

export function pictureOf(level: Level, request: PictureRequest): LevelPicture {
  const { view, scale, area, grid, offsets, findings, step } = request;
  const kind = KIND_OVERLAYS[level.kind];
  const overlays: Draw[] = [];
  if (grid) overlays.push((painter) => drawGrid(painter, level));
  overlays.push(...kind.extras(level, request));
  if (offsets) overlays.push((painter) => drawOffsets(painter, level));
  if (findings) overlays.push((painter) => drawFindings(painter, level, findings));
  const whole = { level, view, scale, area: boundsOf(level.grid), overlays };
  const picture = { ...whole, ...(step && kind.stepPicture(level, step.detail, overlays)) };
  return area ? { ...picture, area } : picture;
}
