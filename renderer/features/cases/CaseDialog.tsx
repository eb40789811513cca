import { useMemo, useState } from 'react';
import { parseInteger } from '../../../src/base/numbers.ts';
import { engineFor } from '../../../src/check/check-level.ts';
import { tidyMoves } from '../../../src/debug/moves.ts';
import { runCase } from '../../../src/debug/run-case.ts';
import type { Outcome, SavedCase } from '../../../src/level/cases.ts';
import type { Level } from '../../../src/level/level.ts';
import { Dialog } from '../../ui/dialogs.tsx';
import { Checkbox, Field, NumberInput, ParsedInput, TextInput } from '../../ui/fields.tsx';
import { MoverFields } from './MoverFields.tsx';

type Value = Outcome[string];

const COORDINATE = { min: -(2 ** 20), max: 2 ** 20, live: true };

function parseLike(sample: Value, text: string): Value | undefined {
  if (typeof sample === 'number') return parseInteger(text);
  if (typeof sample === 'string') return text;
  return /^(true|false)$/i.test(text.trim()) ? /true/i.test(text) : undefined;
}

interface ExpectationProps {
  name: string;
  /** Undefined while the case does not care. */
  expected?: Value;
  actual?: Value;
  onChange(expected: Value | undefined): void;
}

function Expectation({ name, expected, actual, onChange }: ExpectationProps) {
  const shown = expected ?? actual!;
  const differs = expected !== undefined && actual !== undefined && expected !== actual;
  return (
    <div className="case-expectation">
      <Checkbox
        label={<code>{name}</code>}
        checked={expected !== undefined}
        onChange={(checked) => onChange(checked ? actual : undefined)}
      />
      <ParsedInput
        live
        className="mono"
        aria-label={`Expected ${name}`}
        disabled={expected === undefined}
        text={String(shown)}
        parse={(text) => parseLike(actual ?? shown, text)}
        expects={typeof shown === 'number' ? 'A whole number.' : 'true or false.'}
        onChange={onChange}
      />
      <span className="bad ellipsis">{differs && `is ${actual}`}</span>
    </div>
  );
}

interface CaseDialogProps {
  title: string;
  level: Level;
  saved: SavedCase;
  onSave(saved: SavedCase): void;
}

export default function CaseDialog({ title, level, saved, onSave }: CaseDialogProps) {
  const [draft, setDraft] = useState(saved);
  const { name, start, moves, expect } = draft;
  const change = (changes: Partial<SavedCase>) => setDraft({ ...draft, ...changes });
  const { outcome, failure } = useMemo(
    () => runCase(engineFor(level), level, { start, moves, expect: {} }),
    [level, start, moves],
  );
  const setExpected = (key: string, value: Value | undefined) => {
    const { [key]: _, ...others } = expect;
    change({ expect: value === undefined ? others : { ...expect, [key]: value } });
  };
  const run = () => onSave({ ...draft, name: name.trim() });
  const disabled = !name.trim() || !outcome || Object.keys(expect).length === 0;
  return (
    <Dialog title={title} width={480} submit={{ label: 'Save case', disabled, run }}>
      <Field label="Name">
        <TextInput live value={name} onChange={(typed) => change({ name: typed })} />
      </Field>
      <Field label="Start">
        {(['x', 'y'] as const).map((axis) => (
          <NumberInput
            key={axis}
            aria-label={`Start ${axis}`}
            {...COORDINATE}
            value={start[axis]}
            onChange={(value) => change({ start: { ...start, [axis]: value } })}
          />
        ))}
      </Field>
      <MoverFields level={level} start={start} onChange={(start) => change({ start })} />
      <Field label="Moves">
        <TextInput
          live
          className="mono"
          value={moves}
          onChange={(typed) => change({ moves: tidyMoves(typed) })}
        />
      </Field>
      {failure && (
        <p className="callout bad" role="alert">
          {failure}.
        </p>
      )}
      <p className="muted">After the last move, expect what is ticked:</p>
      {Object.keys({ ...outcome, ...expect }).map((key) => (
        <Expectation
          key={key}
          name={key}
          expected={expect[key]}
          actual={outcome?.[key]}
          onChange={(value) => setExpected(key, value)}
        />
      ))}
    </Dialog>
  );
}
