import { useCallback, useMemo, useState } from 'react';
import type { ReadOptions } from '../../../src/formats/format.ts';
import { attempt, InputError } from '../../../src/base/errors.ts';
import { describeForm } from '../../../src/formats/storage/wording.ts';
import { counted } from '../../../src/base/words.ts';
import { Segmented } from '../../ui/buttons.tsx';
import { Dialog } from '../../ui/dialogs.tsx';
import { ProposalView } from '../../ui/proposal/ProposalView.tsx';
import { useProposal } from '../../ui/proposal/use-proposal.ts';
import { Remarks } from '../../ui/Remarks.tsx';
import { StorageFields } from '../../ui/StorageFields.tsx';
import { RowFields } from '../../ui/TableFields.tsx';
import { describeSize, Thumbnail } from '../../ui/Thumbnail.tsx';
import type { Imported } from '../files/api.ts';
import { Pattern } from './Pattern.tsx';
import { drawMasks, masksOf, type PickedPieces, piecesFrom } from './pieces.ts';
import { type ListedTable, likeliestLevel, previewOf } from './preview.ts';
import './source.css';
import { TableList } from './TableList.tsx';

/** A table, with the file that it is written in, or a set of pieces. */
export type Picked = (Imported & { path: string }) | PickedPieces;

const SLIDER_END = 128;
const VIEWS = [
  ['art', 'Art'],
  ['pattern', 'Pattern'],
  ['hex', 'Hex'],
] as const;

function notesOn({ suggested = {}, forms }: ListedTable, chosen: ReadOptions): string[] {
  const holds = (name: keyof ReadOptions) =>
    suggested[name] !== undefined && suggested[name] === chosen[name];
  if (forms)
    return describeForm(chosen) === describeForm(suggested)
      ? [`it seems to be stored ${describeForm(chosen)}`]
      : [];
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
  entries: ListedTable[];
  /** The table is for a level that has rules already, so none are proposed. */
  keepsRules?: boolean;
  onPick(picked: Picked): void;
}

export function TablePicker({ title, action, entries, keepsRules, onPick }: Props) {
  const [entry, setEntry] = useState(() => likeliestLevel(entries));
  const [chosen, setChosen] = useState<ReadOptions>(entry.suggested ?? {});
  const [view, setView] = useState<(typeof VIEWS)[number][0]>('art');
  const choose = useCallback((next: ListedTable) => {
    setEntry(next);
    setChosen(next.suggested ?? {});
  }, []);
  const onChange = (change: ReadOptions) => setChosen({ ...chosen, ...change });
  const masks = useMemo(() => entry.pieces && masksOf(entry, entries), [entry, entries]);
  const pieces = useMemo(() => masks && piecesFrom(masks, entry.sprites), [masks, entry]);
  const outcome = useMemo(
    () => (masks ? undefined : attempt(() => previewOf(entry, chosen))),
    [entry, chosen, masks],
  );
  const preview = outcome instanceof InputError ? undefined : outcome;
  const { proposed } = useProposal(preview?.level, entry);
  const level = keepsRules ? preview?.level : proposed?.level;
  const grid = useMemo(() => (masks ? drawMasks(masks) : level?.grid), [masks, level]);
  const size = pieces
    ? `${counted(pieces.length, 'piece')}: ${pieces.map(({ name }) => name).join(' ')}`
    : level && describeSize(level);
  const label = `Preview, ${size}`;
  const caption = (
    <div className="row source-caption">
      <span className="muted spacer ellipsis">{size}</span>
      {!pieces && <Segmented label="View" value={view} options={VIEWS} onChange={setView} />}
    </div>
  );
  const submit = () =>
    onPick(
      pieces
        ? { pieces, label: entry.label, windowOrigin: entry.windowOrigin }
        : { level: level!, options: preview!.options, notes: [], path: entry.scanned.source.name },
    );
  return (
    <Dialog
      title={title}
      width="large"
      submit={{ label: pieces ? 'Take as the piece set' : action, disabled: !grid, run: submit }}
    >
      <div className="columns source-picker">
        <TableList entries={entries} chosen={entry} onChoose={choose} />
        {proposed && !keepsRules && view !== 'pattern' ? (
          <ProposalView {...{ proposed, view, label }}>{caption}</ProposalView>
        ) : (
          <div className="stack">
            {level && view !== 'pattern' ? (
              <Thumbnail {...{ level, view, label }} />
            ) : (
              <Pattern {...{ grid, label }} />
            )}
            {caption}
          </div>
        )}
        <div className="stack">
          {pieces ? (
            <p className="hint">
              These are pieces, a column for each. They go into the playfield in hand, or else into
              a new one. If they come out mirrored, swap x and y in the Pieces panel.
            </p>
          ) : (
            <>
              <RowFields
                {...{ chosen, onChange }}
                found={{ ...grid, bits: level?.table.bits }}
                fitting={preview?.widths.map((width) => [width, String(width)]) ?? []}
                widest={SLIDER_END}
              />
              <StorageFields
                hasLabels
                {...{ chosen, onChange }}
                forms={entry.forms ?? []}
                onReset={(options) => setChosen({ ...options, kind: chosen.kind })}
              />
            </>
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
