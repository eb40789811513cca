import type { Finding } from '../debug/finding.ts';
import type { Step } from '../debug/step.ts';
import type { View } from '../graphics/sheet-for.ts';
import type { Rect } from '../base/geometry.ts';
import { boundsOf } from '../level/grid.ts';
import type { Level, Playfield } from '../level/level.ts';
import { maskText } from '../level/playfield-rules.ts';
import type { Bitset } from '../maze/bitset.ts';
import type { MazeDetail } from '../maze/tracer.ts';
import { gridOf } from '../playfield/field.ts';
import { fieldMaskAt } from '../playfield/masks.ts';
import { pieceMaskOf } from '../playfield/pieces.ts';
import type { PlayfieldDetail } from '../playfield/tracer.ts';
import { COLOURS } from './colours.ts';
import { drawFindings } from './findings.ts';
import { drawGrid } from './grid.ts';
import { drawReachable } from './maze-maps.ts';
import { drawMazeStep } from './maze.ts';
import { drawObjects } from './objects.ts';
import type { Painter } from './painter.ts';
import { CELL, drawWell, wellBounds } from './playfield-well.ts';
import { drawScene } from './playfield.ts';
import { drawOffsets } from './render-offsets.ts';
import type { Overlay, LevelPicture } from './render.ts';

export interface PictureRequest {
  view: View;
  scale: number;
  /** In cells. All of them by default. */
  area?: Rect;
  grid?: boolean;
  offsets?: boolean;
  objects?: boolean;
  reachable?: Bitset;
  findings?: Finding[];
  /** Its probes or masks are drawn. */
  step?: Step;
}

/** The canvas has a panel for these numbers. A picture has a line under the well. */
function drawMaskSum(painter: Painter, { grid, rules }: Playfield, scene: PlayfieldDetail): void {
  const fieldMask = fieldMaskAt(scene.field, rules, scene.pose.x, scene.pose.y);
  const pieceMask = pieceMaskOf(scene.pose);
  const [field, piece, overlap] = [fieldMask, pieceMask, fieldMask & pieceMask].map(maskText);
  const under = { x: (grid.width / 2) * CELL, y: (grid.height + 1.5) * CELL };
  const colour = fieldMask & pieceMask ? COLOURS.hit : COLOURS.open;
  painter.label(`${field} & ${piece} = ${overlap}`, under, COLOURS.ink, { background: colour });
}

function withScene(
  picture: LevelPicture,
  level: Playfield,
  scene: PlayfieldDetail,
  area?: Rect,
): LevelPicture {
  const { x, y, width, height } = wellBounds(level);
  const well = { x: x / CELL, y: y / CELL, width: width / CELL, height: height / CELL + 1 };
  return {
    ...picture,
    level: { ...level, grid: gridOf(scene.field) },
    area: area ?? well,
    overlays: [(painter) => drawWell(painter, level), ...picture.overlays],
    topmost(painter) {
      drawScene(painter, level, scene);
      if (scene.phase === 'result') drawMaskSum(painter, level, scene);
    },
  };
}

export function pictureOf(level: Level, request: PictureRequest): LevelPicture {
  const { view, scale, area, grid, offsets, objects, reachable, findings, step } = request;
  const overlays: Overlay[] = [];
  if (grid) overlays.push((painter) => drawGrid(painter, level));
  if (reachable && level.kind === 'maze')
    overlays.push((painter) => drawReachable(painter, level, reachable));
  if (offsets) overlays.push((painter) => drawOffsets(painter, level));
  if (objects && level.kind === 'maze' && level.objects?.length)
    overlays.push((painter) => drawObjects(painter, level));
  if (findings) overlays.push((painter) => drawFindings(painter, level, findings));
  const picture = { level, view, scale, area: area ?? boundsOf(level.grid), overlays };
  if (!step) return picture;
  if (level.kind === 'playfield')
    return withScene(picture, level, step.detail as PlayfieldDetail, area);
  return {
    ...picture,
    topmost: (painter) => drawMazeStep(painter, level, step.detail as MazeDetail),
  };
}
