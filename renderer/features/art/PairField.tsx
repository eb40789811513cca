import { Field, NumberInput } from '../../ui/fields.tsx';

interface Props {
  label: string;
  /** What each of the two numbers is called. */
  parts: [string, string];
  value: readonly [number, number];
  min: number;
  max: number;
  onChange(value: [number, number]): void;
}

export function PairField({ label, parts, value, onChange, ...range }: Props) {
  return (
    <Field label={label}>
      {parts.map((part, index) => (
        <NumberInput
          key={part}
          live
          aria-label={`${label}: ${part}`}
          value={value[index]}
          onChange={(number) => onChange(index === 0 ? [number, value[1]] : [value[0], number])}
          {...range}
        />
      ))}
      <span className="hint">{parts.join(', ')}</span>
    </Field>
  );
}
