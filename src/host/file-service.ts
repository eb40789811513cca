import { once } from 'node:events';
import { existsSync, readdirSync, type Stats, statSync, unwatchFile, watchFile } from 'node:fs';
import { basename, extname, join } from 'node:path';
import * as v from 'valibot';
import type { Access } from './access.ts';
import { fileError } from './file-errors.ts';
import type { Dialogs, FileRequest, FolderEntry, Host, Use } from './host.ts';
import { isNetworkPath, pathBeside, withSlashes } from './paths.ts';
import { readIfPresent } from './read-input.ts';
import { writeSafely } from './safe-write.ts';
import { stateFile } from './state.ts';

const WATCH_INTERVAL_MS = 200;
const RECENT_KEPT = 50;
const RECENT_SHOWN = 10;

const recentFiles = stateFile('recent.json', v.array(v.string()), []);

export function createFileService(access: Access, dialogs: Dialogs): Host['files'] {
  function chosen(path: string | undefined, { namedBy }: FileRequest, use: Use) {
    if (path === undefined) return undefined;
    if (access.grant(path) && namedBy !== undefined) access.agree(namedBy, path, use);
    return withSlashes(path);
  }

  /** Not every dialog adds the extension, and none has asked about replacing that file. */
  async function withExtension(path: string | undefined, { filters }: FileRequest) {
    const extension = filters?.[0]?.extensions[0];
    if (path === undefined || !extension || extname(path)) return path;
    const whole = `${path}.${extension}`;
    const title = `Replace ${basename(whole)}?`;
    const question = { title, detail: 'A file of this name exists.', action: 'Replace' };
    return !existsSync(whole) || (await dialogs.confirm(question)) ? whole : undefined;
  }

  function entryOf(folder: string, name: string): FolderEntry[] {
    const path = join(folder, name);
    if (name.startsWith('.') || !access.allows(path) || !existsSync(path)) return [];
    return [{ name, isFolder: statSync(path).isDirectory() }];
  }

  return {
    chooseToOpen: async (request) => chosen(await dialogs.chooseToOpen(request), request, 'read'),
    chooseToSave: async (request) =>
      chosen(await withExtension(await dialogs.chooseToSave(request), request), request, 'write'),
    read: async (path) => readIfPresent(access.check(path, 'read')),
    write: async (path, bytes, guard) => writeSafely(access.check(path, 'write'), bytes, guard),
    resolveNamed: async (level, named, use) => withSlashes(await access.named(level, named, use)),

    async list(folder) {
      try {
        return readdirSync(access.check(folder, 'read')).flatMap((name) => entryOf(folder, name));
      } catch (error) {
        throw fileError(folder, 'read', error);
      }
    },

    async readBeside(file, named) {
      if (isNetworkPath(named) || !existsSync(pathBeside(file, named))) return undefined;
      return access.named(file, named, 'read').then(readIfPresent, () => undefined);
    },

    // Polling follows a file through renames, links, network drives and a deleted folder.
    async watch(path, onChange, signal) {
      const file = access.check(path, 'read');
      const listener = (now: Stats, before: Stats) => now.nlink + before.nlink > 0 && onChange();
      watchFile(file, { interval: WATCH_INTERVAL_MS, persistent: false }, listener);
      await once(signal, 'abort');
      unwatchFile(file, listener);
    },

    async recent(opened) {
      if (opened !== undefined) {
        const path = access.check(opened, 'write');
        await recentFiles.update((paths) => [...new Set([path, ...paths])].slice(0, RECENT_KEPT));
      }
      // The user chose each of these once.
      const paths = recentFiles.read().filter((path) => access.grant(path) && existsSync(path));
      return paths.slice(0, RECENT_SHOWN).map(withSlashes);
    },
  };
}
