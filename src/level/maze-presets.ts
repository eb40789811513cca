import { DEFAULT_MAZE_RULES, type MazeRules, type Offset, snappedToTile } from './maze-rules.ts';

export interface MazePreset {
  description: string;
  /** For the default sprite and tiles. */
  rules: Partial<MazeRules>;
  /** The same technique, placed on the hit box and tiles of `rules`. */
  fit(rules: MazeRules): Partial<MazeRules>;
}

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
    return {
      probes: [[centre, middle]],
      speed: rules.tileSize[0],
      start: snappedToTile(rules, rules.start),
    };
  }),
};

function follows(rules: MazeRules, { fit }: MazePreset): boolean {
  const { start: _start, ...wanted } = fit(rules);
  return Object.entries(wanted).every(
    ([key, value]) => JSON.stringify(value) === JSON.stringify(rules[key as keyof MazeRules]),
  );
}

/** The name of the preset that the rules follow, if they follow one. */
export function presetOf(rules: MazeRules): string | undefined {
  return Object.keys(MAZE_PRESETS).find((name) => follows(rules, MAZE_PRESETS[name]));
}

/** The changes that go from one preset to another. Walls and a speed that the old one set go too. */
export function switchPreset(rules: MazeRules, name: string): Partial<MazeRules> {
  const old = MAZE_PRESETS[presetOf(rules) ?? name].rules;
  const { walls, speed } = DEFAULT_MAZE_RULES;
  const undone = { ...(old.walls && { walls }), ...(old.speed && { speed }) };
  return { ...undone, ...MAZE_PRESETS[name].fit(rules) };
}
