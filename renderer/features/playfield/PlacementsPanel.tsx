import { memo, useState, useSyncExternalStore } from 'react';
import type { Cell } from '../../../src/base/geometry.ts';
import { counted } from '../../../src/base/words.ts';
import { PLACEMENT_COLOURS } from '../../../src/overlays/playfield-placements.ts';
import { type Field, obstacleAt } from '../../../src/playfield/field.ts';
import {
  MAX_PLACEMENT_CELLS,
  type Placement,
  type PlacementKind,
} from '../../../src/playfield/placements.ts';
import { isDragging } from '../../canvas/gestures.ts';
import { activeDoc, onLevelChanged, useActive } from '../../state/documents.ts';
import { Button } from '../../ui/buttons.tsx';
import { useSessionValue } from '../debugger/api.ts';
import { PieceChips } from './PieceChips.tsx';
import { goToPlacement, placementsOf } from './placements.ts';
import { placePiece } from './play.ts';
import {
  choosePiece,
  chosenNames,
  chosenPiece,
  getPlayfieldSession,
  playfieldOf,
  type PlayfieldSession,
  stateOf,
  usePlayfieldDisplay,
} from './state.ts';

/** The rarer kinds come first. Each has the sign that marks it on the canvas. */
const KINDS: [PlacementKind, sign: string, one: string, many: string][] = [
  ['spin', '◉', 'spin', 'spins'],
  ['tuck', '○', 'tuck', 'tucks'],
  ['unreachable', '×', 'out of reach', 'out of reach'],
  ['drop', '•', 'plain drop', 'plain drops'],
];
const PICTURES_AT_A_TIME = 41;
const [COLUMNS, ROWS] = [10, 6];
const SOLID = '#3a4166';

/**
 * The piece and its surroundings, as shadows of one 1em square. A hundred canvases or SVGs would
 * each be a layer for the browser to sort in every frame.
 */
function pictureOf(field: Field, cells: Cell[]): string {
  const left = Math.max(0, Math.min(cells[0].column - 4, field.width - COLUMNS));
  const top = Math.min(cells.at(-1)!.row + 1, field.height) - ROWS + 1;
  const shadows = cells.map(({ column, row }) => `${column - left + 1}em ${row - top}em`);
  for (let down = 0; down < ROWS; down++) {
    for (let across = 0; across < COLUMNS; across++) {
      if (obstacleAt(field, left + across, top + down)) {
        shadows.push(`${across + 1}em ${down}em ${SOLID}`);
      }
    }
  }
  return shadows.join();
}

function pointAtPlacement(pointed?: Placement): void {
  usePlayfieldDisplay.setState({ pointed });
}

function groupsOf(list: Placement[]) {
  return KINDS.map(([kind, sign, one, many]) => {
    const all = list.filter((placement) => placement.kind === kind);
    return { kind, sign, one, all, title: counted(all.length, one, many) };
  });
}

function Pictures({ field, list }: { field: Field; list: Placement[] }) {
  const [shown, setShown] = useState(PICTURES_AT_A_TIME);
  const pictures = groupsOf(list).flatMap((group) =>
    group.all.slice(0, shown).map((placement) => ({ ...group, placement })),
  );
  return (
    <div className="pf-gallery" onPointerLeave={() => pointAtPlacement()}>
      {pictures.slice(0, shown).map(({ kind, sign, one, placement }) => (
        <button
          key={`${placement.x} ${placement.y} ${placement.rotation}`}
          type="button"
          className="pf-placement"
          style={{ color: PLACEMENT_COLOURS[kind] }}
          aria-label={`${one}: ${placement.x}, ${placement.y}, rotation ${placement.rotation}`}
          onPointerEnter={() => pointAtPlacement(placement)}
          onFocus={() => pointAtPlacement(placement)}
          onBlur={() => pointAtPlacement()}
          onClick={() => goToPlacement(activeDoc()!, placement)}
        >
          <i style={{ boxShadow: pictureOf(field, placement.cells) }} />
          {kind !== 'drop' && <span aria-hidden>{sign}</span>}
        </button>
      ))}
      {list.length > shown && (
        <Button onClick={() => setShown(shown * 2)}>{list.length - shown} more</Button>
      )}
    </div>
  );
}

/** The counts and the marks on the field follow a stroke. The pictures wait for its end. */
const Gallery = memo(Pictures, isDragging);

export default function PlacementsPanel() {
  const doc = useActive((active) => active)!;
  chosenNames.use((name) => name);
  useSessionValue((session) => stateOf(session as PlayfieldSession).board);
  // The end of a stroke leaves the document as it is.
  useSyncExternalStore(onLevelChanged, isDragging);
  const session = getPlayfieldSession();
  const level = playfieldOf(doc);
  const { field, list } = placementsOf(doc);
  if (!list) {
    const limit = counted(MAX_PLACEMENT_CELLS, 'cell');
    return <p className="empty">Placements are listed for fields of up to {limit}.</p>;
  }
  return (
    <div className="pf-placements">
      <div className="pf-tally">
        <PieceChips
          level={level}
          chosen={session ? stateOf(session).pose.piece : chosenPiece(doc)}
          onChoose={({ name }) => {
            choosePiece(doc, name);
            void placePiece({ piece: name });
          }}
        />
        {groupsOf(list).map(({ kind, sign, title }) => (
          <p key={kind}>
            <span aria-hidden style={{ color: PLACEMENT_COLOURS[kind] }}>
              {sign}
            </span>
            {title}
          </p>
        ))}
      </div>
      <Gallery field={field} list={list} />
    </div>
  );
}
