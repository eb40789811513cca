import { requireKind } from '../../../src/level/kinds.ts';
import type { Maze } from '../../../src/level/level.ts';
import { withObject } from '../../../src/level/object-places.ts';
import type { ObjectLink, ObjectRecord } from '../../../src/level/objects.ts';
import type { ObjectRef } from '../../../src/overlays/objects.ts';
import { activeDoc, type Doc, getDoc } from '../../state/documents.ts';
import { changeLevel } from '../../state/edits.ts';
import { tabState } from '../../state/tab-state.ts';

export const OBJECTS_TOOL = 'objects';
export const OBJECTS_PANEL = 'objects';

/** The list that a new object goes into and, unless `index` is -1, the object in hand. */
export const choices = tabState<ObjectRef>();

/** For what is registered with `kind: 'maze'`. It is the level as it is now. */
export function mazeOf({ id }: Doc): Maze {
  return requireKind(getDoc(id)!.level, 'maze');
}

/** Undefined once an undo or an outside edit has taken the object away. */
export function chosenObject(doc = activeDoc()): ObjectRef | undefined {
  const chosen = choices.get(doc);
  return chosen && doc!.level.objects?.[chosen.list]?.records?.[chosen.index] && chosen;
}

/** The chosen list, or else the first that objects can be added to. */
export function chosenList(doc: Doc): number | undefined {
  const lists = doc.level.objects ?? [];
  const takesMore = (index: number) => lists[index]?.records && lists[index].actor === undefined;
  return [choices.get(doc)?.list ?? -1, ...lists.keys()].find(takesMore);
}

export function changeObject(
  doc: Doc,
  label: string,
  { list, index }: ObjectRef,
  record?: ObjectRecord,
  gesture?: unknown,
): void {
  changeLevel(doc, label, withObject(mazeOf(doc), list, index, record), gesture);
  choices.set(doc, { list, index: record ? index : -1 });
}

export function changeList(doc: Doc, index: number, change: Partial<ObjectLink>): void {
  const lists = mazeOf(doc).objects!;
  changeLevel(doc, 'Change a list of objects', {
    objects: lists.with(index, { ...lists[index], ...change }),
  });
}

/** The source keeps the list as it was last saved. */
export function unlinkList(doc: Doc, index: number): void {
  changeLevel(doc, 'Unlink objects', { objects: mazeOf(doc).objects!.toSpliced(index, 1) });
  choices.set(doc, undefined);
}
