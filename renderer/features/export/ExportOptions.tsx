import * as v from 'valibot';
import { MAX_SIDE } from '../../../src/base/limits.ts';
import type { ExportSettings } from '../../../src/level/exports.ts';
import { hasRule, KIND_TRAITS } from '../../../src/level/kinds.ts';
import type { Level } from '../../../src/level/level.ts';
import { isPlain } from '../../../src/level/storage.ts';
import { ValueSetSchema } from '../../../src/level/value-set.ts';
import { FormFields, ListInput } from '../../ui/StorageFields.tsx';
import { BitsField } from '../../ui/TableFields.tsx';
import { Checkbox, Field, OptionalNumber, ParsedInput, TextInput } from '../../ui/fields.tsx';
import { KIND_WORDS } from '../../ui/kind-words.ts';

interface Props {
  level: Level;
  format: string;
  settings: ExportSettings;
  onChange(change: ExportSettings): void;
}

const FORM = ['packed', 'rowEnd', 'end', 'header'] as const;
const USED_BY: Record<string, (keyof ExportSettings)[] | undefined> = {
  bin: ['bits', 'stride', ...FORM],
  source: ['label', 'bits', 'stride', 'constants', 'offsetsOf', 'pieces', 'rowPointers', ...FORM],
  fumen: ['url'],
};

/** Only the settings that `format` has a use for, and that are set. */
export function settingsFor(format: string, settings: ExportSettings): ExportSettings {
  const keys = (USED_BY[format] ?? []).filter((key) => settings[key] || settings[key] === 0);
  return Object.fromEntries(keys.map((key) => [key, settings[key]]));
}

function parseBytes(text: string) {
  const members = text.split(/[\s,]+/).filter(Boolean);
  return v.is(ValueSetSchema, members) ? members : undefined;
}

export function ExportOptions({ level, format, settings, onChange }: Props) {
  const has = (key: keyof ExportSettings) => USED_BY[format]?.includes(key);
  const checkbox = (key: 'constants' | 'pieces' | 'url', label: string) =>
    has(key) && (
      <Checkbox
        label={label}
        checked={settings[key] ?? false}
        onChange={(on) => onChange({ [key]: on })}
      />
    );
  if (!USED_BY[format]) return null;
  return (
    <div className="export-options">
      {has('label') && (
        <Field label="Label">
          <TextInput
            live
            value={settings.label ?? ''}
            placeholder={KIND_TRAITS[level.kind].words.table}
            onChange={(label) => onChange({ label })}
          />
        </Field>
      )}
      {has('bits') && (
        <BitsField
          value={settings.bits ?? level.table.bits}
          onChange={(bits) => onChange({ bits })}
        />
      )}
      {has('stride') && (
        <Field label="Stride">
          <OptionalNumber
            value={settings.stride}
            min={1}
            max={MAX_SIDE * 2}
            placeholder="a row"
            onChange={(stride) => onChange({ stride })}
          />
        </Field>
      )}
      {has('offsetsOf') && (
        <Field label="Offsets of">
          <ParsedInput
            live
            text={settings.offsetsOf?.join(', ') ?? ''}
            placeholder="bytes, as in 0x0E"
            expects="Bytes or ranges, as in 0x0E, 0x10-0x13."
            parse={parseBytes}
            onChange={(set) => onChange({ offsetsOf: set.length > 0 ? set : undefined })}
          />
        </Field>
      )}
      {checkbox('constants', KIND_WORDS[level.kind].constants)}
      {hasRule(level, 'pieces') && checkbox('pieces', 'Piece masks')}
      {has('packed') && (
        <details
          className="storage-parts"
          open={!isPlain(settings) || !isPlain(level.table) || undefined}
        >
          <summary>Runs, marks, header…</summary>
          <div className="export-options">
            <FormFields chosen={settings} onChange={onChange} />
            {has('rowPointers') && (
              <Field label="Pointers">
                <ListInput
                  name="rowPointers"
                  example="rows"
                  chosen={settings}
                  onChange={onChange}
                />
              </Field>
            )}
          </div>
        </details>
      )}
      {checkbox('url', 'As a URL')}
    </div>
  );
}
