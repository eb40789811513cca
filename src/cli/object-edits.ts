import { InputError } from '../base/errors.ts';
import { parseInteger } from '../base/numbers.ts';
import { counted } from '../base/words.ts';
import type { Level, Maze } from '../level/level.ts';
import { isOwnField } from '../level/object-fields.ts';
import { movedTo, newRecord, positionOf, withObject } from '../level/object-places.ts';
import { fieldsOf, type ObjectList, type ObjectRecord } from '../level/objects.ts';

export interface ObjectEdit {
  /** Counted from 1, as they are listed. */
  object?: number;
  to?: [number, number];
  add?: [number, number];
  set?: string[];
  delete?: boolean;
}

/** The record with one `field=value` applied. A value may be a name that the source has for it. */
function withSetting(list: ObjectList, record: ObjectRecord, setting: string): ObjectRecord {
  const [name, text = ''] = setting.split('=');
  const fields = fieldsOf(list).map((field) => field.name);
  const field = fields.indexOf(name);
  if (field < 0 || !isOwnField(name)) {
    throw new InputError(
      `--set takes one of ${list.label}'s own fields: ${fields.filter(isOwnField).join(', ') || 'it has none'}`,
    );
  }
  const names = Object.entries(list.names?.[field] ?? {});
  const value = parseInteger(names.find(([, known]) => known === text)?.[0] ?? text);
  if (value !== undefined) return record.with(field, value);
  const known = names.map(([, each]) => `, ${each}`).join('');
  throw new InputError(`"${text}" is no value for ${name}; it takes a number${known}`);
}

/** What the options change in one of the level's lists. */
export function editedObjects(level: Maze, number: number, edit: ObjectEdit): Partial<Level> {
  const list = level.objects![number];
  const records = list.records ?? [];
  const isStart = list.actor !== undefined;
  if (isStart && (edit.add || edit.delete)) throw new InputError('a start can only be moved');
  const index = edit.add
    ? records.length
    : (edit.object ?? Number(isStart || records.length === 1)) - 1;
  if (!edit.add && !records[index]) {
    throw new InputError(
      `${list.label} has ${counted(records.length, 'object')} on this level; choose one with --object, from 1`,
    );
  }
  if (edit.delete) return withObject(level, number, index);
  const [x, y] = edit.add ?? edit.to ?? [];
  let record = records[index];
  if (x !== undefined && y !== undefined) {
    record = edit.add ? newRecord(level, list, { x, y }) : movedTo(level, list, record, { x, y });
    const at = positionOf(level, list, record);
    if (at.x !== x || at.y !== y)
      throw new InputError(
        `${list.label} cannot hold the pixel ${x},${y}; the nearest that it can is ${at.x},${at.y}`,
      );
  }
  for (const setting of edit.set ?? []) record = withSetting(list, record, setting);
  return withObject(level, number, index, record);
}
