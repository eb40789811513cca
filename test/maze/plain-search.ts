import { gameSheet } from '../../src/graphics/sheet-for.ts';
import { byteFlags } from '../../src/level/value-set.ts';

const WAYS = { L: ['left', -1, 0], R: ['right', 1, 0], U: ['up', 0, -1], D: ['down', 0, 1] };
const mod = (value, by) => ((value % by) + by) % by;

/** docs/maze-rules.md in the plainest code, sharing nothing with src/maze. */
function plainRules(level) {
  const { grid, rules } = level;
  const { origin, tileSize: tile, hitBox } = rules;
  const pixels = rules.reads === 'pixels';
  const span = [grid.width * tile[0], grid.height * tile[1]];
  const [fieldAt, fieldSize] = pixels ? [[0, 0], rules.screenSize] : [origin, span];
  const speeds = [rules.speed, rules.verticalSpeed ?? rules.speed];
  const wordSize = 2 ** rules.wordBits;
  const walls = byteFlags(pixels ? rules.wallColours : rules.walls);
  const wraps = ['x', 'y'].map((axis) => rules.wrap === axis || rules.wrap === 'both');
  const wrap = (point) =>
    point.map((at, axis) => (wraps[axis] ? origin[axis] + mod(at - origin[axis], span[axis]) : at));
  const add = (a, b) => wrap([a[0] + b[0], a[1] + b[1]]);
  const inside = (point, from, size) =>
    point.every((at, axis) => at >= from[axis] && at < from[axis] + size[axis]);
  const tileOf = (point) => point.map((at, axis) => Math.floor((at - origin[axis]) / tile[axis]));
  const cellAt = (point) => {
    const [column, row] = tileOf(point);
    return inside(point, origin, span) ? row * grid.width + column : undefined;
  };
  const drawnAt = (point) => {
    const byte = grid.cells[cellAt(point)];
    if (!pixels) return byte;
    const [x, y] = point.map((at, axis) => mod(at - origin[axis], tile[axis]));
    return byte === undefined ? 0 : gameSheet(level).picture(byte)[y * tile[0] + x];
  };

  function read(point) {
    if (rules.outside !== 'memory' && !inside(point, fieldAt, fieldSize)) {
      return { wall: rules.outside === 'wall', astray: false };
    }
    const length = pixels ? fieldSize[0] : (level.table.stride ?? grid.width);
    const [column, row] = point.map((at, axis) =>
      pixels ? mod(at, wordSize) : Math.floor(mod(at - origin[axis], wordSize) / tile[axis]),
    );
    const offset = Number(BigInt.asUintN(rules.wordBits, BigInt(row * length + column)));
    const landed = [offset % length, Math.floor(offset / length)];
    const exists = inside(landed, [0, 0], pixels ? fieldSize : [grid.width, grid.height]);
    const value = pixels ? drawnAt(landed) : grid.cells[landed[1] * grid.width + landed[0]];
    const meant = pixels ? point : tileOf(point);
    const astray = !inside(point, fieldAt, fieldSize) || `${meant}` !== `${landed}`;
    return { wall: exists && walls[value] === 1, astray };
  }

  /** A move from a state: where it ends, if it is made, and whether any read went astray. */
  function move({ at, heading }, letter) {
    const [name, dx, dy] = WAYS[letter];
    const [along, across] = dx ? [0, 1] : [1, 0];
    const aligned = rules.alignedTurns === true ? hitBox : rules.alignedTurns;
    if (aligned && mod(at[across] + aligned[across] - origin[across], tile[across])) return {};
    const isOffGrid = aligned && mod(at[along] + aligned[along] - origin[along], tile[along]);
    const isReversal = WAYS[heading]?.[1] === 0 - dx && WAYS[heading][2] === 0 - dy;
    // A wall ahead stops the sprite, which may then turn back anywhere.
    if (rules.alignedReversals && isOffGrid && isReversal && move({ at, heading }, heading).to)
      return {};
    const next = add(at, [dx * speeds[0], dy * speeds[1]]);
    const listOf = (probes) => probes[name] ?? probes;
    const turn = letter === heading ? [] : listOf(rules.turnProbes);
    let astray = false;
    for (const offset of [...turn, ...listOf(rules.probes)]) {
      const found = read(add(next, offset));
      astray ||= found.astray;
      if (found.wall) return { astray };
    }
    const jump = rules.tunnels.find(({ axis, test, limit }) => {
      const sign = Math.sign(next[along] - limit);
      return axis === 'xy'[along] && (sign === 0 || sign === { '<=': -1, '>=': 1 }[test]);
    });
    return { astray, to: { at: jump ? wrap(next.with(along, jump.to)) : next, heading: letter } };
  }

  function isFollowed(at) {
    const lists = [rules.probes, rules.turnProbes];
    const probes = lists.flatMap((each) =>
      Array.isArray(each) ? each : Object.values(each).flat(),
    );
    return [0, 1].every((axis) => {
      const box = [hitBox[axis], hitBox[axis] + hitBox[axis + 2] - 1];
      const offsets = [...box, ...probes.map((probe) => probe[axis])];
      const end = fieldAt[axis] + fieldSize[axis] - 1;
      const ends = [fieldAt[axis] - Math.max(...offsets), end - Math.min(...offsets)];
      const jumps = rules.tunnels.filter((jump) => jump.axis === 'xy'[axis]);
      ends.push(...jumps.flatMap(({ limit, to }) => [limit, to]));
      return wraps[axis] || (at[axis] >= Math.min(...ends) && at[axis] <= Math.max(...ends));
    });
  }

  function clips(at) {
    for (let y = 0; y < hitBox[3]; y++) {
      for (let x = 0; x < hitBox[2]; x++) {
        const point = add(at, [hitBox[0] + x, hitBox[1] + y]);
        if (walls[drawnAt(point)] === 1 && !read(point).astray) return true;
      }
    }
    return false;
  }

  /** Whether a step passes over a wall's tile that the hit box is in at neither end. */
  function jumps(at, letter) {
    const [, dx, dy] = WAYS[letter];
    const speed = speeds[dx ? 0 : 1];
    if (speed <= hitBox[dx ? 2 : 3]) return false;
    const tilesAfter = (gone) => {
      const corner = [at[0] + hitBox[0] + dx * gone, at[1] + hitBox[1] + dy * gone];
      const points = Array.from({ length: hitBox[2] * hitBox[3] }, (_, index) => [
        corner[0] + (index % hitBox[2]),
        corner[1] + Math.floor(index / hitBox[2]),
      ]);
      const walled = points.filter(
        (point) => walls[drawnAt(wrap(point))] && !read(wrap(point)).astray,
      );
      return walled.map((point) => `${pixels ? point : tileOf(point)}`);
    };
    const ends = [...tilesAfter(0), ...tilesAfter(speed)];
    const passed = Array.from({ length: speed }, (_, gone) => tilesAfter(gone)).flat();
    return passed.some((tile) => !ends.includes(tile));
  }

  const { probe, size: [across, down] = [1, 1] } = rules.pickups;
  const pickupCells = (at) =>
    Array.from({ length: across * down }, (_, index) =>
      cellAt(add(at, [probe[0] + (index % across), probe[1] + Math.floor(index / across)])),
    );
  return { start: wrap(rules.start), move, isFollowed, clips, jumps, pickupCells };
}

