import { useState } from 'react';
import { counted } from '../../../src/base/words.ts';
import { runsOf } from '../../../src/draw/region.ts';
import { clipped } from '../../../src/draw/writers.ts';
import { tileSetOf } from '../../../src/level/tile-set.ts';
import type { Doc } from '../../state/documents.ts';
import { editCells } from '../../state/edits.ts';
import { Dialog } from '../../ui/dialogs.tsx';
import { Field } from '../../ui/fields.tsx';
import { ValueInput } from './ValueInput.tsx';
import { chosenValue, makeRoomFor } from './brush-state.ts';
import { selectionOf } from './selection.ts';

export default function ReplaceDialog({ doc, close }: { doc: Doc; close(): void }) {
  const tiles = tileSetOf(doc.level);
  const [from, setFrom] = useState(chosenValue);
  const [to, setTo] = useState(tiles.floor);
  const { grid } = doc.level;
  const selection = selectionOf(doc);
  let count = 0;
  const counter = clipped(
    { grid, write: (_column, _row, _byte, length = 1) => (count += length) },
    selection,
  );
  runsOf(grid, from, (column, row, length) => counter.write(column, row, to, length));

  const run = () => {
    editCells(makeRoomFor(doc, to), 'Replace', (writer) => {
      const inSelection = clipped(writer, selection);
      runsOf(grid, from, (column, row, length) => inSelection.write(column, row, to, length));
    });
    close();
  };
  const valueField = (label: string, value: number, onChange: (value: number) => void) => (
    <Field label={label}>
      <ValueInput live level={doc.level} {...{ label, value, onChange }} />
      <span className="muted ellipsis">{tiles.nameOf(value)}</span>
    </Field>
  );
  return (
    <Dialog title="Replace a value" submit={{ label: 'Replace', disabled: count === 0, run }}>
      {valueField('Find', from, setFrom)}
      {valueField('Replace with', to, setTo)}
      <p className="hint" role="status">
        {counted(count, 'cell')} in the {selection ? 'selection' : 'level'}
      </p>
    </Dialog>
  );
}
