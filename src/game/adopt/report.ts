import type { Point } from '../../base/geometry.ts';
import type { Controls, PositionSetting } from '../../level/game-player.ts';
import type { Maze } from '../../level/level.ts';
import { allProbes, DIRECTIONS, type MazeRules, type Probes } from '../../level/maze-rules.ts';
import { counted, hex } from '../../base/numbers.ts';
import { Mover } from '../../maze/mover.ts';
import type { Disagreement, RulesTest } from './adoption.ts';
import type { PlacedTable } from './find-table.ts';
import { type Difference, differencesOf } from './fit-rules.ts';
import { samePoint } from './controller.ts';
import type { MoveLog } from './try-moves.ts';
import { groupsOf } from '../counting.ts';

const MOST_DISAGREEMENTS = 100;
/** In cells. */
const NEAR = 2;

export function describePosition(position: PositionSetting): string {
  const where =
    'offset' in position
      ? `${position.offset}, as y * ${position.rowLength} + x`
      : `${position.x} and ${position.y}`;
  return position.unit ? `${where}, in steps of ${position.unit.join('x')} pixels` : where;
}

export function describeControls({ others = [], ...keys }: Controls): string {
  const named = DIRECTIONS.flatMap((way) => {
    const key = keys[way];
    return !key ? [] : key.toLowerCase() === way ? key : `${key} for ${way}`;
  });
  return [...named, ...others.map((key) => `${key} to jump`)].join(', ');
}

export function describeTable({ label, twins, grid, stored }: PlacedTable): string {
  const { bits, ...form } = stored.storage;
  const details = Object.entries(form).flatMap(([key, value]) =>
    value === undefined ? [] : `${key} ${key.toLowerCase().includes('end') ? hex(+value) : value}`,
  );
  const cells = `${grid.width}x${grid.height} cells of ${counted(bits, 'bit')}`;
  const names = [label, ...twins].map(({ name }) => name).join(' and ');
  return [`${names}: ${cells}`, ...details].join(', ');
}

export function describeProbes(probes: Probes): string {
  const list = (offsets: number[][]) => offsets.map(String).join(' ') || 'none';
  if (Array.isArray(probes)) return list(probes);
  return DIRECTIONS.map((way) => `${way} ${list(probes[way])}`).join('; ');
}

export function describeTurning({ turnProbes, alignedTurns, bufferedTurn }: MazeRules): string {
  const rules = [
    alignedTurns && 'only in line with the tiles',
    allProbes(turnProbes).length > 0 && `probes ${describeProbes(turnProbes)}`,
    bufferedTurn && 'a refused turn waits',
  ];
  return rules.filter(Boolean).join('; ') || 'a key sets the direction at once';
}

const OUTSIDE = {
  memory: 'no bounds check',
  wall: 'outside is wall',
  open: 'outside is open',
};

export function describeEdges({ outside, wrap, tunnels }: MazeRules): string {
  const jumps = tunnels.map(
    ({ axis, test, limit, to }) => `${axis} ${test} ${limit} jumps to ${to}`,
  );
  const wraps = wrap === 'none' ? [] : [wrap === 'both' ? 'x and y wrap' : `${wrap} wraps`];
  return [...(wrap === 'both' ? [] : [OUTSIDE[outside]]), ...wraps, ...jumps].join('; ');
}

function messageOf({ from, to, ruled, key, heading }: Difference): string {
  const does = (point: Point) => (samePoint(point, from) ? 'stop' : `go to ${point.x},${point.y}`);
  const going = heading === key ? '' : ` going ${DIRECTIONS[heading]}`;
  const game = does(to).replace(/^stop|^go/, (verb) => (verb === 'go' ? 'goes' : 'stops'));
  return `At ${from.x},${from.y}${going}, with the key for ${DIRECTIONS[key]}, the game ${game} and the rules ${does(ruled)}`;
}

export function testOf(maze: Maze, { moves, positions, untried, complete }: MoveLog): RulesTest {
  const mover = new Mover(maze);
  const differences = differencesOf(maze, moves);
  const stops = ({ from, to, ruled }: Difference) => [samePoint(from, to), samePoint(from, ruled)];
  const disagreements = groupsOf(differences, (each) => `${each.key} ${stops(each)}`).flatMap(
    (all) => {
      const places: Disagreement[] = [];
      for (const difference of all) {
        const { column, row } = mover.cellOf(difference.from);
        const near = places.find(
          (each) => Math.abs(each.column - column) <= NEAR && Math.abs(each.row - row) <= NEAR,
        );
        if (near) near.count++;
        else places.push({ column, row, count: 1, message: messageOf(difference) });
      }
      return places;
    },
  );
  return {
    positions,
    moves: moves.length,
    untried,
    complete,
    differing: differences.length,
    disagreements: disagreements.sort((a, b) => b.count - a.count).slice(0, MOST_DISAGREEMENTS),
  };
}

/** The test's outcome, as sentences. */
export function verdictOf(test: RulesTest | undefined): string {
  if (!test) return 'The rules were not tested against the game. Exploring it needs none.';
  const { positions, moves, differing, untried, complete } = test;
  const gaps =
    untried > 0
      ? ` In ${counted(untried, 'more move')} the player was caught or the game stopped.`
      : '';
  const where = complete
    ? `at all ${counted(positions, 'reachable position')}`
    : `at the first ${counted(positions, 'position')}; a limit ended the test there`;
  if (differing === 0) return `The rules move the player as the game does ${where}.${gaps}`;
  return `The rules differ from the game in ${differing} of ${counted(moves, 'move')}, tried ${where}.${gaps}`;
}
