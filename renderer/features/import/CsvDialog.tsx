import { basename } from 'pathe';
import { useCallback, useState } from 'react';
import { InputError } from '../../../src/base/errors.ts';
import { MAX_SIDE } from '../../../src/base/limits.ts';
import { readCsvTable } from '../../../src/formats/csv/rows.ts';
import type { InputFile, ReadOptions } from '../../../src/formats/format.ts';
import { readLevel } from '../../../src/formats/formats.ts';
import { likelyWidths } from '../../../src/formats/likely-widths.ts';
import { decodeText } from '../../../src/formats/text.ts';
import { OptionalValue } from '../../ui/StorageFields.tsx';
import { KindField } from '../../ui/TableFields.tsx';
import { openDialog } from '../../ui/dialogs.tsx';
import { Field, OptionalNumber } from '../../ui/fields.tsx';
import type { Imported } from '../files/api.ts';
import { ImportDialog } from './ImportDialog.tsx';

/** Past this, the file is no single line worth reading twice. */
const LONGEST_LIST = 1 << 20;

interface Props {
  file: InputFile;
  first: ReadOptions;
  /** All its numbers are in one row or one column. */
  isList: boolean;
  onOpen(imported?: Imported): void;
}

function CsvDialog({ file, first, isList, onOpen }: Props) {
  const [chosen, setChosen] = useState(first);
  const onChange = (change: ReadOptions) => setChosen({ ...chosen, ...change });
  const read = useCallback(() => readLevel(file, chosen), [file, chosen]);
  return (
    <ImportDialog title={`Open ${basename(file.name)}`} read={read} onOpen={onOpen}>
      {isList && (
        <>
          <p className="hint">
            The numbers are in one line. Change the width until the picture lines up.
          </p>
          <Field label="Width">
            <OptionalNumber
              value={chosen.width}
              min={1}
              max={MAX_SIDE}
              placeholder="all"
              onChange={(width) => onChange({ width })}
            />
          </Field>
        </>
      )}
      <Field label="Empty">
        <OptionalValue name="empty" placeholder="auto" {...{ chosen, onChange }} />
        <span className="hint">for a blank or -1</span>
      </Field>
      <KindField value={chosen.kind} onChange={(kind) => onChange({ kind })} />
    </ImportDialog>
  );
}

/** Where blank cells keep the file from being read, they start out as the lowest unused value. */
function firstOptions({ bytes }: InputFile): Pick<Props, 'first' | 'isList'> {
  if (bytes.length > LONGEST_LIST) return { first: {}, isList: false };
  const text = decodeText(bytes);
  try {
    const { rows, indent, length } = readCsvTable(text, false);
    if (rows.length > 1 && length > 1) return { first: {}, isList: false };
    const values = rows.flatMap(({ fields }) => [...fields.subarray(indent, indent + length)]);
    return { first: { width: likelyWidths(values)[0] }, isList: true };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const used = new Set(readCsvTable(text, true).rows.flatMap(({ fields }) => [...fields]));
    let empty = 0;
    while (used.has(empty)) empty++;
    return { first: { empty }, isList: false };
  }
}

export function importCsv(file: InputFile): Promise<Imported | undefined> {
  const props = { file, ...firstOptions(file) };
  return openDialog<Imported>((close) => <CsvDialog {...props} onOpen={close} />);
}
