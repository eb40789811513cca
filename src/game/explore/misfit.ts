import { placeKey, type Point } from '../../base/geometry.ts';
import { pointText } from '../../maze/wording.ts';
import { movesTowards } from './barriers.ts';
import type { StateSearch } from './search.ts';

/** A level's faults stop the player with no wall near in a few places, and not in this share. */
const MOST_UNEXPLAINED = 1 / 6;
const FEWEST_UNEXPLAINED = 3;

/** How the rules put the player somewhere else on the level than the game does, if they do. */
export function misfitOf(search: StateSearch): string | undefined {
  const { graph, context } = search;
  const { level, headings } = context;
  const [start] = graph.nodes;
  if (!level.isOnOpenGround(start)) {
    return `The game starts its player at ${pointText(start)}, which by the rules is not on open ground`;
  }
  const { firsts } = graph;
  if (firsts.every((node) => !level.walls.firstIn(level.boxAt(node)))) return undefined;
  const isNew = (to: Point) => !graph.byPlace.has(placeKey(to));
  const blocked = movesTowards(search, firsts, isNew).filter(({ from, action }) => {
    const [{ x, y }, to] = [headings[action], from.next[action]];
    // Where there is gravity, it takes no wall to stop a move up.
    return y >= 0 && (x === 0 ? to?.y === from.y : to?.x === from.x);
  });
  const visited = new Set(firsts.map((node) => level.cellAt(node)));
  const [across, down] = level.maze.rules.tileSize;
  const unexplained = blocked.filter(({ from, action }) => {
    const { x, y } = headings[action];
    const ahead = { x: from.x + x * across, y: from.y + y * down };
    return level.isOnOpenGround(ahead) && !visited.has(level.cellAt(ahead));
  });
  const fits = unexplained.length < Math.max(MOST_UNEXPLAINED * blocked.length, FEWEST_UNEXPLAINED);
  if (fits) return undefined;
  return `The game often stops its player where the rules have no wall, as at ${pointText(unexplained[0].from)}`;
}
