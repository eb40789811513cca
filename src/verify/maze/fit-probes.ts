import { joinBytes } from '../../base/bytes.ts';
import { contains, intersect, type Rect } from '../../base/geometry.ts';
import type { Maze } from '../../level/level.ts';
import { allProbes, MAZE_LIMITS, type Offset } from '../../level/maze-rules.ts';
import { eachPosition } from '../routine.ts';
import { type Indexing, isSame, positionsOf, type ProbeModel, surfaceOf } from './model.ts';

/** A table's only wall, and the positions around it. */
export interface Site {
  cell: number;
  area: Rect;
  /** Where the wall seems to be: more than one place, if the routine runs past a row's end. */
  tiles: Rect[];
}

/** The offsets that could be probes: the sprite and the rules' probes, and two tiles round them. */
function reachOf({ rules }: Maze): Rect {
  const [x, y] = [0, 1].map((side) => {
    const known = [0, rules.spriteSize[side], ...allProbes(rules.probes).map((at) => at[side])];
    const margin = Math.max(2 * rules.tileSize[side], 8);
    const from = Math.max(Math.min(...known) - margin, -MAZE_LIMITS.sprite);
    return [from, Math.min(Math.max(...known) + margin, MAZE_LIMITS.sprite) - from + 1];
  });
  return { x: x[0], y: y[0], width: x[1], height: y[1] };
}

/** A site some way across and down the maze, as a routine with this indexing sees it. */
export function siteAt(level: Maze, { tile, step }: Indexing, [across, down]: Offset): Site[] {
  const surface = surfaceOf(level);
  const reach = reachOf(level);
  let column = Math.floor(((surface.x.span - 1) * across) / tile[0]);
  let row = Math.floor(((surface.y.span - 1) * down) / tile[1]);
  const offset = () => column * step[0] + row * step[1];
  while (offset() > 0 && !surface.cellAt(offset())) {
    if (row * step[1] > column * step[0]) row--;
    else column--;
  }
  const tileAt = (seenColumn: number, seenRow: number) => ({
    x: surface.x.origin + seenColumn * tile[0],
    y: surface.y.origin + seenRow * tile[1],
    width: tile[0],
    height: tile[1],
  });
  const { x, y } = tileAt(column, row);
  const area = intersect(positionsOf(level), {
    x: x - (reach.x + reach.width - 1),
    y: y - (reach.y + reach.height - 1),
    width: reach.width + tile[0] - 1,
    height: reach.height + tile[1] - 1,
  });
  const tiles = [];
  const rows = Math.ceil(reach.height / tile[1]) + 1;
  for (let other = Math.max(0, row - rows); other <= row + rows; other++) {
    const itsColumn = (offset() - other * step[1]) / step[0];
    if (Number.isInteger(itsColumn) && itsColumn >= 0) tiles.push(tileAt(itsColumn, other));
  }
  const cell = surface.cellAt(offset());
  return area && cell ? [{ cell: cell.row * level.grid.width + cell.column, area, tiles }] : [];
}

/** The calls in which `probe` lands on a wall, numbered on through the sites, if all collided. */
function callsExplainedBy([dx, dy]: Offset, sites: Site[], answers: Uint8Array[]) {
  const calls: number[] = [];
  let first = 0;
  for (const [number, { area, tiles }] of sites.entries()) {
    for (const tile of tiles) {
      const hit = intersect(area, { ...tile, x: tile.x - dx, y: tile.y - dy });
      for (let y = hit?.y ?? 0; hit && y < hit.y + hit.height; y++) {
        for (let x = hit.x; x < hit.x + hit.width; x++) {
          const index = (y - area.y) * area.width + x - area.x;
          if (!answers[number][index]) return undefined;
          calls.push(first + index);
        }
      }
    }
    first += answers[number].length;
  }
  return calls;
}

/**
 * A probe collides with a lone wall from a tile-sized patch of positions, so the collisions are one
 * such patch for each probe. This finds the fewest patches that make them up exactly. A probe
 * whose patch lies within the others changes no answer on any table, and cannot be seen.
 */
export function fitProbes(
  level: Maze,
  indexing: Indexing,
  expected: Offset[],
  sites: Site[],
  answers: Uint8Array[],
): ProbeModel | undefined {
  const collided = joinBytes(answers);
  const candidates: { probe: Offset; calls: number[]; isExpected: boolean }[] = [];
  const claims = new Int32Array(collided.length);
  const reach = reachOf(level);
  eachPosition(reach, (x, y) => {
    const calls = callsExplainedBy([x, y], sites, answers);
    if (!calls?.length) return;
    const isExpected = expected.some((probe) => probe[0] === x && probe[1] === y);
    candidates.push({ probe: [x, y], calls, isExpected });
    for (const call of calls) claims[call]++;
  });
  if (candidates.length === 0 || collided.some((hit, call) => hit && !claims[call])) return;

  const covers = new Int32Array(collided.length);
  const chosen = candidates.filter(
    ({ calls, isExpected }) => isExpected || calls.some((call) => claims[call] === 1),
  );
  for (const { calls } of chosen) for (const call of calls) covers[call]++;
  for (;;) {
    if (chosen.length > 2 * MAZE_LIMITS.probes) return;
    const gains = candidates.map(({ calls }) => calls.filter((call) => !covers[call]).length);
    const most = gains.reduce((a, b) => Math.max(a, b));
    if (most === 0) break;
    const best = candidates[gains.indexOf(most)];
    chosen.push(best);
    for (const call of best.calls) covers[call]++;
  }
  const needed = chosen
    .toSorted((a, b) => Number(a.isExpected) - Number(b.isExpected))
    .filter(({ calls }) => {
      if (calls.some((call) => covers[call] === 1)) return true;
      for (const call of calls) covers[call]--;
      return false;
    });
  // Collisions that run to the edge of what was tried may go on beyond it.
  const inner = {
    x: reach.x + 1,
    y: reach.y + 1,
    width: reach.width - 2,
    height: reach.height - 2,
  };
  const isOpenEnded = needed.some(
    ({ probe, isExpected }) => !isExpected && !contains(inner, ...probe),
  );
  if (isOpenEnded || needed.length > MAZE_LIMITS.probes) return;

  const rank = (probe: Offset) => expected.findIndex((other) => isSame(probe, other)) >>> 0;
  const probes = needed
    .map(({ probe }) => probe)
    .sort((a, b) => rank(a) - rank(b) || a[0] - b[0] || a[1] - b[1]);
  const missing = expected.filter((probe) => !callsExplainedBy(probe, sites, answers));
  return { indexing, probes, missing };
}
