import { clamp, hex } from '../base/numbers.ts';
import type { CheckOptions, CheckReport, Finding } from '../debug/finding.ts';
import { valueCount } from '../level/grid.ts';
import type { Playfield } from '../level/level.ts';
import { type PlayfieldRules, ROTATIONS } from '../level/playfield-rules.ts';
import { doesCollide } from './collide.ts';
import { type Field, fieldOf, obstacleAt } from './field.ts';
import { spawnStart } from './frame.ts';
import { cellOf } from './masks.ts';
import { dropPiece } from './moves.ts';
import { pieceCells, spawnPose, spriteIdsOf } from './pieces.ts';
import { countPoses, emptyCells, PoseSpace } from './reach.ts';
import { maskFaults } from './shapes.ts';

function nearestCell({ width, height }: Field, column: number, row: number) {
  return { column: clamp(column, 0, width - 1), row: clamp(row, 0, height - 1) };
}

function blockedSpawn(field: Field, rules: PlayfieldRules): Finding[] {
  const poses = rules.pieces.map((piece) => spawnPose(rules, piece));
  const blocked = poses.filter((pose) => doesCollide(field, rules, pose));
  if (blocked.length === 0) return [];
  const [first] = blocked;
  const [{ column, row }] = pieceCells(rules, first).filter((cell) =>
    obstacleAt(field, cell.column, cell.row),
  );
  const obstacle = obstacleAt(field, column, row);
  const names = blocked.map(({ piece }) => piece.name).join(', ');
  const who = blocked.length === poses.length ? 'any piece' : `one of ${names}`;
  return [
    {
      kind: 'blocked-spawn',
      severity: 'error',
      ...nearestCell(field, column, row),
      message:
        `The game ends as soon as ${blocked.length === 1 ? names : who} spawns at ` +
        `${first.x}, ${first.y}: ${first.piece.name} overlaps the ${obstacle} at column ${column}, row ${row}.`,
      fix: `${obstacle === 'block' ? 'Erase the blocks there, or move' : 'Move'} the spawn in the rules.`,
      start: spawnStart(rules, first.piece),
      moves: '.',
    },
  ];
}

function faultyPieces(field: Field, rules: PlayfieldRules): Finding[] {
  const place = nearestCell(field, ...rules.spawn);
  return rules.pieces.flatMap((piece) => {
    const start = spawnStart(rules, piece);
    const findings = maskFaults(rules, piece).map(({ rotation, ...fault }): Finding => ({
      kind: 'faulty-mask',
      ...fault,
      ...place,
      start: { ...start, rotation },
      moves: '.',
    }));
    if (piece.kicks !== undefined && !Object.hasOwn(rules.kicks, piece.kicks)) {
      findings.push({
        kind: 'missing-kicks',
        severity: 'error',
        ...place,
        message: `${piece.name} never kicks: the rules have no kick table "${piece.kicks}".`,
        fix: 'Add the table, or choose another for the piece.',
      });
    }
    return findings;
  });
}

/** A block that is stored as the empty value, or cut down to fit a cell, is not the block that fell. */
function faultySprites(field: Field, rules: PlayfieldRules): Finding[] {
  const values = valueCount({ cells: field.rows[0] });
  return rules.pieces.flatMap((piece): Finding[] => {
    const ids = ROTATIONS.flatMap((rotation) => spriteIdsOf(piece, rotation));
    const id = ids.find((each) => each === field.empty || each >= values);
    if (id === undefined) return [];
    const problem =
      id === field.empty ? 'is the empty value, so it vanishes' : 'does not fit a cell';
    return [
      {
        kind: 'faulty-sprite',
        severity: 'error',
        ...nearestCell(field, ...rules.spawn),
        message: `A block of ${piece.name} locks as ${hex(id)}, which ${problem}.`,
        fix: 'Give the piece the sprite IDs that the game stores.',
        start: spawnStart(rules, piece),
        moves: 'H',
      },
    ];
  });
}

/** `lockTops` holds the top row of the window of every place where a piece can lock. */
function fullRows(field: Field, rules: PlayfieldRules, lockTops: Set<number>): Finding[] {
  const scans = (row: number) => [0, 1, 2, 3].filter((above) => lockTops.has(row - above)).length;
  const runs: { first: number; last: number; never: boolean }[] = [];
  field.rows.forEach((cells, row) => {
    const never = scans(row) === 0;
    if (cells.includes(field.empty) || (!never && scans(row) === lockTops.size)) return;
    const run = runs.at(-1);
    if (run?.last === row - 1 && run.never === never) run.last = row;
    else runs.push({ first: row, last: row, never });
  });
  if (runs.length === 0) return [];

  const drops = rules.pieces
    .map((piece) => spawnPose(rules, piece))
    .filter((pose) => !doesCollide(field, rules, pose))
    .map((pose) => dropPiece(field, rules, pose));
  return runs.map(({ first, last, never }) => {
    const [rows, it] =
      first === last ? [`Row ${first} is`, 'it'] : [`Rows ${first} to ${last} are`, 'them'];
    const miss = drops.find((pose) => cellOf(rules, pose, 15).row < last);
    return {
      kind: 'full-row',
      severity: never ? 'error' : 'warning',
      column: 0,
      row: first,
      message:
        `${rows} full already. Clearing scans only the four rows of the locked piece's window, and ` +
        (never
          ? `no piece can get its window over ${it} as the field stands.`
          : `some locks will miss ${it}.`),
      fix: `Leave a gap in ${first === last ? 'it' : 'each'}, or delete ${it}.`,
      ...(miss && { start: spawnStart(rules, miss.piece), moves: 'H' }),
    };
  });
}

export function checkPlayfield({ grid, rules }: Playfield, options?: CheckOptions): CheckReport {
  const field = fieldOf(grid, rules);
  const empty = emptyCells(field);
  const lockTops = new Set<number>();
  let reachable = 0;
  rules.pieces.forEach((piece, number) => {
    const space = new PoseSpace(field, rules, piece, empty);
    const reached = space.reach('spin');
    reachable += countPoses(reached);
    space.resting(reached).forEach((bits, index) => {
      if (bits !== 0n) lockTops.add(space.yOf(index) - rules.windowOrigin[1]);
    });
    options?.onProgress?.((number + 1) / rules.pieces.length);
  });
  const findings = [
    ...blockedSpawn(field, rules),
    ...fullRows(field, rules, lockTops),
    ...faultyPieces(field, rules),
    ...faultySprites(field, rules),
  ];
  return { reachable, findings };
}
