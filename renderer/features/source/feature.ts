import { FileCode, Link } from 'lucide-react';
import type { Feature } from '../../feature.ts';
import {
  chooseAndOpen,
  onAfterOpen,
  onAfterSave,
  onBeforeSaveLevel,
  onBeforeUpdate,
  onSaveAsLevel,
  originOf,
  registerImporter,
} from '../files/api.ts';
import { linkToOrigin, rememberOrigin } from './origin-link.ts';
import { LinkStatus } from './LinkStatus.tsx';
import { SOURCE_FILES } from './source-files.ts';
import { watchLinks } from './watch-links.ts';

const picker = () => import('./pick-table.tsx');
const links = () => import('./links.ts');

export default {
  commands: [
    {
      id: 'source.open',
      label: 'Open a table from my source…',
      menu: 'File',
      order: 11,
      icon: FileCode,
      standalone: true,
      run: () => chooseAndOpen(SOURCE_FILES),
    },
    {
      id: 'source.links',
      label: 'Linked tables…',
      menu: 'Level',
      order: 30,
      icon: Link,
      run: async ({ id }) => (await import('./LinksDialog.tsx')).showLinks(id),
    },
    {
      id: 'source.pieces',
      label: 'Take the pieces from my source…',
      menu: 'Level',
      order: 31,
      kind: 'playfield',
      run: async () => (await picker()).takePiecesFromSource(),
    },
  ],
  statusItems: [LinkStatus],
  start() {
    registerImporter(['source'], async (file) => (await picker()).importTable(file));
    onBeforeUpdate(
      async (file, result) =>
        !result.needsReview || (await import('./DiffDialog.tsx')).reviewChange(file, result),
    );
    onSaveAsLevel(linkToOrigin);
    onBeforeSaveLevel(async (event) =>
      event.level.links.length > 0 ? (await links()).writeLinks(event) : undefined,
    );
    onAfterOpen(({ id }) => rememberOrigin(originOf(id)));
    onAfterSave(({ id }) => rememberOrigin(originOf(id)));
    watchLinks();
  },
} satisfies Feature;
