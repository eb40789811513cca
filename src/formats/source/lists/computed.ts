import { elementsOf, type Table } from '../table.ts';
import { isSequence, rankOf, spansLines, type Value } from './values.ts';

const MOST_REPEATED = 1 << 16;
const MOST_TILE_CHARACTERS = 16;

/** Whether what the program starts from could be a table at all. */
export function mayBeRows(value: Value, isC: boolean): boolean {
  if (value.isReference || !isSequence(value)) return false;
  return value.tokens[0].kind === 'string' && value.kind !== 'repeated'
    ? spansLines(value)
    : value.kind === 'list' || rankOf(value, isC) !== undefined;
}

/** Most calls are given a message or a few options, which are not worth listing. */
export function looksLikeLevel(table: Table): boolean {
  const {
    error: fault,
    count,
    values,
    notations: forms,
    lines,
  } = elementsOf(table, table.at.source, MOST_REPEATED);
  if (fault || count < 4) return false;
  if (!forms.some(({ inString }) => inString)) return lines.length > 1 || count >= 16;
  const cells = values.subarray(0, count);
  const ends = lines.length > 1 ? lines.map(({ first }) => first) : [];
  if (lines.length === 1) cells.forEach((value, index) => value === 10 && ends.push(index + 1));
  const lengths = new Set(ends.slice(1).map((end, index) => end - ends[index]));
  const isDrawn = new Set(cells).size <= Math.min(MOST_TILE_CHARACTERS, count / 2);
  return isDrawn || (ends.length > 3 && lengths.size === 1);
}
