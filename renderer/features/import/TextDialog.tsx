import { basename } from 'pathe';
import { useCallback, useState } from 'react';
import type { InputFile, ReadOptions } from '../../../src/formats/format.ts';
import { readLevel } from '../../../src/formats/formats.ts';
import { listPictures } from '../../../src/formats/text-picture/codec.ts';
import { KindField } from '../../ui/TableFields.tsx';
import { openDialog } from '../../ui/dialogs.tsx';
import { Checkbox, Field, NumberInput } from '../../ui/fields.tsx';
import type { Imported } from '../files/api.ts';
import { ImportDialog } from './ImportDialog.tsx';

const SPACE = 0x20;

interface Props {
  file: InputFile;
  count: number;
  onOpen(imported?: Imported): void;
}

function TextDialog({ file, count, onOpen }: Props) {
  const [chosen, setChosen] = useState<ReadOptions>(count > 1 ? { label: '1' } : {});
  const choose = (change: ReadOptions) => setChosen({ ...chosen, ...change });
  const read = useCallback(() => readLevel(file, chosen), [file, chosen]);
  return (
    <ImportDialog title={`Open ${basename(file.name)}`} read={read} onOpen={onOpen}>
      {count > 1 && (
        <Field label="Picture">
          <NumberInput
            live
            value={Number(chosen.label)}
            min={1}
            max={count}
            onChange={(number) => choose({ label: String(number) })}
          />
          <span className="hint">of {count}</span>
        </Field>
      )}
      <Checkbox
        label="Fill any short row with spaces"
        checked={chosen.empty === SPACE}
        onChange={(on) => choose({ empty: on ? SPACE : undefined })}
      />
      <KindField value={chosen.kind} onChange={(kind) => choose({ kind })} />
    </ImportDialog>
  );
}

export function importText(file: InputFile): Promise<Imported | undefined> {
  const count = listPictures(file).length;
  return openDialog<Imported>((close) => <TextDialog {...{ file, count }} onOpen={close} />);
}
