import { clamp } from '../base/numbers.ts';
import type { SavedCase } from './cases.ts';
import type { Level, Maze } from './level.ts';
import { MAZE_LIMITS, type MazeRules, type Offset, type Probes } from './maze-rules.ts';

type Sizes = Partial<Pick<MazeRules, 'tileSize' | 'spriteSize'>>;

const withinSprite = (length: number, least = -MAZE_LIMITS.sprite as number) =>
  clamp(Math.round(length), least, MAZE_LIMITS.sprite);

/** As many cells a second as before, as nearly as a step that still lands on each tile allows. */
function fitSpeed(speed: number, from: number[], to: number[]): number {
  const landsOn = (tile: number[], step: number) => tile.every((side) => side % step === 0);
  let step = clamp(Math.floor((speed * to[0]) / from[0]), 1, MAZE_LIMITS.speed);
  while (landsOn(from, speed) && !landsOn(to, step)) step--;
  return step;
}

/** How lengths along one axis change. The hit box grows with the tiles. */
function fitAxis(rules: MazeRules, sizes: Sizes, axis: 0 | 1) {
  const [oldTile, oldSprite] = [rules.tileSize[axis], rules.spriteSize[axis]];
  const [oldInset, oldBox] = [rules.hitBox[axis], rules.hitBox[axis + 2]];
  const tile = sizes.tileSize?.[axis] ?? oldTile;
  const growth = tile / oldTile;
  const box = withinSprite(oldBox * growth, 1);
  const sprite = sizes.spriteSize?.[axis] ?? (growth > 1 ? Math.max(oldSprite, box) : oldSprite);
  const inset = withinSprite(oldInset + Math.floor((sprite - box - (oldSprite - oldBox)) / 2));
  const oldSpeed = [rules.speed, rules.verticalSpeed ?? rules.speed][axis];
  // One speed for both axes has to suit both sides of a tile.
  const speed = rules.verticalSpeed
    ? fitSpeed(oldSpeed, [oldTile], [tile])
    : fitSpeed(oldSpeed, rules.tileSize, sizes.tileSize ?? rules.tileSize);

  return {
    speed,
    sprite,
    inset,
    box,
    /** A pixel of the sprite. One on an edge of the hit box, or just past it, stays so. */
    offset(pixel: number): number {
      const [fromFirst, fromLast] = [pixel - oldInset, pixel - oldInset - (oldBox - 1)];
      if (fromFirst <= 0) return withinSprite(inset + fromFirst);
      return withinSprite(inset + (fromLast >= 0 ? box - 1 + fromLast : fromFirst * growth));
    },
    /** A position, which keeps its place among the cells. */
    position(pixel: number): number {
      const along = pixel + oldInset - rules.origin[axis];
      const cell = Math.floor(along / oldTile);
      const within = (along - cell * oldTile) * growth;
      const step = growth !== 1 && along % oldSpeed === 0 ? speed : 1;
      const moved = cell * tile + Math.floor(within / step) * step + rules.origin[axis] - inset;
      return clamp(moved, -MAZE_LIMITS.coordinate, MAZE_LIMITS.coordinate);
    },
  };
}

/** A maze's rules and cases at another size of tile or sprite, with all else moved to match. */
export function refitted({ rules, cases }: Maze, sizes: Sizes): Pick<Maze, 'rules' | 'cases'> {
  const { tileSize = rules.tileSize } = sizes;
  const [x, y] = ([0, 1] as const).map((axis) => fitAxis(rules, sizes, axis));
  const offset = (pixel: Offset): Offset => [x.offset(pixel[0]), y.offset(pixel[1])];
  const position = (pixel: Offset): Offset => [x.position(pixel[0]), y.position(pixel[1])];
  const { probe, size } = rules.pickups;
  const lengths = (from: Offset, [width, height]: Offset): Offset => {
    const [first, last] = [offset(from), offset([from[0] + width - 1, from[1] + height - 1])];
    return [withinSprite(last[0] - first[0] + 1, 1), withinSprite(last[1] - first[1] + 1, 1)];
  };
  const probes = (all: Probes): Probes =>
    Array.isArray(all)
      ? all.map(offset)
      : {
          left: all.left.map(offset),
          right: all.right.map(offset),
          up: all.up.map(offset),
          down: all.down.map(offset),
        };
  const placed = <T extends SavedCase['start' | 'expect']>(point: T): T => ({
    ...point,
    ...(typeof point.x === 'number' && { x: x.position(point.x) }),
    ...(typeof point.y === 'number' && { y: y.position(point.y) }),
  });
  return {
    rules: {
      ...rules,
      tileSize,
      spriteSize: [x.sprite, y.sprite],
      hitBox: [x.inset, y.inset, x.box, y.box],
      probes: probes(rules.probes),
      turnProbes: probes(rules.turnProbes),
      alignedTurns: Array.isArray(rules.alignedTurns)
        ? offset(rules.alignedTurns)
        : rules.alignedTurns,
      pickups: {
        ...rules.pickups,
        probe: offset(probe),
        ...(size && { size: lengths(probe, size) }),
      },
      speed: x.speed,
      ...(rules.verticalSpeed && { verticalSpeed: y.speed }),
      start: position(rules.start),
      actors: rules.actors.map((actor) => ({
        ...actor,
        start: position(actor.start),
        ...(actor.speed && { speed: fitSpeed(actor.speed, rules.tileSize, tileSize) }),
      })),
      tunnels: rules.tunnels.map((jump) => {
        const along = { x, y }[jump.axis];
        return { ...jump, limit: along.position(jump.limit), to: along.position(jump.to) };
      }),
    },
    cases: cases.map((each) => ({
      ...each,
      start: placed(each.start),
      expect: placed(each.expect),
    })),
  };
}

/** The level at those sizes. One whose rules have no sizes stays as it is. */
export function withSizes(level: Level, sizes: Sizes): Level {
  return level.kind === 'maze' ? { ...level, ...refitted(level, sizes) } : level;
}
