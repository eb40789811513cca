import { Field, NumberInput } from './fields.tsx';

const POINT_PARTS = ['x', 'y'];
export const SIZE_PARTS = ['width', 'height'];

interface PairProps {
  label: string;
  /** For a screen reader, where the label alone does not say whose pair it is. */
  name?: string;
  /** What each of the two numbers is called. */
  parts?: string[];
  value: readonly number[];
  min: number;
  max: number;
  live?: boolean;
  onChange(value: [number, number]): void;
}

export function PairInputs(props: PairProps) {
  const { label, name = label, parts = POINT_PARTS, value, onChange, ...rest } = props;
  return parts.map((part, index) => (
    <NumberInput
      key={part}
      aria-label={`${name} ${part}`}
      value={value[index]}
      onChange={(number) => onChange(index === 0 ? [number, value[1]] : [value[0], number])}
      {...rest}
    />
  ));
}

export function PairField(props: PairProps) {
  return (
    <Field label={props.label}>
      <PairInputs {...props} />
      <span className="hint">{(props.parts ?? POINT_PARTS).join(', ')}</span>
    </Field>
  );
}
