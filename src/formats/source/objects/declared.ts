import { attempt, InputError } from '../../../base/errors.ts';
import { Elements } from '../elements.ts';
import { factorsOf } from '../syntax/products.ts';
import { growSize } from '../write/declared-size.ts';
import type { WrittenList } from './written-list.ts';

/** Keeps a declared size true for `more` items. One that has room to spare grows only when that is used up. */
export function declaredEdits({ table, source, declared }: WrittenList, more: number) {
  if (!table || !declared) return [];
  const { symbols, time } = table;
  const { each, used } = declared;
  return [table.sizes?.[0], table.externSizes?.[0]].flatMap((size) => {
    const room = size?.length ? attempt(() => symbols.value(size, time)) : undefined;
    if (room === undefined || room instanceof InputError) return [];
    const lacking = room === used ? more * each : Math.max(0, used + more * each - room);
    const factors = each > 1 ? factorsOf(symbols, size!, time) : [];
    const perItem =
      factors.length === 2
        ? factors.findLastIndex((factor) => symbols.value(factor, time) === each)
        : -1;
    const view = { table, elements: new Elements(source) };
    return perItem < 0
      ? growSize(view, size!, lacking)
      : growSize(view, factors[1 - perItem], Math.ceil(lacking / each));
  });
}
