import { attempt, InputError } from '../../../base/errors.ts';
import { counted } from '../../../base/words.ts';
import { MAX_OBJECTS, type ObjectLink, type ObjectRecord } from '../../../level/objects.ts';
import type { InputFile, WriteResult } from '../../format.ts';
import { scanFile } from '../scan.ts';
import { errorAt } from '../syntax/source-text.ts';
import type { TextEdit } from '../write/edits.ts';
import { SourceDraft } from '../write/source-draft.ts';
import { plan, runsOf } from './plan.ts';
import { findList, type ListInSource, namesIn, writtenUnder } from './read.ts';
import { mayNotFit, respell } from './spell.ts';
import { declaredEdits, deleteItems, insertItems } from './splice.ts';
import { holds, type WrittenList } from './written-list.ts';

/** Numbers in the source that may have counted the records, and are not known to. */
function staleCounts({ scanned, parts }: ListInSource, before: number): string[] {
  const words = parts[0].label.toLowerCase().match(/[a-z]{3,}/g) ?? [];
  const stems = words.map((word) => word.replace(/(ie)?s$/, ''));
  const stale = scanned.symbols.definitions().filter(({ name, body }) => {
    const text = name.text.toLowerCase();
    const isCount =
      /num|count|max|len|total|^n_/.test(text) && stems.some((stem) => text.includes(stem));
    return isCount && body.length === 1 && scanned.symbols.literal(body[0].text) === before;
  });
  return stale.map(
    ({ name }) => `check whether ${name.text} counts ${parts[0].label}: it is still ${before}`,
  );
}

/** Gives a list these records on its level, changes as little as it can, and reads the result to be sure. */
export async function writeObjects(
  file: InputFile,
  link: ObjectLink,
  records: ObjectRecord[],
): Promise<WriteResult> {
  const draft = new SourceDraft(file, await scanFile(file), false);
  let list = findList(draft.scanned, link);
  const apply = async (edits: TextEdit[], length: number) => {
    if (!(await draft.apply(edits))) return;
    const now = attempt(() => findList(draft.scanned, link));
    if (now instanceof InputError || now.all.length !== length) throw draft.mismatch(link.label);
    list = now;
  };
  const resize = async (more: number, edit: (part: WrittenList) => TextEdit[]) => {
    if (more === 0) return;
    const sizes = list.parts.flatMap((part) => declaredEdits(part, more));
    // A constant may size other things too.
    draft.needsReview ||= sizes.length > 0;
    draft.notes.push(...new Set(sizes.map(({ note }) => note)));
    await apply([...list.parts.flatMap(edit), ...sizes], list.all.length + more);
  };

  const before = list.all.length;
  const rows = plan(list, link, records);
  const wanted = rows.flatMap((row) => (row.wanted ? [row.wanted] : []));
  const [{ table, label, last }] = list.parts;
  if (wanted.length > MAX_OBJECTS)
    throw errorAt(table!.at, `${label} would have over ${counted(MAX_OBJECTS, 'object')}`);
  if (last && records.some(([first]) => holds(last.slots[0], first))) {
    throw errorAt(
      table!.at,
      `an object of ${label} would begin with ${last.slots[0].value}, which ends the list. Move it`,
    );
  }
  const names = namesIn(list, link);
  const counters = list.parts.map(({ header }) =>
    header.findIndex(({ value }) => value === before),
  );

  const length = link.fields.length / list.parts.length;
  const oldsBefore = (index: number) => rows.slice(0, index).filter(({ old }) => old).length;
  await resize(rows.length - before, (part) =>
    runsOf(rows, ({ old }) => !old).flatMap(([first, end]) =>
      insertItems(part, oldsBefore(first), end - first, length),
    ),
  );
  await resize(wanted.length - rows.length, (part) =>
    runsOf(rows, (row) => !row.wanted).flatMap((run) => deleteItems(part, ...run)),
  );

  const columns = link.fields.map((_, field) => list.all.map((slots) => slots[field]));
  const edits = list.all.flatMap((slots, index) =>
    slots.flatMap((slot, field) => {
      const value = wanted[index][field];
      if (mayNotFit(list, slot, value, columns[field])) {
        draft.needsReview = true;
        draft.notes.push(
          `check that the type of ${link.fields[field]} in ${link.label} holds ${value}`,
        );
      }
      return slot.value === value
        ? []
        : respell(list, slot, value, columns[field], names[field][value]);
    }),
  );
  const counts = list.parts.flatMap(({ header }, part) => header[counters[part]] ?? []);
  if (link.count) counts.push(writtenUnder(list.scanned, link.count, ['count']).items[0].slots[0]);
  for (const slot of wanted.length === before ? [] : counts) {
    if (slot.value === before) edits.push(respell(list, slot, wanted.length, []));
  }
  await apply(edits, wanted.length);
  if (
    !list.all.every((slots, index) =>
      slots.every((slot, field) => holds(slot, wanted[index][field])),
    )
  )
    throw draft.mismatch(link.label);
  if (wanted.length !== before) {
    const now = `${link.label} had ${counted(before, 'object')} and now has ${counted(wanted.length, 'object')}`;
    draft.notes.push(now, ...staleCounts(list, before));
  }
  return draft.result;
}