/** Every state, with the least frames to each position and to the first stray read. */
export function plainSearch(level) {
  const plain = plainRules(level);
  const keyOf = ({ at, heading }) => `${at} ${heading}`;
  const first = { at: plain.start, frames: 0, sources: [] };
  const states = new Map(plain.isFollowed(first.at) ? [[keyOf(first), first]] : []);
  const positions = new Map();
  let [firstStray, firstJump] = [Infinity, Infinity];
  for (const state of states.values()) {
    if (!positions.has(`${state.at}`)) positions.set(`${state.at}`, state);
    for (const letter of 'LRUD') {
      const { to, astray } = plain.move(state, letter);
      if (astray) firstStray = Math.min(firstStray, state.frames + 1);
      if (!to) continue;
      if (firstJump === Infinity && plain.jumps(state.at, letter)) firstJump = state.frames + 1;
      if (!plain.isFollowed(to.at)) state.leaves = true;
      else {
        const known = states.get(keyOf(to)) ?? { ...to, frames: state.frames + 1, sources: [] };
        known.sources.push(state);
        states.set(keyOf(to), known);
      }
    }
  }
  const isHome = ({ at }) =>
    at.every((value, axis) => Math.abs(value - first.at[axis]) < level.rules.tileSize[axis]);
  const returning = new Set([...states.values()].filter((state) => state.leaves || isHome(state)));
  for (const state of returning) for (const source of state.sources) returning.add(source);
  return { plain, positions, firstStray, firstJump, hasTrap: returning.size < states.size };
}
