import type { Cell } from '../../../src/level/geometry.ts';
import { counted } from '../../../src/level/numbers.ts';
import { PLACEMENT_COLOURS } from '../../../src/overlays/playfield-placements.ts';
import { type Field, obstacleAt } from '../../../src/playfield/field.ts';
import {
  MAX_PLACEMENT_CELLS,
  type Placement,
  type PlacementKind,
} from '../../../src/playfield/placements.ts';
import { activeDoc, useActive } from '../../state/documents.ts';
import { useSessionValue } from '../debugger/api.ts';
import { PieceChips } from './PieceChips.tsx';
import { goToPlacement, placementsOf } from './placements.ts';
import { placePiece } from './play.ts';
import {
  choosePiece,
  chosenPiece,
  getPlay,
  type Play,
  playfieldOf,
  stateOf,
  usePlayfield,
} from './state.ts';

/** The rarer kinds come first. Each has the sign that marks it on the canvas. */
const KINDS: [PlacementKind, sign: string, one: string, many: string][] = [
  ['spin', '◉', 'spin', 'spins'],
  ['tuck', '○', 'tuck', 'tucks'],
  ['unreachable', '×', 'out of reach', 'out of reach'],
  ['drop', '•', 'plain drop', 'plain drops'],
];
const MOST_OF_A_KIND = 48;
const [COLUMNS, ROWS] = [10, 6];

function pathOf(cells: Cell[]): string {
  return cells.map(({ column, row }) => `M${column} ${row}h1v1h-1z`).join('');
}

function Surroundings({ field, cells }: { field: Field; cells: Cell[] }) {
  const left = Math.max(0, Math.min(cells[0].column - 4, field.width - COLUMNS));
  const top = Math.min(cells.at(-1)!.row + 1, field.height) - ROWS + 1;
  const solid = Array.from({ length: COLUMNS * ROWS }, (_, index) => ({
    column: left + (index % COLUMNS),
    row: top + Math.floor(index / COLUMNS),
  })).filter(({ column, row }) => obstacleAt(field, column, row));
  return (
    <svg viewBox={`${left} ${top} ${COLUMNS} ${ROWS}`} aria-hidden>
      <path className="pf-solid" d={pathOf(solid)} />
      <path fill="currentColor" d={pathOf(cells)} />
    </svg>
  );
}

function pointAtPlacement(pointed?: Placement): void {
  usePlayfield.setState({ pointed });
}

export default function PlacementsPanel() {
  useActive(({ revision }) => revision);
  usePlayfield(({ chosen }) => chosen);
  useSessionValue((session) => stateOf(session as Play).board);
  const doc = activeDoc()!;
  const play = getPlay();
  const level = playfieldOf(doc);
  const { field, list } = placementsOf(doc);
  if (!list) {
    const limit = counted(MAX_PLACEMENT_CELLS, 'cell');
    return <p className="empty">Placements are listed for fields of up to {limit}.</p>;
  }
  const groups = KINDS.map(([kind, sign, one, many]) => {
    const all = list.filter((placement) => placement.kind === kind);
    return { kind, sign, one, all, title: counted(all.length, one, many) };
  });
  return (
    <div className="pf-placements">
      <div className="pf-tally">
        <PieceChips
          level={level}
          chosen={play ? stateOf(play).pose.piece : chosenPiece(doc)}
          onChoose={({ name }) => {
            choosePiece(doc, name);
            void placePiece({ piece: name });
          }}
        />
        {groups.map(({ kind, sign, title }) => (
          <p key={kind}>
            <span aria-hidden style={{ color: PLACEMENT_COLOURS[kind] }}>
              {sign}
            </span>
            {title}
          </p>
        ))}
      </div>
      <div className="pf-gallery" onPointerLeave={() => pointAtPlacement()}>
        {groups.flatMap(({ kind, sign, one, all }) => [
          ...all.slice(0, MOST_OF_A_KIND).map((placement, index) => (
            <button
              key={`${kind} ${index}`}
              type="button"
              style={{ color: PLACEMENT_COLOURS[kind] }}
              aria-label={`${one}: ${placement.x}, ${placement.y}, rotation ${placement.rotation}`}
              onPointerEnter={() => pointAtPlacement(placement)}
              onFocus={() => pointAtPlacement(placement)}
              onBlur={() => pointAtPlacement()}
              onClick={() => goToPlacement(doc, placement)}
            >
              <Surroundings field={field} cells={placement.cells} />
              {kind !== 'drop' && <span aria-hidden>{sign}</span>}
            </button>
          )),
          all.length > MOST_OF_A_KIND && (
            <p key={kind} className="hint">
              {all.length - MOST_OF_A_KIND} more on the field
            </p>
          ),
        ])}
      </div>
    </div>
  );
}
