import { useCallback, useMemo, useState } from 'react';
import type { ReadOptions } from '../../../src/formats/format.ts';
import { attempt } from '../../../src/formats/source/syntax/source-text.ts';
import { InputError } from '../../../src/level/errors.ts';
import { counted } from '../../../src/level/numbers.ts';
import type { Piece } from '../../../src/level/playfield-rules.ts';
import { Segmented } from '../../ui/buttons.tsx';
import { Dialog } from '../../ui/dialogs.tsx';
import { Thumbnail } from '../../ui/Thumbnail.tsx';
import { Remarks } from '../../ui/Remarks.tsx';
import type { Imported } from '../files/api.ts';
import '../import/import.css';
import { Pattern } from './Pattern.tsx';
import { drawMasks, masksOf, piecesFrom } from './pieces.ts';
import { type Entry, likeliestLevel, previewOf } from './preview.ts';
import './source.css';
import { TableControls } from './TableControls.tsx';
import { TableList } from './TableList.tsx';

/** A table, with the file that it is written in, or a set of pieces. */
export type Picked = (Imported & { path: string }) | { pieces: Piece[]; label: string };

const PREVIEW = { width: 520, height: 400 };
const VIEWS = [
  ['pattern', 'Pattern'],
  ['art', 'Art'],
  ['hex', 'Hex'],
] as const;

function notesOn({ suggested = {} }: Entry, chosen: ReadOptions): string[] {
  const holds = (name: keyof ReadOptions) =>
    suggested[name] !== undefined && suggested[name] === chosen[name];
  return [
    ...(holds('bits') ? ['it is written in binary, so each bit is taken as a tile'] : []),
    ...(holds('skip') || holds('height')
      ? ['the rows are taken to be the lines of equal length']
      : []),
  ];
}

function problemOf({ reason, place }: InputError): string {
  return place.line ? `Line ${place.line}, column ${place.column}: ${reason}` : reason;
}

interface Props {
  title: string;
  action: string;
  entries: Entry[];
  onPick(picked: Picked): void;
}

export function TablePicker({ title, action, entries, onPick }: Props) {
  const [entry, setEntry] = useState(() => likeliestLevel(entries));
  const [chosen, setChosen] = useState<ReadOptions>(entry.suggested ?? {});
  const [view, setView] = useState<(typeof VIEWS)[number][0]>('pattern');
  const choose = useCallback((next: Entry) => {
    setEntry(next);
    setChosen(next.suggested ?? {});
  }, []);
  const masks = useMemo(() => entry.pieces && masksOf(entry, entries), [entry, entries]);
  const pieces = useMemo(() => masks && piecesFrom(masks), [masks]);
  const outcome = useMemo(
    () => (masks ? undefined : attempt(() => previewOf(entry, chosen))),
    [entry, chosen, masks],
  );
  const preview = outcome instanceof InputError ? undefined : outcome;
  const level = preview?.level;
  const grid = useMemo(() => (masks ? drawMasks(masks) : level?.grid), [masks, level]);
  const size = pieces
    ? `${counted(pieces.length, 'piece')}: ${pieces.map(({ name }) => name).join(' ')}`
    : level && `${level.grid.width} × ${level.grid.height} ${level.kind}`;
  const label = `Preview, ${size}`;
  const submit = () =>
    onPick(
      pieces
        ? { pieces, label: entry.label }
        : { level: level!, options: preview!.options, notes: [], path: entry.scanned.source.name },
    );
  return (
    <Dialog
      title={title}
      width={1080}
      submit={{ label: pieces ? 'Take as the piece set' : action, disabled: !grid, run: submit }}
    >
      <div className="source-picker">
        <TableList entries={entries} chosen={entry} onChoose={choose} />
        <div className="stack">
          {level && view !== 'pattern' ? (
            <Thumbnail {...PREVIEW} {...{ level, view, label }} />
          ) : (
            <Pattern {...PREVIEW} {...{ grid, label }} />
          )}
          <div className="row source-caption">
            <span className="muted spacer ellipsis">{size}</span>
            {!pieces && <Segmented label="View" value={view} options={VIEWS} onChange={setView} />}
          </div>
        </div>
        <div className="stack import-side">
          {pieces ? (
            <p className="hint">
              These are 16-bit piece masks, a column for each piece. They go into the playfield in
              hand, or else into a new one. Which bit is the top left is a rule of that playfield.
            </p>
          ) : (
            <TableControls
              {...{ chosen, preview }}
              onChange={(change) => setChosen({ ...chosen, ...change })}
            />
          )}
          <Remarks
            problem={outcome instanceof InputError ? problemOf(outcome) : undefined}
            notes={preview && [...notesOn(entry, chosen), ...preview.notes]}
          />
        </div>
      </div>
    </Dialog>
  );
}
