import { create } from 'zustand';
import { requireKind } from '../../../src/level/kinds.ts';
import type { Playfield } from '../../../src/level/level.ts';
import { findPiece } from '../../../src/level/pieces.ts';
import type { Piece } from '../../../src/level/playfield-rules.ts';
import { playfieldEngine } from '../../../src/playfield/engine.ts';
import type { PlayfieldState } from '../../../src/playfield/frame.ts';
import { pieceNamed } from '../../../src/playfield/pieces.ts';
import type { Placement } from '../../../src/playfield/placements.ts';
import type { PlayfieldDetail } from '../../../src/playfield/tracer.ts';
import type { Doc } from '../../state/documents.ts';
import { tabState } from '../../state/tab-state.ts';
import { getSession, type Session, useSession } from '../debugger/api.ts';

export type PlayfieldSession = Session<PlayfieldState, PlayfieldDetail> & { level: Playfield };

interface PlayfieldDisplay {
  pointed?: Placement;
  showGhost: boolean;
}

export const usePlayfieldDisplay = create<PlayfieldDisplay>(() => ({ showGhost: true }));

/** The name of the piece whose masks and placements are shown while painting. */
export const chosenNames = tabState<string>();

function ofPlayfield(session: Session | undefined): PlayfieldSession | undefined {
  return session?.level.kind === 'playfield' ? (session as PlayfieldSession) : undefined;
}

/** The debugger's session, while it is on a playfield. */
export function getPlayfieldSession(): PlayfieldSession | undefined {
  return ofPlayfield(getSession());
}

export function usePlayfieldSession(): PlayfieldSession | undefined {
  return ofPlayfield(useSession());
}

/** The state that the step in hand belongs to: a frame's result counts from its last step. */
export function stateOf({ steps, index, before, after }: PlayfieldSession): PlayfieldState {
  return index === steps.length - 1 ? after : before;
}

/** For what is registered with `kind: 'playfield'`, and so never meets a maze. */
export function playfieldOf({ level }: Pick<Doc, 'level'>): Playfield {
  return requireKind(level, 'playfield');
}

export function choosePiece(doc: Doc, name: string): void {
  chosenNames.set(doc, name);
}

export function chosenPiece(doc: Doc): Piece {
  const level = playfieldOf(doc);
  return (
    findPiece(level.rules, chosenNames.get(doc)) ??
    pieceNamed(level.rules, playfieldEngine.defaultStart(level).piece!)
  );
}
