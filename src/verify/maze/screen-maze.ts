import type { Maze } from '../../level/level.ts';
import { valueSetOf } from '../../level/value-set.ts';
import type { Screen } from '../../machines/machine.ts';
import { Surface } from '../../maze/surface.ts';
import type { VerifyReport } from '../report.ts';
import { eachPosition } from '../routine.ts';

type ScreenPixels = Omit<Screen, 'palette'>;

/** A colour is a wall's if this share of its pixels are in walls: sprites may be drawn anywhere. */
const WALL_SHARE = 0.9;

/** The maze as the level's art draws it, for a program that has drawn nothing. */
export function drawMaze(level: Maze, { width, height, pixels }: ScreenPixels): void {
  const surface = new Surface(level, { ...level.rules, reads: 'pixels' });
  eachPosition({ x: 0, y: 0, width, height }, (x, y, at) => (pixels[at] = surface.colourAt(x, y)));
}

/** The colours that a game draws its walls in, and nothing else. */
function wallColoursIn(level: Maze, { width, height, pixels }: ScreenPixels): string[] {
  const surface = new Surface(level, { ...level.rules, reads: 'tiles' });
  const [all, inWalls] = [new Uint32Array(256), new Uint32Array(256)];
  eachPosition({ x: 0, y: 0, width, height }, (x, y, at) => {
    if (!surface.x.holds(x) || !surface.y.holds(y)) return;
    all[pixels[at]]++;
    if (surface.isSolid(x, y)) inWalls[pixels[at]]++;
  });
  return valueSetOf(
    Uint8Array.from(all, (count, colour) => +(inWalls[colour] > count * WALL_SHARE)),
  );
}

/**
 * For a routine that reads the screen, the maze is the picture: a table of colours, in tiles of one
 * pixel. So art that does not fill its tile is no disagreement, and each probe can be told apart.
 */
export function screenMaze(level: Maze, picture: ScreenPixels): Maze {
  const { grid, rules } = level;
  const [width, height] = [grid.width * rules.tileSize[0], grid.height * rules.tileSize[1]];
  const cells = new Uint8Array(width * height);
  const [left, top] = rules.origin;
  eachPosition({ x: left, y: top, width, height }, (x, y, at) => {
    cells[at] = picture.pixels[y * picture.width + x];
  });
  return {
    ...level,
    grid: { width, height, cells },
    table: { bits: 8, skip: 0, stride: Math.max(picture.width, width) },
    rules: {
      ...rules,
      reads: 'tiles',
      tileSize: [1, 1],
      wordBits: 16,
      walls: rules.reads === 'pixels' ? rules.wallColours : wallColoursIn(level, picture),
    },
  };
}

/** A report on `screenMaze`, in the terms of the level itself. */
export function fromScreenMaze(level: Maze, screen: Maze, report: VerifyReport): VerifyReport {
  const { probes, walls = screen.rules.walls, tileSize } = report.observedRules ?? {};
  const readsTiles = level.rules.reads === 'tiles';
  const differs = report.observedRules || (readsTiles && report.disagreements === 0);
  const opening = readsTiles
    ? `Reads the screen, where the rules read the table. It was compared with the rules' probes on the screen, in which walls are ${screen.rules.walls.join(', ') || 'no colour'}.`
    : 'Reads the screen.';
  return {
    ...report,
    explanation: [
      opening,
      ...report.explanation.map((line) => line.replace(/^(0x.*) (is|are) /, 'Colour $1 $2 ')),
    ],
    observedRules:
      differs && !tileSize
        ? { ...(probes && { probes }), reads: 'pixels', wallColours: walls }
        : undefined,
  };
}
