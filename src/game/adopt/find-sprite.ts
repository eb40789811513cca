import type { Point, Rect } from '../../base/geometry.ts';
import type { Screen } from '../../machines/machine.ts';
import { isSideways, type Way } from '../../maze/directions.ts';
import { commonestIn, highest, median } from '../counting.ts';
import { advanced } from './controller.ts';
import type { MoveRunner } from './move-runner.ts';
import { areaOfLevel, type Placed } from './placing.ts';
import { changeBetween, changedPixels, cut } from './screens.ts';

/** The player on the screen, facing one way. */
interface Shot {
  way: Way;
  position: Point;
  screen: Screen;
  /** The same moment without the player there. */
  behind: Screen;
  /** From the position. */
  box: Rect;
}

export interface Sprite {
  /** What is drawn, from the position. */
  box: Rect;
  /** The picture in an area from the position, with `clear` wherever the player is not. */
  picture(way: Way, area: Rect, clear: number, floor: number): Uint8Array;
}

/** In pixels. */
const APART = 44;
const LARGEST = 48;

/** A screen on which only what `own` alone shows is different from it. */
function withoutOwn(own: Screen, [one, other]: Screen[]): Screen {
  const pixels = own.pixels.map((pixel, at) =>
    one.pixels[at] === other.pixels[at] ? one.pixels[at] : pixel,
  );
  return { ...own, pixels };
}

/** Plays the same moment with the player in three places. Each picture has it where no other does. */
function shotsFacing(runner: MoveRunner, way: Way, places: Point[]): Shot[] {
  const { controller } = runner;
  const stills = places.flatMap((from) => {
    const first = runner.move({ from, heading: way, key: way });
    const position = first && controller.step(way);
    const screen = controller.driver.machine.screen();
    return position ? { position, screen } : [];
  });
  if (stills.length < places.length) return [];
  return stills.flatMap((still) => {
    const others = stills.filter((other) => other !== still).map(({ screen }) => screen);
    const behind = withoutOwn(still.screen, others);
    // A pickup that has given way to the floor is no part of the player.
    const floor = commonestIn(behind.pixels);
    const pixels = still.screen.pixels.map((pixel, at) =>
      pixel === floor ? behind.pixels[at] : pixel,
    );
    const drawn = changeBetween({ ...behind, pixels }, behind);
    if (!drawn || Math.max(drawn.width, drawn.height) > LARGEST) return [];
    const box = { ...drawn, x: drawn.x - still.position.x, y: drawn.y - still.position.y };
    return { ...still, way, behind, box };
  });
}

/** About where the screen shows a player that is at `from`, which may count from the level's corner. */
function shownAt(runner: MoveRunner, way: Way, from: Point, { tileSize }: Placed): Point {
  // Side by side, since one behind the other they might stop at the same wall.
  const [aside, tile] = isSideways(way) ? [3, tileSize[1]] : [1, tileSize[0]];
  const [here, beside] = [from, advanced(from, aside, tile)].map((each) => {
    runner.move({ from: each, heading: way, key: way });
    runner.controller.step(way);
    return runner.controller.driver.machine.screen();
  });
  const changed = changedPixels(here, beside);
  // A score may change too.
  const middle = median(changed);
  return changed.length > 0 ? { x: middle % here.width, y: Math.floor(middle / here.width) } : from;
}

/** A picture may be a frame behind, or leave a trail, but only along the way that it is moving. */
function usualBox(shots: Shot[]): Rect {
  const [[x, width], [y, height]] = (['x', 'y'] as const).map((axis) => {
    const side = axis === 'x' ? 'width' : 'height';
    const across = shots.filter(({ way }) => isSideways(way) === (axis === 'y'));
    const boxes = (across.length > 0 ? across : shots).map(({ box }) => box);
    const first = median(boxes.map((box) => box[axis]));
    return [first, median(boxes.map((box) => box[axis] + box[side])) - first];
  });
  return { x, y, width, height };
}

/** Undefined if the player's picture does not follow its position, as when the world scrolls. */
export function findSprite(runner: MoveRunner, placed: Placed): Sprite | undefined {
  const { ways, strides } = runner.controller;
  const level = areaOfLevel(placed);
  const shots = ways.flatMap((way) => {
    const { x, y } = strides[way][0].from;
    const shown = shownAt(runner, way, { x, y }, placed);
    const middle = [level.x + level.width / 2, level.y + level.height / 2];
    // By whole tiles, so that it stays in line with them, and into the level.
    const [across, down] = placed.tileSize.map((tile, axis) => {
      const apart = Math.min(APART, [level.width, level.height][axis] / 2 - 2 * tile);
      const sign = [shown.x, shown.y][axis] < middle[axis] ? 1 : -1;
      return sign * Math.max(2, Math.ceil(apart / tile)) * tile;
    });
    return shotsFacing(runner, way, [
      { x: x + across, y },
      { x, y: y + down },
      { x: x + across, y: y + down },
    ]);
  });
  if (shots.length === 0) return undefined;
  const usual = usualBox(shots);
  const errorOf = ({ box }: Shot) =>
    Math.abs(box.x - usual.x) +
    Math.abs(box.y - usual.y) +
    Math.abs(box.width - usual.width) +
    Math.abs(box.height - usual.height);
  const bestOf = (some: Shot[]) => highest(some, (shot) => -errorOf(shot));
  const facing = (way: Way) => bestOf(shots.filter((shot) => shot.way === way)) ?? bestOf(shots)!;
  return {
    box: usual,
    picture(way, area, clear, floor) {
      const shot = facing(way);
      const isWhole = shot.box.width === usual.width && shot.box.height === usual.height;
      const [dx, dy] = isWhole ? [shot.box.x - usual.x, shot.box.y - usual.y] : [0, 0];
      const onScreen = {
        ...area,
        x: area.x + shot.position.x + dx,
        y: area.y + shot.position.y + dy,
      };
      const behind = cut(shot.behind, onScreen);
      return cut(shot.screen, onScreen).map((pixel, at) =>
        pixel === behind[at] || pixel === floor ? clear : pixel,
      );
    },
  };
}
