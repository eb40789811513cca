import type { Elements } from '../elements.ts';
import type { TextEdit } from './edits.ts';

/** Python takes `(1)` for a number, so a tuple that a resize leaves with one item needs a comma. */
export function tupleCommas(
  { elements }: { elements: Elements },
  { width, height }: { width: number; height: number },
): TextEdit[] {
  return elements.tuples
    .filter(({ holdsRows }) => (holdsRows ? height === 1 : width === 1))
    .map(({ end }) => ({ start: end, end, text: ',' }));
}
