import type { Cell } from '../../base/geometry.ts';
import { hasCell, valueCount } from '../grid.ts';
import type { Level } from '../level.ts';
import type { Role } from '../tile-set.ts';
import { defaultProposal, type Proposal, PROPOSERS } from './proposal.ts';

/** The user's changes to a proposal. They are kept when the table is read again with other options. */
export interface Corrections {
  isDefault?: boolean;
  roles?: ReadonlyMap<number, Role>;
  empty?: number;
  tileSize?: [number, number];
  start?: Cell;
}

export function corrected(level: Level, proposed: Proposal, corrections: Corrections): Proposal {
  const { isDefault = proposed.isDefault, start } = corrections;
  const base =
    isDefault && !proposed.isDefault ? defaultProposal(level.grid, level.kind) : proposed;
  const roles = new Map(base.roles);
  for (const [value, role] of corrections.roles ?? []) if (roles.has(value)) roles.set(value, role);
  const open = [...roles.keys()].filter((value) => roles.get(value) === 'open');
  // Where every value in use is a wall or a pickup, the eraser needs another.
  const unused = [...Array(roles.size + 1).keys()].find((value) => !roles.has(value))!;
  const empty = [corrections.empty, base.empty, ...open].find(
    (value) => value !== undefined && (roles.get(value) ?? 'open') === 'open',
  );
  return {
    isDefault,
    roles,
    empty: empty ?? unused % valueCount(level.grid),
    tileSize: corrections.tileSize ?? base.tileSize,
    start: start && hasCell(level.grid, start.column, start.row) ? start : undefined,
  };
}

/** Gives a value the next role. In a playfield, that makes it the empty one. */
export function withNextRole(level: Level, now: Proposal, value: number): Corrections {
  return { isDefault: false, ...PROPOSERS[level.kind].cycleRole(now, value) };
}
