import { grown, intersect, type Rect, union } from '../../base/geometry.ts';
import type { Maze } from '../../level/level.ts';
import { DIRECTIONS, type MazeRules, type Offset, type Probes } from '../../level/maze-rules.ts';
import { valueSetOf } from '../../level/value-set.ts';
import type { Probe, Probing } from './find-probes.ts';
import { type Scene, valuesShowing } from './find-walls.ts';
import { alignmentOf, edgeRules, waitsToReverse } from './fit-rules.ts';
import type { Sandbox } from './sandbox.ts';

export function withRules(maze: Maze, rules: Partial<MazeRules>): Maze {
  return { ...maze, rules: { ...maze.rules, ...rules } };
}

export function setOf(values: number[]): string[] {
  const flags = new Uint8Array(Math.max(0, ...values) + 1);
  for (const value of values) flags[value] = 1;
  return valueSetOf(flags);
}

/** One list, if every direction has the same. */
function probesOf(byWay: Probe[][]): Probes {
  const lists = byWay.map((probes) => probes.map(({ offset }) => offset));
  if (new Set(lists.map((list) => String(list.map(String).sort()))).size === 1) return lists[0];
  return Object.fromEntries(DIRECTIONS.map((name, way) => [name, lists[way]])) as Probes;
}

export function cornersOf([x, y, width, height]: MazeRules['hitBox']): Offset[] {
  return [x, x + width - 1].flatMap((across): Offset[] => [
    [across, y],
    [across, y + height - 1],
  ]);
}

/** What the probes span. Where they are all to one side of the body, the other side was forgotten. */
function hitBoxOf({ body, placed, runner, source }: Sandbox, probes: Probe[]): Rect {
  if (probes.length === 0) return body;
  const span = probes
    .map(({ offset: [x, y] }) => ({ x, y, width: 1, height: 1 }))
    .reduce<Rect | undefined>(union, undefined)!;
  const [[x, width], [y, height]] = (['x', 'y'] as const).map((axis, index) => {
    const side = index === 0 ? 'width' : 'height';
    const middle = 2 * body[axis] + body[side] - 1;
    if (
      runner.controller.speeds[index] >= placed.tileSize[index] &&
      (source.reads === 'tiles' || span[side] === 1)
    )
      return [body[axis], body[side]];
    const [low, high] = [span[axis], span[axis] + span[side] - 1];
    if (2 * low <= middle + 1 && 2 * high >= middle - 1) return [low, span[side]];
    const first = Math.min(low, middle - high);
    return [first, middle - 2 * first + 1];
  });
  return { x, y, width, height };
}

/** The rules that the experiments on bare floor point to. */
export function rulesFrom(sandbox: Sandbox, scene: Scene, walls: number[], probing: Probing) {
  const { source, body, runner } = sandbox;
  const isPixels = source.reads === 'pixels';
  const { goesEveryWay } = runner.controller;
  const box = hitBoxOf(sandbox, probing.probes.flat());
  // A player that falls is probed a little below where it is.
  const { x, y, width, height } =
    (!goesEveryWay && intersect(box, grown(body, body.x, body.y))) || box;
  const hitBox: MazeRules['hitBox'] = [x, y, width, height];
  const common = { hitBox, walls: setOf(isPixels ? valuesShowing(scene, walls) : walls) };
  const screen = runner.controller.driver.machine.screen();
  const pixels: Partial<MazeRules> = {
    reads: 'pixels',
    wordBits: 16,
    wallColours: setOf(walls),
    screenSize: [screen.width, screen.height],
    background: scene.background || undefined,
  };
  if (!goesEveryWay) return { ...common, probes: cornersOf(hitBox), ...(isPixels && pixels) };
  const alignedTurns = probing.coasts && alignmentOf(sandbox, probing);
  return {
    ...common,
    probes: probesOf(probing.probes),
    turnProbes: probesOf(probing.turnProbes),
    bufferedTurn: probing.bufferedTurn,
    alignedTurns,
    alignedReversals: (alignedTurns && waitsToReverse(sandbox, alignedTurns)) || undefined,
    ...(isPixels ? pixels : edgeRules(sandbox, probing, walls[0])),
  } satisfies Partial<MazeRules>;
}
