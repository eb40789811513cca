import * as v from 'valibot';

export const RememberedExportSchema = v.strictObject({
  path: v.string(),
  format: v.string(),
  onSave: v.boolean(),
});

export type RememberedExport = v.InferOutput<typeof RememberedExportSchema>;
