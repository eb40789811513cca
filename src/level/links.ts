import * as v from 'valibot';
import { MAX_SIDE } from '../base/limits.ts';
import { hexDigits } from '../base/numbers.ts';
import { integer } from '../base/schema.ts';
import type { Grid } from './grid.ts';
import { type Storage, StorageSchema } from './storage.ts';

const words = v.optional(v.array(v.string()));

/** How the game's assembler or compiler is run. */
export const BuildSchema = v.strictObject({
  /** The source that the build starts from. */
  root: v.optional(v.string()),
  /** As after -D, -U and -I. */
  defines: words,
  undefines: words,
  includeDirs: words,
});

/** A table that holds this level's cells: in the user's source, or a raw, CSV or text file. */
export const SourceLinkSchema = v.strictObject({
  path: v.string(),
  /** Which table of a source file. */
  label: v.optional(v.string()),
  /** Given only where the extension does not say. */
  format: v.optional(v.string()),
  ...StorageSchema.entries,
  bits: v.optional(StorageSchema.entries.bits),
  /** Whether -1 in the table is the cell 0xFF or 0xFFFF. */
  negativeBits: v.optional(v.picklist([8, 16])),
  /** Given only where the table does not show them. */
  width: v.optional(integer(1, MAX_SIDE)),
  height: v.optional(integer(1, MAX_SIDE)),
  /** In place of the project's. */
  build: v.optional(BuildSchema),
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

/** A link to the table that `options` read. */
export function linkTo(path: string, options: Partial<SourceLink & Storage>): SourceLink {
  const given: Record<string, unknown> = { ...options, path };
  const keys = Object.keys(SourceLinkSchema.entries).filter((key) => given[key] !== undefined);
  return Object.fromEntries(keys.map((key) => [key, given[key]])) as SourceLink;
}

/** Equal for two links to one table. Several may lie one after another under one label. */
export function keyOfLink({ path, label, skip = 0 }: SourceLink): string {
  return JSON.stringify([path, label, skip]);
}

export function nameOfLink({ label, path }: Pick<SourceLink, 'label' | 'path'>): string {
  return label ? `${label} in ${path}` : path;
}

export function shortNameOf({ label, path }: SourceLink): string {
  return label ?? path.replace(/^.*\//, '');
}
