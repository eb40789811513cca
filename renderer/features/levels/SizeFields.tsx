import { MAX_SIDE } from '../../../src/base/limits.ts';
import type { GridSize } from '../../../src/level/grid.ts';
import { Field, NumberInput } from '../../ui/fields.tsx';

interface Props {
  size: GridSize;
  smallest?: GridSize;
  onChange(size: GridSize): void;
}

export function SizeFields({ size, smallest, onChange }: Props) {
  const side = (key: keyof GridSize, label: string) => (
    <NumberInput
      live
      aria-label={label}
      min={smallest?.[key] ?? 1}
      max={MAX_SIDE}
      value={size[key]}
      onChange={(value) => onChange({ ...size, [key]: value })}
    />
  );
  return (
    <Field label="Size">
      {side('width', 'Width')}×{side('height', 'Height')}
      <span className="muted">cells</span>
    </Field>
  );
}
