import { type Grid, rowOf } from '../level/grid.ts';
import { hex } from '../level/numbers.ts';

export type RowStyle = 'assembly' | 'c';

const SPELLINGS = Array.from({ length: 256 }, (_, byte) => hex(byte));

/** Bare rows, to paste into a table that is already declared. */
export function tableText(grid: Grid, style: RowStyle): string {
  return Array.from({ length: grid.height }, (_, row) => {
    const bytes = Array.from(rowOf(grid, row), (byte) => SPELLINGS[byte]).join(', ');
    return style === 'assembly' ? `db ${bytes}\n` : `${bytes},\n`;
  }).join('');
}
