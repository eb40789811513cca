import type { Playfield } from '../../../src/level/level.ts';
import type { Piece } from '../../../src/level/playfield-rules.ts';
import { Segmented } from '../../ui/buttons.tsx';
import './playfield.css';

interface ChipsProps {
  level: Playfield;
  chosen: Piece;
  onChoose(piece: Piece): void;
}

export function PieceChips({ level: { rules }, chosen, onChoose }: ChipsProps) {
  const options = rules.pieces.map((piece) => [piece, piece.name] as const);
  return (
    <div className="pf-chips">
      <Segmented label="Piece" value={chosen} options={options} onChange={onChoose} />
    </div>
  );
}
