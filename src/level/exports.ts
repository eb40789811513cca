import * as v from 'valibot';
import { StorageSchema } from './storage.ts';
import { ValueSetSchema } from './value-set.ts';

export const SYNTAX_IDS = ['nasm', 'masm', 'ca65', 'rgbds', 'c', 'js', 'python'] as const;
export type SyntaxId = (typeof SYNTAX_IDS)[number];

/** Where two languages share an extension, it stands for the earlier one. */
export const SYNTAX_EXTENSIONS: Record<SyntaxId, string[]> = {
  nasm: ['asm', 'inc', 'nasm', 'mac'],
  masm: ['asm', 'inc'],
  ca65: ['s', 'a65', '65s', 'inc', 'asm'],
  rgbds: ['asm', 'gbz80', 'inc'],
  c: ['c', 'h', 'cpp', 'cc', 'cxx', 'hpp', 'hh', 'ino'],
  js: ['js', 'mjs', 'cjs', 'ts', 'jsx', 'tsx'],
  python: ['py', 'pyw'],
};

const ExportSettingsSchema = v.strictObject({
  /** The language of a source file, where its extension does not say. */
  syntax: v.optional(v.picklist(SYNTAX_IDS)),
  label: v.optional(v.string()),
  /** The level's own, unless it is given. */
  bits: v.optional(StorageSchema.entries.bits),
  /** Pads each row with zeros to this many elements. */
  stride: StorageSchema.entries.stride,
  ...v.pick(StorageSchema, ['header', 'packed', 'rowEnd', 'end', 'rowPointers']).entries,
  /** Adds the size, the start and the pellet count as named constants. */
  constants: v.optional(v.boolean()),
  /** Adds a constant for the offset of every cell that holds one of these bytes. */
  offsetsOf: v.optional(ValueSetSchema),
  /** Adds the masks of a playfield's pieces. */
  pieces: v.optional(v.boolean()),
  /** Writes a fumen as a URL. */
  url: v.optional(v.boolean()),
});

export const RememberedExportSchema = v.strictObject({
  path: v.string(),
  format: v.string(),
  onSave: v.boolean(),
  ...ExportSettingsSchema.entries,
});

export type ExportSettings = v.InferOutput<typeof ExportSettingsSchema>;
export type RememberedExport = v.InferOutput<typeof RememberedExportSchema>;
