import * as v from 'valibot';
import { SettingsSchema } from '../formats/level-json/schema.ts';
import { KINDS } from '../level/level.ts';
import { BuildSchema } from '../level/links.ts';
import { PROJECT_FORMAT } from './is-project.ts';
import { SHARED_SETTINGS } from './settings.ts';

export const PROJECT_VERSION = 1;

function described<Schema extends v.GenericSchema>(schema: Schema, description: string) {
  return v.optional(v.pipe(schema, v.description(description)));
}

/** These are checked once they have been laid over each other. */
const shared = Object.fromEntries(SHARED_SETTINGS.map((key) => [key, v.optional(v.unknown())]));

const { table: _, ...own } = SettingsSchema.entries;

const EntrySchema = v.strictObject({
  name: v.pipe(v.string(), v.nonEmpty('a level needs a name')),
  path: described(v.string(), 'A level file. Without one, the cells are those of its links.'),
  ...own,
  ...(shared as object),
});

export const ProjectSchema = v.strictObject({
  $schema: described(v.string(), 'For text editors: where this schema is.'),
  format: v.literal(PROJECT_FORMAT),
  version: v.literal(PROJECT_VERSION),
  kind: v.picklist(KINDS),
  build: described(BuildSchema, "The game's root source and the flags that it is built with."),
  ...(shared as object),
  levels: v.array(EntrySchema),
});

export type ProjectEntry = v.InferOutput<typeof EntrySchema>;
export type ProjectData = v.InferOutput<typeof ProjectSchema>;
