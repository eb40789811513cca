import { centreOf, intersect, type Rect } from '../base/geometry.ts';
import type { Maze } from '../level/level.ts';
import { describeRecord, objectRect } from '../level/object-places.ts';
import { COLOURS } from './colours.ts';
import { drawCaptioned } from './grid.ts';
import type { Painter } from './painter.ts';

/** One object of a level: which list it is in, and its place there. */
export interface ObjectRef {
  list: number;
  index: number;
}

const LIST_COLOURS = [COLOURS.sprite, COLOURS.mask, COLOURS.focus, COLOURS.open, COLOURS.warning];
/** In screen pixels. */
const LARGEST_MARK = 9;
const LETTERED_MARK = 6;

export function colourOfList(list: number): string {
  return LIST_COLOURS[list % LIST_COLOURS.length];
}

/** Lists are told apart by a letter, and not by their colour alone. */
export function letterOfList(list: number): string {
  return String.fromCharCode(65 + (list % 26));
}

function drawObject(painter: Painter, box: Rect, list: number): void {
  const colour = colourOfList(list);
  const middle = centreOf(box);
  const radius = Math.min(LARGEST_MARK, (Math.min(box.width, box.height) * painter.scale) / 2 - 1);
  painter.outline(box, `${colour}b0`);
  painter.disc(middle, Math.max(2, radius) + 1, COLOURS.ink);
  painter.disc(middle, Math.max(2, radius), colour);
  if (radius >= LETTERED_MARK) painter.label(letterOfList(list), middle, COLOURS.ink);
}

/** Every linked object but the starts, which are drawn as their actors. */
export function drawObjects(painter: Painter, level: Maze): void {
  level.objects?.forEach((list, number) => {
    for (const record of (list.actor === undefined && list.records) || []) {
      const box = objectRect(level, list, record);
      if (intersect(box, painter.visible)) drawObject(painter, box, number);
    }
  });
}

export function drawChosenObject(painter: Painter, level: Maze, { list, index }: ObjectRef): void {
  const owner = level.objects![list];
  const record = owner.records![index];
  const box = objectRect(level, owner, record);
  const caption = `${letterOfList(list)}${index + 1} ${describeRecord(owner, record)}`.trim();
  drawCaptioned(painter, box, caption);
}
