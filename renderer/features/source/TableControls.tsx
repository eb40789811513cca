import type { ReadOptions } from '../../../src/formats/format.ts';
import type { Suggestion } from '../../../src/formats/storage/suggest.ts';
import { MAX_INPUT_BYTES, MAX_SIDE } from '../../../src/base/limits.ts';
import { Button } from '../../ui/buttons.tsx';
import { Field } from '../../ui/fields.tsx';
import { OptionalNumber } from '../../ui/OptionalNumber.tsx';
import { StorageFields } from '../../ui/StorageFields.tsx';
import { BitsField, KindField } from '../import/fields.tsx';
import type { Preview } from './preview.ts';

const SLIDER_WIDTH = 128;

interface Props {
  chosen: ReadOptions;
  preview?: Preview;
  forms: Suggestion[];
  onChange(change: ReadOptions): void;
  onReset(options: ReadOptions): void;
}

/** A blank field is worked out from the source, and shows what that gave. */
export function TableControls({ chosen, preview, forms, onChange, onReset }: Props) {
  const { grid, table } = preview?.level ?? {};
  const width = chosen.width ?? grid?.width ?? 1;
  const number = (
    name: 'width' | 'height' | 'skip' | 'stride',
    placeholder: string | number = '',
  ) => (
    <OptionalNumber
      value={chosen[name]}
      min={name === 'skip' ? 0 : 1}
      max={name === 'width' || name === 'height' ? MAX_SIDE : MAX_INPUT_BYTES}
      placeholder={String(placeholder)}
      onChange={(value) => onChange({ [name]: value })}
    />
  );
  return (
    <>
      <Field label="Width">
        {number('width', grid?.width)}
        <input
          type="range"
          aria-label="Width slider"
          min={1}
          max={Math.max(SLIDER_WIDTH, width)}
          value={width}
          onChange={({ target }) => onChange({ width: target.valueAsNumber })}
        />
      </Field>
      <div className="row wrap source-widths" role="group" aria-label="Widths that fit">
        {preview?.widths.map((each) => (
          <Button
            key={each}
            className="import-size"
            aria-pressed={each === width}
            onClick={() => onChange({ width: each, height: undefined, stride: undefined })}
          >
            {each}
          </Button>
        ))}
      </div>
      <Field label="Height">
        {number('height', grid?.height)}
        <span className="hint">can span labels</span>
      </Field>
      <Field label="Skip">
        {number('skip', 0)}
        <span className="hint">before row 0</span>
      </Field>
      <Field label="Stride">
        {number('stride', 'a row')}
        <span className="hint">row to row</span>
      </Field>
      <BitsField
        value={chosen.bits ?? table?.bits ?? 8}
        onChange={(bits) => onChange({ bits, width: undefined })}
      />
      <KindField value={chosen.kind} onChange={(kind) => onChange({ kind })} />
      <StorageFields hasLabels {...{ chosen, forms, onChange, onReset }} />
    </>
  );
}
