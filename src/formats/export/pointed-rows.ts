import { InputError } from '../../base/errors.ts';
import type { Grid } from '../../level/grid.ts';
import type { Storage } from '../../level/storage.ts';
import { packGrid } from '../storage/pack.ts';
import type { Syntax } from './syntaxes.ts';

/** Each row's elements. Rows that are alike are not shared, since a game may write to its level. */
export function packRows(grid: Grid, storage: Storage): number[][] {
  const { header, packed, stride, rowEnd, end } = storage;
  if (header || stride || packed === 'tag' || (rowEnd !== undefined && end !== undefined))
    throw new InputError(
      'rows behind pointers have no header, stride or tag, and one mark at most',
    );
  const { elements, breaks } = packGrid(grid, {
    ...storage,
    rowEnd: rowEnd ?? end,
    end: undefined,
  });
  return breaks.map((stop, row) => elements.slice(breaks[row - 1], stop));
}

interface Spelling {
  syntax: Syntax;
  /** What the rows are called after. */
  label: string;
  elementBits: number;
  extension: string;
  cell(value: number): string;
}

/** The rows under labels of their own, and then the table of their addresses, or those of its bytes. */
export function spellPointed(rows: number[][], lists: string[], spelling: Spelling): string {
  const { syntax, label, cell, ...types } = spelling;
  const names = rows.map((_, row) => `${label}_row${row}`);
  const spell = (frame: ReturnType<Syntax['table']>, items: string[], inLine: number) => {
    const lines = Array.from({ length: Math.ceil(items.length / inLine) }, (_, line) =>
      items.slice(line * inLine, (line + 1) * inLine).join(', '),
    );
    const body = lines.map((line) => frame.rowStart + line + frame.rowEnd).join('\n');
    return frame.open + body + frame.close;
  };
  const data = rows.map((row, index) =>
    spell(
      syntax.table({ label: names[index], columns: row.length, ...types }),
      row.map(cell),
      syntax.lineElements ?? row.length,
    ),
  );
  const { addressBytes } = syntax;
  if (lists.length > 1 && !addressBytes)
    throw new InputError(`${syntax.name} keeps an address whole: give one label for the pointers`);
  if (lists[0] === lists[1] || lists.some((list) => names.includes(list)))
    throw new InputError('each table of pointers needs a label of its own');
  const pointers = lists.map((list, half) => {
    const heading = { label: list, columns: rows.length, ...types };
    if (lists.length > 1)
      return spell(syntax.table({ ...heading, elementBits: 8 }), names.map(addressBytes![half]), 1);
    return spell(
      syntax.addresses?.(heading) ?? syntax.table({ ...heading, elementBits: 16 }),
      names,
      1,
    );
  });
  return [data.join('\n'), ...pointers].join('\n\n');
}
