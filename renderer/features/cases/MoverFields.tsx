import type { Start } from '../../../src/level/cases.ts';
import { hasRule, KIND_TRAITS, moverNames } from '../../../src/level/kinds.ts';
import type { Level } from '../../../src/level/level.ts';
import { Field, Select, TextInput } from '../../ui/fields.tsx';

const LABELS = { actor: 'Actor', piece: 'Piece' };

interface MoverProps {
  level: Level;
  start: Start;
  onChange(start: Start): void;
}

/** Who moves in a case. A name that the rules no longer have is listed, so that it can be changed. */
export function MoverFields({ level, start, onChange }: MoverProps) {
  const key = KIND_TRAITS[level.kind].words.mover;
  const names = moverNames(level);
  const chosen = start[key] ?? names[0];
  const options = [...new Set([...names, chosen])].map((name) => [name, name] as const);
  return (
    <>
      {options.length > 1 && (
        <Field label={LABELS[key]}>
          <Select
            value={chosen}
            options={options}
            onChange={(name) => onChange({ ...start, [key]: name })}
          />
        </Field>
      )}
      {hasRule(level, 'pieces') && (
        <Field label="Queue">
          <TextInput
            live
            className="mono"
            placeholder="in order"
            value={start.queue ?? ''}
            onChange={(queue) => onChange({ ...start, queue: queue || undefined })}
          />
        </Field>
      )}
    </>
  );
}
