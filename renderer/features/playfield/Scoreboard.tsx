import { memo } from 'react';
import { sheetFor } from '../../../src/graphics/sheet-for.ts';
import { tileBitmap } from '../../../src/graphics/sheet.ts';
import type { Start } from '../../../src/level/cases.ts';
import type { Playfield } from '../../../src/level/level.ts';
import { parseQueue } from '../../../src/level/pieces.ts';
import type { Piece } from '../../../src/level/playfield-rules.ts';
import { type Board, createSetup, queued } from '../../../src/playfield/frame.ts';
import { pieceMaskOf, spriteIdOf } from '../../../src/playfield/pieces.ts';
import { blocksOf } from '../../../src/playfield/shapes.ts';
import { BitmapView } from '../../ui/Thumbnail.tsx';
import { CommandButton } from '../../ui/buttons.tsx';
import { ParsedInput } from '../../ui/fields.tsx';
import { loadRun } from '../debugger/api.ts';
import { getPlayfieldSession, stateOf, usePlayfieldSession } from './state.ts';
import './playfield.css';

const PIECES_SHOWN = [0, 1, 2];
const BLOCK_PIXELS = 8;

function PiecePicture({ level, piece }: { level: Playfield; piece: Piece }) {
  const sheet = sheetFor(level, 'art');
  const blocks = blocksOf(level.rules, pieceMaskOf({ piece, rotation: 0 }));
  return (
    <span className="pf-picture" role="img" aria-label={piece.name}>
      {blocks.map(({ column, row }, block) => (
        <span key={block} style={{ gridColumn: column + 1, gridRow: row + 1 }}>
          <BitmapView
            bitmap={tileBitmap(sheet, spriteIdOf(piece, 0, block))}
            zoom={BLOCK_PIXELS / sheet.width}
          />
        </span>
      ))}
    </span>
  );
}

interface CardProps {
  level: Playfield;
  start: Start;
  board: Board;
  played: boolean;
}

const Card = memo(function Card({ level, start, board, played }: CardProps) {
  const game = createSetup(level, start);
  const names = level.rules.pieces.map(({ name }) => name).join(' ');
  const counts = {
    'Pieces locked': board.piecesLocked,
    'Rows cleared': board.rowsCleared,
    'Blocks vanished': board.blocksLost,
  };
  return (
    <section className="pf-scoreboard stack" aria-label="Scoreboard">
      <span className="muted">Next</span>
      <div className="pf-next" role="group" aria-label="Next pieces">
        {PIECES_SHOWN.map((ahead) => (
          <PiecePicture key={ahead} level={level} piece={queued(game, board, ahead)} />
        ))}
      </div>
      <label className="row">
        <span className="muted">Queue</span>
        <ParsedInput
          className="mono"
          placeholder="in order"
          text={start.queue ?? ''}
          expects={`The pieces that come next, from ${names}.`}
          parse={(text) => (parseQueue(level.rules, text).unknown.length > 0 ? undefined : text)}
          onChange={(queue) => loadRun({ ...start, queue }, getPlayfieldSession()!.moves)}
        />
      </label>
      <dl>
        {Object.entries(counts).map(([name, count]) => (
          <div key={name}>
            <dt className="muted">{name}</dt>
            <dd className="mono">{count}</dd>
          </div>
        ))}
      </dl>
      <CommandButton command="playfield.keep" disabled={!played}>
        Keep this field
      </CommandButton>
      {board.gameOver && (
        <strong className="callout bad" role="alert">
          Game over
        </strong>
      )}
    </section>
  );
});

export function Scoreboard() {
  const session = usePlayfieldSession();
  if (!session) return null;
  const { level, start, step, simulation } = session;
  const played = step.detail.field !== simulation.initial.board.field;
  return <Card level={level} start={start} board={stateOf(session).board} played={played} />;
}
