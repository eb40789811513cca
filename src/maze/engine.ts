import type { Engine, Simulation } from '../debug/engine.ts';
import type { Start } from '../level/cases.ts';
import type { Maze } from '../level/level.ts';
import { checkMaze } from './check/check-maze.ts';
import { advanceFrame, type MazeState, stateAt, velocityWay } from './frame.ts';
import { listingOf } from './listing.ts';
import { Mover } from './mover.ts';
import { traceFrame, velocityWords } from './trace.ts';
import type { MazeDetail } from './tracer.ts';

export const mazeEngine: Engine<Maze, MazeState, MazeDetail> = {
  defaultStart: ({ rules }) => ({ x: rules.start[0], y: rules.start[1] }),
  simulate: simulateMaze,
  check: checkMaze,
};

function simulateMaze(level: Maze, start: Start): Simulation<MazeState, MazeDetail> {
  const mover = new Mover(level, start.actor);
  const { surface, rules } = mover;
  const routine = listingOf(mover);
  return {
    listing: routine.listing,
    variables: routine.variables,
    breakEvents: [
      { id: 'collision', label: 'A collision' },
      ...(rules.outside === 'memory'
        ? [
            { id: 'row-wrap', label: 'A read that wraps a row' },
            { id: 'outside-table', label: `A read ${routine.names.outside}` },
          ]
        : [{ id: 'bounds', label: `A probe off ${routine.names.field}` }]),
      { id: 'word-overflow', label: 'An offset that overflows' },
      { id: 'pickup', label: 'A pickup' },
      ...(rules.tunnels.length > 0 ? [{ id: 'tunnel', label: 'A jump through a tunnel' }] : []),
    ],
    unitName: routine.names.unit,
    moves: { L: 'left', R: 'right', U: 'up', D: 'down', '.': 'no key' },
    initial: stateAt(mover, start),
    valuesAt: (state) => ({
      [`${routine.names.position}X`]: surface.word(state.x),
      [`${routine.names.position}Y`]: surface.word(state.y),
      ...velocityWords(mover, velocityWay(state)),
      isCollid: 0,
    }),
    advance: (state, move) => advanceFrame(mover, state, move),
    trace: (state, move) => traceFrame(mover, routine, state, move),
    coast: () => '.',
    outcome: ({ x, y, collided, pickups }) => ({ x, y, collided, pickups }),
  };
}
