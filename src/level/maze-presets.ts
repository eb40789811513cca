import type { Preset } from './kinds.ts';
import type { Maze } from './level.ts';
import { DEFAULT_MAZE_RULES, type MazeRules, type Offset, snappedToTile } from './maze-rules.ts';
import { tileSetOf } from './tile-set.ts';

/** `fit` places the technique on the level's own hit box and tiles. */
type MazePreset = Preset<MazeRules>;

function edgesOf({ hitBox: [left, top, width, height] }: MazeRules) {
  const [right, bottom] = [left + width - 1, top + height - 1];
  return { left, top, right, bottom, centre: left + (width >> 1), middle: top + (height >> 1) };
}

export function cornersOf(rules: MazeRules): Offset[] {
  const { left, top, right, bottom } = edgesOf(rules);
  return [left, right].flatMap((x) => [top, bottom].map((y): Offset => [x, y]));
}

function leadingEdges(rules: MazeRules, xs: number[], ys: number[]): MazeRules['probes'] {
  const { left, top, right, bottom } = edgesOf(rules);
  return {
    left: ys.map((y) => [left, y]),
    right: ys.map((y) => [right, y]),
    up: xs.map((x) => [x, top]),
    down: xs.map((x) => [x, bottom]),
  };
}

function preset(description: string, technique: MazePreset['fit']): MazePreset {
  const fit: MazePreset['fit'] = (rules) => ({
    turnProbes: [],
    alignedTurns: false,
    bufferedTurn: false,
    ...technique(rules),
  });
  const { start: _start, ...rules } = fit(DEFAULT_MAZE_RULES);
  return { description, rules, fit };
}

export const MAZE_PRESETS: Record<string, MazePreset> = {
  'four-corners': preset('The four corners of the hit box.', (rules) => ({
    probes: cornersOf(rules),
  })),
  'two-corners': preset('Only the two left corners, and only 0x01 is a wall.', (rules) => ({
    probes: cornersOf(rules).slice(0, 2),
    walls: ['0x01'],
  })),
  'leading-edge': preset('Three points on the side that leads.', (rules) => {
    const { left, centre, right, top, middle, bottom } = edgesOf(rules);
    return { probes: leadingEdges(rules, [left, centre, right], [top, middle, bottom]) };
  }),
  'edge-midpoints': preset('One point, in the middle of the side that leads.', (rules) => {
    const { centre, middle } = edgesOf(rules);
    return { probes: leadingEdges(rules, [centre], [middle]) };
  }),
  'grid-step': preset('A whole tile a move, and one look at the tile ahead.', (rules) => {
    const { centre, middle } = edgesOf(rules);
    const [across, down] = rules.tileSize;
    return {
      probes: [[centre, middle]],
      speed: across,
      verticalSpeed: down === across ? undefined : down,
      start: snappedToTile(rules, rules.start),
    };
  }),
};

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function fitted({ fit }: MazePreset, rules: MazeRules, withWalls: boolean): Partial<MazeRules> {
  const { walls, ...others } = fit(rules);
  return walls && withWalls ? { ...others, walls } : others;
}

/** The name of the preset that the level's rules follow, if they follow one. */
export function presetOf(level: Maze): string | undefined {
  const { rules } = level;
  return Object.keys(MAZE_PRESETS).find((name) => {
    const { start: _start, ...wanted } = fitted(
      MAZE_PRESETS[name],
      rules,
      tileSetOf(level).isDefault,
    );
    return Object.entries(wanted).every(([key, value]) =>
      isSame(value, rules[key as keyof MazeRules]),
    );
  });
}

/** What presets have put in the place of a level's own rules. */
export type Displaced = { [Key in keyof MazeRules]?: { own: MazeRules[Key]; set: MazeRules[Key] } };

/** The level's own values of the rules that still are as a preset set them. */
export function ownRules(rules: MazeRules, displaced: Displaced): Partial<MazeRules> {
  const untouched = Object.entries(displaced).filter(([key, { set }]) =>
    isSame(set, rules[key as keyof MazeRules]),
  );
  return Object.fromEntries(untouched.map(([key, { own }]) => [key, own]));
}

/**
 * The changes that go from one preset to another. What the last one displaced comes back first.
 * A level with its own tile set keeps its walls, since nothing else records them.
 */
export function switchPreset(level: Maze, name: string, last: Displaced = {}) {
  const { isDefault } = tileSetOf(level);
  // If a level was saved with a preset's walls, its own are lost, and the default ones stand in.
  const old = presetOf(level);
  const usual = isDefault &&
    old &&
    MAZE_PRESETS[old].rules.walls && { walls: DEFAULT_MAZE_RULES.walls };
  const own = { ...level.rules, ...usual, ...ownRules(level.rules, last) };
  const set = fitted(MAZE_PRESETS[name], own, isDefault);
  const pairs = Object.entries(set).map(([key, value]) => [
    key,
    { own: own[key as keyof MazeRules], set: value },
  ]);
  return { rules: { ...own, ...set }, displaced: Object.fromEntries(pairs) as Displaced };
}
