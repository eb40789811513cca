import { intersect, type Point, type Rect, samePoint } from '../../base/geometry.ts';
import type { Maze } from '../../level/level.ts';
import type { MazeRules } from '../../level/maze-rules.ts';
import type { Screen } from '../../machines/machine.ts';
import { oppositeOf, speedAlong } from '../../maze/directions.ts';
import { Mover } from '../../maze/mover.ts';
import { commonestIn, groupsOf, highest, spread } from '../counting.ts';
import { advanced, type PlayedMove } from './controller.ts';
import type { Pickups } from './find-pickups.ts';
import type { MoveRunner } from './move-runner.ts';
import { ruledMove } from './move-tester.ts';
import { areaOfCell, cellOfIndex } from './placing.ts';
import { cut } from './screens.ts';

/** Sprites may hide this share of the pickups at the start. */
const HIDDEN = 0.1;

/** Sees which pictures are gone from the screen once the player has been over them. */
export class DrawnPickups {
  private readonly mover: Mover;
  private readonly known: Set<string>;
  private readonly steps: PlayedMove[];

  /** `moves` are all that the game allows. */
  constructor(
    private readonly runner: MoveRunner,
    private readonly maze: Maze,
    moves: PlayedMove[],
    private readonly pictures: Map<number, Uint8Array>,
  ) {
    this.mover = new Mover(maze);
    this.known = new Set(moves.map(({ from }) => `${from.x},${from.y}`));
    this.steps = moves.filter(({ from, to, key }) =>
      samePoint(to, advanced(from, key, speedAlong(maze.rules, key))),
    );
  }

  /** `first` is the screen before any is taken. */
  find(first: Screen): Pickups {
    const { mover } = this;
    const { cells } = this.maze.grid;
    const cellAt = ({ x, y }: Point) => mover.pickupCell(x, y);
    const entries = this.steps.filter(({ from, to }) => cellAt(from) !== cellAt(to));
    const walls = mover.surface.tilesWithWall();
    const taken = groupsOf(entries, ({ to }) => cells[cellAt(to)]).flatMap((all) => {
      const value = cells[cellAt(all[0].to)];
      const isTaken = (entry: PlayedMove) =>
        this.shows(first, cellAt(entry.to)) && this.isTaken(entry, cellAt(entry.to));
      return !walls[value] && spread(all, 4).some(isTaken) ? value : [];
    });
    const isInTable = (value: number) => {
      const all = [...cells.keys()].filter((at) => cells[at] === value);
      const bare = all.filter((at) => !this.shows(first, at)).map((at) => this.areaOf(at));
      // One that is out of reach would be reported, though it is not there.
      const isPassed = (area: Rect) => this.steps.some(({ to }) => this.covered(area, to));
      return bare.length <= 1 + HIDDEN * all.length && bare.every(isPassed);
    };
    return {
      values: taken.filter(isInTable),
      untabled: taken.filter((value) => !isInTable(value)),
    };
  }

  /** The whole sprite, if the game takes a pickup that the sprite passes and the probe does not. */
  reach(values: number[], first: Screen): Partial<MazeRules['pickups']> {
    const { grid, rules } = this.maze;
    const probed = new Set(this.steps.map(({ to }) => this.mover.pickupCell(to.x, to.y)));
    const missed = [...grid.cells.keys()].filter(
      (at) => values.includes(grid.cells[at]) && !probed.has(at) && this.shows(first, at),
    );
    const isTakenAnyway = (index: number) => {
      const area = this.areaOf(index);
      const overlapOf = ({ to }: PlayedMove) => {
        const { width = 0, height = 0 } = this.covered(area, to) ?? {};
        return width * height;
      };
      const entry = highest(this.steps.filter(overlapOf), overlapOf);
      return entry !== undefined && this.isTaken(entry, index);
    };
    return spread(missed, 6).some(isTakenAnyway) ? { probe: [0, 0], size: rules.spriteSize } : {};
  }

  private areaOf(index: number): Rect {
    const { grid, rules } = this.maze;
    return areaOfCell({ grid, ...rules }, cellOfIndex(grid, index));
  }

  private covered(area: Rect, { x, y }: Point): Rect | undefined {
    const [width, height] = this.maze.rules.spriteSize;
    return intersect(area, { x, y, width, height });
  }

  /** Whether a cell shows what its value's picture has on the floor. */
  private shows(screen: Screen, index: number): boolean {
    const picture = this.pictures.get(this.maze.grid.cells[index]);
    if (!picture) return false;
    const floor = picture[0] === picture.at(-1) ? picture[0] : commonestIn(picture);
    const marks = [...picture.keys()].filter((at) => picture[at] !== floor);
    const now = cut(screen, this.areaOf(index));
    return (
      marks.length > 0 && marks.filter((at) => now[at] === picture[at]).length * 2 >= marks.length
    );
  }

  private isTaken(entry: PlayedMove, index: number): boolean {
    const { machine } = this.runner.controller.driver;
    return this.passOver(entry, this.areaOf(index)) && !this.shows(machine.screen(), index);
  }

  /** Takes the player over a cell, and on until it is clear of it. False if it never is. */
  private passOver(entry: PlayedMove, cell: Rect): boolean {
    const { runner, mover, known } = this;
    const { controller } = runner;
    const { spriteSize, speed, tileSize } = mover.rules;
    const covers = (point: Point) => this.covered(cell, point);
    let [{ from }, heading] = [entry, entry.key];
    // A game may take it as soon as the sprite's edge comes to it.
    for (let back = from; covers(from) && known.has(`${back.x},${back.y}`);) {
      [from, back] = [back, advanced(back, heading, -speedAlong(mover.rules, heading))];
    }
    let at = runner.move({ from, heading, key: heading });
    for (let left = (4 * (spriteSize[0] + tileSize[0])) / speed; at && left > 0; left--) {
      if (!covers(at) && !covers(from) && !samePoint(from, at)) return true;
      const here = (from = at);
      const isOpen = (key: number) =>
        !samePoint(here, ruledMove(mover, { from: here, heading: key, key }));
      heading = [heading, heading ^ 2, heading ^ 3].find(isOpen) ?? oppositeOf(heading);
      at = controller.step(heading, undefined, controller.period + 1);
    }
    return false;
  }
}
