import { create } from 'zustand';
import { useDocuments } from '../../state/documents.ts';
import { originOf, useOrigins } from '../files/api.ts';

/** For each document, what is wrong with its links. */
export const useLinkTrouble = create<Record<number, string | undefined>>(() => ({}));

/** Keeps every open level in step with the files that it links to. */
export function watchLinks(): void {
  const watches = new Map<number, { key: string; stop: AbortController }>();
  const update = () => {
    const wanted = new Map<number, string>();
    for (const { id, level } of useDocuments.getState().docs) {
      const origin = originOf(id);
      if (level.links.length === 0 || !origin) continue;
      const tables = level.links.map(({ path, label, synced }) => [path, label, synced]);
      wanted.set(id, JSON.stringify([origin.path, tables]));
    }
    for (const [id, { key, stop }] of watches) {
      if (wanted.get(id) === key) continue;
      stop.abort();
      watches.delete(id);
    }
    for (const [id, key] of wanted) {
      if (watches.has(id)) continue;
      const stop = new AbortController();
      watches.set(id, { key, stop });
      void import('./links.ts').then(({ follow }) => follow(id, stop.signal));
    }
  };
  useDocuments.subscribe(update);
  useOrigins.subscribe(update);
}
