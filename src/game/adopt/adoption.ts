import type { ReadOptions } from '../../formats/format.ts';
import type { GameSettings } from '../../level/game.ts';
import type { Maze } from '../../level/level.ts';
import type { Screen } from '../../machines/machine.ts';

/** What the user says of a game, in place of what would be found. */
export interface Given extends Pick<GameSettings, 'loop' | 'startKeys' | 'position' | 'controls'> {
  /** The level's table, and how it is stored. */
  label?: string;
  storage?: ReadOptions;
}

/** One line of the report. */
export interface Fact {
  topic: string;
  text: string;
  /** For what was not found: the option that gives it, or true if the rules must be edited. */
  missing?: keyof Given | true;
}

/** Moves near one another in which the game and the rules part in the same way. */
export interface DifferingPlace {
  column: number;
  row: number;
  count: number;
  message: string;
}

/** How the rules fared against the game. */
export interface RulesTest {
  positions: number;
  moves: number;
  /** Further moves, in which the player was caught or the game stopped. */
  untried: number;
  /** Whether the player walked out of the level, where it was not followed. */
  escapes: boolean;
  /** False where a limit ended it. */
  complete: boolean;
  /** How many of the moves. */
  differing: number;
  disagreements: DifferingPlace[];
}

/** A table that holds the level, as the built game has it. */
export interface FoundTable {
  label: string;
  storage: ReadOptions;
}

/** All that was learnt of a game. It is plain data, so it can leave a worker. */
export interface Adoption {
  /** With its pictures loaded, but with no links and no paths. */
  level: Maze;
  /** None if the cells were cut from the screen. */
  tables: FoundTable[];
  facts: Fact[];
  /** Left out where no rules of ours describe the game's movement. */
  test?: RulesTest;
  screen: Screen;
}

export const STAGES = [
  'Getting past the title',
  'Finding the player and its keys',
  "Finding the level's table",
  'Taking the pictures',
  'Finding the walls and the probes',
  'Testing the rules against the game',
] as const;

export interface Progress {
  stage: number;
  /** Those tested so far. */
  positions?: number;
  /** What the game shows, where that is new. */
  screen?: Screen;
}
