import { type ComponentProps, type KeyboardEvent, type ReactNode, useState } from 'react';
import { hex, parseInteger } from '../../src/base/numbers.ts';

/** A caption and its control, or several controls that have their own `aria-label`. */
export function Field({ label, children }: { label: string; children: ReactNode }) {
  return (
    <label className="field">
      <span>{label}</span>
      <span className="row">{children}</span>
    </label>
  );
}

type InputProps = Omit<ComponentProps<'input'>, 'value' | 'onChange' | 'min' | 'max'>;

interface ParsedProps<T> extends InputProps {
  text: string;
  /** Undefined for text that is no value. */
  parse(text: string): T | undefined;
  onChange(value: T): void;
  /** What the field takes, shown while its text is no value. */
  expects?: string;
  /** Reports each valid keystroke, for a preview. Otherwise Enter or leaving the field does. */
  live?: boolean;
}

export function ParsedInput<T>({ text, parse, onChange, expects, live, ...rest }: ParsedProps<T>) {
  const [draft, setDraft] = useState<string>();
  const invalid = draft !== undefined && parse(draft) === undefined;
  const report = (typed: string | undefined) => {
    const value = typed === undefined || typed === text ? undefined : parse(typed);
    if (value !== undefined) onChange(value);
  };
  const settle = () => {
    if (!live) report(draft);
    setDraft(undefined);
  };
  return (
    <input
      spellCheck={false}
      autoComplete="off"
      {...rest}
      value={draft ?? text}
      aria-invalid={invalid}
      data-typing={draft === undefined ? undefined : ''}
      onChange={({ target }) => {
        setDraft(target.value);
        const wrong = parse(target.value) === undefined;
        target.setCustomValidity(wrong ? (expects ?? 'This is not a value for this field.') : '');
        if (live) report(target.value);
      }}
      onBlur={({ target }) => {
        // In a dialog it stays, and holds up the main button: "5000" must not pass for 500.
        if (invalid && target.form) return;
        target.setCustomValidity('');
        settle();
      }}
      onKeyDown={(event) => {
        if (event.key === 'Enter' && event.currentTarget.reportValidity()) settle();
        if (['Escape', 'ArrowUp', 'ArrowDown'].includes(event.key)) {
          event.currentTarget.setCustomValidity('');
          setDraft(undefined);
        }
        rest.onKeyDown?.(event);
      }}
    />
  );
}

interface TextProps extends InputProps {
  value: string;
  onChange(value: string): void;
  live?: boolean;
}

export function TextInput({ value, ...rest }: TextProps) {
  return <ParsedInput text={value} parse={(text) => text} {...rest} />;
}

interface NumberProps extends InputProps {
  /** Undefined shows the placeholder. */
  value: number | undefined;
  onChange(value: number): void;
  min: number;
  max: number;
  /** Shows the value in hex. Any radix can be typed. */
  hexDigits?: number;
  live?: boolean;
}

function stepByArrows(
  event: KeyboardEvent,
  value: number | undefined,
  { min, max, onChange }: Pick<NumberProps, 'min' | 'max' | 'onChange'>,
): void {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const next = (value ?? min) + step;
  if (next >= min && next <= max) onChange(next);
}

export function NumberInput({ value, min, max, hexDigits, ...rest }: NumberProps) {
  const show = (number: number) => (hexDigits ? hex(number, hexDigits) : String(number));
  const inRange = (number?: number) =>
    number !== undefined && number >= min && number <= max ? number : undefined;
  return (
    <ParsedInput
      className="number"
      text={value === undefined ? '' : show(value)}
      parse={(text) => inRange(parseInteger(text))}
      expects={`A whole number from ${show(min)} to ${show(max)}.`}
      onKeyDown={(event) => stepByArrows(event, value, { min, max, ...rest })}
      {...rest}
    />
  );
}

interface SelectProps<T> extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  value: T;
  options: readonly (readonly [value: T, text: string])[];
  onChange(value: T): void;
}

export function Select<T>({ value, options, onChange, ...rest }: SelectProps<T>) {
  return (
    <select
      {...rest}
      value={String(value)}
      onChange={({ target }) => onChange(options[target.selectedIndex][0])}
    >
      {options.map(([option, text]) => (
        <option key={String(option)} value={String(option)}>
          {text}
        </option>
      ))}
    </select>
  );
}

interface CheckboxProps {
  label: ReactNode;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({ label, onChange, ...rest }: CheckboxProps) {
  return (
    <label className="checkbox">
      <input type="checkbox" {...rest} onChange={({ target }) => onChange(target.checked)} />
      {label}
    </label>
  );
}

interface OptionalProps {
  value: number | undefined;
  onChange(value: number | undefined): void;
  min: number;
  max: number;
  /** What holds while the field is left blank. */
  placeholder: string;
}

export function OptionalNumber({ value, onChange, min, max, placeholder }: OptionalProps) {
  const parse = (text: string) => {
    const number = parseInteger(text);
    if (text.trim() === '') return { number };
    return number !== undefined && number >= min && number <= max ? { number } : undefined;
  };
  return (
    <ParsedInput
      live
      className="number"
      text={String(value ?? '')}
      placeholder={placeholder}
      expects={`A whole number from ${min} to ${max}, or nothing.`}
      parse={parse}
      onChange={({ number }) => onChange(number)}
      onKeyDown={(event) =>
        stepByArrows(event, value ?? parseInteger(placeholder), { min, max, onChange })
      }
    />
  );
}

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
