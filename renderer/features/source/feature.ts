import { FileCode, Link } from 'lucide-react';
import type { Feature } from '../../feature.ts';
import { chooseAndOpen, registerImporter, SOURCE_FILES } from '../files/api.ts';
import { LinkStatus } from './LinkStatus.tsx';

const picker = () => import('./pick-table.tsx');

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
      run: async ({ open }) => (await import('./LinksDialog.tsx')).showLinks(open),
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
  },
} satisfies Feature;
