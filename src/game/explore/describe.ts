import type { Cell, Point } from '../../base/geometry.ts';
import { counted } from '../../base/words.ts';
import type { Finding } from '../../debug/finding.ts';
import { actorText, cellText, pointText, subjectText } from '../../maze/wording.ts';
import type { Game } from '../game.ts';
import type { LevelMemory } from '../tables.ts';
import type { LiveLevel } from './live-level.ts';
import { gapBetween } from './stepper.ts';

interface Scene {
  game: Game;
  level: LiveLevel;
}

/** One frame's move, and the instruction that made it. */
interface Step {
  from: Point;
  to: Point;
  at: number | undefined;
}

export interface MissedRead {
  kind: 'row-wrap' | 'outside-table';
  at: number;
  address: number;
  size: number;
  region: LevelMemory;
  /** Where a read past the end of a row lands. */
  cell?: Cell;
}

function placed({ game, level }: Scene, cell: number, at: number | undefined) {
  const line = at === undefined ? undefined : game.symbols.lineAt(at);
  const source = line && { file: line.file, line: line.line };
  return { ...level.mover.surface.cellOf(cell), ...(source && { source }) };
}

function movedBy({ game }: Scene, { at }: Step): string {
  return at === undefined ? '' : ` The move is made at ${game.describe(at)}.`;
}

function headingOf({ from, to }: Step): string {
  const across = ['left', '', 'right'][Math.sign(to.x - from.x) + 1];
  const down = ['up', '', 'down'][Math.sign(to.y - from.y) + 1];
  return [down, across].filter(Boolean).join(' and ');
}

export function clip(scene: Scene, step: Step, wall: number, tiles: number): Finding {
  const where = placed(scene, wall, step.at);
  const more = tiles > 1 ? ` The same happens in ${counted(tiles - 1, 'more tile')} of it.` : '';
  const isJump = gapBetween(step.from, step.to) > 2 * Math.max(...scene.level.maze.rules.tileSize);
  const how = `${isJump ? 'Jumping' : `Moving ${headingOf(step)}`} from ${pointText(step.from)} to ${pointText(step.to)}`;
  return {
    kind: 'clip',
    severity: 'error',
    ...where,
    message: `${how}, ${actorText(scene.level.mover.actor)} gets into the wall at ${cellText(where)}.${more}${movedBy(scene, step)}`,
    fix: isJump
      ? 'Let the tunnel, or whatever moves the player there, land on open ground.'
      : 'Test every corner of the hit box that leads the move, and against every kind of wall.',
  };
}

export function escape(scene: Scene, step: Step, cell: number): Finding {
  const where = placed(scene, cell, step.at);
  return {
    kind: 'escape',
    severity: 'error',
    ...where,
    message: `${subjectText(scene.level.mover.actor)} leaves the level past ${cellText(where)}, gets to ${pointText(step.to)}, and is not brought back.${movedBy(scene, step)}`,
    fix: 'Close the edge with a wall, or make it a tunnel.',
  };
}

export function trap(scene: Scene, step: Step): Finding {
  const where = placed(scene, scene.level.cellAt(step.to), step.at);
  return {
    kind: 'trap',
    severity: 'warning',
    ...where,
    message: `${subjectText(scene.level.mover.actor)} can get to ${cellText(where)}, but never back to the start.`,
    fix: 'Give the place a way out.',
  };
}

/** The game has just ended or hung, at the instruction `at`. */
export function crash(scene: Scene, position: Point, at: number): Finding {
  const { game, level } = scene;
  const { ending } = game.machine;
  const where = placed(scene, level.cellAt(position), at);
  const what = ending ? ending.reason : 'hung';
  return {
    kind: 'crash',
    severity: 'error',
    ...where,
    message: `With ${actorText(level.mover.actor)} at ${cellText(where)}, the game ${what} at ${game.describe(at)}.`,
    fix: 'Replay it, and step back from the end to see what led there.',
  };
}

export function strayRead(scene: Scene, cell: number, read: MissedRead): Finding {
  const { kind, at, address, region } = read;
  const where = placed(scene, cell, at);
  const offset = address - region.address;
  const landing = read.cell
    ? `${cellText(read.cell)}, in another row`
    : `outside the table of ${counted(region.length, 'byte')}`;
  const what = `${scene.game.describe(at)} reads ${region.name}${offset < 0 ? '' : '+'}${offset}`;
  return {
    kind,
    severity: 'error',
    ...where,
    message: `With ${actorText(scene.level.mover.actor)} at the edge at ${cellText(where)}, ${what}. That is ${landing}, and it decides the move.`,
    fix: 'Close the edge with a wall, or check the column and the row before the table is read.',
  };
}
