import type { Point } from '../../../src/base/geometry.ts';
import type { Maze } from '../../../src/level/level.ts';
import type { MazeState } from '../../../src/maze/frame.ts';
import type { MazeDetail } from '../../../src/maze/tracer.ts';
import { getSession, type Session, setStart, useSession } from '../debugger/api.ts';

type MazeSession = Session<MazeState, MazeDetail> & { level: Maze };

function ofMaze(session: Session | undefined) {
  return session?.level.kind === 'maze' ? (session as MazeSession) : undefined;
}

export function getMazeSession() {
  return ofMaze(getSession());
}

export function useMazeSession() {
  return ofMaze(useSession());
}

/** Begins a new run with the actor in hand standing there. */
export function placeSprite({ x, y }: Point): void {
  const actor = getSession()?.start.actor;
  setStart({ x, y, ...(actor && { actor }) });
}
