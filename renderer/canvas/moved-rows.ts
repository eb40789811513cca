import { cellSize } from '../../src/level/level.ts';
import type { Painter } from '../../src/overlays/painter.ts';
import type { Pointer } from '../feature.ts';
import { levelRows } from '../registry.ts';
import type { Doc } from '../state/documents.ts';
import type { Camera } from './camera.ts';
import { canvasPainter } from './canvas-painter.ts';

/** Clearing lines moves a playfield's rows down. This maps the pointer back to the level's own row. */
export function pointerToLevel(doc: Doc): (at: Pointer) => Pointer {
  const [rows, [, down]] = [levelRows(doc), cellSize(doc.level)];
  return (at) => {
    const row = rows?.[at.row] ?? at.row;
    return { ...at, row, y: at.y + (row - at.row) * down };
  };
}

/** Shows what `draw` puts on the level's own rows where those rows are now. */
export function drawOnLevelRows(
  context: CanvasRenderingContext2D,
  camera: Camera,
  doc: Doc,
  draw: (painter: Painter) => void,
): void {
  const rows = levelRows(doc);
  if (!rows) return draw(canvasPainter(context, camera));
  const down = cellSize(doc.level)[1] * camera.scale;
  const bands = new Map<number, Path2D>();
  rows.forEach((own, shown) => {
    if (own < 0) return;
    const band = bands.get(shown - own) ?? new Path2D();
    band.rect(0, camera.top + shown * down, context.canvas.width, down);
    bands.set(shown - own, band);
  });
  for (const [fall, band] of bands) {
    context.save();
    context.clip(band);
    draw(canvasPainter(context, { ...camera, top: camera.top + fall * down }));
    context.restore();
  }
}
