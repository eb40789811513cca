import * as v from 'valibot';
import { MAX_INPUT_BYTES } from './limits.ts';
import { integer } from './schema.ts';

export const CELL_BITS = [1, 2, 4, 8, 16, 32] as const;
export type CellBits = (typeof CELL_BITS)[number];

/** How the game stores the cells. `skip` and `stride` count table elements. */
export const TableLayoutSchema = v.strictObject({
  bits: v.picklist(CELL_BITS),
  skip: v.optional(integer(0, MAX_INPUT_BYTES)),
  stride: v.optional(integer(1, MAX_INPUT_BYTES)),
});

export type TableLayout = v.InferOutput<typeof TableLayoutSchema>;
