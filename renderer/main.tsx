import { createRoot } from 'react-dom/client';
import { toolCommands } from './commands.ts';
import type { Feature } from './feature.ts';
import { features } from './registry.ts';
import { App } from './shell/App.tsx';
import { listenForShortcuts } from './shortcuts.ts';
import { stopClicksFallingThrough } from './ui/double-click.ts';
import { showError } from './ui/notices.ts';

const found = import.meta.glob<Feature>('./features/*/feature.{ts,tsx}', {
  eager: true,
  import: 'default',
});

addEventListener('unhandledrejection', ({ reason }) => showError(reason));
features.push(...Object.values(found));
features.push({ commands: toolCommands() });
listenForShortcuts();
stopClicksFallingThrough();
for (const feature of features) feature.start?.();
createRoot(document.getElementById('root')!).render(<App />);
