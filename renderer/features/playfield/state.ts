import { create } from 'zustand';
import type { Playfield } from '../../../src/level/level.ts';
import type { Piece } from '../../../src/level/playfield-rules.ts';
import { playfieldEngine } from '../../../src/playfield/engine.ts';
import type { PlayfieldState } from '../../../src/playfield/game.ts';
import { findPiece, pieceNamed } from '../../../src/playfield/pieces.ts';
import type { Placement } from '../../../src/playfield/placements.ts';
import type { Scene } from '../../../src/playfield/story.ts';
import type { Doc } from '../../state/documents.ts';
import { getSession, type Session, useSession } from '../debugger/api.ts';

export type Play = Session<PlayfieldState, Scene> & { level: Playfield };

interface PlayfieldView {
  /** By document: the name of the piece whose masks and placements are shown while painting. */
  chosen: Record<number, string | undefined>;
  pointed?: Placement;
  showGhost: boolean;
}

export const usePlayfield = create<PlayfieldView>(() => ({ chosen: {}, showGhost: true }));

function asPlay(session: Session | undefined): Play | undefined {
  return session?.level.kind === 'playfield' ? (session as Play) : undefined;
}

/** The debugger's session, while it is on a playfield. */
export function getPlay(): Play | undefined {
  return asPlay(getSession());
}

export function usePlay(): Play | undefined {
  return asPlay(useSession());
}

/** The state that the step in hand belongs to: a frame's result counts from its last step. */
export function stateOf({ steps, index, before, after }: Play): PlayfieldState {
  return index === steps.length - 1 ? after : before;
}

/** For what is registered with `kind: 'playfield'`, and so never meets a maze. */
export function playfieldOf({ level }: Pick<Doc, 'level'>): Playfield {
  return level as Playfield;
}

export function choosePiece({ id }: Pick<Doc, 'id'>, name: string): void {
  usePlayfield.setState(({ chosen }) => ({ chosen: { ...chosen, [id]: name } }));
}

export function chosenPiece(doc: Doc): Piece {
  const level = playfieldOf(doc);
  return (
    findPiece(level.rules, usePlayfield.getState().chosen[doc.id]) ??
    pieceNamed(level.rules, playfieldEngine.defaultStart(level).piece!)
  );
}
