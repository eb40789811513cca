import { dirname, join } from 'pathe';
import * as v from 'valibot';
import { isRecord } from '../../base/schema.ts';
import { type Art, ArtSchema } from '../../level/art.ts';
import type { InputFile } from '../format.ts';
import { extensionOf } from '../formats.ts';
import { readJson } from '../json.ts';
import { decodeText } from '../text.ts';
import { type Tileset, tilesetFrom } from './map.ts';

/** Undefined if it is missing or unreadable, which costs a picture but never a cell. */
async function readTileset(map: InputFile, source: string): Promise<Tileset | undefined> {
  try {
    const bytes = await map.readBeside(source);
    if (!bytes) return undefined;
    const text = decodeText(bytes);
    const tileset = ['json', 'tsj'].includes(extensionOf(source))
      ? readJson(text, (json) => tilesetFrom(isRecord(json) ? json : {}))
      : (await import('./parse-tmx.ts')).parseTsx(text);
    return { ...tileset, image: tileset.image && join(dirname(source), tileset.image) };
  } catch {
    return undefined;
  }
}

/** A link to the tileset's picture, if it is one PNG. */
export async function artOf(map: InputFile, first: Tileset): Promise<Art> {
  const tileset = first.source ? await readTileset(map, first.source) : first;
  if (!tileset?.image || extensionOf(tileset.image) !== 'png') return {};
  const { image, tileSize, margin, spacing } = tileset;
  const gaps = { ...(margin ? { margin } : {}), ...(spacing ? { spacing } : {}) };
  const colour = /^#?([\da-f]{6})$/i.exec(tileset.transparent ?? '')?.[1].toLowerCase();
  const tiles = {
    path: image,
    size: tileSize,
    ...gaps,
    ...(colour && { transparent: `#${colour}` }),
  };
  const art = v.safeParse(ArtSchema, { tiles });
  return art.success ? art.output : {};
}
