import type { Grid } from '../src/level/grid.ts';
import type { Availability, Feature, Tool } from './feature.ts';
import { activeDoc, type Doc, useActive } from './state/documents.ts';
import { useWorkspace } from './state/workspace.ts';

export const features: Feature[] = [];

type ListKey = Exclude<keyof Feature, 'start' | 'rightPress'>;
type Item<K extends ListKey> = NonNullable<Feature[K]>[number];

export function all<K extends ListKey>(key: K): Item<K>[] {
  return features.flatMap((feature) => (feature[key] ?? []) as Item<K>[]);
}

export function inScope({ mode, kind }: Availability): boolean {
  return (
    (mode === undefined || [mode].flat().includes(useWorkspace.getState().mode)) &&
    (kind === undefined || kind === activeDoc()?.level.kind)
  );
}

/** Re-renders when what `inScope` says may have changed. */
export function useScope(): void {
  useWorkspace(({ mode }) => mode);
  useActive(({ level }) => level.kind);
}

export function byOrder(a: { order?: number }, b: { order?: number }): number {
  return (a.order ?? 99) - (b.order ?? 99);
}

export function activeTool(): Tool {
  const tools = all('tools').filter(inScope);
  return tools.find(({ id }) => id === useWorkspace.getState().toolId) ?? tools[0];
}

/** The cells on the canvas: the level's own, unless a game being played has changed them. */
export function shownGrid(doc: Doc): Grid {
  const others = all('overlays').map((overlay) => inScope(overlay) && overlay.shownGrid?.(doc));
  return others.find(Boolean) || doc.level.grid;
}

/** The level's row for each row on the canvas, if a game being played has moved them. */
export function levelRows(doc: Doc): readonly number[] | undefined {
  const moved = all('overlays').map((overlay) => inScope(overlay) && overlay.levelRows?.(doc));
  return moved.find(Boolean) || undefined;
}
