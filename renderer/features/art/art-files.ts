import { dirname, isAbsolute, join } from 'pathe';
import { type OpenArt, remembering } from '../../../src/formats/art/art-file.ts';
import type { Level } from '../../../src/level/level.ts';
import type { Doc } from '../../state/documents.ts';
import { chooseFileToOpen, nameFor, readFileIfPresent, resolveNamed } from '../files/api.ts';

export type ArtPart = 'tiles' | 'sprite';

export const PNG_FILTERS = [{ name: 'PNG picture', extensions: ['png'] }];

interface ArtOptions {
  /** Hears of each file, whether it exists or not. */
  onPath?(path: string): void;
  /** Whether to ask about a file that the user has refused before. */
  askAgain?: boolean;
}

/** A level, and where its paths count from. It need not have a tab. */
export type ArtOwner = Pick<Doc, 'path' | 'level' | 'open'>;

/** Opens the files that a document names. Source reads its own includes. */
export function openerFor(doc: ArtOwner, { onPath, askAgain }: ArtOptions = {}): OpenArt {
  return async (named) => {
    const path = await resolveNamed(doc.path, named, 'read', askAgain);
    onPath?.(path);
    const file = await readFileIfPresent(path);
    async function readBeside(other: string) {
      const bytes = await file!.readBeside(other);
      if (bytes) onPath?.(isAbsolute(other) ? other : join(dirname(path), other));
      return bytes;
    }
    const build = await doc.open.project.buildOf(doc.level.links[0]);
    return file && { ...file, readBeside, build };
  };
}

/** Loads the art of `level`, which is the document's or a draft of it. */
export async function readArt(doc: ArtOwner, level: Level, options?: ArtOptions) {
  const { loadArtFrom } = await import('../../../src/formats/art/load-art.ts');
  return loadArtFrom(level, remembering(openerFor(doc, options)));
}

/** The chosen file, as the document should name it. */
export async function chooseArtFile(doc: Doc, title: string): Promise<string | undefined> {
  const path = await chooseFileToOpen({ title });
  return path && nameFor(doc, path);
}
