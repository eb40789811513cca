import { type Point, samePoint } from '../../base/geometry.ts';
import { counted } from '../../base/words.ts';
import type { Controls, PositionSetting } from '../../level/game-player.ts';
import type { Maze } from '../../level/level.ts';
import { allProbes, DIRECTIONS, type MazeRules, type Probes } from '../../level/maze-rules.ts';
import { Mover } from '../../maze/mover.ts';
import { groupsOf } from '../counting.ts';
import type { DifferingPlace, RulesTest } from './adoption.ts';
import { type Difference, differencesOf } from './fit-rules.ts';
import { ESCAPE_NOTE, type MoveLog } from './try-moves.ts';

const MOST_DISAGREEMENTS = 100;
/** A share of all moves. */
const MANY = 0.05;
/** In cells. */
const NEAR = 2;

function describeVariables(position: PositionSetting): string {
  if ('offset' in position) {
    const { offset, rowLength, table } = position;
    return `${offset}, as y * ${rowLength} + x${table ? ` from ${table}` : ''}`;
  }
  const { x, y, cell } = position;
  return `${x} and ${y}${cell ? `, within the cell ${cell.column} and ${cell.row}` : ''}`;
}

export function describePosition(position: PositionSetting): string {
  const where = describeVariables(position);
  return position.unit ? `${where}, in steps of ${position.unit.join('x')} pixels` : where;
}

export function describeControls({ others = [], ...keys }: Controls): string {
  const named = DIRECTIONS.flatMap((way) => {
    const key = keys[way];
    return !key ? [] : key.toLowerCase() === way ? key : `${key} for ${way}`;
  });
  return [...named, ...others.map((key) => `${key} to jump`)].join(', ');
}

export function describeProbes(probes: Probes): string {
  const list = (offsets: number[][]) => offsets.map(String).join(' ') || 'none';
  if (Array.isArray(probes)) return list(probes);
  return DIRECTIONS.map((way) => `${way} ${list(probes[way])}`).join('; ');
}

export function describeTurning({
  turnProbes,
  alignedTurns,
  alignedReversals,
  bufferedTurn,
}: MazeRules): string {
  const rules = [
    alignedTurns && `only in line with the tiles${alignedReversals ? ', even to turn back' : ''}`,
    allProbes(turnProbes).length > 0 && `probes ${describeProbes(turnProbes)}`,
    bufferedTurn && 'a refused turn waits',
  ];
  return rules.filter(Boolean).join('; ') || 'a key sets the direction at once';
}

/** `untabled` are the values on which something is drawn and taken that the table does not hold. */
export function describePickups({ pickups }: MazeRules, untabled: string[]): string {
  const tabled = `${pickups.tiles.join(' ')}${pickups.size ? ', taken by the whole sprite' : ''}`;
  const others =
    untabled.length > 0 &&
    `those on ${untabled.join(' ')} are not in the table, so they are not checked`;
  return [tabled, others].filter(Boolean).join('; ') || "none of the level's values was taken";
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

const CAUSES = {
  tunnel: 'The game tests for its tunnel at another point of a move than the rules can',
  teleport: 'No rule can describe this teleport',
  stopped: 'Something that is no wall stops the player here',
  passed: 'The player passes what is a wall elsewhere',
  turned: 'The game turns or steps in a way that no rule was found for',
};

function causeOf({ from, to, ruled }: Difference, { rules, speeds }: Mover): keyof typeof CAUSES {
  const reach = 3 * Math.max(...speeds);
  const isFar = ({ x, y }: Point) => Math.abs(x - from.x) + Math.abs(y - from.y) > reach;
  const isAtTunnel = rules.tunnels.some(({ axis, limit }) => Math.abs(from[axis] - limit) <= reach);
  if (isFar(ruled) || (isFar(to) && isAtTunnel)) return 'tunnel';
  if (isFar(to)) return 'teleport';
  return samePoint(from, to) ? 'stopped' : samePoint(from, ruled) ? 'passed' : 'turned';
}

function exampleOf({ from, to, ruled, key, heading }: Difference): string {
  const going = heading === key ? '' : ` going ${DIRECTIONS[heading]}`;
  const game = samePoint(to, from) ? 'stops' : `goes to ${to.x},${to.y}`;
  const rules = samePoint(ruled, from) ? 'stop' : `go to ${ruled.x},${ruled.y}`;
  return `at ${from.x},${from.y}${going}, with the key for ${DIRECTIONS[key]}, the game ${game} and the rules ${rules}`;
}

export function testOf(maze: Maze, { moves, ...log }: MoveLog): RulesTest {
  const mover = new Mover(maze);
  const differences = differencesOf(maze, moves);
  const disagreements = groupsOf(differences, (each) => causeOf(each, mover)).flatMap((all) => {
    const cause = causeOf(all[0], mover);
    const places: DifferingPlace[] = [];
    for (const difference of all) {
      const { column, row } = mover.cellOf(difference.from);
      const near = places.find(
        (each) => Math.abs(each.column - column) <= NEAR && Math.abs(each.row - row) <= NEAR,
      );
      if (near) near.count++;
      else
        places.push({
          column,
          row,
          count: 1,
          message: `${CAUSES[cause]}: ${exampleOf(difference)}`,
        });
    }
    return places;
  });
  return {
    ...log,
    moves: moves.length,
    differing: differences.length,
    disagreements: disagreements.sort((a, b) => b.count - a.count).slice(0, MOST_DISAGREEMENTS),
  };
}

/** The test's outcome, as sentences. */
export function verdictOf(test: RulesTest | undefined): string {
  if (!test) return 'The rules were not tested against the game. Exploring it needs none.';
  const { positions, moves, differing, untried, escapes, complete } = test;
  const where = complete
    ? `at all ${counted(positions, 'reachable position')}`
    : `at the first ${counted(positions, 'position')}; a limit ended the test there`;
  const sentences = [
    differing === 0
      ? `The rules move the player as the game does ${where}.`
      : `The rules differ from the game in ${differing.toLocaleString('en')} of ${counted(moves, 'move')}, tried ${where}.`,
    differing > MANY * moves &&
      'That is so many that the rules do not fit this game: explore the game itself.',
    untried > 0 &&
      `In ${counted(untried, 'more move')} the player was always caught, or the game stopped.`,
    escapes && ESCAPE_NOTE,
  ];
  return sentences.filter(Boolean).join(' ');
}
