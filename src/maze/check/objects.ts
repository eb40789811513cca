import { intersect, type Point, type Rect } from '../../base/geometry.ts';
import type { Finding } from '../../debug/finding.ts';
import { describeRecord, objectRect } from '../../level/object-places.ts';
import { hasBit } from '../bitset.ts';
import { NONE } from '../surface.ts';
import { actorText, cellText, pointText } from '../wording.ts';
import type { Search } from './search.ts';

/** Whether the pickup probe has been on any cell under `box`, which is in level pixels. */
function isReached({ mover, area }: Search, box: Rect): boolean {
  const { x, y, columns } = mover.surface;
  const part = intersect(box, { x: 0, y: 0, width: x.span, height: y.span })!;
  for (let row = y.tilesIn(part.y); row <= y.tilesIn(part.y + part.height - 1); row++) {
    for (let column = x.tilesIn(part.x); column <= x.tilesIn(part.x + part.width - 1); column++) {
      if (hasBit(area, row * columns + column)) return true;
    }
  }
  return false;
}

/** Several objects off the maze point to one mistake, in the fields of their list. */
function withOneCauseOffMaze(findings: Finding[]): Finding[] {
  const [first, ...others] = findings.filter(({ kind }) => kind === 'object-off-maze');
  for (const other of others) other.cause = first;
  return findings;
}

/** The objects whose middle is in a wall or off the maze, and those that the player cannot get to. */
export function misplacedObjects(search: Search): Finding[] {
  const { level, surface, actor } = search.mover;
  const [left, top] = level.rules.origin;
  const lists =
    level.objects?.filter((list) => list.actor === undefined && list.check !== 'none') ?? [];
  return lists.flatMap((list) =>
    withOneCauseOffMaze(
      (list.records ?? []).flatMap((record, index): Finding[] => {
        const box = objectRect(level, list, record);
        const at: Point = { x: left + box.x, y: top + box.y };
        const middle = { x: at.x + (box.width >> 1), y: at.y + (box.height >> 1) };
        const cell = surface.nearestCell(middle);
        const found = (kind: string, trouble: string, fix: string): Finding[] => {
          const what = describeRecord(list, record);
          const message = `Object ${index + 1} of ${list.label}${what && ` (${what})`}, at ${pointText(at)}, ${trouble}.`;
          return [{ kind, severity: 'error', ...cell, message, fix, place: list.places?.[index] }];
        };
        if (surface.indexUnder(middle.x, middle.y) === NONE) {
          return found(
            'object-off-maze',
            'is off the maze',
            'Move it, or correct the fields of its list.',
          );
        }
        if (surface.isSolid(middle.x, middle.y)) {
          return found(
            'object-in-wall',
            `is in the wall at ${cellText(cell)}`,
            'Move it, or erase that wall.',
          );
        }
        if (list.check === 'walls' || isReached(search, box)) return [];
        return found(
          'unreachable-object',
          `is out of ${actorText(actor)}'s reach`,
          'Open a way to it, or move it.',
        );
      }),
    ),
  );
}
