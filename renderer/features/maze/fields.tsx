import { type ReactNode, useState } from 'react';
import * as v from 'valibot';
import { MAZE_LIMITS } from '../../../src/level/maze-rules.ts';
import { type ValueSet, ValueSetSchema } from '../../../src/level/value-set.ts';
import { valueSetText } from '../../../src/maze/wording.ts';
import { Field, ParsedInput } from '../../ui/fields.tsx';

export const COORDINATE = { min: -MAZE_LIMITS.coordinate, max: MAZE_LIMITS.coordinate };
export const OFFSET = { min: -MAZE_LIMITS.sprite, max: MAZE_LIMITS.sprite };
export const SPEED = { min: 1, max: MAZE_LIMITS.speed };

function parseValueSet(text: string): ValueSet | undefined {
  const members =
    text
      .replace(/\s*-\s*/g, '-')
      .replace(/&\s+/g, '&')
      .match(/[^\s,;]+/g) ?? [];
  return v.is(ValueSetSchema, members) ? members : undefined;
}

interface ValueSetProps {
  label: string;
  /** For a screen reader, where the label alone does not say whose set it is. */
  name?: string;
  value: ValueSet;
  /** The table in the game's source that gives the set, which then cannot be typed. */
  from?: string;
  onChange(value: ValueSet): void;
}

export function ValueSetField({ label, name = label, value, from, onChange }: ValueSetProps) {
  return (
    <Field label={label}>
      <ParsedInput
        className="mono"
        aria-label={name}
        placeholder="none"
        text={valueSetText(value)}
        parse={parseValueSet}
        expects="Bytes, ranges and bit masks, such as 0x01-0x0C, 0x55, &0x80."
        readOnly={from !== undefined}
        onChange={onChange}
      />
      {from && <span className="hint ellipsis">from {from}</span>}
    </Field>
  );
}

/** A folded group of rules. `summary` says what they are without unfolding it. */
export function Group(props: { title: string; summary: string; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <details className="maze-group" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {props.title} <span className="hint ellipsis">{props.summary}</span>
      </summary>
      {open && <div className="stack">{props.children}</div>}
    </details>
  );
}
