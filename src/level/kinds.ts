import type * as v from 'valibot';
import { InputError } from '../base/errors.ts';
import type { Point } from '../base/geometry.ts';
import type { Kind, Level, Maze, Playfield } from './level.ts';
import { DEFAULT_MAZE_RULES, type MazeRules, MazeRulesSchema, wordBitsFor } from './maze-rules.ts';
import {
  DEFAULT_PLAYFIELD_RULES,
  PLAYFIELD_CELL,
  type PlayfieldRules,
  PlayfieldRulesSchema,
} from './playfield-rules.ts';
import type { ValueSet } from './value-set.ts';

type Pair = readonly [number, number];
type Rules = Level['rules'];
type AnyRules = Partial<Omit<MazeRules, 'empty'> & PlayfieldRules>;

/** What the rules of every kind have an answer for. */
export interface CommonRules {
  /** In level pixels. */
  cellSize: Pair;
  spriteSize: Pair;
  /** The screen pixel at which the level's top left is drawn. */
  origin: Pair;
  /** A sprite's in pixels, or a piece's in cells. */
  start: Pair;
  readsPixels: boolean;
  /** The values that the rules list. A playfield lists none: all but `empty` are blocks. */
  walls: ValueSet;
  pickups: ValueSet;
}

/** What differs between kinds in the level itself. Each higher layer has such a record of its own. */
export interface KindTraits<R extends Rules = Rules> {
  defaultRules: R;
  rulesSchema: v.GenericSchema<unknown, R> & { entries: v.ObjectEntries };
  /** What such a game calls things. `mover` is also the key of a `Start` that names one. */
  words: { table: string; offset: string; wall: string; start: string; mover: 'actor' | 'piece' };
  /** The point that stays put in a resize, unless another is chosen. 1,1 is the bottom right. */
  anchor: Point;
  common(rules: R): CommonRules;
  /** The names of its actors or pieces. The first moves where none is named. */
  movers(rules: R): string[];
  /** What a blank level of this size needs in place of the default rules. */
  rulesForSize(width: number, height: number): Partial<R>;
}

/** A named set of rules. */
export interface Preset<R extends Rules = Rules> {
  description: string;
  /** For a level with the default rules. */
  rules: Partial<R>;
  /** For a level with these rules. */
  fit(rules: R): Partial<R>;
}

const MAZE: KindTraits<MazeRules> = {
  defaultRules: DEFAULT_MAZE_RULES,
  rulesSchema: MazeRulesSchema,
  words: { table: 'mazeModel', offset: 'tileAbsPos', wall: 'wall', start: 'start', mover: 'actor' },
  anchor: { x: 0, y: 0 },
  common: ({ tileSize, spriteSize, origin, start, reads, walls, pickups }) => ({
    cellSize: tileSize,
    spriteSize,
    origin,
    start,
    readsPixels: reads === 'pixels',
    walls,
    pickups: pickups.tiles,
  }),
  movers: ({ player, actors }) => [player, ...actors.map(({ name }) => name)],
  rulesForSize: (width, height) => ({
    // On a maze of the usual size, this is the default start.
    start: [(width >> 1) * 8, Math.floor(height * 0.68) * 8 - 4],
    wordBits: wordBitsFor(width * height),
  }),
};

const PLAYFIELD: KindTraits<PlayfieldRules> = {
  defaultRules: DEFAULT_PLAYFIELD_RULES,
  rulesSchema: PlayfieldRulesSchema,
  words: { table: 'playField', offset: 'offset', wall: 'block', start: 'spawn', mover: 'piece' },
  // Its blocks lie on the floor, so it grows upwards.
  anchor: { x: 0, y: 1 },
  common: ({ spawn }) => ({
    cellSize: [PLAYFIELD_CELL, PLAYFIELD_CELL],
    spriteSize: [PLAYFIELD_CELL, PLAYFIELD_CELL],
    origin: [0, 0],
    start: spawn,
    readsPixels: false,
    walls: [],
    pickups: [],
  }),
  movers: ({ pieces }) => pieces.map(({ name }) => name),
  rulesForSize: (width) => ({ spawn: [width >> 1, 0] }),
};

export const KIND_TRAITS: Record<Kind, KindTraits> = { maze: MAZE, playfield: PLAYFIELD };

export function commonRules({ kind, rules }: Level): CommonRules {
  return KIND_TRAITS[kind].common(rules);
}

export function moverNames({ kind, rules }: Level): string[] {
  return KIND_TRAITS[kind].movers(rules);
}

/** Whether levels of this kind have such a rule at all. */
export function hasRule({ kind }: Pick<Level, 'kind'>, rule: keyof AnyRules): boolean {
  return rule in KIND_TRAITS[kind].rulesSchema.entries;
}

/** The level with those of `changes` that are defined, and that its kind has a rule for. */
export function withSupportedRules<L extends Level>(level: L, changes: AnyRules): L {
  const { entries } = KIND_TRAITS[level.kind].rulesSchema;
  const taken = Object.entries(changes).filter(
    ([rule, value]) => rule in entries && value !== undefined,
  );
  if (taken.length === 0) return level;
  return { ...level, rules: { ...level.rules, ...Object.fromEntries(taken) } };
}

/** The door of a feature of one kind: "--reachable is for a maze, and this is a playfield". */
export function requireKind(level: Level, kind: 'maze', feature?: string): Maze;
export function requireKind(level: Level, kind: 'playfield', feature?: string): Playfield;
export function requireKind(level: Level, kind: Kind, feature = 'that'): Level {
  if (level.kind === kind) return level;
  throw new InputError(`${feature} is for a ${kind}, and this is a ${level.kind}`);
}
