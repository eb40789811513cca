import type { Elements, Group } from '../elements.ts';
import { errorAt } from '../syntax/source-text.ts';
import { alignedReplacer } from './alignment.ts';
import { type BinaryEdit, binaryEdit, type TextEdit } from './edits.ts';
import { Expander } from './expand.ts';
import { Spacing } from './spacing.ts';
import { Speller } from './speller.ts';
import type { TableText } from './table-text.ts';

export interface Painted {
  edits: TextEdit[];
  binaryEdits: BinaryEdit[];
  /** Where a repeat or a macro had to be written out. */
  expanded: Group[];
}

/** -1 and 255 are the same byte. */
export function sameValue(one: number, other: number, size: number): boolean {
  return size === 1 || size === 2
    ? ((one ^ other) & (size === 1 ? 0xff : 0xffff)) === 0
    : one === other;
}

/** The arguments of a macro can be edited where they stand, if each gives just one element. */
function hasOwnText({ starts, ends }: Elements, group: Group, index: number): boolean {
  if (group.isRepeat || starts[index] < group.start || ends[index] > group.end || ends[index] === 0)
    return false;
  const siblings = starts.subarray(group.first, group.first + group.count);
  return siblings.indexOf(starts[index]) === siblings.lastIndexOf(starts[index]);
}

/**
 * The edits that give a table these values. `plainly` trusts no name and no macro argument, for
 * when one turns out to mean something else in its new place. `counts` are elements that no name of a
 * tile may stand for.
 */
export function paint(
  view: TableText,
  values: Int32Array,
  plainly: boolean,
  counts?: Set<number>,
): Painted {
  const { elements } = view;
  const changed: number[] = [];
  const binaryEdits: BinaryEdit[] = [];
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (
      value === elements.values[index] ||
      sameValue(value, elements.values[index], elements.notationAt(index).size)
    )
      continue;
    const inFile =
      elements.ends[index] === 0 &&
      binaryEdit(elements, { start: index, end: index + 1, values: [value] });
    if (inFile) binaryEdits.push(inFile);
    else changed.push(index);
  }
  if (changed.length === 0) return { edits: [], binaryEdits, expanded: [] };
  const groupOf = elements.groupFinder();
  const needed = new Map<Group, number>();
  for (const index of changed) {
    const group = groupOf(index);
    if (group && (plainly || needed.has(group) || !hasOwnText(elements, group, index)))
      needed.set(group, index);
  }
  const [spacing, speller, replace] = [
    new Spacing(view),
    new Speller(view, !plainly, counts),
    alignedReplacer(elements),
  ];
  const expander = needed.size > 0 ? new Expander(spacing, speller, values) : undefined;
  const edits = [...needed].map(([group, last]) => expander!.expand(group, last));
  for (const index of changed) {
    if (needed.has(groupOf(index)!)) continue;
    if (elements.ends[index] === 0)
      throw errorAt(
        elements.textPositionOf(index),
        'this cell is not written in the file being saved; open the file that holds it',
      );
    const form = elements.notationAt(index);
    if (form.inString) edits.push(editString(spacing, speller, index, values[index], edits.at(-1)));
    else edits.push(replace(index, speller.item(values[index], index)));
  }
  return { edits, binaryEdits, expanded: [...needed.keys()] };
}

/** A byte that a string cannot hold becomes a number between its two halves. */
function editString(
  { view, isAssembly, comma }: Spacing,
  speller: Speller,
  index: number,
  value: number,
  previous?: TextEdit,
): TextEdit {
  const { elements } = view;
  const { starts, ends } = elements;
  const form = elements.notationAt(index);
  const [start, end] = [starts[index], ends[index]];
  const character = speller.character(value, form);
  if (character !== undefined) return { start, end, text: character };
  if (!isAssembly || form.stringsOnly)
    throw errorAt(
      elements.textPositionOf(index),
      `the byte ${value} cannot be written in this string`,
    );
  const { quote } = form.quoting!;
  const [isFirst, isLast] = [ends[index - 1] !== start, starts[index + 1] !== end];
  // No empty string is left between two numbers.
  const followsNumber =
    !isFirst && previous?.end === start && previous.text.endsWith(comma + quote);
  if (followsNumber) previous.text = previous.text.slice(0, -1);
  const text =
    (isFirst || followsNumber ? '' : quote + comma) +
    speller.item(value, index) +
    (isLast ? '' : comma + quote);
  return { start: start - Number(isFirst), end: end + Number(isLast), text };
}
