import { joinBytes } from '../../base/bytes.ts';
import type { Rect } from '../../base/geometry.ts';
import { modulo } from '../../base/numbers.ts';
import type { Sheet } from '../../level/art.ts';
import type { Maze } from '../../level/level.ts';
import { DIRECTIONS, type MazeRules, type Offset } from '../../level/maze-rules.ts';

import { commonestIn, range } from '../counting.ts';
import type { Controller } from './controller.ts';
import { cornersOf, withRules } from './find-rules.ts';
import { findSprite, type Sprite } from './find-sprite.ts';
import type { Scene } from './find-walls.ts';
import type { MoveRunner } from './move-runner.ts';
import type { StartUp } from './start-up.ts';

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

/** Gives the level the player's picture, start and speed. Positions then count from its top left. */
export function withSprite(startUp: StartUp, runner: MoveRunner, scene: Scene, blank: Maze) {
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
        !('cell' in position.setting) &&
        scene.grid.cells.length <= 256 && { wordBits: 8 }),
    },
  );
  return { maze, body, hasSprite: sprite !== undefined };
}
