import { ClipboardCopy, FileOutput, Repeat } from 'lucide-react';
import type { Feature } from '../../feature.ts';
import { onAfterSave } from '../files/api.ts';
import { copyExport, exportAgain, exportsOf, repeatOnSave } from './run-export.ts';

export default {
  commands: [
    {
      id: 'file.export',
      label: 'Export…',
      menu: 'File',
      order: 30,
      keys: ['$mod+e'],
      icon: FileOutput,
      run: async (doc) => (await import('./ExportDialog.tsx')).showExportDialog(doc),
    },
    {
      id: 'file.exportAgain',
      label: 'Export again',
      menu: 'File',
      order: 31,
      keys: ['$mod+Shift+e'],
      icon: Repeat,
      enabled: (doc) => exportsOf(doc).length > 0,
      run: exportAgain,
    },
    {
      id: 'fumen.copy',
      label: 'Copy as a fumen',
      menu: 'File',
      order: 35,
      kind: 'playfield',
      icon: ClipboardCopy,
      run: ({ level }) => copyExport(level, { name: 'copy.fumen' }),
    },
    {
      id: 'fumen.copyUrl',
      label: 'Copy as a fumen URL',
      menu: 'File',
      order: 36,
      kind: 'playfield',
      run: ({ level }) => copyExport(level, { name: 'copy.fumen', url: true }),
    },
  ],
  start: () => onAfterSave(repeatOnSave),
} satisfies Feature;
