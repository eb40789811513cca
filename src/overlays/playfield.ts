import { centreOf } from '../base/geometry.ts';
import { sheetFor } from '../graphics/sheet-for.ts';
import { tileBitmap } from '../graphics/sheet.ts';
import type { Playfield } from '../level/level.ts';
import { maskText } from '../level/playfield-rules.ts';
import { doesCollide } from '../playfield/collide.ts';
import { obstacleAt } from '../playfield/field.ts';
import { bitOf, cellOf, fieldMaskAt, SLOTS, slotsOf } from '../playfield/masks.ts';
import { dropPiece } from '../playfield/moves.ts';
import { pieceCells, pieceMaskOf, type Pose, spriteIdOf } from '../playfield/pieces.ts';
import type { PlayfieldDetail } from '../playfield/tracer.ts';
import { COLOURS } from './colours.ts';
import type { Painter } from './painter.ts';
import { drawCross, outlineCells } from './playfield-placements.ts';
import { CELL, cellArea, drawStone } from './playfield-well.ts';

/** Below this many screen pixels a cell has no room for a letter. */
const LETTERED_CELL = 14;

/** Draws the blocks in the slots from `firstSlot` on. */
function drawPiece(painter: Painter, level: Playfield, pose: Pose, opacity = 1, firstSlot = 0) {
  const sheet = sheetFor(level, 'art');
  slotsOf(level.rules, pieceMaskOf(pose)).forEach((slot, block) => {
    if (slot < firstSlot) return;
    const sprite = tileBitmap(sheet, spriteIdOf(pose.piece, pose.rotation, block));
    painter.picture(sprite, cellArea(cellOf(level.rules, pose, slot)), opacity);
  });
}

function drawGhost(
  painter: Painter,
  level: Playfield,
  { field, pose, restored = pose }: PlayfieldDetail,
) {
  if (doesCollide(field, level.rules, restored)) return;
  const ghost = dropPiece(field, level.rules, restored);
  if (ghost.y === restored.y) return;
  drawPiece(painter, level, ghost, 0.18);
  outlineCells(painter, pieceCells(level.rules, ghost), `${COLOURS.text}99`, { dashed: true });
}

function drawWindow(painter: Painter, { rules }: Playfield, { pose, kick }: PlayfieldDetail): void {
  const area = cellArea(cellOf(rules, pose, 0), 4, 4);
  painter.outline(area, COLOURS.mask, { width: 2 });
  if (!kick) return;
  const style = { background: COLOURS.mask, anchor: { x: 0, y: 1 } };
  painter.label(`kick ${kick.number}: ${kick.offset.join(',')}`, area, COLOURS.ink, style);
}

function drawTest(painter: Painter, level: Playfield, detail: PlayfieldDetail): void {
  const { field, pose, restored, phase } = detail;
  const { rules } = level;
  const cells = SLOTS.map((slot) => cellOf(rules, pose, slot));
  for (const { column, row } of cells) {
    const beyondWell = column < -1 || column > field.width || row > field.height || row < -2;
    if (beyondWell && obstacleAt(field, column, row)) drawStone(painter, cellArea({ column, row }));
  }
  drawPiece(painter, level, restored ?? pose, phase === 'scan' ? 0.6 : 1);

  cells.slice(0, phase === 'move' ? 0 : detail.done).forEach((cell, slot) => {
    const area = cellArea(cell);
    const obstacle = obstacleAt(field, cell.column, cell.row);
    painter.outline(area, `${COLOURS.mask}55`);
    if (!obstacle) return;
    if (phase === 'result' && pieceMaskOf(pose) & bitOf(rules, slot)) {
      painter.fill(area, `${COLOURS.hit}e0`);
      drawCross(painter, centreOf(area), CELL / 4, COLOURS.ink);
    } else if (CELL * painter.scale >= LETTERED_CELL) {
      painter.fill(area, `${COLOURS.ink}a0`);
      painter.label(obstacle[0].toUpperCase(), centreOf(area), COLOURS.warning);
    }
  });
  // Over blocks of its own colour, or under the marks, only its outline tells the piece apart.
  const style = { width: 2, dashed: restored !== undefined };
  outlineCells(painter, pieceCells(rules, pose), restored ? COLOURS.hit : COLOURS.text, style);
}

function drawLock(
  painter: Painter,
  level: Playfield,
  { field, pose, done }: PlayfieldDetail,
): void {
  drawPiece(painter, level, pose, 0.4, done);
  outlineCells(painter, pieceCells(level.rules, pose), COLOURS.text);
  for (const slot of slotsOf(level.rules, pieceMaskOf(pose))) {
    const cell = cellOf(level.rules, pose, slot);
    if (slot >= done || field.rows[cell.row]?.[cell.column] !== undefined) continue;
    painter.outline(cellArea(cell), COLOURS.warning, { dashed: true });
    drawCross(painter, centreOf(cellArea(cell)), CELL / 5, COLOURS.warning);
  }
}

function drawClear(
  painter: Painter,
  { rules }: Playfield,
  { field, pose, row }: PlayfieldDetail,
): void {
  const band = cellArea({ column: 0, row: cellOf(rules, pose, 0).row }, field.width, 4);
  painter.outline(band, COLOURS.mask, { width: 2 });
  if (!row) return;
  const area = cellArea({ column: 0, row: row.index }, field.width);
  painter.fill(area, row.state === 'removed' ? `${COLOURS.screen}e6` : `${COLOURS.text}26`);
  painter.outline(area, COLOURS.focus, { dashed: row.state === 'removed' });
  const word = { scanned: `row ${row.index}`, removed: 'removed', fallen: 'rows fell' }[row.state];
  const beside = { x: area.width + CELL + 1, y: area.y + CELL / 2 };
  painter.label(word, beside, COLOURS.ink, { background: COLOURS.focus, anchor: { x: 0, y: 0.5 } });
}

/** One step, over a picture of `detail.field`. */
export function drawPlayfieldStep(
  painter: Painter,
  level: Playfield,
  detail: PlayfieldDetail,
  ghost = false,
): void {
  if (detail.phase === 'clear') drawClear(painter, level, detail);
  else {
    if (detail.phase === 'lock') drawLock(painter, level, detail);
    else {
      if (ghost) drawGhost(painter, level, detail);
      drawTest(painter, level, detail);
    }
    drawWindow(painter, level, detail);
  }
  if (detail.cursor) painter.outline(cellArea(detail.cursor), COLOURS.focus, { width: 3 });
}

/** `fieldMask & pieceMask` under the well. It is for a PNG: the window has a panel for it. */
export function drawMaskSum(
  painter: Painter,
  { grid, rules }: Playfield,
  detail: PlayfieldDetail,
): void {
  const fieldMask = fieldMaskAt(detail.field, rules, detail.pose.x, detail.pose.y);
  const pieceMask = pieceMaskOf(detail.pose);
  const [field, piece, overlap] = [fieldMask, pieceMask, fieldMask & pieceMask].map(maskText);
  const under = { x: (grid.width / 2) * CELL, y: (grid.height + 1.5) * CELL };
  const colour = fieldMask & pieceMask ? COLOURS.hit : COLOURS.open;
  painter.label(`${field} & ${piece} = ${overlap}`, under, COLOURS.ink, { background: colour });
}
