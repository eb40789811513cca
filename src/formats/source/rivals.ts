import type { Elements } from './elements.ts';
import { errorAt } from './syntax/source-text.ts';
import { elementsOf, type Table } from './table.ts';

function differ(elements: Elements, first: number, other: Elements): boolean {
  const own = elements.values.subarray(first, elements.count);
  return own.length !== other.count || own.some((value, index) => value !== other.values[index]);
}

/**
 * Makes a fault of reading `table` if one of `rivals`, which are the same table as it is built
 * elsewhere, can be read and has other values.
 */
export function requireAgreement(
  table: Table,
  rivals: Table[],
  why: (rival: Table) => string,
): void {
  if (rivals.length === 0) return;
  const { fill } = table;
  table.fill = (elements) => {
    const first = elements.count;
    fill(elements);
    for (const rival of rivals) {
      rival.symbols.budget.renew();
      const other = elementsOf(rival, elements.source, elements.allowance);
      if (other.error || !differ(elements, first, other)) continue;
      // What has been read is no more to be trusted than the rest.
      elements.count = first;
      throw errorAt(table.at, `${table.label} has no one reading: ${why(rival)}`);
    }
  };
}
