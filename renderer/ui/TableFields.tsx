import { MAX_INPUT_BYTES, MAX_SIDE } from '../../src/base/limits.ts';
import { counted } from '../../src/base/words.ts';
import type { ReadOptions } from '../../src/formats/format.ts';
import type { Kind } from '../../src/level/level.ts';
import { CELL_BITS, type CellBits } from '../../src/level/storage.ts';
import { Button } from './buttons.tsx';
import { Field, OptionalNumber, Select } from './fields.tsx';
import { KIND_OPTIONS } from './kind-words.ts';

interface Props<T> {
  value: T;
  onChange(value: T): void;
}

const KINDS = [[undefined, 'By its size'], ...KIND_OPTIONS] as const;

export function KindField(props: Props<Kind | undefined>) {
  return (
    <Field label="Kind">
      <Select options={KINDS} {...props} />
    </Field>
  );
}

export function BitsField(props: Props<CellBits>) {
  return (
    <Field label="Cell size">
      <Select options={CELL_BITS.map((bits) => [bits, counted(bits, 'bit')] as const)} {...props} />
    </Field>
  );
}

interface RowProps {
  chosen: ReadOptions;
  /** What the blank fields come to. */
  found: { width?: number; height?: number; bits?: CellBits };
  /** Widths that use every element, each with what its button says. */
  fitting: (readonly [width: number, text: string])[];
  /** The end of the slider. */
  widest: number;
  onChange(change: ReadOptions): void;
}

/** How a run of elements is cut into rows of cells. */
export function RowFields({ chosen, found, fitting, widest, onChange }: RowProps) {
  const width = chosen.width ?? found.width ?? 1;
  const number = (name: 'width' | 'height' | 'skip' | 'stride', blank: string | number = '') => (
    <OptionalNumber
      value={chosen[name]}
      min={name === 'skip' ? 0 : 1}
      max={name === 'width' || name === 'height' ? MAX_SIDE : MAX_INPUT_BYTES}
      placeholder={String(blank)}
      onChange={(value) => onChange({ [name]: value })}
    />
  );
  return (
    <>
      <Field label="Width">
        {number('width', found.width)}
        <input
          type="range"
          aria-label="Width slider"
          min={1}
          max={Math.max(widest, width)}
          value={width}
          onChange={({ target }) => onChange({ width: target.valueAsNumber })}
        />
      </Field>
      <div className="row wrap fitting-widths" role="group" aria-label="Widths that fit">
        {fitting.map(([each, text]) => (
          <Button
            key={each}
            aria-pressed={each === width}
            onClick={() => onChange({ width: each, height: undefined, stride: undefined })}
          >
            {text}
          </Button>
        ))}
      </div>
      <Field label="Height">{number('height', found.height ?? 'all')}</Field>
      <Field label="Skip">
        {number('skip', 0)}
        <span className="hint">before row 0</span>
      </Field>
      <Field label="Stride">
        {number('stride', 'a row')}
        <span className="hint">row to row</span>
      </Field>
      <BitsField
        value={chosen.bits ?? found.bits ?? 8}
        onChange={(bits) => onChange({ bits, width: undefined })}
      />
      <KindField value={chosen.kind} onChange={(kind) => onChange({ kind })} />
    </>
  );
}
