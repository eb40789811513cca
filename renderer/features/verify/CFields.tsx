import { useId } from 'react';
import type { CChoices } from '../../../src/host/verify/c/verify-c.ts';
import type { Kind } from '../../../src/level/level.ts';
import { Checkbox, Field, Select, TextInput } from '../../ui/fields.tsx';
import { VERIFY_KINDS } from './kinds.ts';
import type { CSettings } from './use-c-choices.ts';

interface CFieldsProps {
  kind: Kind;
  choices: CChoices;
  chosen: CSettings;
  onChange(chosen: CSettings): void;
}

const wordsOf = (text: string) => text.match(/\S+/g) ?? [];
const statementsOf = (text: string) => text.split(';').flatMap((each) => each.trim() || []);

export function CFields({ kind, choices, chosen, onChange }: CFieldsProps) {
  const { functions, numbers, tables, failure } = choices;
  const names = { ...choices.names, ...chosen };
  const { build = {} } = chosen;
  const { chosenInputs, typedInputs } = VERIFY_KINDS[kind];
  const tableList = useId();
  const change = (changes: CSettings) => onChange({ ...chosen, ...changes });
  const optionsOf = (all: string[], none: string) => [
    ['', none] as const,
    ...all.map((name) => [name, name] as const),
  ];
  const typed = (
    label: string,
    placeholder: string,
    value: string | undefined,
    take: (text: string) => CSettings,
  ) => (
    <Field key={label} label={label}>
      <TextInput
        className="mono"
        {...{ placeholder }}
        value={value ?? ''}
        onChange={(text) => change(take(text))}
      />
    </Field>
  );
  return (
    <>
      <Field label="Routine">
        <Select
          aria-label="Routine"
          value={names.routine ?? ''}
          options={optionsOf(functions, 'Choose…')}
          onChange={(routine) => onChange({ routine, build })}
        />
      </Field>
      {failure && (
        <p className="callout prose bad" role="alert">
          {failure}
        </p>
      )}
      {names.routine && !failure && (
        <>
          <Field label="Table">
            <TextInput
              className="mono"
              list={tableList}
              placeholder="board, or board[{row} + 2][{column}]"
              value={names.table ?? ''}
              onChange={(table) => change({ table })}
            />
            <datalist id={tableList}>
              {tables.map((name) => (
                <option key={name} value={name} />
              ))}
            </datalist>
          </Field>
          {chosenInputs.map(([key, label]) => (
            <Field key={key} label={label}>
              <Select
                aria-label={label}
                value={names[key] ?? ''}
                options={optionsOf(key === 'mask' ? [...numbers, ...tables] : numbers, 'None')}
                onChange={(name) => change({ [key]: name })}
              />
            </Field>
          ))}
          <Checkbox
            label="A true answer means that the way is free"
            checked={names.invert ?? false}
            onChange={(invert) => change({ invert })}
          />
        </>
      )}
      <details open={failure ? true : undefined}>
        <summary>Other inputs, and the build</summary>
        <div className="stack">
          {typedInputs.map(([key, label, example]) =>
            typed(label, example, names[key], (text) => ({ [key]: text })),
          )}
          {typed('Set first', 'dx = 0; now = &pieces[{piece}]', names.set?.join('; '), (text) => ({
            set: statementsOf(text),
          }))}
          {typed('Call once', 'initPieces', names.init?.join('; '), (text) => ({
            init: statementsOf(text),
          }))}
          {typed('Macros', 'WIDTH=10 LOG(...)=', build.defines?.join(' '), (text) => ({
            build: { ...build, defines: wordsOf(text) },
          }))}
          {typed(
            'Include folders',
            '../include; ../lib',
            build.includeDirs?.join('; '),
            (text) => ({ build: { ...build, includeDirs: statementsOf(text) } }),
          )}
        </div>
      </details>
    </>
  );
}
