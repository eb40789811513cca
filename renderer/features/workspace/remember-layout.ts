import { preferences } from '../../host.ts';
import { type Layout, useLayout } from '../../state/workspace.ts';

const systemLight = matchMedia('(prefers-color-scheme: light)');

export function theme(): 'light' | 'dark' {
  return useLayout.getState().theme ?? (systemLight.matches ? 'light' : 'dark');
}

function applyTheme(): void {
  document.documentElement.dataset.theme = theme();
}

export function rememberLayout(): void {
  useLayout.setState(preferences.get<Layout>('layout') ?? {});
  applyTheme();
  // Through the store, so that the canvases are drawn again too.
  systemLight.addEventListener('change', () => useLayout.setState({}));
  useLayout.subscribe((layout) => {
    applyTheme();
    preferences.set('layout', layout);
  });
}
