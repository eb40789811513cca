import * as v from 'valibot';
import { TableLayoutSchema } from './table-layout.ts';

/** A table in the user's source that holds this level's cells. */
export const SourceLinkSchema = v.strictObject({
  path: v.string(),
  label: v.string(),
  ...TableLayoutSchema.entries,
});

export type SourceLink = v.InferOutput<typeof SourceLinkSchema>;
