import { hasCell } from '../../../src/level/grid.ts';
import type { Handle } from '../../feature.ts';
import { activeTool } from '../../registry.ts';
import { notify } from '../../ui/notices.ts';
import { getPlayfieldSession } from './state.ts';

/** After a clear, the rows in view are no longer where the level has them. */
export const fallenRows = () => getPlayfieldSession()?.step.detail.field.levelRows;

/** The level has no row to paint for one that came in at the top. */
export const newRowHandle: Handle = {
  kind: 'playfield',
  mode: 'debug',
  cursor: 'not-allowed',
  hits: ({ column, row }, { level }) =>
    fallenRows()?.[row] === -1 && hasCell(level.grid, column, row) && !activeTool().usesShownGrid,
  press() {
    const text = 'This row came in after a clear. Keep this field (K) to paint it.';
    notify(text, 'note', { holds: () => fallenRows() !== undefined });
  },
};
