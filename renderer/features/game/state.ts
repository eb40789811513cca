import { create } from 'zustand';
import type { TimeDirection } from '../../../src/debug/cursor.ts';
import type { Inspection } from '../../../src/game/inspection.ts';
import type { Choices } from '../../../src/game/session.ts';
import type { BuiltGame } from '../../../src/machines/built-game.ts';
import type { SourcePlace } from '../../../src/machines/symbols.ts';
import type { Loaded } from './runner.ts';

export const CASES_PANEL = 'game-cases';

/** A tab's game, as it is to be shown. A new object after every change. */
export interface GameState extends Partial<Loaded> {
  building: boolean;
  /** Why the last build or start failed. An earlier game may still be on show. */
  failure?: Error;
  built?: BuiltGame;
  inspection?: Inspection;
  /** The inspection that the panels list. During play it lags. */
  listed?: Inspection;
  /** How far a long replay has come. The inspection is then from before it. */
  replayed?: number;
  /** The game has been seen to test pixels of its screen. */
  readsPixels?: boolean;
  /** The inspection is about to change. */
  busy?: boolean;
  playing?: TimeDirection;
  /** As a multiple of the game's own. */
  speed: number;
  choices: Choices;
  /** The saved case that is being replayed. */
  caseName?: string;
  /** Where the user has turned to in the source, away from the line in hand. */
  browsed?: SourcePlace;
  /** The read that is being pointed at. */
  pointed?: number;
}

/** Empty outside Game mode, and until the user has asked to run the active tab's game. */
export const useGameStore = create<{ state?: GameState }>(() => ({}));

export function getGame(): GameState | undefined {
  return useGameStore.getState().state;
}

/** Re-renders only when the picked value changes. */
export function useGame<T>(pick: (state: GameState) => T): T | undefined {
  return useGameStore(({ state }) => state && pick(state));
}

/** The last read that has been made or is being made. -1 before the frame's first. */
export function readInHand({ reads, cycle }: Inspection): number {
  return reads.findLastIndex((read) => read.cycle <= cycle);
}
