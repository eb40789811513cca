import { type Cell, type Point, samePoint } from '../../base/geometry.ts';
import { hex } from '../../base/numbers.ts';
import { counted } from '../../base/words.ts';
import type { Finding } from '../../debug/finding.ts';
import { DIRECTIONS } from '../../level/maze-rules.ts';
import { tileSetOf } from '../../level/tile-set.ts';
import type { ValueSet } from '../../level/value-set.ts';
import { isSideways } from '../directions.ts';
import type { Mover } from '../mover.ts';
import {
  actorText,
  cellText,
  namesOf,
  pointText,
  subjectText,
  sumText,
  valueSetText,
} from '../wording.ts';
import type { Clip } from './clips.ts';
import type { Graph, Move, Node } from './graph.ts';
import { stepOffMaze } from './holes.ts';
import type { Opening } from './openings.ts';
import type { StrayRead } from './stray-reads.ts';
import type { WallJump } from './wall-jumps.ts';

const EDGES = ['left', 'right', 'top', 'bottom'];

function movesThrough(graph: Graph, move: Move): string {
  return graph.movesTo(move) + graph.lettersOf(move);
}

export function startOutOfBounds(mover: Mover, start: Point): Finding {
  const { bounds, readsPixels } = mover.surface;
  const place = `${readsPixels ? 'screen' : 'maze'} of ${bounds.width}x${bounds.height} pixels`;
  return {
    kind: 'outside-table',
    severity: 'error',
    ...mover.cellOf(start),
    message: `${subjectText(mover.actor)} starts at ${pointText(start)}, outside the ${place}.`,
    fix: 'Move the start into a corridor.',
    moves: '',
  };
}

export function startInWall(mover: Mover, start: Point, cell: Cell): Finding {
  return {
    kind: 'start-in-wall',
    severity: 'error',
    ...cell,
    message: `${subjectText(mover.actor)} starts at ${pointText(start)}, in the wall at ${cellText(cell)}.`,
    fix: 'Move the start into a corridor, or erase that wall.',
    moves: '',
  };
}

export function strayRead(graph: Graph, { move, probe, fault, side }: StrayRead): Finding {
  const { surface, actor, rules } = graph.mover;
  const { offset, outside } = namesOf(rules);
  const cell = surface.nearestCell(probe);
  const landed = surface.cellAt(surface.offsetAt(probe.x, probe.y));
  const instead = landed ? cellText(landed) : 'another row';
  const reads = fault === 'outside-table' ? outside : `${instead} instead`;
  const sum = `${offset} = ${sumText(surface, probe)}`;
  const found = {
    kind: fault,
    severity: 'error',
    ...cell,
    moves: movesThrough(graph, move),
  } as const;
  if (side === undefined) {
    return {
      ...found,
      message: `At ${cellText(cell)} the numbers outgrow a word of ${rules.wordBits} bits, so a probe reads the wrong place: ${sum}.`,
      fix: `Use words of ${rules.wordBits * 2} bits, in the game and in the rules, or make the maze smaller.`,
    };
  }
  const fix =
    'Close the edge with a wall, or make it a tunnel: let the edge wrap, or add a jump that comes before the probe is out. If the game checks its bounds, set the rule "outside".';
  // Where probes read a screen that is larger than the maze, the hole is far from the bad read.
  const step = surface.readsPixels && stepOffMaze(graph, move);
  if (step) {
    const hole = graph.mover.cellOf(graph.mover.ahead(step, step.way));
    return {
      ...found,
      ...hole,
      message: `${subjectText(actor)} can leave the maze through its ${EDGES[step.way]} edge at ${cellText(hole)}, and then put a probe past the ${EDGES[side]} edge of the screen. It reads ${reads}: ${sum}.`,
      fix,
    };
  }
  const edge = `${EDGES[side]} edge ${surface.readsPixels ? 'of the screen, beyond' : 'at'}`;
  return {
    ...found,
    message: `${subjectText(actor)} can put a probe past the ${edge} ${cellText(cell)}. It reads ${reads}: ${sum}.`,
    fix,
  };
}

export function clip(graph: Graph, { node, cell, offset }: Clip, tiles: number): Finding {
  const { mover } = graph;
  const arrival = graph.arrivalAt(node)!;
  const direction = DIRECTIONS[arrival.way];
  const jumped = !samePoint(mover.ahead(arrival, arrival.way), node);
  const more = tiles > 1 ? ` The same happens in ${counted(tiles - 1, 'more tile')} of it.` : '';
  const how = jumped
    ? `A tunnel puts ${actorText(mover.actor)}`
    : `Moving ${direction}, ${actorText(mover.actor)} gets`;
  const when = Array.isArray(mover.rules.probes) ? '' : ` for moves ${direction}`;
  return {
    kind: 'clip',
    severity: 'error',
    ...cell,
    message: `${how} into the wall at ${cellText(cell)}, and no probe finds it.${more}`,
    fix: jumped
      ? `Open the tunnel's far end, at ${pointText(node)}, or make the jump land elsewhere.`
      : `Add a probe at ${pointText(offset)}${when}: that pixel of the hit box is in the wall.`,
    moves: graph.movesTo(node),
  };
}

