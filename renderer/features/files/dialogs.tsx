import { File } from 'lucide-react';
import { basename, dirname } from 'pathe';
import type { Dialogs, FileRequest } from '../../../src/host/host.ts';
import { confirmAction, Dialog, openDialog } from '../../ui/dialogs.tsx';
import { FileBrowser } from './FileBrowser.tsx';
import { FileList } from './FileList.tsx';
import { useRecentFiles } from './recent.ts';

/** The dialogs that the loopback server asks its page to show. */
export function pageDialogs(root: string): Dialogs {
  const browse = (saving: boolean) => (request: FileRequest) =>
    openDialog<string>((close) => <FileBrowser {...{ root, request, saving }} onChoose={close} />);
  return {
    chooseToOpen: browse(false),
    chooseToSave: browse(true),
    confirm: ({ title, detail, action }) => confirmAction(title, detail, action),
  };
}

export function chooseRecent(): Promise<string | undefined> {
  return openDialog<string>((close) => {
    const rows = useRecentFiles.getState().map((path) => ({
      label: basename(path),
      detail: dirname(path),
      icon: File,
      run: () => close(path),
    }));
    return (
      <Dialog title="Open recent" width={560}>
        <FileList label="Recent files" rows={rows} empty="No file has been opened yet." />
      </Dialog>
    );
  });
}
