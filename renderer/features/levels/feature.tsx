import { FilePlus, LibraryBig, Scaling, Sparkles } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Level } from '../../../src/level/level.ts';
import type { Feature } from '../../feature.ts';
import { bridge } from '../../host.ts';
import { addDocument, useDocuments } from '../../state/documents.ts';
import { setMode } from '../../state/workspace.ts';
import { deferred } from '../../ui/deferred.tsx';
import { openDialog } from '../../ui/dialogs.tsx';
import { useIsStarting } from '../files/api.ts';
import './levels.css';

const NewLevelDialog = deferred(() => import('./NewLevelDialog.tsx'));
const GenerateDialog = deferred(() => import('./GenerateDialog.tsx'));
const ResizeDialog = deferred(() => import('./ResizeDialog.tsx'));
const Welcome = deferred(() => import('./Welcome.tsx'));

let untitled = 0;

async function create(Maker: ComponentType<{ done(level: Level): void }>): Promise<void> {
  const level = await openDialog<Level>((close) => <Maker done={close} />);
  if (!level) return;
  // A blank level is no work yet, but a maze that the user chose among many is.
  addDocument(`${level.kind}-${++untitled}.json`, level, { dirty: Maker === GenerateDialog });
  setMode('paint');
}

function WelcomePage() {
  if (useIsStarting()) return null;
  return (
    <div className="welcome-page">
      <Welcome />
    </div>
  );
}

export default {
  welcomeItems: [WelcomePage],
  commands: [
    // A browser keeps Ctrl+N for itself.
    {
      id: 'file.new',
      label: 'New level…',
      menu: 'File',
      order: 0,
      keys: bridge ? ['$mod+n'] : ['Alt+KeyN', '$mod+n'],
      icon: FilePlus,
      standalone: true,
      run: () => create(NewLevelDialog),
    },
    {
      id: 'file.generate',
      label: 'Generate a maze…',
      menu: 'File',
      order: 1,
      icon: Sparkles,
      standalone: true,
      run: () => create(GenerateDialog),
    },
    {
      id: 'level.resize',
      label: 'Resize…',
      menu: 'Level',
      order: 0,
      icon: Scaling,
      run: (doc) => openDialog((close) => <ResizeDialog doc={doc} close={close} />),
    },
    {
      id: 'help.welcome',
      label: 'Welcome and examples',
      menu: 'Help',
      order: 2,
      icon: LibraryBig,
      run: () => useDocuments.setState({ activeId: undefined }),
    },
  ],
} satisfies Feature;
