import { InputError } from '../../../base/errors.ts';
import { counted } from '../../../base/words.ts';
import { IGNORED, isPlaceField, ROOM } from '../../../level/object-fields.ts';
import {
  fieldsOf,
  MAX_OBJECTS,
  type ObjectLink,
  type ObjectsRead,
} from '../../../level/objects.ts';
import type { InputFile } from '../../format.ts';
import { scanFile, type ScannedFile } from '../scan.ts';
import { errorAt } from '../syntax/source-text.ts';
import { elementsOf } from '../table.ts';
import { writtenIn } from './from-table.ts';
import { slotNamed, tableCalled, writtenAsRecords } from './from-tokens.ts';
import type { NumberSlot, WrittenList } from './written-list.ts';

/** A list as its file has it. */
export interface ListInSource {
  scanned: ScannedFile;
  /** One for whole records, or one for each field. */
  parts: WrittenList[];
  /** Every record, those of other rooms too. */
  all: NumberSlot[][];
  /** Which of them are on the level. */
  own: number[];
}

const NAME = /^[A-Za-z_][\w.:]*$/;

export function writtenUnder(
  scanned: ScannedFile,
  label: string,
  names: string[],
  cut: Pick<ObjectLink, 'skip' | 'end'> = {},
): WrittenList {
  const { source } = scanned;
  const isTable = scanned.tables.some((table) => table.label === label);
  const slot = names.length === 1 && !isTable && slotNamed(scanned, label);
  if (slot)
    return {
      label,
      source,
      header: [],
      items: [{ ...slot, slots: [slot] }],
      whyNotResizable: 'it is one number',
    };
  const table = tableCalled(scanned, label);
  if (table.at.source !== source)
    throw errorAt(table.at, `${label} is written here, not in ${source.name}: link this file`);
  const elements = elementsOf(table, source, (MAX_OBJECTS + 1) * names.length + (cut.skip ?? 0));
  if (elements.count > MAX_OBJECTS * names.length + (cut.skip ?? 0) + 1)
    throw tooMany(table.at, label);
  if (!elements.error) return writtenIn(table, elements, { ...cut, length: names.length });
  const records = writtenAsRecords(scanned, table, names, cut.end);
  if (!records) throw elements.error;
  if (records.items.length > MAX_OBJECTS) throw tooMany(table.at, label);
  return records;
}

function tooMany(at: Parameters<typeof errorAt>[0], label: string): InputError {
  return errorAt(at, `${label} has over ${counted(MAX_OBJECTS, 'object')}`);
}

export function findList(scanned: ScannedFile, link: ObjectLink): ListInSource {
  const names = fieldsOf(link).map(({ name }) => name);
  const labels = link.label.split(',').map((label) => label.trim());
  const parts = labels.map((label, index) =>
    labels.length === 1
      ? writtenUnder(scanned, label, names, link)
      : writtenUnder(scanned, label, [names[index]], {
          skip: link.skip,
          end: index === 0 ? link.end : undefined,
        }),
  );
  const { items, last } = parts[0];
  // Only the first table need have an end mark, and what the others have beside it is no object.
  for (const part of last ? parts.slice(1) : []) [part.last] = part.items.splice(items.length);
  const odd = parts.find((part) => part.items.length !== items.length);
  if (odd) {
    const reason = `${odd.label} has ${counted(odd.items.length, 'value')}, but ${labels[0]} has ${items.length}`;
    throw new InputError(reason, { file: scanned.source.name });
  }
  const all = items.map((_, index) => parts.flatMap((part) => part.items[index].slots));
  const room = names.indexOf(ROOM);
  const own = [...all.keys()].filter((index) => room < 0 || all[index][room].value === link.room);
  if (link.actor !== undefined && own.length === 0) {
    throw new InputError(`${link.label} holds no start`, { file: scanned.source.name });
  }
  return { scanned, parts, all, own };
}

/** For each field that is no place, the names written in it and the other members of their enums. */
export function namesIn(
  { scanned, parts, all }: ListInSource,
  link: ObjectLink,
): ObjectsRead['names'] {
  const { source, symbols } = scanned;
  const time = parts[0].table?.time ?? Infinity;
  return fieldsOf(link).map(({ name }, field) => {
    const names: Record<number, string> = {};
    if (isPlaceField(name) || name === IGNORED) return names;
    const used = all.map(
      (slots) =>
        [source.text.slice(slots[field].start, slots[field].end), slots[field].value] as const,
    );
    for (const [text, value] of new Map(used)) {
      if (!NAME.test(text) || !symbols.find(text, time)) continue;
      names[value] = text;
      for (const [other, sibling] of symbols.siblingsOf(text, time)) names[other] ??= sibling;
    }
    return names;
  });
}

export function objectsIn(scanned: ScannedFile, link: ObjectLink): ObjectsRead {
  const list = findList(scanned, link);
  const [{ items, table }] = list.parts;
  return {
    records: list.own.map((index) => list.all[index].map(({ value }) => value)),
    names: namesIn(list, link),
    places: list.own.map((index) =>
      scanned.source.placeOf(items[index].start || (table?.at.start ?? 0)),
    ),
  };
}

export async function readObjects(file: InputFile, link: ObjectLink): Promise<ObjectsRead> {
  return objectsIn(await scanFile(file), link);
}
