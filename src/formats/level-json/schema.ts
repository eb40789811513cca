import * as v from 'valibot';
import { MAX_SIDE } from '../../base/limits.ts';
import { integer } from '../../base/schema.ts';
import { ArtSchema } from '../../level/art.ts';
import { SavedCaseSchema } from '../../level/cases.ts';
import { RememberedExportSchema } from '../../level/exports.ts';
import { GameSettingsSchema } from '../../level/game.ts';
import { KINDS } from '../../level/level.ts';
import { SourceLinkSchema } from '../../level/links.ts';
import { ObjectListSchema } from '../../level/objects.ts';
import { StorageSchema } from '../../level/storage.ts';
import { TILE_SET_CHOICES, TilesSchema } from '../../level/tiles.ts';
import { WallPiecesSchema } from '../../level/wall-shapes.ts';

export const FORMAT_NAME = 'tileprobe-level';
export const FORMAT_VERSION = 1;

function described<Schema extends v.GenericSchema>(schema: Schema, description: string) {
  return v.optional(v.pipe(schema, v.description(description)));
}

/** The keys that a level holds just as its file does, and that the file may leave out. */
export const SettingsSchema = v.strictObject({
  title: described(v.string(), 'What the level is called.'),
  table: described(StorageSchema, 'How the game stores the cells.'),
  tileSet: described(
    v.picklist(TILE_SET_CHOICES),
    'Whether the values are those of the default tiles. Left out, the cells and rules decide.',
  ),
  tiles: described(TilesSchema, 'What the level says of each value.'),
  wallPieces: described(WallPiecesSchema, 'The byte that the wall brush paints for each shape.'),
  art: described(ArtSchema, "Where the game's own pictures are."),
  links: described(v.array(SourceLinkSchema), 'Tables in source files that hold these cells.'),
  exports: described(v.array(RememberedExportSchema), 'Exports that can be repeated.'),
  cases: described(v.array(SavedCaseSchema), 'Recorded runs and their expected outcomes.'),
  objects: described(
    v.array(ObjectListSchema),
    'Lists in source files of things that stand on the level.',
  ),
  game: described(GameSettingsSchema, 'How to play the real game, and recorded runs of it.'),
});

export const LevelFileSchema = v.strictObject({
  $schema: described(v.string(), 'For text editors: where this schema is.'),
  format: v.literal(FORMAT_NAME),
  version: v.literal(FORMAT_VERSION),
  kind: v.picklist(KINDS),
  width: integer(1, MAX_SIDE),
  height: integer(1, MAX_SIDE),
  cells: v.pipe(
    v.array(v.string()),
    v.description(
      'One string a row: two hex digits a cell, or four for 16-bit cells, with spaces between.',
    ),
  ),
  rules: described(v.unknown(), 'The collision rules. A key that is left out keeps its default.'),
  ...SettingsSchema.entries,
});
