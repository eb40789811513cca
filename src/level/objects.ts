import * as v from 'valibot';
import { MAX_INPUT_BYTES } from '../base/limits.ts';
import { integer, pair } from '../base/schema.ts';
import { MAZE_LIMITS } from './maze-rules.ts';
import { faultInFields, type ObjectField, parseField, ROOM } from './object-fields.ts';

export const MAX_OBJECTS = 4096;
export const OBJECT_CHECKS = ['reach', 'walls', 'none'] as const;

/** What a field can hold at all. */
export const FIELD_RANGE = { min: -(2 ** 31), max: 2 ** 32 - 1 };

const Value = integer(FIELD_RANGE.min, FIELD_RANGE.max);

/** A list in the user's source of things that stand on the level, or an actor's start there. */
export const ObjectListSchema = v.pipe(
  v.strictObject({
    path: v.string(),
    /** A table of records or, with commas between them, a table, constant or variable for each field. */
    label: v.pipe(v.string(), v.nonEmpty('a list of objects needs a label')),
    fields: v.pipe(
      v.array(v.string()),
      v.maxLength(32),
      v.check(
        (fields) => !faultInFields(fields),
        ({ input }) => faultInFields(input)!,
      ),
    ),
    /** Only the records whose `room` field has this value are on this level. */
    room: v.optional(Value),
    /** Elements before the first record. */
    skip: v.optional(integer(0, MAX_INPUT_BYTES)),
    /** A record that begins with this value ends the list. */
    end: v.optional(Value),
    /** A constant or variable that counts the records. */
    count: v.optional(v.string()),
    /** In pixels. Left out, an object is as large as a tile. */
    size: v.optional(pair(1, MAZE_LIMITS.sprite)),
    /** What the check asks of each: to be within reach, only to be out of walls, or nothing. */
    check: v.optional(v.picklist(OBJECT_CHECKS)),
    /** The list's first record is this actor's start. */
    actor: v.optional(v.string()),
  }),
  v.check(
    ({ fields, room }) =>
      (room !== undefined) === fields.some((text) => parseField(text)?.name === ROOM),
    'a list with a room field needs the number of this room, and no other list takes one',
  ),
  v.check(
    ({ fields, label }) => !label.includes(',') || label.split(',').length === fields.length,
    'a list with several labels needs one field for each',
  ),
);

/** A number for each of the list's fields. */
export type ObjectRecord = number[];

/** What is read from the source. No level file keeps it. */
export interface ObjectsRead {
  /** Only those on this level. */
  records: ObjectRecord[];
  /** For each field, the names that the source has for its values. */
  names: Record<number, string>[];
  /** Where each record stood when it was read. */
  places: { file: string; line: number; column: number }[];
}

export type ObjectLink = v.InferOutput<typeof ObjectListSchema>;
export type ObjectList = ObjectLink & Partial<ObjectsRead>;

/** What a level file keeps of a list. */
export function linkOf(list: ObjectList): ObjectLink {
  const { records: _records, names: _names, places: _places, ...link } = list;
  return link;
}

export function fieldsOf({ fields }: Pick<ObjectLink, 'fields'>): ObjectField[] {
  return fields.map((text) => parseField(text)!);
}

export function nameOfList({ actor, label }: ObjectLink): string {
  return actor === undefined ? label : `${actor}'s start`;
}

/** The lists with one more. It takes the place of a link to the same records, or the same start. */
export function withList(lists: ObjectList[] = [], link: ObjectLink): ObjectList[] {
  const same = lists.findIndex(
    ({ path, label, room, actor }) =>
      (actor !== undefined && actor === link.actor) ||
      (path === link.path && label === link.label && room === link.room),
  );
  return same < 0 ? [...lists, link] : lists.with(same, link);
}

/** Rooms are tables that are named alike, and numbered at the end. */
export function roomOf({ links }: { links: { label?: string }[] }) {
  const [, stem, digits] = /^(.*?)(\d+)$/.exec(links[0]?.label ?? '') ?? [];
  return digits === undefined ? undefined : { stem, number: Number(digits) };
}
