import { parseInteger } from '../../src/base/numbers.ts';
import { ParsedInput, stepByArrows } from './fields.tsx';

interface Props {
  value: number | undefined;
  onChange(value: number | undefined): void;
  min: number;
  max: number;
  /** What holds while the field is left blank. */
  placeholder: string;
}

export function OptionalNumber({ value, onChange, min, max, placeholder }: Props) {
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
