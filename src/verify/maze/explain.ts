import { counted, listed } from '../../base/words.ts';
import type { Maze } from '../../level/level.ts';
import {
  DIRECTIONS,
  MAZE_LIMITS,
  type MazeRules,
  type Offset,
  type Probes,
  probesFor,
} from '../../level/maze-rules.ts';
import { valueFlags, valueSetOf } from '../../level/value-set.ts';
import type { Routine } from '../routine.ts';
import { bytesThat } from '../wording.ts';
import { type Indexing, indexingOf, isSame, type ProbeModel, velocityOf } from './model.ts';
import type { Observation } from './observe.ts';

function points(probes: Offset[], conjunction?: string): string {
  return listed(probes.map(String), conjunction);
}

function shifted(probes: Offset[], [dx, dy]: Offset): string {
  return String(probes.map(([x, y]) => `${x - dx},${y - dy}`).sort());
}

function followsRules({ probes, missing }: ProbeModel, expected: Offset[]): boolean {
  const isExpected = (probe: Offset) => expected.some((other) => isSame(probe, other));
  return missing.length === 0 && probes.every(isExpected);
}

/** Whether the probes lie one step ahead of the rules' probes, or of one common set. */
export function addsVelocity(level: Maze, observations: Observation[]): boolean {
  if (observations.length < 2 || observations.some(({ model }) => !model)) return false;
  const expected = observations.map(({ direction }) => probesFor(level.rules.probes, direction));
  if (observations.every(({ model }, at) => followsRules(model!, expected[at]))) return false;
  const before = observations.map(({ model, direction }) =>
    shifted(model!.probes, velocityOf(level, direction)),
  );
  return (
    new Set(before).size === 1 || before.every((set, at) => set === shifted(expected[at], [0, 0]))
  );
}

function formula({ tile, step }: Indexing): string {
  const term = (name: string, side: 0 | 1) => {
    const shift = Math.log2(tile[side]);
    const divided = Number.isInteger(shift) ? `(${name} >> ${shift})` : `(${name} / ${tile[side]})`;
    return `${shift === 0 ? name : divided}${step[side] === 1 ? '' : ` * ${step[side]}`}`;
  };
  return `${term('y', 1)} + ${term('x', 0)}`;
}

function explainIndexing(seen: Indexing, usual: Indexing): string[] {
  if (isSame(seen, usual)) return [];
  const sentences = ['wide', 'high'].flatMap((side, at) =>
    seen.tile[at] === usual.tile[at]
      ? []
      : [`Takes a tile to be ${counted(seen.tile[at], 'pixel')} ${side}, not ${usual.tile[at]}.`],
  );
  if (seen.step[1] === 1 && seen.step[0] > 1) sentences.push('Has rows and columns swapped.');
  else if (seen.step[0] === 1 && seen.step[1] !== usual.step[1]) {
    sentences.push(
      `Takes a row to be ${counted(seen.step[1], 'cell')} long, not ${usual.step[1]}.`,
    );
  }
  return [...sentences, `Its tileAbsPos is ${formula(seen)}, not ${formula(usual)}.`];
}

function explainProbes(model: ProbeModel, expected: Offset[]): string {
  const probes = `Probes ${points(model.probes)}`;
  if (model.missing.length > 0) return `${probes}; never probes ${points(model.missing, 'or')}.`;
  if (followsRules(model, expected)) return `${probes}, as the rules do.`;
  return `${probes}, where the rules probe ${points(expected) || 'nothing'}.`;
}

