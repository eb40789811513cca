import { contains, type Point } from '../../../src/base/geometry.ts';
import { byteAt } from '../../../src/level/grid.ts';
import { type Offset, snappedToTile } from '../../../src/level/maze-rules.ts';
import { tileSetOf } from '../../../src/level/tile-set.ts';
import { namesOf } from '../../../src/maze/wording.ts';
import { cellRect } from '../../../src/overlays/grid.ts';
import { hitBoxRect, spriteRect } from '../../../src/overlays/maze.ts';
import type { Handle, Pointer } from '../../feature.ts';
import { usePointer } from '../../state/pointer.ts';
import { bookmarkRun } from '../debugger/api.ts';
import { getMazeSession, placeSprite } from './session.ts';

/** In level pixels: how close the pointer must be to a probe to point at it. */
const PROBE_REACH = 2;
/** Around its middle a sprite can be held, however small its hit box. */
const LEAST_GRIP = 3;
/** A click that trembles must not throw the recording away. */
const LEAST_DRAG = 2;

function isOverSprite({ x, y }: Point): boolean {
  const session = getMazeSession();
  return !!session && contains(spriteRect(session.level, session.step.detail.position), x, y);
}

/**
 * The sprite hangs over the cells beside its corridor, and those belong to the tools. So it is
 * held by its hit box, and where that has entered a wall, only in the cell that it stands on.
 */
function isOnGrip(at: Pointer): boolean {
  const session = getMazeSession();
  if (!session) return false;
  const { level } = session;
  const box = hitBoxRect(level, session.step.detail.position);
  const middle = { x: box.x + (box.width >> 1), y: box.y + (box.height >> 1) };
  if (Math.hypot(at.x - middle.x, at.y - middle.y) <= LEAST_GRIP) return true;
  const value = byteAt(level.grid, at);
  const isWall = value !== undefined && tileSetOf(level).roleOf(value) === 'wall';
  const standsOn = contains(cellRect(level, at.column, at.row), middle.x, middle.y);
  return contains(box, at.x, at.y) && (standsOn || !isWall);
}

export const spriteHandle: Handle = {
  mode: 'debug',
  kind: 'maze',
  cursor: 'grab',
  hits: isOnGrip,
  press(grabbed) {
    const { level, step } = getMazeSession()!;
    const { position } = step.detail;
    const restore = bookmarkRun();
    let last: Offset | undefined;
    return {
      move({ x, y, shift }) {
        if (!last && Math.hypot(x - grabbed.x, y - grabbed.y) < LEAST_DRAG) return;
        const exact: Offset = [position.x + x - grabbed.x, position.y + y - grabbed.y];
        const to = shift ? snappedToTile(level.rules, exact) : exact;
        if (to[0] === last?.[0] && to[1] === last[1]) return;
        last = to;
        if (to[0] === position.x && to[1] === position.y) restore();
        else placeSprite({ x: to[0], y: to[1] });
      },
      cancel: restore,
    };
  },
};

function variableAt(at: Point): string | undefined {
  const session = getMazeSession();
  if (!session) return undefined;
  const { rules } = session.level;
  const [x, y] = [at.x + rules.origin[0], at.y + rules.origin[1]];
  const index = session.step.detail.probes.findIndex(
    (probe) => Math.hypot(probe.x - x, probe.y - y) <= PROBE_REACH,
  );
  if (index >= 0) return `${namesOf(rules).unit}${index}`;
  return isOverSprite(at) ? namesOf(rules).position : undefined;
}

/** Pointing at a probe or at the sprite lights its variables. */
export function lightVariablesUnderPointer(): void {
  let lit: string | undefined;
  usePointer.subscribe(({ hover }, before) => {
    if (hover === before.hover) return;
    const { x, y } = hover ?? {};
    const variable = x === undefined || y === undefined ? undefined : variableAt({ x, y });
    if (variable !== lit) usePointer.setState({ variable: (lit = variable) });
  });
}
