import { joinBytes } from '../../base/bytes.ts';
import type { Sheet } from '../../level/art.ts';
import { valueFlags } from '../../level/value-set.ts';
import type { Rect } from '../../base/geometry.ts';
import type { Maze } from '../../level/level.ts';
import { DIRECTIONS, type MazeRules, type Offset } from '../../level/maze-rules.ts';
import { counted, modulo } from '../../base/numbers.ts';
import type { Fact, Progress, RulesTest } from './adoption.ts';
import { findWallSource, type Scene, valuesOf } from './find-walls.ts';
import { type Pickups, pickupsInTable, withinPlay } from './find-pickups.ts';
import { DrawnPickups } from './drawn-pickups.ts';
import { findProbes, type Probing } from './find-probes.ts';
import { cornersOf, rulesFrom, setOf } from './find-rules.ts';
import { findSprite, type Sprite } from './find-sprite.ts';
import { fitted, withTeleportsWalled } from './fit-rules.ts';
import { copiesOf } from './table-source.ts';
import type { StartUp } from './start-up.ts';
import type { Controller } from './controller.ts';
import {
  describeEdges,
  describePickups,
  describeProbes,
  describeTurning,
  testOf,
} from './report.ts';
import { tryEveryMove } from './try-moves.ts';
import { commonest, commonestIn, highest, range } from '../counting.ts';
import { MoveRunner } from './move-runner.ts';

export interface Movement {
  maze: Maze;
  facts: Fact[];
  test?: RulesTest;
}

/** With as wide a margin after what is drawn as before it, or else a tile or a round size that is near. */
function sideOf(margin: number, drawn: number, tile: number): number {
  const side = drawn + 2 * margin;
  const isNear = (each: number) => Math.abs(each - side) <= 1 && each >= margin + drawn;
  return [tile, Math.round(side / 8) * 8].find(isNear) ?? side;
}

/** Along one axis: the sprite's start from the game's position, its size, and the body within it. */
function spriteAlong(axis: 0 | 1, drawn: Rect, { start, speeds }: Controller, scene: Scene) {
  const [offset, side, at] = axis
    ? [drawn.y, drawn.height, start.y]
    : [drawn.x, drawn.width, start.x];
  const [tile, origin] = [scene.tileSize[axis], scene.origin[axis]];
  const inTile = modulo(at + offset - origin, tile);
  // A player that goes by whole cells fills one, however small its picture is.
  if (speeds[axis] % tile === 0 && inTile + side <= tile) {
    return { shift: offset - inTile, size: tile, margin: 0, side: tile };
  }
  // The game's own numbers are kept where they are the sprite's top left, on the screen or the level.
  const shift = [origin, 0].find((each) => offset >= each && offset - each <= side / 4) ?? offset;
  return { shift, size: sideOf(offset - shift, side, tile), margin: offset - shift, side };
}

/** A picture for each direction. Its last colour that is not in use stands for no pixel. */
function spriteSheet(sprite: Sprite, area: Rect, startUp: StartUp, floor: number) {
  const draw = (clear: number) =>
    joinBytes(range(DIRECTIONS.length).map((way) => sprite.picture(way, area, clear, floor)));
  const used = new Set(draw(floor));
  const transparent = range(256).findLast((index) => !used.has(index)) ?? floor;
  const palette = startUp.screen.palette.with(transparent, 0);
  const sheet: Sheet = {
    width: area.width,
    height: area.height,
    pixels: draw(transparent),
    palette,
  };
  return sheet;
}

function withRules(maze: Maze, rules: Partial<MazeRules>): Maze {
  return { ...maze, rules: { ...maze.rules, ...rules } };
}

/** Of the open values that are no pickups, the commonest of those with the plainest picture. */
function plainest({ pictures }: Scene, values: number[]): number | undefined {
  return highest(values, (value) => -new Set(pictures.get(value)).size);
}

/** Gives the level the player's picture, start and speed. Positions then count from its top left. */
function withSprite(startUp: StartUp, runner: MoveRunner, scene: Scene, blank: Maze) {
  const { controller } = runner;
  const { position, speeds } = controller;
  const sprite = findSprite(runner, scene);
  const drawn = sprite?.box ?? { x: 0, y: 0, width: scene.tileSize[0], height: scene.tileSize[1] };
  const [across, down] = ([0, 1] as const).map((axis) =>
    spriteAlong(axis, drawn, controller, scene),
  );
  const shift: Offset = [across.shift, down.shift];
  controller.shiftBy(shift);
  const body = { x: across.margin, y: down.margin, width: across.side, height: down.side };
  const spriteSize: Offset = [across.size, down.size];
  const floorColour = commonestIn(startUp.screen.pixels);
  const area = { x: shift[0], y: shift[1], width: spriteSize[0], height: spriteSize[1] };
  const picture = sprite && spriteSheet(sprite, area, startUp, floorColour);
  const hitBox: MazeRules['hitBox'] = [body.x, body.y, body.width, body.height];
  const { x, y } = controller.start;
  const pickupProbe: Offset = [spriteSize[0] >> 1, spriteSize[1] >> 1];
  const maze = withRules(
    {
      ...blank,
      game: { ...blank.game, position: controller.position.setting },
      loadedArt: { ...blank.loadedArt, sprite: picture },
    },
    {
      spriteSize,
      hitBox,
      probes: cornersOf(hitBox),
      speed: speeds[0],
      verticalSpeed: speeds[1] === speeds[0] ? undefined : speeds[1],
      start: [x, y],
      pickups: { ...blank.rules.pickups, probe: pickupProbe },
      ...(position.variables.every(({ size }) => size === 1) &&
        position.unit[0] === 1 &&
        scene.grid.cells.length <= 256 && { wordBits: 8 }),
    },
  );
  return { maze, body, hasSprite: sprite !== undefined };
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
  const { body, hasSprite, maze: dressed } = withSprite(startUp, runner, scene, blank);
  let maze = dressed;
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
  const { symbols } = startUp.game;
  const routine = commonest(probing.probes.flat().map(({ at }) => symbols.ownerOf(at)?.name));
  maze = withRules(
    { ...maze, game: { ...maze.game, routine } },
    { wrap: 'none', outside: 'memory', ...rulesFrom(sandbox, scene, walls, probing) },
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
    maze = withTeleportsWalled(fitted(maze, log.moves), log.moves, controller);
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
