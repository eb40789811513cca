import { join } from 'node:path';
import { type BrowserWindow, dialog } from 'electron';
import type { Dialogs, FileRequest } from '../src/host/host.ts';

function optionsFor({ title, filters = [], folder, name = '' }: FileRequest) {
  return {
    title,
    defaultPath: (folder ? join(folder, name) : name) || undefined,
    filters: [...filters, { name: 'All files', extensions: ['*'] }],
  };
}

/** The page can neither draw nor answer these, so a path or a yes from them is the user's own. */
export function nativeDialogs(window: BrowserWindow): Dialogs {
  return {
    async chooseToOpen(request) {
      const { filePaths } = await dialog.showOpenDialog(window, {
        ...optionsFor(request),
        properties: ['openFile'],
      });
      return filePaths[0];
    },

    async chooseToSave(request) {
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        ...optionsFor(request),
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      return canceled ? undefined : filePath;
    },

    async confirm({ title, detail, action }) {
      const { response } = await dialog.showMessageBox(window, {
        type: 'question',
        message: title,
        detail,
        buttons: [action, 'Cancel'],
        defaultId: 1,
        cancelId: 1,
        noLink: true,
      });
      return response === 0;
    },
  };
}
