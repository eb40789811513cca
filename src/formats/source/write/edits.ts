import type { Splice } from '../../storage/splices.ts';
import type { Elements } from '../elements.ts';
import { errorAt, type SourceText, type TextSpan } from '../syntax/source-text.ts';

export interface TextEdit extends TextSpan {
  text: string;
}

/** The text with every edit made. Two tables may ask for the same edit, but not for two that overlap. */
export function applyEdits(source: SourceText, edits: TextEdit[]): string {
  const pieces: string[] = [];
  let previous: TextEdit | undefined;
  for (const edit of edits.toSorted(
    (one, other) => one.start - other.start || one.end - other.end,
  )) {
    const { start, end, text } = edit;
    if (previous?.start === start && previous.end === end && previous.text === text && start < end)
      continue;
    if (start < (previous?.end ?? 0))
      throw errorAt({ source, start }, 'this would have to be changed in two ways at once');
    pieces.push(source.text.slice(previous?.end ?? 0, start), text);
    previous = edit;
  }
  return pieces.join('') + source.text.slice(previous?.end ?? 0);
}

/** A change to the bytes of a file that an `incbin` names. */
export interface BinaryEdit extends Splice {
  path: string;
  bytes: Uint8Array;
}

/** The edit that makes a splice of these elements, if it lies in an `incbin`. */
export function binaryEdit({ binaries }: Elements, splice: Splice): BinaryEdit | undefined {
  const found = binaries.find(
    ({ first, count }) => splice.start >= first && splice.end <= first + count,
  );
  if (!found) return undefined;
  const { path, bytes, offset, first } = found;
  const [start, end] = [splice.start, splice.end].map((index) => index - first + offset);
  return { path, bytes, start, end, values: splice.values };
}
