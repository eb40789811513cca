import type { Cell } from '../../base/geometry.ts';
import type { SavedCase, Start } from '../cases.ts';
import { moverNames } from '../kinds.ts';
import type { Playfield } from '../level.ts';
import { findPiece, parseQueue } from '../pieces.ts';
import { renamed, shiftBetween } from './shift.ts';

function nameNow(name: string, before: Playfield, after: Playfield): string {
  const [old, now] = [before, after].map(moverNames);
  const exact = findPiece(before.rules, name)?.name ?? name;
  const next = renamed(exact, old, now);
  return next === exact ? name : next;
}

function queueNow(queue: string, before: Playfield, after: Playfield): string {
  const old = parseQueue(before.rules, queue).pieces.map(({ name }) => name);
  const now = old.map((name) => nameNow(name, before, after));
  return now.every((name, index) => name === old[index]) ? queue : now.join(' ');
}

/** The spawn moves sideways with the cells, and stays at the top of a well that grows upwards. */
function isAtSpawn({ x, y }: Start, { rules }: Playfield): boolean {
  return x === rules.spawn[0] && y === rules.spawn[1];
}

export function carryStart(start: Start, before: Playfield, after: Playfield): Start {
  const { column, row } = shiftBetween(before.grid, after.grid);
  const { x, y, piece, queue } = start;
  return {
    ...start,
    x: x + column,
    y: isAtSpawn(start, before) ? y : y + row,
    ...(piece && { piece: nameNow(piece, before, after) }),
    ...(queue && { queue: queueNow(queue, before, after) }),
  };
}

export function carryCase(saved: SavedCase, before: Playfield, after: Playfield): SavedCase {
  const { column, row } = shiftBetween(before.grid, after.grid);
  const start = carryStart(saved.start, before, after);
  const expect = { ...saved.expect };
  // The piece that a case ends with is a new one, at the spawn, or the one that it began with.
  const isFirstPiece = !expect.piecesLocked && !/H/i.test(saved.moves);
  if (typeof expect.x === 'number') expect.x += column;
  if (typeof expect.y === 'number' && isFirstPiece) expect.y += start.y - saved.start.y;
  if (typeof expect.piece === 'string') expect.piece = nameNow(expect.piece, before, after);
  if (typeof expect.lastLock === 'string') {
    expect.lastLock = expect.lastLock.replace(
      /^(\w+) at (-?\d+),(-?\d+)/,
      (_, name, x, y) =>
        `${nameNow(name, before, after)} at ${Number(x) + column},${Number(y) + row}`,
    );
  }
  return { ...saved, start, expect };
}

/** A playfield has none. */
export function carryObjects(): undefined {}

export function shiftRules(level: Playfield, { column }: Cell): Playfield {
  const [x, y] = level.rules.spawn;
  return { ...level, rules: { ...level.rules, spawn: [x + column, y] } };
}
