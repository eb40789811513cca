import { CopyPlus, FolderTree, ListPlus } from 'lucide-react';
import type { Feature } from '../../feature.ts';
import type { Doc } from '../../state/documents.ts';
import { LevelsBadge, LevelsPanel } from './LevelsPanel.tsx';
import { summarizeLevels } from './level-summaries.ts';
import { keepUsedTabs, switchTo } from './switch-to.ts';

const adding = () => import('./add-level.tsx');
const isInProject = ({ open }: Doc) => open.project.file !== undefined;
const IN_PROJECT = { menu: 'Level', enabled: isInProject } as const;

const stepLevel = (step: number) => (doc: Doc) => {
  const levels = doc.open.project.documents.filter(({ isRead }) => isRead);
  switchTo(levels.at((levels.indexOf(doc.open) + step) % levels.length)!);
};

const LEVELS = {
  id: 'levels',
  title: 'Levels',
  shown: isInProject,
  Component: LevelsPanel,
  Badge: LevelsBadge,
};

export default {
  start() {
    summarizeLevels();
    keepUsedTabs();
  },
  commands: [
    {
      id: 'project.new',
      label: 'New project from my source…',
      menu: 'File',
      order: 5,
      icon: FolderTree,
      standalone: true,
      run: async () => (await import('./NewProjectDialog.tsx')).newProjectFromSource(),
    },
    {
      ...IN_PROJECT,
      id: 'project.next',
      label: 'Next level',
      order: 40,
      keys: ['Alt+PageDown'],
      run: stepLevel(1),
    },
    {
      ...IN_PROJECT,
      id: 'project.previous',
      label: 'Previous level',
      order: 41,
      keys: ['Alt+PageUp'],
      run: stepLevel(-1),
    },
    {
      ...IN_PROJECT,
      id: 'project.duplicate',
      label: 'Duplicate this level…',
      keywords: ['add', 'new', 'copy'],
      order: 42,
      icon: CopyPlus,
      run: async ({ open }) => (await adding()).duplicate(open),
    },
    {
      ...IN_PROJECT,
      id: 'project.add',
      label: 'Add a table or file to the project…',
      order: 43,
      icon: ListPlus,
      run: async ({ open }) => (await adding()).addExisting(open),
    },
    {
      ...IN_PROJECT,
      id: 'project.useShared',
      label: "Use the project's rules, tiles and art",
      order: 44,
      run: ({ open }) => open.dropOverrides(),
    },
  ],
  panels: [
    { ...LEVELS, mode: ['paint', 'debug'], dock: 'left', order: -10, closedIn: ['debug'] },
    // A column for this alone would shrink the level and the game's screen.
    { ...LEVELS, mode: 'game', dock: 'right', order: 10, closedIn: ['game'] },
  ],
} satisfies Feature;
