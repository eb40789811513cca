import type { Engine } from '../debug/engine.ts';
import type { Maze } from '../level/level.ts';
import { checkMaze } from './check/check-maze.ts';
import type { MazeState } from './frame.ts';
import { simulateMaze } from './simulate.ts';
import type { MazeDetail } from './tracer.ts';

export const mazeEngine: Engine<Maze, MazeState, MazeDetail> = {
  defaultStart: ({ rules }) => ({ x: rules.start[0], y: rules.start[1] }),
  simulate: simulateMaze,
  check: checkMaze,
};
