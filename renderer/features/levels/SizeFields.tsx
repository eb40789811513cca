import { MAX_SIDE } from '../../../src/base/limits.ts';
import { Field, NumberInput } from '../../ui/fields.tsx';

export interface Size {
  width: number;
  height: number;
}

interface Props {
  size: Size;
  smallest?: Size;
  onChange(size: Size): void;
}

export function SizeFields({ size, smallest, onChange }: Props) {
  const side = (key: keyof Size, label: string) => (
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
