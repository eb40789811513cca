import * as v from 'valibot';
import type { Grid } from './grid.ts';
import { MAX_SIDE } from './limits.ts';
import { hexDigits } from './numbers.ts';
import { integer } from './schema.ts';
import { type TableLayout, TableLayoutSchema } from './table-layout.ts';

/** A table in the user's source that holds this level's cells. */
export const SourceLinkSchema = v.strictObject({
  path: v.string(),
  label: v.string(),
  ...TableLayoutSchema.entries,
  /** Given only where the table does not show them. */
  width: v.optional(integer(1, MAX_SIDE)),
  height: v.optional(integer(1, MAX_SIDE)),
  /** The checksum of the table's cells when it was last read or written. It tells which side changed. */
  synced: v.optional(v.string()),
});

export type SourceLink = v.InferOutput<typeof SourceLinkSchema>;

/** The size, and an FNV-1a hash of the cells. */
export function checksumOf({ width, height, cells }: Grid): string {
  let hash = 0x811c9dc5 | 0;
  for (let index = 0; index < cells.length; index++)
    hash = Math.imul(hash ^ cells[index], 0x01000193);
  return `${width}x${height}:${hexDigits(hash >>> 0, 8)}`;
}

/** A link to the table that `options` read as this grid and layout. */
export function linkTo(
  path: string,
  { label = '', width, height }: Partial<Pick<SourceLink, 'label' | 'width' | 'height'>>,
  { grid, table }: { grid: Grid; table: TableLayout },
): SourceLink {
  return {
    path,
    label,
    ...table,
    ...(width && { width }),
    ...(height && { height }),
    synced: checksumOf(grid),
  };
}
