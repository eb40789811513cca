import fc from 'fast-check';
import { createGrid } from '../../src/level/grid.ts';
import { createMaze } from '../../src/level/level.ts';
import { MAZE_PRESETS } from '../../src/level/maze-presets.ts';
import { mazeEngine } from '../../src/maze/engine.ts';

const BYTES = { '#': 0x01, '.': 0x0d, '=': 0x10, ' ': 0, P: 0 };

/** "#" is a wall, "." a pellet and "=" byte 0x10. The default sprite starts squarely on "P". */
export function mazeOf(rows, rules = {}) {
  const grid = createGrid(rows[0].length, rows.length);
  const text = rows.join('');
  grid.cells.set([...text].map((letter) => BYTES[letter]));
  const at = text.indexOf('P');
  const start = [(at % grid.width) * 8 - 4, Math.floor(at / grid.width) * 8 - 4];
  return createMaze(grid, { start, ...rules });
}

/** The steps of the last frame, and the state that it ends in. */
export function replay(level, moves, start = mazeEngine.defaultStart(level)) {
  const simulation = mazeEngine.simulate(level, start);
  const before = moves.split('').slice(0, -1).reduce(simulation.advance, simulation.initial);
  return { before, simulation, ...simulation.trace(before, moves.at(-1) ?? '.') };
}

const between = (min, max) => fc.integer({ min, max });
export const pairOf = (min, max) => fc.tuple(between(min, max), between(min, max));
const mostly = (usual, other) => fc.oneof({ arbitrary: fc.constant(usual), weight: 2 }, other);
const list = fc.array(pairOf(-2, 9), { minLength: 1, maxLength: 4 });
const probes = fc.oneof(list, fc.record({ left: list, right: list, up: list, down: list }));
const jump = fc.record({
  axis: fc.constantFrom('x', 'y'),
  test: fc.constantFrom('<=', '>=', '=='),
  limit: between(-12, 50),
  to: between(-4, 40),
});

const rules = fc.record({
  tileSize: fc.oneof(fc.constant([8, 8]), pairOf(3, 8)),
  hitBox: fc.tuple(between(0, 3), between(0, 3), between(1, 8), between(1, 8)),
  probes,
  turnProbes: mostly([], probes),
  speed: fc.oneof(between(1, 3), between(1, 9), between(8, 16)),
  verticalSpeed: mostly(undefined, between(1, 16)),
  wordBits: mostly(16, fc.constantFrom(8, 32)),
  origin: mostly([0, 0], pairOf(-5, 20)),
  alignedTurns: mostly(false, fc.oneof(fc.constant(true), pairOf(0, 4))),
  alignedReversals: fc.boolean(),
  bufferedTurn: fc.boolean(),
  wrap: mostly('none', fc.constantFrom('x', 'y', 'both')),
  outside: mostly('memory', fc.constantFrom('wall', 'open')),
  tunnels: mostly([], fc.array(jump, { maxLength: 2 })),
  pickups: fc.record({
    tiles: fc.constant(['0x0D']),
    probe: pairOf(0, 7),
    size: mostly(undefined, pairOf(1, 12)),
  }),
});

const shape = fc.record({
  size: pairOf(3, 7),
  bytes: fc.array(fc.constantFrom(0, 0, 0, 13, 13, 1, 9), { minLength: 49, maxLength: 49 }),
  walled: fc.boolean(),
  padding: mostly(0, fc.constantFrom(1, 3, 60)),
  nudge: mostly([0, 0], pairOf(0, 5)),
  preset: fc.option(fc.constantFrom('four-corners', 'leading-edge', 'edge-midpoints'), { freq: 2 }),
  pixels: mostly(false, fc.boolean()),
});

/** Small mazes under every kind of rule, sound and faulty alike. */
export const anyMaze = fc.tuple(shape, rules).map(([drawn, chosen]) => {
  const [width, height] = drawn.size;
  const grid = createGrid(width, height);
  grid.cells.forEach((_, index) => {
    const onEdge = [0, width - 1].includes(index % width) || index < width;
    const isWall = drawn.walled && (onEdge || index >= width * (height - 1));
    grid.cells[index] = isWall ? 1 : index === width + 1 ? 0 : drawn.bytes[index];
  });
  const start = [0, 1].map(
    (axis) => chosen.origin[axis] + chosen.tileSize[axis] - chosen.hitBox[axis] + drawn.nudge[axis],
  );
  const level = createMaze(grid, { ...chosen, start });
  const fitted = drawn.preset && { probes: MAZE_PRESETS[drawn.preset].fit(level.rules).probes };
  const reading = drawn.pixels && { reads: 'pixels', screenSize: [56, 48] };
  const table = { bits: 8, ...(drawn.padding > 0 && { stride: width + drawn.padding }) };
  return { ...level, table, rules: { ...level.rules, ...fitted, ...reading } };
});
