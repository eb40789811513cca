import { create } from 'zustand';
import { host } from '../../host.ts';

export const useRecentFiles = create<string[]>(() => []);

/** Reads the list anew, after putting `opened` at its head. */
export function refreshRecent(opened?: string): void {
  // Opening and saving must work even where the list cannot be kept.
  host.files.recent(opened).then(
    (paths) => useRecentFiles.setState(paths, true),
    () => {},
  );
}
