import { Plus, Trash2 } from 'lucide-react';
import { memo, useState } from 'react';
import type { Maze } from '../../../src/level/level.ts';
import { IGNORED, ROOM } from '../../../src/level/object-fields.ts';
import { newRecord, recordsOf } from '../../../src/level/object-places.ts';
import {
  FIELD_RANGE,
  fieldsOf,
  MAX_OBJECTS,
  type ObjectList,
  type ObjectRecord,
} from '../../../src/level/objects.ts';
import { letterOfList } from '../../../src/overlays/objects.ts';
import { activeDoc, useActive } from '../../state/documents.ts';
import { usePointer } from '../../state/pointer.ts';
import { Button, RemoveButton } from '../../ui/buttons.tsx';
import { NumberInput, Select } from '../../ui/fields.tsx';
import { changeList, changeObject, choices } from './state.ts';

const ROWS_AT_A_TIME = 50;
const CHECKS = [
  ['reach', 'Check walls and reach'],
  ['walls', 'Check walls only'],
  ['none', 'Check nothing'],
] as const;

function scrollIntoView(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: 'nearest' });
}

interface RowProps extends Pick<ObjectList, 'fields' | 'names'> {
  list: number;
  index: number;
  record: ObjectRecord;
  chosen: boolean;
  isStart: boolean;
}

const Row = memo(function Row({ list, index, record, chosen, isStart, fields, names }: RowProps) {
  const title = `${letterOfList(list)}${index + 1}`;
  const ref = { list, index };
  const inputs = fieldsOf({ fields }).map(({ name }, field) => {
    if (name === ROOM || name === IGNORED) return null;
    const value = record[field];
    const known = Object.entries(names?.[field] ?? {}).map(
      ([each, text]) => [Number(each), text] as const,
    );
    const props = {
      'aria-label': `${title} ${name}`,
      value,
      onChange: (next: number) =>
        changeObject(activeDoc()!, `Change an object’s ${name}`, ref, record.with(field, next)),
    };
    const isNamed = known.length > 1 && known.some(([each]) => each === value);
    return (
      <label key={name} className="row">
        <span className="muted">{name}</span>
        {isNamed ? (
          <Select options={known} {...props} />
        ) : (
          <NumberInput {...FIELD_RANGE} {...props} />
        )}
      </label>
    );
  });
  return (
    <li
      className="row objects-record"
      aria-current={chosen}
      ref={chosen ? scrollIntoView : undefined}
      onFocus={() => !isStart && choices.set(activeDoc()!, ref)}
    >
      <code>{title}</code>
      {inputs}
      {!isStart && (
        <RemoveButton
          label={`Delete ${title}`}
          icon={Trash2}
          onRemove={() => changeObject(activeDoc()!, 'Delete an object', ref)}
        />
      )}
    </li>
  );
});

export function Records({ level, list, chosen }: { level: Maze; list: number; chosen: number }) {
  const owner = level.objects![list];
  const [asked, setAsked] = useState(ROWS_AT_A_TIME);
  const trouble = useActive((doc) => doc.trouble);
  const records = recordsOf(level, owner);
  if (!records) return <p className="empty">{trouble ?? `Reading ${owner.label}…`}</p>;
  const isStart = owner.actor !== undefined;
  const add = () => {
    const { column, row } = usePointer.getState().cursor;
    const { origin, tileSize } = level.rules;
    const at = { x: origin[0] + column * tileSize[0], y: origin[1] + row * tileSize[1] };
    changeObject(
      activeDoc()!,
      'Add an object',
      { list, index: records.length },
      newRecord(level, owner, at),
    );
  };
  // Of a long list, the rows around the one in hand.
  const first = chosen < asked ? 0 : chosen - (chosen % ROWS_AT_A_TIME);
  const shown = records.slice(first, isStart ? 1 : first + asked);
  return (
    <div className="objects-records">
      <ul aria-label={`Objects of ${owner.label}`}>
        {shown.map((record, at) => (
          <Row
            key={first + at}
            {...{ list, record, isStart }}
            index={first + at}
            chosen={first + at === chosen}
            fields={owner.fields}
            names={owner.names}
          />
        ))}
      </ul>
      <div className="row objects-footer">
        {isStart ? (
          <span className="hint">
            It follows Start in the Rules, and is written to {owner.path} on a save.
          </span>
        ) : (
          <>
            <Button icon={Plus} disabled={records.length >= MAX_OBJECTS} onClick={add}>
              Add at the cursor
            </Button>
            {shown.length < records.length && (
              <Button onClick={() => setAsked(asked * 2)}>Show more</Button>
            )}
            <Select
              aria-label="What is checked"
              value={owner.check ?? 'reach'}
              options={CHECKS}
              onChange={(check) => changeList(activeDoc()!, list, { check })}
            />
          </>
        )}
      </div>
    </div>
  );
}
