import { contains, type Point } from '../../../src/level/geometry.ts';
import { type Offset, snappedToTile } from '../../../src/level/maze-rules.ts';
import { namesOf } from '../../../src/maze/wording.ts';
import { spriteRect } from '../../../src/overlays/maze.ts';
import type { Handle } from '../../feature.ts';
import { usePointer } from '../../state/pointer.ts';
import { loadRun } from '../debugger/api.ts';
import { getMazeSession, placeSprite } from './session.ts';

/** In level pixels: how close the pointer must be to a probe to point at it. */
const PROBE_REACH = 2;

function isOverSprite({ x, y }: Point): boolean {
  const session = getMazeSession();
  return !!session && contains(spriteRect(session.level, session.step.detail.position), x, y);
}

export const spriteHandle: Handle = {
  mode: 'debug',
  kind: 'maze',
  cursor: 'grab',
  hits: isOverSprite,
  press(grabbed) {
    const { level, step, start, moves } = getMazeSession()!;
    const { position } = step.detail;
    let last: Offset = [position.x, position.y];
    return {
      move({ x, y, shift }) {
        const exact: Offset = [position.x + x - grabbed.x, position.y + y - grabbed.y];
        const to = shift ? snappedToTile(level.rules, exact) : exact;
        // A click that moves nothing must not throw the recording away.
        if (to[0] === last[0] && to[1] === last[1]) return;
        last = to;
        placeSprite({ x: to[0], y: to[1] });
      },
      cancel: () => loadRun(start, moves),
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
  return isOverSprite(at) ? 'pacManPos' : undefined;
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
