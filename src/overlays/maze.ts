import { centreOf, intersect, type Point, type Rect, samePoint } from '../base/geometry.ts';
import { sheetFor, spriteFor } from '../graphics/sheet-for.ts';
import { tileBitmap } from '../graphics/sheet.ts';
import type { Maze } from '../level/level.ts';
import { DIRECTIONS } from '../level/maze-rules.ts';
import { tileSetOf } from '../level/tile-set.ts';
import { actorNames, rulesOfActor } from '../maze/actors.ts';
import { forEachCell } from '../maze/cell-set.ts';
import type { Way } from '../maze/directions.ts';
import type { MazeDetail } from '../maze/tracer.ts';
import { namesOf } from '../maze/wording.ts';
import { COLOURS } from './colours.ts';
import { cellRect } from './grid.ts';
import { drawProbes } from './maze-probes.ts';
import type { Painter } from './painter.ts';

/** In level pixels, for a position in screen pixels. */
export function spriteRect({ rules }: Maze, { x, y }: Point): Rect {
  const [width, height] = rules.spriteSize;
  return { x: x - rules.origin[0], y: y - rules.origin[1], width, height };
}

export function hitBoxRect(level: Maze, position: Point): Rect {
  const { x, y } = spriteRect(level, position);
  const [left, top, width, height] = level.rules.hitBox;
  return { x: x + left, y: y + top, width, height };
}

function pictureOf(level: Maze, actor: string, facing?: Way) {
  const direction = facing === undefined ? undefined : DIRECTIONS[facing];
  return spriteFor(level, direction, Math.max(0, actorNames(level.rules).indexOf(actor)));
}

function drawEaten(painter: Painter, level: Maze, { eaten }: MazeDetail): void {
  const { width } = level.grid;
  const ground = tileBitmap(sheetFor(level, 'art'), tileSetOf(level).empty);
  forEachCell(eaten, (cell) => {
    const area = cellRect(level, cell % width, Math.floor(cell / width));
    if (intersect(area, painter.visible)) painter.picture(ground, area, 0.85);
  });
}

export function drawSprite(
  painter: Painter,
  level: Maze,
  detail: MazeDetail,
  variable: string,
  opacity: number,
): void {
  const { actor, position, facing, next = position } = detail;
  const [sprite, ahead] = [spriteRect(level, position), spriteRect(level, next)];
  const names = namesOf(level.rules);
  const emphasis = (name: string) => ({ width: variable.startsWith(name) ? 3 : 1 });
  drawEaten(painter, level, detail);
  painter.picture(pictureOf(level, actor, facing), sprite, opacity);
  painter.outline(sprite, `${COLOURS.sprite}70`, emphasis(names.position));
  if (!samePoint(next, position) || variable.startsWith(names.next)) {
    painter.outline(ahead, COLOURS.sprite, { dashed: true, ...emphasis(names.next) });
  }
  const hitBox = hitBoxRect(level, next);
  painter.fill(hitBox, `${COLOURS.ink}70`);
  painter.outline(hitBox, COLOURS.text);
}

/** One step of the routine. `variable` is one that is being pointed at. */
export function drawMazeStep(
  painter: Painter,
  level: Maze,
  detail: MazeDetail,
  variable = '',
): void {
  drawSprite(painter, level, detail, variable, 0.9);
  drawProbes(painter, level, detail, variable, spriteRect(level, detail.next ?? detail.position));
}

/** Each actor where it starts, faint enough to paint under. */
export function drawStarts(painter: Painter, level: Maze, except?: string): void {
  for (const actor of actorNames(level.rules)) {
    const [x, y] = rulesOfActor(level.rules, actor).start;
    if (actor !== except)
      painter.picture(pictureOf(level, actor), spriteRect(level, { x, y }), 0.75);
  }
}

/** The line that the middle of the sprite is on when each jump is taken. */
export function drawTunnels(painter: Painter, level: Maze): void {
  const { rules, grid } = level;
  const { width, height } = cellRect(level, 0, 0, grid.width, grid.height);
  for (const { axis, test, limit, to } of rules.tunnels) {
    const sprite = spriteRect(level, { x: limit, y: limit });
    const { x, y } = centreOf(sprite);
    const from = axis === 'x' ? { x, y: 0 } : { x: 0, y };
    painter.line(from, axis === 'x' ? { x, y: height } : { x: width, y }, COLOURS.mask, {
      dashed: true,
    });
    const anchor = { x: from.x > width / 2 ? 1 : 0, y: from.y > height / 2 ? 1 : 0 };
    const style = { background: COLOURS.mask, anchor };
    painter.label(`${axis} ${test} ${limit}: to ${to}`, from, COLOURS.ink, style);
  }
}
