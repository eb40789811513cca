import { FolderOpen, History, Save, X } from 'lucide-react';
import type { Feature } from '../../feature.ts';
import { bridge, disconnected, page, startup } from '../../host.ts';
import { useDocuments } from '../../state/documents.ts';
import { attempt, showError } from '../../ui/notices.ts';
import { closeDocument } from './close.ts';
import { chooseRecent, pageDialogs } from './dialogs.tsx';
import { listenForDrops } from './drop.ts';
import { chooseAndOpen, openPath, useIsStarting } from './open.ts';
import { watchOrigins } from './outside-changes.ts';
import { refreshRecent } from './recent.ts';
import { keepDrafts, startRecovery } from './recovery.ts';
import { saveDocument, saveDocumentAs } from './save.ts';
import './files.css';

function startInBrowser(folder: string): void {
  page.dialogs = pageDialogs(folder);
  disconnected.addEventListener('abort', () => showError(disconnected.reason));
  addEventListener('beforeunload', (event) => {
    void keepDrafts();
    if (useDocuments.getState().docs.some(({ dirty }) => dirty)) event.preventDefault();
  });
}

async function openFirstFiles(): Promise<void> {
  // Recovered work comes first, so that its file is not opened a second time.
  await attempt(startRecovery);
  for (const path of startup.files) await attempt(() => openPath(path));
  useIsStarting.setState(false);
}

export default {
  commands: [
    {
      id: 'file.open',
      label: 'Open…',
      menu: 'File',
      order: 10,
      keys: ['$mod+o'],
      icon: FolderOpen,
      standalone: true,
      run: () => chooseAndOpen(),
    },
    {
      id: 'file.openRecent',
      label: 'Open recent…',
      menu: 'File',
      order: 11,
      icon: History,
      standalone: true,
      run: () => chooseRecent().then((path) => (path ? openPath(path) : undefined)),
    },
    {
      id: 'file.save',
      label: 'Save',
      menu: 'File',
      order: 20,
      keys: ['$mod+s'],
      icon: Save,
      run: ({ id }) => saveDocument(id),
    },
    {
      id: 'file.saveAs',
      label: 'Save as…',
      menu: 'File',
      order: 21,
      keys: ['$mod+Shift+s'],
      run: ({ id }) => saveDocumentAs(id),
    },
    {
      id: 'file.close',
      label: 'Close',
      menu: 'File',
      order: 90,
      // A browser keeps Ctrl+W for itself.
      keys: [bridge ? '$mod+w' : 'Alt+KeyW'],
      icon: X,
      run: ({ id }) => closeDocument(id),
    },
  ],

  start() {
    if (startup.folder) startInBrowser(startup.folder);
    listenForDrops();
    watchOrigins();
    refreshRecent();
    void openFirstFiles();
  },
} satisfies Feature;
