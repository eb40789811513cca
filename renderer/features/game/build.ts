import { InputError } from '../../../src/base/errors.ts';
import { type GameLevel, gameLevelOf } from '../../../src/game/tables.ts';
import { checksumOf, keyOfLink } from '../../../src/level/links.ts';
import type { BuiltGame } from '../../../src/machines/built-game.ts';
import { host } from '../../host.ts';
import type { Doc } from '../../state/documents.ts';
import { resolveNamed } from '../files/api.ts';
import { shippedGames } from './shipped.ts';

export class NoGameError extends InputError {
  constructor() {
    super('This level is linked to no source, so its game is not known.');
  }
}

/** The game that the level names, or its project's, or else the one whose source holds its table. */
export async function buildGameOf(doc: Doc, signal: AbortSignal): Promise<BuiltGame> {
  const { game, links } = doc.level;
  const shipped = shippedGames.get(doc);
  if (shipped && !game?.path) return shipped.load();
  const { root, ...build } = (await doc.open.project.buildOf(links[0])) ?? {};
  const flags = { ...build, command: game?.command };
  const named = (path: string) => resolveNamed(doc.path, path, 'read');
  if (game?.path) return host.game.build({ ...flags, root: await named(game.path) }, signal);
  if (root) return host.game.build({ ...flags, root }, signal);
  if (links.length === 0) throw new NoGameError();
  return host.game.build({ ...flags, part: await named(links[0].path) }, signal);
}

export function levelForGame(doc: Doc): GameLevel {
  const { level, open } = doc;
  const shipped = level.game?.path ? undefined : shippedGames.get(doc);
  const links = level.links.map((link) => {
    const onDisk = open.known.tables[keyOfLink(link)]?.grid;
    return onDisk ? { ...link, synced: checksumOf(onDisk) } : link;
  });
  return gameLevelOf({ ...level, links: shipped?.links ?? links });
}

/** What calls for a new build or a new search for the loop, if it changes. */
export function setUpOf({ level: { game, links } }: Doc): string {
  return JSON.stringify([{ ...game, cases: undefined }, links.length === 0]);
}
