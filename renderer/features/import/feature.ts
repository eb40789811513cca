import { ClipboardPaste } from 'lucide-react';
import { FUMEN_START } from '../../../src/formats/formats.ts';
import type { Feature } from '../../feature.ts';
import { showingErrors } from '../../ui/notices.ts';
import { registerImporter } from '../files/api.ts';

const fumens = () => import('./FumenDialog.tsx');

/** A fumen pasted anywhere but in a field opens as a playfield. */
function onPaste(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData('text/plain') ?? '';
  const isTyping = (event.target as Element).closest?.('input, textarea, [role=dialog]');
  if (isTyping || !FUMEN_START.test(text)) return;
  event.preventDefault();
  void showingErrors(async () => (await fumens()).pasteFumen(text));
}

export default {
  commands: [
    {
      id: 'fumen.paste',
      label: 'Open a fumen string or URL…',
      menu: 'File',
      order: 15,
      icon: ClipboardPaste,
      standalone: true,
      run: async () => (await fumens()).pasteFumen(''),
    },
  ],
  start() {
    registerImporter(['bin'], async (file) => (await import('./BinDialog.tsx')).importBin(file));
    registerImporter(['csv'], async (file) => (await import('./CsvDialog.tsx')).importCsv(file));
    registerImporter(['picture'], async (file) =>
      (await import('./TextDialog.tsx')).importText(file),
    );
    registerImporter(['tmx', 'tmj'], async (file) =>
      (await import('./MapDialog.tsx')).importMap(file),
    );
    registerImporter(['fumen'], async (file) => (await fumens()).importFumen(file));
    addEventListener('paste', onPaste, { capture: true });
  },
} satisfies Feature;
