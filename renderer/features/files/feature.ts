import { FolderOpen, History, Save, SaveAll, X } from 'lucide-react';
import type { Feature } from '../../feature.ts';
import { bridge, disconnected, page, startup } from '../../host.ts';
import { front, useDocuments } from '../../state/documents.ts';
import { showError, showingErrors } from '../../ui/notices.ts';
import { asker } from './asker.ts';
import { closeDocument } from './close.ts';
import { chooseRecent, pageDialogs } from './dialogs.tsx';
import { listenForDrops } from './drop.ts';
import { chooseAndOpen, FORMAT_WORDS, openPath, useIsStarting } from './open.ts';
import { announceProblems } from './problems.ts';
import { refreshRecent } from './recent.ts';
import { keepDrafts, startRecovery } from './recovery.ts';
import { saveAll, saveDocument, saveDocumentAs } from './save.ts';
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
  await showingErrors(startRecovery);
  for (const path of startup.files) await showingErrors(() => openPath(path));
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
      keywords: ['project', 'import', ...FORMAT_WORDS],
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
      run: ({ open }) => saveDocument(open),
    },
    {
      id: 'file.saveAs',
      label: 'Save as…',
      menu: 'File',
      order: 21,
      keys: ['$mod+Shift+s'],
      run: ({ open }) => saveDocumentAs(open),
    },
    {
      id: 'file.saveAll',
      label: 'Save all',
      menu: 'File',
      order: 22,
      keys: ['$mod+Alt+KeyS'],
      icon: SaveAll,
      run: saveAll,
    },
    {
      id: 'file.close',
      label: 'Close',
      menu: 'File',
      order: 90,
      // A browser keeps Ctrl+W for itself.
      keys: [bridge ? '$mod+w' : 'Alt+KeyW'],
      icon: X,
      run: closeDocument,
    },
  ],

  start() {
    front.ask = asker;
    if (startup.folder) startInBrowser(startup.folder);
    listenForDrops();
    announceProblems();
    refreshRecent();
    void openFirstFiles();
  },
} satisfies Feature;
