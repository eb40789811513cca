import type { Cell } from '../base/geometry.ts';
import { shapeOf } from '../level/pieces.ts';
import { type Piece, type PlayfieldRules, ROTATIONS } from '../level/playfield-rules.ts';
import type { Field } from './field.ts';
import { type Nudge, NUDGES, tryMove } from './moves.ts';
import { pieceMaskOf, type Pose, spawnPose } from './pieces.ts';
import { mayMove, PoseSpace, type Technique, TECHNIQUES } from './reach.ts';
import { blocksOf } from './shapes.ts';

/** A larger field can have more placements than anyone could look through. */
export const MAX_PLACEMENT_CELLS = 64 * 64;

const PLACEMENT_KINDS = [...TECHNIQUES, 'unreachable'] as const;
export type PlacementKind = (typeof PLACEMENT_KINDS)[number];

/** A place where the piece fits and can fall no further, with the plainest way to get there. */
export interface Placement extends Pose {
  kind: PlacementKind;
  cells: Cell[];
}

/** Rotations that cover the same cells count once. Above the size limit there is no list. */
export function findPlacements(field: Field, rules: PlayfieldRules, piece: Piece) {
  if (field.width * field.height > MAX_PLACEMENT_CELLS) return undefined;
  const space = new PoseSpace(field, rules, piece);
  const blocks = ROTATIONS.map((rotation) => blocksOf(rules, pieceMaskOf({ piece, rotation })));
  const shapes = blocks.map((cells) => shapeOf(cells));
  const [originX, originY] = rules.windowOrigin;
  const firstAlike = shapes.map((shape) => shapes.indexOf(shape));
  const found = new Map<number, Placement>();
  for (const kind of PLACEMENT_KINDS) {
    const poses = kind === 'unreachable' ? space.fitting : space.reach(kind);
    for (const { x, y, rotation } of space.poses(space.resting(poses))) {
      const cells = blocks[rotation].map(({ column, row }) => ({
        column: x - originX + column,
        row: y - originY + row,
      }));
      const key = (cells[0].row * field.width + cells[0].column) * 4 + firstAlike[rotation];
      if (!found.has(key)) found.set(key, { piece, x, y, rotation, kind, cells });
    }
  }
  return [...found.values()].sort((a, b) => a.rotation - b.rotation || a.x - b.x || a.y - b.y);
}

function searchMoves(field: Field, rules: PlayfieldRules, goal: Pose, technique: Technique) {
  const keyOf = ({ x, y, rotation }: Pose) => `${x} ${y} ${rotation}`;
  const start = spawnPose(rules, goal.piece);
  const routes = new Map([[keyOf(start), { pose: start, moves: '' }]]);
  for (const [key, { pose, moves }] of routes) {
    if (key === keyOf(goal)) return moves;
    for (const nudge of Object.keys(NUDGES) as Nudge[]) {
      const next = mayMove(rules, technique, nudge, pose.y) && tryMove(field, rules, pose, nudge);
      if (next && !routes.has(keyOf(next))) {
        routes.set(keyOf(next), { pose: next, moves: moves + nudge });
      }
    }
  }
  return undefined;
}

/** The fewest moves from the spawn to the placement. They leave the piece resting, not locked. */
export function movesTo(field: Field, rules: PlayfieldRules, placement: Placement) {
  const { kind } = placement;
  return kind === 'unreachable' ? undefined : searchMoves(field, rules, placement, kind);
}
