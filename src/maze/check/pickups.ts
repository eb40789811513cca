import { counted } from '../../base/words.ts';
import type { Finding } from '../../debug/finding.ts';
import { createBitset, hasBit, setBit } from '../bitset.ts';
import { STEP_X, STEP_Y } from '../directions.ts';
import { rootOf } from './causes.ts';
import * as describe from './describe.ts';
import { Frontier } from './frontier.ts';
import type { Search } from './search.ts';

/** The faults that can keep the sprite out of open ground, the likeliest first. */
const BLOCKERS = ['word-overflow', 'missed-opening'];

/**
 * Gives each finding on a cell that is out of reach its cause: a bad start, what keeps the player
 * out of ground that is open, or else the first finding that is walled in with it.
 */
export function blameUnreached(search: Search, unreached: Finding[], faults: Finding[]): void {
  const badStart = faults.find(
    ({ kind, moves }) => kind === 'start-in-wall' || (kind === 'outside-table' && !moves),
  );
  if (badStart) for (const finding of unreached) finding.cause = rootOf(badStart);
  if (badStart || unreached.length === 0) return;

  const { area, clips, mover } = search;
  const { grid } = mover.level;
  const { width, height, cells } = grid;
  const [blocker] = BLOCKERS.flatMap((kind) => faults.filter((each) => each.kind === kind));
  const byCell = new Map<number, Finding[]>();
  for (const finding of unreached) {
    const cell = finding.row * width + finding.column;
    byCell.set(cell, [...(byCell.get(cell) ?? []), finding]);
  }
  const seen = createBitset(grid);
  const frontier = new Frontier();
  for (const first of byCell.keys()) {
    if (hasBit(seen, first)) continue;
    const together: Finding[] = [];
    let isOpen = false;
    const enter = (column: number, row: number, cell: number) => {
      setBit(seen, cell);
      together.push(...(byCell.get(cell) ?? []));
      frontier.push(column, row, 0);
    };
    enter(first % width, Math.floor(first / width), first);
    frontier.drain({
      visit(fromColumn, fromRow) {
        for (let way = 0; way < 4; way++) {
          const [column, row] = [fromColumn + STEP_X[way], fromRow + STEP_Y[way]];
          if (column < 0 || row < 0 || column >= width || row >= height) continue;
          const cell = row * width + column;
          if (hasBit(area, cell)) isOpen = true;
          else if (!hasBit(seen, cell) && !clips.tiles.hasWall[cells[cell]])
            enter(column, row, cell);
        }
      },
    });
    const cause = isOpen && blocker ? rootOf(blocker) : together[0];
    for (const finding of together) if (finding !== cause) finding.cause = cause;
  }
}

export function unreachablePickups({ mover, area }: Search, most: number): Finding[] {
  const { pickups } = mover;
  const { cells } = mover.surface;
  const findings: Finding[] = [];
  let unlisted = 0;
  for (let cell = 0; cell < cells.length; cell++) {
    if (pickups[cells[cell]] === 0 || hasBit(area, cell)) continue;
    if (findings.length < most) findings.push(describe.unreachablePickup(mover, cell));
    else unlisted++;
  }
  if (unlisted === 0) return findings;
  const last = findings.at(-1)!;
  const message = `${last.message} Nor ${counted(unlisted, 'more', 'more')}.`;
  return findings.with(-1, { ...last, message, unlisted });
}
