import { InputError } from '../../base/errors.ts';
import type { Controls, PositionSetting } from '../../level/game-player.ts';

const OFFSET = /^(.+)\/(\d+)$/;
const UNIT = /^(.+)\*(\d+)$/;

/** "heroX,heroY", or "pos/320" for `y * 320 + x`. Either may end in "*8", the pixels of a step. */
export function parsePosition(text: string): PositionSetting {
  const compact = text.replaceAll(/\s/g, '');
  const [, names = compact, pixels] = UNIT.exec(compact) ?? [];
  const scale = +pixels > 1 && +pixels <= 256 && { unit: [+pixels, +pixels] as [number, number] };
  const [, offset, rowLength] = OFFSET.exec(names) ?? [];
  if (offset && +rowLength > 1 && +rowLength <= 2 ** 16) {
    return { offset, rowLength: +rowLength, ...scale };
  }
  const [x, y, ...more] = names.split(',');
  if (x && y && more.length === 0) return { x, y, ...scale };
  throw new InputError(`"${text}" is no position: give heroX,heroY, or pos/320 for y * 320 + x`);
}

/** "A,D,W,S" for left, right, up and down, or "Left,Right,Space" for a player that jumps. */
export function parseControls(text: string): Controls {
  const [left, right, up, down, ...more] = text.split(/[\s,]+/).filter(Boolean);
  if (up && more.length === 0)
    return down ? { left, right, up, down } : { left, right, others: [up] };
  throw new InputError(
    `"${text}" is not the keys for left, right, up and down, or left, right and a jump`,
  );
}
