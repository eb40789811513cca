import { counted } from '../../base/words.ts';
import type { Maze } from '../../level/level.ts';
import type { MazeRules } from '../../level/maze-rules.ts';
import { valueFlags } from '../../level/value-set.ts';
import { commonest, highest } from '../counting.ts';
import type { Fact, Progress, RulesTest } from './adoption.ts';
import type { Controller } from './controller.ts';
import { DrawnPickups } from './drawn-pickups.ts';
import { type Pickups, pickupsInTable, withinPlay } from './find-pickups.ts';
import { findProbes, type Probing } from './find-probes.ts';
import { rulesFrom, setOf, withRules } from './find-rules.ts';
import { findWallSource, type Scene, valuesOf } from './find-walls.ts';
import { fitted, withTeleportsWalled } from './fit-rules.ts';
import { MoveRunner } from './move-runner.ts';
import { withSprite } from './player-sprite.ts';
import {
  describeEdges,
  describePickups,
  describeProbes,
  describeTurning,
  testOf,
} from './report.ts';
import type { StartUp } from './start-up.ts';
import { copiesOf } from './table-source.ts';
import { tryEveryMove } from './try-moves.ts';

export interface Movement {
  maze: Maze;
  facts: Fact[];
  test?: RulesTest;
}

/** Of the open values that are no pickups, the commonest of those with the plainest picture. */
function plainest({ pictures }: Scene, values: number[]): number | undefined {
  return highest(values, (value) => -new Set(pictures.get(value)).size);
}

/** `probing` is left out for a player whose moves no rules describe. */
function ruleFacts(
  { rules, game }: Maze,
  source: string,
  pickups: Pickups,
  probing?: Probing,
): Fact[] {
  const walls = rules.reads === 'pixels' ? ['colours', ...rules.wallColours] : rules.walls;
  const routine = game?.routine ? ` in ${game.routine}` : '';
  const facts = [
    { topic: 'Walls', text: `${walls.join(' ')}, read from ${source}${routine}` },
    { topic: 'Pickups', text: describePickups(rules, setOf(pickups.untabled ?? [])) },
  ];
  if (!probing) {
    const text = 'the player jumps and falls, which no rules describe. Only its hit box is kept';
    return [...facts, { topic: 'Probes', text }];
  }
  const missing = probing.probes.flat().length === 0 || undefined;
  const turning = probing.coasts
    ? describeTurning(rules)
    : 'the player only moves while a key is down';
  return [
    ...facts,
    { topic: 'Probes', text: describeProbes(rules.probes), missing },
    { topic: 'Turning', text: turning },
    { topic: 'Edges', text: describeEdges(rules) },
  ];
}

/** Finds the sprite and the rules of a player that can be steered, and tests them against the game. */
export function findMovement(
  startUp: StartUp,
  controller: Controller,
  scene: Scene,
  blank: Maze,
  onProgress: (progress: Progress) => void,
): Movement {
  const runner = new MoveRunner(controller);
  const [across, down] = controller.speeds;
  const facts: Fact[] = [];
  const { body, hasSprite, maze: withPlayer } = withSprite(startUp, runner, scene, blank);
  let maze = withPlayer;
  const {
    spriteSize,
    start,
    pickups: { probe: pickupProbe },
  } = maze.rules;
  facts.push(
    hasSprite
      ? { topic: 'Sprite', text: spriteSize.join('x') }
      : {
          topic: 'Sprite',
          text: "its picture does not follow the player's position",
          missing: true,
        },
  );

  onProgress({ stage: 4 });
  const { state } = controller.strides.flat()[0];
  const regions = scene.table ? copiesOf(startUp, scene.table, state) : [];
  const copies = regions.map(({ name }) => name);
  if (copies.length > 0) facts.push({ topic: 'Working copy', text: copies.join(', ') });
  const pace = controller.period > 1 ? ` every ${controller.period} frames` : ' a frame';
  const step =
    across === down ? counted(across, 'pixel') : `${across} pixels across or ${down} down`;
  facts.push({ topic: 'Movement', text: `${step}${pace}, from ${start}` });
  const found = findWallSource(runner, scene, regions, body);
  if (!found) {
    const text =
      'nothing that was put in its way stopped the player, so they are guessed from the cells';
    return { maze, facts: [...facts, { topic: 'Walls', text, missing: true }] };
  }

  const { sandbox, walls } = found;
  const probing = findProbes(sandbox, walls);
  const measured: Partial<MazeRules> = rulesFrom(sandbox, scene, walls, probing);
  const { symbols } = startUp.game;
  const routine = commonest(probing.probes.flat().map(({ at }) => symbols.ownerOf(at)?.name));
  maze = withRules(
    { ...maze, game: { ...maze.game, routine } },
    { wrap: 'none', outside: 'memory', ...measured },
  );
  const wallValues = new Set(sandbox.source.reads === 'tiles' ? walls : []);
  const open = valuesOf(scene).filter((value) => !wallValues.has(value));
  let pickups: Pickups = sandbox.source.isDrawn
    ? { values: [] }
    : pickupsInTable(sandbox, open, walls);
  maze = withRules(maze, { pickups: { tiles: [], probe: pickups.probe ?? pickupProbe } });

  let test: RulesTest | undefined;
  if (controller.goesEveryWay) {
    onProgress({ stage: 5 });
    const log = tryEveryMove(runner, maze, (positions) => onProgress({ stage: 5, positions }));
    maze = withTeleportsWalled(
      fitted(maze, log.moves, measured.outside === 'memory'),
      log.moves,
      controller,
    );
    test = testOf(maze, log);
    const drawn = new DrawnPickups(runner, maze, log.moves, scene.pictures);
    if (pickups.values.length === 0) {
      pickups = drawn.find(startUp.screen);
    } else if (log.complete) {
      pickups = { ...pickups, values: withinPlay(maze, log.moves, pickups.values) };
    }
    const reach = drawn.reach(pickups.values, startUp.screen);
    maze = withRules(maze, { pickups: { ...maze.rules.pickups, ...reach } });
  }
  const isWall = valueFlags(maze.rules.walls, maze.grid);
  const isBare = (value: number) => !pickups.values.includes(value) && !isWall[value];
  const empty =
    pickups.empty ?? (isBare(found.floor) ? found.floor : plainest(scene, open.filter(isBare)));
  maze = withRules(maze, {
    pickups: { ...maze.rules.pickups, tiles: setOf(pickups.values) },
    empty,
  });

  facts.push(...ruleFacts(maze, sandbox.source.name, pickups, test && probing));
  return { maze, facts, test };
}
