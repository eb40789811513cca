import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mazeEngine } from '../../src/maze/engine.ts';
import { collisionTest, probeMaze } from '../../src/maze/probe.ts';
import { anyMaze, replay } from './mazes.ts';
import { plainSearch } from './plain-search.ts';

const READ_FAULTS = ['row-wrap', 'outside-table', 'word-overflow'];
const numRuns = Number(process.env.TILEPROBE_FUZZ ?? 300);

/** The last move, and those before it but the ones that only stop the sprite so that it may turn back. */
function stepsIn(level, moves) {
  const { initial, advance } = mazeEngine.simulate(level, mazeEngine.defaultStart(level));
  let state = initial;
  const stops = [...moves].slice(0, -1).filter((move) => (state = advance(state, move)).collided);
  return moves.length - (level.rules.alignedReversals ? stops.length : 0);
}

test('the trace of a frame ends in the state that the fast frame does', () => {
  const anyMoves = fc.array(fc.constantFrom(...'LRUD...'), { minLength: 40, maxLength: 80 });
  const property = fc.property(anyMaze, anyMoves, (level, moves) => {
    const simulation = mazeEngine.simulate(level, mazeEngine.defaultStart(level));
    const declared = simulation.variables.map(({ name }) => name);
    moves.reduce((state, move) => {
      const { steps, next } = simulation.trace(state, move);
      expect(next).toEqual(simulation.advance(state, move));
      const values = Object.assign(simulation.valuesAt(state), ...steps.map((step) => step.writes));
      expect(values).toMatchObject(simulation.valuesAt(next));
      expect(Object.keys(values).filter((name) => !declared.includes(name))).toEqual([]);
      return next;
    }, simulation.initial);
  });
  fc.assert(property, { numRuns: numRuns / 3 });
});

test('the trace of a collision test gives the answer of the fast test', () => {
  const anywhere = fc.integer({ min: -20, max: 80 });
  const direction = fc.constantFrom('left', 'right', 'up', 'down');
  const property = fc.property(anyMaze, anywhere, anywhere, direction, (level, x, y, way) => {
    expect(probeMaze(level, x, y, way).collides).toBe(collisionTest(level)(x, y, way));
  });
  fc.assert(property, { numRuns });
});

test('the check agrees with a plain search, and its moves show each fault', () => {
  const seen = new Set();
  const property = fc.property(anyMaze, (level) => {
    const { reachable, findings } = mazeEngine.check(level);
    const { plain, positions, firstStray, firstJump, hasTrap } = plainSearch(level);
    const ofKind = (...kinds) => findings.filter(({ kind }) => kinds.includes(kind));
    const soonest = (found) => Math.min(...found.map(({ moves }) => stepsIn(level, moves)));
    const states = [...positions.values()];
    for (const { kind } of findings) seen.add(kind);

    expect(reachable).toBe(positions.size);
    const taken = new Set(states.flatMap(({ at }) => plain.pickupCells(at)));
    const { cells, width } = level.grid;
    expect(ofKind('unreachable-pickup').map(({ column, row }) => row * width + column)).toEqual(
      [...cells.keys()].filter((cell) => cells[cell] === 0x0d && !taken.has(cell)),
    );
    if (reachable === 0) return;

    expect(soonest(ofKind(...READ_FAULTS))).toBe(firstStray);
    expect(soonest(ofKind('wall-jump'))).toBe(firstJump);
    expect(
      findings.filter(({ cause }) => cause && (cause.cause || !findings.includes(cause))),
    ).toEqual([]);
    if (plain.clips(plain.start)) expect(ofKind('start-in-wall')).toHaveLength(1);
    else
      expect(soonest(ofKind('clip'))).toBe(
        states.find(({ at }) => plain.clips(at))?.frames ?? Infinity,
      );
    if (ofKind('start-in-wall').length === 0) expect(ofKind('trap').length > 0).toBe(hasTrap);

    for (const { kind, moves, start } of findings.filter((finding) => finding.moves)) {
      const { before, steps, next } = replay(level, moves, start);
      if (READ_FAULTS.includes(kind)) expect(steps.flatMap((step) => step.events)).toContain(kind);
      if (kind === 'missed-opening') {
        const from = { at: [before.x, before.y], heading: moves.at(-2) };
        expect(plain.move(from, moves.at(-1)).to).toBeUndefined();
      }
      if (kind === 'clip') {
        expect(plain.clips([next.x, next.y])).toBe(true);
        expect(stepsIn(level, moves)).toBe(positions.get(`${next.x},${next.y}`).frames);
      }
    }
  });
  fc.assert(property, { numRuns });
  expect([...seen]).toEqual(
    expect.arrayContaining([
      ...READ_FAULTS,
      'start-in-wall',
      'clip',
      'wall-jump',
      'trap',
      'missed-opening',
    ]),
  );
});

test('16-bit cells are checked as the same maze in bytes is', () => {
  const property = fc.property(
    anyMaze.filter(({ rules }) => rules.reads === 'tiles'),
    (level) => {
      // Every value has the low byte of a wall.
      const cells = Uint16Array.from(level.grid.cells, (value: number) => (value << 8) | 1);
      const pickups = { ...level.rules.pickups, tiles: ['0x0D01'] };
      const rules = { ...level.rules, walls: ['0x0101', '0x0901'], pickups };
      const wide = { ...level, grid: { ...level.grid, cells }, rules };
      const summary = (each) => {
        const { reachable, findings } = mazeEngine.check(each);
        return [
          reachable,
          findings.map(({ kind, column, row, moves }) => [kind, column, row, moves]),
        ];
      };
      expect(summary(wide)).toEqual(summary(level));
    },
  );
  fc.assert(property, { numRuns: numRuns / 5 });
});
