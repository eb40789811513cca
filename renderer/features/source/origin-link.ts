import { basename } from 'pathe';
import { readLevel } from '../../../src/formats/formats.ts';
import type { Level } from '../../../src/level/level.ts';
import { checksumOf, linkTo } from '../../../src/level/links.ts';
import { type Origin, readFileIfPresent } from '../files/api.ts';

/** For each table that is open in a tab, the checksum of its cells as the tab last saw them. */
const checksums = new Map<string, string>();

const keyOf = ({ path, options }: Origin) => `${path}\n${options.label}`;

export async function rememberOrigin(origin: Origin | undefined): Promise<void> {
  const file = origin?.formatId === 'source' && (await readFileIfPresent(origin.path));
  if (!file) return;
  // The tab itself may hold recovered work, which the table has never seen.
  const { level } = await readLevel({ ...file, bytes: origin.bytes }, origin.options);
  checksums.set(keyOf(origin), checksumOf(level.grid));
}

/** A table that is saved as a level stays linked to it. */
export function linkToOrigin(origin: Origin, level: Level): Partial<Level> | undefined {
  if (origin.formatId !== 'source') return undefined;
  const link = linkTo(basename(origin.path), origin.options, level);
  return { links: [{ ...link, synced: checksums.get(keyOf(origin)) }] };
}