export function wallJump(graph: Graph, { move, cell }: WallJump): Finding {
  const { actor, rules, surface, speeds } = graph.mover;
  const axis = isSideways(move.way) ? 0 : 1;
  const fastest = rules.hitBox[axis + 2] + (surface.readsPixels ? 0 : rules.tileSize[axis] - 1);
  return {
    kind: 'wall-jump',
    severity: 'error',
    ...cell,
    message: `Moving ${DIRECTIONS[move.way]} from ${pointText(move)}, ${actorText(actor)} jumps the wall at ${cellText(cell)} in one step of ${speeds[move.way]} pixels.`,
    fix: `Move at most ${counted(fastest, 'pixel')} in a step, and take several steps in a frame to go faster.`,
    moves: movesThrough(graph, move),
  };
}

/** `used` is a cell that holds one of the `values`, and `entered` the first that the actor gets into. */
export function omittedWalls(graph: Graph, values: ValueSet, used: Cell, entered?: Clip): Finding {
  const { actor } = graph.mover;
  const list = valueSetText(values);
  const effect = entered
    ? `${actorText(actor)} walks into the wall at ${cellText(entered.cell)}`
    : `nothing would stop ${actorText(actor)} at the one at ${cellText(used)}, were there a way to it`;
  return {
    kind: 'omitted-wall',
    severity: entered ? 'error' : 'warning',
    ...(entered?.cell ?? used),
    message: `The rules' walls leave out ${list}, which the tile set has as wall, so ${effect}.`,
    fix: `Add ${list} to the walls, in the game and in the rules.`,
    ...(entered && { moves: graph.movesTo(entered.node) }),
  };
}

export function escape(graph: Graph, exit: Move, landing?: Point): Finding {
  const { mover } = graph;
  const cell = mover.cellOf(exit);
  return {
    kind: 'escape',
    severity: landing ? 'error' : 'warning',
    ...cell,
    message: landing
      ? `A jump at ${cellText(cell)} puts ${actorText(mover.actor)} at ${pointText(landing)}, far off the maze.`
      : `${subjectText(mover.actor)} can walk off the maze past ${cellText(cell)}, and is not followed from there.`,
    fix: landing
      ? 'Make the jump land in a corridor.'
      : 'Close the edge with a wall, let it wrap, or add a jump near it.',
    moves: movesThrough(graph, exit),
  };
}

export function missedOpening(graph: Graph, { move, cell, fits }: Opening): Finding {
  const axis = isSideways(move.way) ? 'y' : 'x';
  const { speed } = axis === 'x' ? graph.columns : graph.rows;
  const [first, last] = [fits[0][axis], fits.at(-1)![axis]].sort((a, b) => a - b);
  const needed = first === last ? first : `${first} to ${last}`;
  return {
    kind: 'missed-opening',
    severity: 'warning',
    ...cell,
    message: `${subjectText(graph.mover.actor)} cannot turn ${DIRECTIONS[move.way]} into the opening at ${cellText(cell)}. It needs ${axis} = ${needed}, and steps of ${speed} pixels from ${axis} = ${move[axis]} never land there.`,
    fix: 'Use a speed that divides the tile size and a start in line with the tiles, or widen the opening.',
    moves: movesThrough(graph, move),
  };
}

export function trap(graph: Graph, entrance: Node): Finding {
  const cell = graph.mover.cellOf(entrance);
  return {
    kind: 'trap',
    severity: 'warning',
    ...cell,
    message: `${subjectText(graph.mover.actor)} can get to ${cellText(cell)}, but never back to the start.`,
    fix: 'Give the place a way out: an opening, a jump back, or probes that agree in all directions.',
    moves: graph.movesTo(entrance),
  };
}

export function unreachablePickup({ level, surface, actor }: Mover, index: number): Finding {
  const cell = surface.cellOf(index);
  const value = surface.cells[index];
  const known = tileSetOf(level).nameOf(value);
  const name = known && known !== 'pickup' ? known : `pickup ${hex(value)}`;
  return {
    kind: 'unreachable-pickup',
    severity: 'error',
    ...cell,
    message: `${subjectText(actor)} can never take the ${name} at ${cellText(cell)}.`,
    fix: 'Open a way to it, or erase it.',
  };
}
