import { hex } from '../base/numbers.ts';
import { digitsOf, type Grid, rowOf } from '../level/grid.ts';

export type RowStyle = 'assembly' | 'c';

/** Bare rows, to paste into a table that is already declared. */
export function tableText(grid: Grid, style: RowStyle): string {
  const [directive, digits] = [grid.cells instanceof Uint8Array ? 'db' : 'dw', digitsOf(grid)];
  const spellings: string[] = [];
  const spell = (value: number) => (spellings[value] ??= hex(value, digits));
  return Array.from({ length: grid.height }, (_, row) => {
    const values = Array.from(rowOf(grid, row), spell).join(', ');
    return style === 'assembly' ? `${directive} ${values}\n` : `${values},\n`;
  }).join('');
}
