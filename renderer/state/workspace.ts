import { create } from 'zustand';
import type { View } from '../../src/graphics/sheet-for.ts';

export type Mode = 'paint' | 'debug' | 'game';

/** What is remembered from one run to the next. */
export interface Layout {
  theme?: 'light' | 'dark';
  showGrid: boolean;
  showMinimap: boolean;
  /** The bottom panel last chosen in each mode. */
  bottomPanel: Partial<Record<Mode, string>>;
  /** Whether each side panel is open, where the user has said. */
  openPanels: Record<string, boolean>;
  splits: Record<string, Record<string, number>>;
}

export const useLayout = create<Layout>(() => ({
  showGrid: true,
  showMinimap: true,
  bottomPanel: {},
  openPanels: {},
  splits: {},
}));

export const useWorkspace = create<{ mode: Mode; view: View; toolId: string }>(() => ({
  mode: 'paint',
  view: 'art',
  toolId: 'brush',
}));

export function setMode(mode: Mode): void {
  useWorkspace.setState({ mode });
}

export function setPanelOpen(id: string, open: boolean): void {
  useLayout.setState(({ openPanels }) => ({ openPanels: { ...openPanels, [id]: open } }));
}

export function showBottomPanel(id: string): void {
  const { mode } = useWorkspace.getState();
  useLayout.setState(({ bottomPanel }) => ({ bottomPanel: { ...bottomPanel, [mode]: id } }));
}
