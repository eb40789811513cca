import { diffArrays } from 'diff';
import { ROOM } from '../../../level/object-fields.ts';
import { fieldsOf, type ObjectLink, type ObjectRecord } from '../../../level/objects.ts';
import type { ListInSource } from './read.ts';
import type { NumberSlot } from './written-list.ts';

/** A record that is there, one that is wanted, or both. */
interface RecordChange {
  old?: ObjectRecord;
  wanted?: ObjectRecord;
}

const valuesOf = (slots: NumberSlot[]) => slots.map(({ value }) => value);

/** Records that differ, paired so that each that was moved keeps its own line. */
function pairUp(olds: ObjectRecord[], news: ObjectRecord[]): RecordChange[] {
  const likeness = (a: ObjectRecord, b: ObjectRecord) =>
    a.filter((value, field) => value === b[field]).length;
  const rows: RecordChange[] = [];
  for (let [from, to] = [0, 0]; from < olds.length || to < news.length;) {
    const [old, wanted] = [olds[from], news[to]];
    const spare = olds.length - from - (news.length - to);
    if (spare > 0 && (!wanted || likeness(olds[from + 1], wanted) > likeness(old, wanted)))
      rows.push({ old: olds[from++] });
    else if (!old) rows.push({ wanted: news[to++] });
    else rows.push({ old: olds[from++], wanted: news[to++] });
  }
  return rows;
}

/** The whole list as it is to become. The records of other rooms stay where they are. */
export function plan(
  { all, own }: ListInSource,
  link: ObjectLink,
  records: ObjectRecord[],
): RecordChange[] {
  const olds = own.map((index) => valuesOf(all[index]));
  const ownRows: RecordChange[] = [];
  let [removed, added]: ObjectRecord[][] = [[], []];
  const end = { value: [], added: false, removed: false };
  for (const change of [
    ...diffArrays(olds, records, { comparator: (a, b) => `${a}` === `${b}` }),
    end,
  ]) {
    if (change.removed) removed = change.value;
    else if (change.added) added = change.value;
    else {
      ownRows.push(...pairUp(removed, added), ...change.value.map((old) => ({ old, wanted: old })));
      [removed, added] = [[], []];
    }
  }
  const rows = all.map((slots): RecordChange[] => [
    { old: valuesOf(slots), wanted: valuesOf(slots) },
  ]);
  for (const index of own) rows[index] = [];
  if (own.length === 0) {
    // Games go through such a list room by room, so a room's first object keeps that order.
    const room = fieldsOf(link).findIndex(({ name }) => name === ROOM);
    const later = room < 0 ? -1 : all.findIndex((slots) => slots[room].value > link.room!);
    rows.splice(later < 0 ? all.length : later, 0, ownRows);
    return rows.flat();
  }
  let met = 0;
  for (const row of ownRows) rows[own[Math.max(0, (met += Number(!!row.old)) - 1)]].push(row);
  return rows.flat();
}

/** Each run of rows that pass `test`, as its first and its end. */
export function runsOf(
  rows: RecordChange[],
  test: (row: RecordChange) => boolean,
): [number, number][] {
  const runs: [number, number][] = [];
  rows.forEach((row, index) => {
    if (!test(row)) return;
    if (runs.at(-1)?.[1] === index) runs.at(-1)![1]++;
    else runs.push([index, index + 1]);
  });
  return runs;
}
