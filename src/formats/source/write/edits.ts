import { faultAt, type SourceText, type Span } from '../syntax/source-text.ts';

export interface Edit extends Span {
  text: string;
}

/** The text with every edit made. Two tables may ask for the same edit, but not for rival ones. */
export function applyEdits(source: SourceText, edits: Edit[]): string {
  const pieces: string[] = [];
  let previous: Edit | undefined;
  for (const edit of edits.toSorted(
    (one, other) => one.start - other.start || one.end - other.end,
  )) {
    const { start, end, text } = edit;
    if (previous?.start === start && previous.end === end && previous.text === text && start < end)
      continue;
    if (start < (previous?.end ?? 0))
      throw faultAt({ source, start }, 'this would have to be changed in two ways at once');
    pieces.push(source.text.slice(previous?.end ?? 0, start), text);
    previous = edit;
  }
  return pieces.join('') + source.text.slice(previous?.end ?? 0);
}
