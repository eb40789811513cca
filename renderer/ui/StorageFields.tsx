import * as v from 'valibot';
import { hex } from '../../src/base/numbers.ts';
import type { ReadOptions } from '../../src/formats/format.ts';
import type { Suggestion } from '../../src/formats/storage/suggest.ts';
import { describeForm, HALF_NAMES, PACKING_NAMES } from '../../src/formats/storage/wording.ts';
import { AXES, PACKINGS, type Storage, StorageSchema } from '../../src/level/storage.ts';
import { parseValue } from '../../src/level/value-set.ts';
import { Field, ParsedInput, Select } from './fields.tsx';
import './storage-fields.css';

type Form = Partial<Storage>;

interface Props {
  chosen: Form;
  onChange(change: Form): void;
}

const RUNS = [
  [undefined, 'None'],
  ...PACKINGS.map(
    (id) => [id, PACKING_NAMES[id].replace(/^./, (first) => first.toUpperCase())] as const,
  ),
] as const;

const FLIPS = [
  [undefined, 'Top left'],
  ['x', 'Top right'],
  ['y', 'Bottom left'],
  ['both', 'Bottom right'],
] as const;

const HALVES = [
  [undefined, 'The whole level'],
  ...AXES.map((axes) => [axes, `The ${HALF_NAMES[axes]}, mirrored`] as const),
] as const;

const LINES = [
  [undefined, 'By rows'],
  [true, 'By columns'],
] as const;

const BIT_ORDERS = [
  [undefined, 'High first'],
  [true, 'Low first'],
] as const;

/** A cell's value, or nothing. */
export function OptionalValue({
  name,
  label,
  chosen,
  onChange,
  placeholder = 'none',
}: Props & { name: 'rowEnd' | 'end' | 'empty'; label?: string; placeholder?: string }) {
  const parse = (text: string) => {
    const value = parseValue(text);
    return value !== undefined || text.trim() === '' ? { [name]: value } : undefined;
  };
  return (
    <ParsedInput
      live
      className="number"
      aria-label={label}
      text={chosen[name] === undefined ? '' : hex(chosen[name])}
      expects="A value, as in 0xFF, or nothing."
      {...{ placeholder, parse, onChange }}
    />
  );
}

export function ListInput({
  name,
  example,
  chosen,
  onChange,
}: Props & { name: 'header' | 'rowPointers'; example: string }) {
  const parse = (text: string) => {
    const items = text.split(/[\s,]+/).filter(Boolean);
    const list = items.length > 0 ? items : undefined;
    return v.is(StorageSchema.entries[name], list) ? { [name]: list } : undefined;
  };
  return (
    <ParsedInput
      live
      text={chosen[name]?.join(', ') ?? ''}
      placeholder={`none, or ${example}`}
      expects={`As in ${example}.`}
      {...{ parse, onChange }}
    />
  );
}

/** Runs, marks and a header. */
export function FormFields(props: Props) {
  return (
    <>
      <Field label="Runs">
        <Select
          options={RUNS}
          value={props.chosen.packed}
          onChange={(packed) => props.onChange({ packed })}
        />
      </Field>
      <Field label="Row end">
        <OptionalValue name="rowEnd" {...props} />
      </Field>
      <Field label="End">
        <OptionalValue name="end" {...props} />
      </Field>
      <Field label="Header">
        <ListInput name="header" example="width, height, -" {...props} />
      </Field>
    </>
  );
}

/** Which cells the table holds, and in what order. */
function OrderFields({ chosen, onChange }: Props) {
  return (
    <>
      <Field label="Holds">
        <Select
          options={HALVES}
          value={chosen.mirror}
          onChange={(mirror) => onChange({ mirror })}
        />
      </Field>
      <Field label="Order">
        <Select
          options={LINES}
          value={chosen.byColumns}
          onChange={(byColumns) => onChange({ byColumns })}
        />
      </Field>
      <Field label="Starts at">
        <Select options={FLIPS} value={chosen.flip} onChange={(flip) => onChange({ flip })} />
      </Field>
      {(chosen.bits ?? 8) < 8 && (
        <Field label="Bit order">
          <Select
            options={BIT_ORDERS}
            value={chosen.lowBitsFirst}
            onChange={(lowBitsFirst) => onChange({ lowBitsFirst })}
          />
        </Field>
      )}
    </>
  );
}

interface StoredProps extends Props {
  /** Only source has labels to point to. */
  hasLabels?: boolean;
  forms: Suggestion[];
  /** Starts again from these options. */
  onReset(options: ReadOptions): void;
}

/** The forms that fit, to choose from, and each part of a form, to set by hand. */
export function StorageFields({ hasLabels, forms, onReset, ...props }: StoredProps) {
  const now = describeForm(props.chosen);
  const offered = [...forms.map(({ options }) => options), {}];
  const names = [...new Set([...offered.map(describeForm), now])];
  return (
    <>
      <Field label="Stored">
        <Select
          className="storage-choice"
          title={now}
          options={names.map((name) => [name, name] as const)}
          value={now}
          onChange={(name) => onReset(offered.find((each) => describeForm(each) === name)!)}
        />
      </Field>
      <details className="storage-parts">
        <summary>Runs, marks, header…</summary>
        <div className="stack">
          <FormFields {...props} />
          {hasLabels && (
            <Field label="Pointers">
              <ListInput name="rowPointers" example="rows_lo, rows_hi" {...props} />
            </Field>
          )}
          <Field label="Empty">
            <OptionalValue name="empty" placeholder="auto" {...props} />
            <span className="hint">fills short rows</span>
          </Field>
          <OrderFields {...props} />
        </div>
      </details>
    </>
  );
}
