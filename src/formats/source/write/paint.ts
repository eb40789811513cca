import { sameValue } from '../element-sizes.ts';
import type { Elements, Group, Numbers } from '../elements.ts';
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

/** The first index from `from` on at which `values` differ from the elements, or else their length. */
export function nextChange(elements: Elements, values: Numbers, from: number): number {
  const old = elements.values;
  for (let index = from; index < values.length; index++) {
    if (values[index] === old[index]) continue;
    if (!sameValue(values[index], old[index], elements.notationAt(index).size)) return index;
  }
  return values.length;
}

/** The arguments of a macro can be edited where they stand, if each gives just one element. */
function hasOwnText(elements: Elements, group: Group, index: number): boolean {
  const { starts } = elements;
  if (
    group.isRepeat ||
    starts[index] < group.start ||
    elements.endOf(index) > group.end ||
    !elements.hasText(index)
  )
    return false;
  const siblings = starts.subarray(group.first, group.first + group.count);
  return siblings.indexOf(starts[index]) === siblings.lastIndexOf(starts[index]);
}

/**
 * The edits that give a table these values. `numbersOnly` is as in `SourceDraft`. `counts` are
 * elements that hold no tile, such as the length of a run, and so never get a tile's name.
 */
export function paint(
  tableText: TableText,
  values: Numbers,
  numbersOnly: boolean,
  counts?: Set<number>,
): Painted {
  const { elements } = tableText;
  const changed: number[] = [];
  const binaryEdits: BinaryEdit[] = [];
  for (let index = -1; (index = nextChange(elements, values, index + 1)) < values.length;) {
    const inFile =
      !elements.hasText(index) &&
      binaryEdit(elements, { start: index, end: index + 1, values: [values[index]] });
    if (inFile) binaryEdits.push(inFile);
    else changed.push(index);
  }
  if (changed.length === 0) return { edits: [], binaryEdits, expanded: [] };
  const groupOf = elements.groupFinder();
  const needed = new Map<Group, number>();
  for (const index of changed) {
    const group = groupOf(index);
    if (group && (numbersOnly || needed.has(group) || !hasOwnText(elements, group, index)))
      needed.set(group, index);
  }
  const [spacing, speller, replace] = [
    new Spacing(tableText),
    new Speller(tableText, !numbersOnly, counts),
    alignedReplacer(elements),
  ];
  const expander = needed.size > 0 ? new Expander(spacing, speller, values) : undefined;
  const edits = [...needed].map(([group, last]) => expander!.expand(group, last));
  for (const index of changed) {
    if (needed.has(groupOf(index)!)) continue;
    if (!elements.hasText(index))
      throw errorAt(
        elements.textPositionOf(index),
        'this cell is not written in the file being saved; open the file that holds it',
      );
    const notation = elements.notationAt(index);
    if (notation.inString)
      edits.push(editString(spacing, speller, index, values[index], edits.at(-1)));
    else edits.push(replace(index, speller.item(values[index], index)));
  }
  return { edits, binaryEdits, expanded: [...needed.keys()] };
}

/** A byte that a string cannot hold becomes a number between its two halves. */
function editString(
  { tableText, isAssembly, comma }: Spacing,
  speller: Speller,
  index: number,
  value: number,
  previous?: TextEdit,
): TextEdit {
  const { elements } = tableText;
  const { starts } = elements;
  const notation = elements.notationAt(index);
  const [start, end] = [starts[index], elements.endOf(index)];
  const character = speller.character(value, notation);
  if (character !== undefined) return { start, end, text: character };
  if (!isAssembly || notation.stringsOnly)
    throw errorAt(
      elements.textPositionOf(index),
      `the byte ${value} cannot be written in this string`,
    );
  const { quote } = notation.quoting!;
  const [isFirst, isLast] = [elements.endOf(index - 1) !== start, starts[index + 1] !== end];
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