function explainDirection(
  level: Maze,
  { direction, walls, model, misses }: Observation,
  bytes: number[],
  hints: Routine['hints'],
): string[] {
  const expected = valueFlags(level.rules.walls, level.grid);
  const solid = bytes.filter((byte) => walls[byte]).length;
  if (solid === 0) return ['Never collided on a table full of one byte, whichever byte it was.'];
  if (solid === bytes.length)
    return ['Collided on a table full of one byte, whichever byte it was.'];
  if (bytes.every((byte) => walls[byte] !== expected[byte])) {
    return [
      `Takes walls for open tiles, and open tiles for walls. ${hints?.inverted ?? ''}`.trim(),
    ];
  }
  const differs = (byte: number) => bytes.includes(byte) && walls[byte] !== expected[byte];
  const aboutWalls = [
    ...bytesThat(bytes, (byte) => differs(byte) && !walls[byte], 'is not a wall', 'are not walls'),
    ...bytesThat(bytes, (byte) => differs(byte) && !!walls[byte], 'is a wall too', 'are walls too'),
  ];
  if (aboutWalls.length === 0) aboutWalls.push("Its walls are the rules' walls.");
  if (!model) return [...aboutWalls, 'No fixed set of probes gives its answers.'];
  const sentences = [
    ...explainIndexing(model.indexing, indexingOf(level)),
    explainProbes(model, probesFor(level.rules.probes, direction)),
    ...(model.ignoresWrap ? ["Its probes do not wrap round the maze's edge."] : []),
    ...aboutWalls,
  ];
  if (misses.count === 0) return sentences;
  const calls = counted(misses.count, 'call');
  return [...sentences, `On a random table ${calls} did not follow that, at ${misses}.`];
}

/** What holds in every direction is said once. */
export function explain(
  level: Maze,
  observations: Observation[],
  bytes: number[],
  hints: Routine['hints'],
): string[] {
  const each = observations.map((seen) => explainDirection(level, seen, bytes, hints));
  const all = [...new Set(each.flat())];
  const isShared = (sentence: string) => each.every((said) => said.includes(sentence));
  const sentences = all.filter(isShared);
  for (const sentence of all.filter((one) => !isShared(one))) {
    const ways = observations.filter((_, at) => each[at].includes(sentence));
    const moving = `Moving ${listed(ways.map(({ direction }) => direction))}`;
    sentences.push(`${moving}: ${sentence[0].toLowerCase()}${sentence.slice(1)}`);
  }
  const ignoresTable = ({ walls }: Observation) =>
    bytes.every((byte) => walls[byte] === walls[bytes[0]]);
  if (hints && observations.every(ignoresTable)) sentences.push(hints.ignoresTable);
  if (addsVelocity(level, observations)) {
    sentences.push('Its probes lie one step ahead, as if it added the velocity a second time.');
  }
  return sentences;
}

/** One list, or one for each direction that was tried where they differ. */
export function observedProbes(observations: Observation[]): Probes {
  const lists = observations.map(({ model }) => model?.probes ?? []);
  if (new Set(lists.map((probes) => shifted(probes, [0, 0]))).size <= 1) return lists[0] ?? [];
  const of = (way: string) => lists[observations.findIndex((seen) => seen.direction === way)] ?? [];
  return { left: of('left'), right: of('right'), up: of('up'), down: of('down') };
}

/** The rules that differ from the level's, if rules can say what the routine does. */
export function observedRules(
  level: Maze,
  observations: Observation[],
  bytes: number[],
): Partial<MazeRules> | undefined {
  const { rules } = level;
  const [{ walls, model }] = observations;
  const usual = indexingOf(level);
  const isAlike = (seen: Observation) =>
    isSame(seen.walls, walls) && isSame(seen.model?.indexing, model?.indexing);
  if (!model || !observations.every(isAlike) || !isSame(model.indexing.step, usual.step)) return;
  if (Math.max(...model.indexing.tile) > MAZE_LIMITS.tile) return;

  const changes: Partial<MazeRules> = {};
  const expected = (seen: Observation) => probesFor(rules.probes, seen.direction);
  if (!observations.every((seen) => followsRules(seen.model!, expected(seen)))) {
    const probes = observedProbes(observations);
    const tried = (way: string) => observations.find(({ direction }) => direction === way);
    const isOneList =
      Array.isArray(probes) && (observations.length > 1 || Array.isArray(rules.probes));
    const [left, right, up, down] = DIRECTIONS.map(
      (way) => tried(way)?.model?.probes ?? probesFor(rules.probes, way),
    );
    changes.probes = isOneList ? probes : { left, right, up, down };
  }
  const before = valueFlags(rules.walls, level.grid);
  const after = before.map((wall, byte) => (bytes.includes(byte) ? walls[byte] : wall));
  if (!isSame(after, before)) changes.walls = valueSetOf(after);
  if (!isSame(model.indexing.tile, usual.tile)) changes.tileSize = model.indexing.tile;
  if (rules.reads === 'pixels') changes.reads = 'tiles';
  return Object.keys(changes).length > 0 ? changes : undefined;
}
