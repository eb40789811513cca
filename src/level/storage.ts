import * as v from 'valibot';
import { MAX_INPUT_BYTES } from '../base/limits.ts';
import { integer } from '../base/schema.ts';
import { CellValueSchema } from './value-set.ts';

export const CELL_BITS = [1, 2, 4, 8, 16, 32] as const;
export type CellBits = (typeof CELL_BITS)[number];

export const PACKINGS = ['pairs', 'pairs-value-first', 'nibbles', 'tag'] as const;
export type PackingId = (typeof PACKINGS)[number];

/** `length` counts the elements after the header, and `-` is an element of another meaning. */
export const HEADER_FIELDS = ['width', 'height', 'length', '-'] as const;
export type HeaderField = (typeof HEADER_FIELDS)[number];

/** `x` is left and right, and `y` is top and bottom. */
export const AXES = ['x', 'y', 'both'] as const;
export type Axes = (typeof AXES)[number];

export const hasAxis = (axes: Axes | undefined, axis: 'x' | 'y') =>
  axes === axis || axes === 'both';

/** How the game stores the cells. `skip` and `stride` count table elements. */
export const StorageSchema = v.strictObject({
  bits: v.picklist(CELL_BITS),
  skip: v.optional(integer(0, MAX_INPUT_BYTES)),
  stride: v.optional(integer(1, MAX_INPUT_BYTES)),
  /** How many bytes follow the table in its raw file. */
  trailer: v.optional(integer(1, MAX_INPUT_BYTES)),
  /** The elements between those skipped and the cells. */
  header: v.optional(v.pipe(v.array(v.picklist(HEADER_FIELDS)), v.minLength(1), v.maxLength(256))),
  packed: v.optional(v.picklist(PACKINGS)),
  rowEnd: v.optional(CellValueSchema),
  end: v.optional(CellValueSchema),
  /** The label of a table of the rows' addresses, or those of its low and its high bytes. */
  rowPointers: v.optional(v.pipe(v.array(v.string()), v.minLength(1), v.maxLength(2))),
  /** What a cell is that is not stored, such as one past the end of a short row. */
  empty: v.optional(CellValueSchema),
  /** Of cells that share an element, the first is in the lowest bits. */
  lowBitsFirst: v.optional(v.literal(true)),
  /** Each row of the table is a column of the level. */
  byColumns: v.optional(v.literal(true)),
  /** The table runs from right to left, or from the bottom up. */
  flip: v.optional(v.picklist(AXES)),
  /** The table holds only the left or the top half. Of an odd size, that includes the middle. */
  mirror: v.optional(v.picklist(AXES)),
});

export type Storage = v.InferOutput<typeof StorageSchema>;

/** Those of its keys that say how cells are stored, and that are set. */
export function storageIn<Given extends Partial<Storage>>(
  given: Given,
): Pick<Given, keyof Storage & keyof Given> {
  const keys = Object.keys(StorageSchema.entries) as (keyof Storage)[];
  const set = keys.filter((key) => given[key] !== undefined);
  return Object.fromEntries(set.map((key) => [key, given[key]])) as unknown as Given;
}

/** Whether the table's rows are other than the level's, from its top left. */
export function isRearranged({ byColumns, flip, mirror }: Partial<Storage>): boolean {
  return Boolean(byColumns || flip || mirror);
}

/** Whether it is the level's bare rows, one after another. */
export function isPlain(storage: Partial<Storage>): boolean {
  const { header, packed, rowEnd, end, rowPointers } = storage;
  const forms = [header, packed, rowEnd, end, rowPointers];
  return forms.every((form) => form === undefined) && !isRearranged(storage);
}

/** Whether the stored form itself gives the width. */
export function showsWidth({ header, rowEnd, rowPointers }: Partial<Storage>): boolean {
  return Boolean(header?.includes('width') || rowEnd !== undefined || rowPointers);
}
