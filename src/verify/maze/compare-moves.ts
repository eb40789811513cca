import { contains, type Point } from '../../base/geometry.ts';
import { counted } from '../../base/words.ts';
import type { Maze } from '../../level/level.ts';
import { DIRECTIONS } from '../../level/maze-rules.ts';
import type { Way } from '../../maze/directions.ts';
import { DisagreementCounter, type VerifyReport } from '../report.ts';
import { positionsOf, velocityOf } from './model.ts';

/** Where a key took the player in the game, and where it does by the rules. */
export interface PlayedMove {
  from: Point;
  key: Way;
  to: Point;
  ruled: Point;
}

const distance = (a: Point, b: Point) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** Whether the key moved the player its own way at all, as it does through a tunnel. */
function obeys({ from, key }: PlayedMove, to: Point): boolean {
  return key < 2 ? to.x !== from.x : to.y !== from.y;
}

/** A move that the key does not make counts as a collision at the position that it would reach. */
export function compareMoves(level: Maze, moves: PlayedMove[], remarks: string[]): VerifyReport {
  const area = positionsOf(level);
  const counter = new DisagreementCounter(area);
  const astray: PlayedMove[] = [];
  for (const move of moves) {
    const { from, key, to, ruled } = move;
    let [expected, actual] = [!obeys(move, ruled), !obeys(move, to)];
    if (expected === actual && distance(to, ruled) > 0) {
      astray.push(move);
      // Whichever went less far is taken to have stopped.
      actual = distance(from, to) < distance(from, ruled);
      expected = !actual;
    }
    const direction = DIRECTIONS[key];
    const [dx, dy] = velocityOf(level, direction);
    const [x, y] = [from.x + dx, from.y + dy];
    if (counter.compare(expected, actual)) {
      counter.list({ x, y, expected, actual, direction });
      if (contains(area, x, y)) counter.mark((y - area.y) * area.width + x - area.x, expected, key);
    }
  }
  const at = ({ x, y }: Point) => `${x},${y}`;
  const elsewhere = astray.slice(0, 1).map(({ from, key, to, ruled }) => {
    const first = `${DIRECTIONS[key]} at ${at(from)} leads to ${at(to)}, not ${at(ruled)}`;
    return `In ${counted(astray.length, 'move')} the player ends up elsewhere than by the rules: ${first}.`;
  });
  const { counts } = counter;
  const explanation = [...remarks, ...elsewhere];
  return { ...counts, explanation, unexplained: counts.disagreements, observedProbes: [] };
}
