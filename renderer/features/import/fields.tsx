import type { Kind } from '../../../src/level/level.ts';
import { counted } from '../../../src/base/numbers.ts';
import { CELL_BITS, type CellBits } from '../../../src/level/storage.ts';
import { Field, Select } from '../../ui/fields.tsx';

interface Props<T> {
  value: T;
  onChange(value: T): void;
}

const KINDS = [
  [undefined, 'By its size'],
  ['maze', 'Maze'],
  ['playfield', 'Playfield'],
] as const;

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
