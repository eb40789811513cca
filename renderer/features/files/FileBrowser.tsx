import { CornerLeftUp, File, Folder, type LucideIcon } from 'lucide-react';
import { basename, dirname, join } from 'pathe';
import { useEffect, useState } from 'react';
import { extensionOf } from '../../../src/formats/formats.ts';
import type { FileRequest, FolderEntry } from '../../../src/host/host.ts';
import { host } from '../../host.ts';
import { confirmAction, Dialog } from '../../ui/dialogs.tsx';
import { Checkbox, Field } from '../../ui/fields.tsx';
import { showError, showingErrors } from '../../ui/notices.ts';
import { FileList } from './FileList.tsx';

interface Props {
  /** The served folder. */
  root: string;
  request: FileRequest;
  saving: boolean;
  onChoose(path: string): void;
}

const ROWS_SHOWN = 300;

function byKindAndName(a: FolderEntry, b: FolderEntry): number {
  return +b.isFolder - +a.isFolder || a.name.localeCompare(b.name, undefined, { numeric: true });
}

async function list(folder: string) {
  return { folder, entries: await host.files.list(folder) };
}

/** What a browser has in place of the system's Open and Save dialogs. */
export function FileBrowser({ root, request, saving, onChoose }: Props) {
  const [listing, setListing] = useState<{ folder: string; entries: FolderEntry[] }>();
  const [name, setName] = useState(request.name ?? '');
  const [showAll, setShowAll] = useState(!request.filters?.length);
  const [nameField, setNameField] = useState<HTMLInputElement | null>(null);
  const folder = listing?.folder ?? request.folder ?? root;

  useEffect(() => {
    list(request.folder ?? root)
      .catch(() => list(root))
      .then(setListing, showError);
  }, [request.folder, root]);

  async function enter(path: string): Promise<void> {
    setListing(await list(path));
    if (!saving || join(folder, name.trim()).replace(/\/$/, '') === path) setName('');
    nameField?.focus();
  }

  const extensions = request.filters?.flatMap((filter) => filter.extensions) ?? [];
  const typed = saving ? '' : name.toLowerCase();
  const matches = (listing?.entries ?? [])
    .filter((entry) => entry.isFolder || showAll || extensions.includes(extensionOf(entry.name)))
    .filter((entry) => entry.name.toLowerCase().includes(typed))
    .sort(byKindAndName);

  async function submit(): Promise<void> {
    const path = await host.files.pathBeside(`${folder}/.`, name.trim());
    const siblings = path === root ? [] : await host.files.list(dirname(path));
    const found = siblings.find((entry) => entry.name === basename(path));
    if (path === root || found?.isFolder) return enter(path);
    if (!saving) return !found && matches.length === 1 ? pick(matches[0]) : onChoose(path);
    // Read, since the list hides some files and a disk may ignore letter case.
    const isNew = (await host.files.read(path)) === undefined;
    const question = `Replace ${basename(path)}?`;
    if (isNew || (await confirmAction(question, 'A file of this name exists.', 'Replace')))
      onChoose(path);
  }

  async function pick(entry: FolderEntry): Promise<void> {
    if (entry.isFolder) return enter(join(folder, entry.name));
    if (!saving) return onChoose(join(folder, entry.name));
    setName(entry.name);
    nameField?.focus();
  }

  const row = (label: string, icon: LucideIcon, run: () => unknown) => ({
    label,
    icon,
    run: () => void showingErrors(run),
  });
  const rows = matches
    .slice(0, ROWS_SHOWN)
    .map((entry) => row(entry.name, entry.isFolder ? Folder : File, () => pick(entry)));
  if (folder !== root)
    rows.unshift(row('Up one folder', CornerLeftUp, () => enter(dirname(folder))));

  return (
    <Dialog
      title={request.title}
      width={560}
      submit={{ label: saving ? 'Save' : 'Open', disabled: name.trim() === '', run: submit }}
    >
      <Field label="File name">
        <input
          ref={setNameField}
          value={name}
          onChange={({ target }) => setName(target.value)}
          placeholder={saving ? undefined : 'Type to narrow the list'}
          spellCheck={false}
          autoComplete="off"
        />
      </Field>
      <div className="field" title={folder}>
        <span>Folder</span>
        <span className="ellipsis">{join(basename(root), folder.slice(root.length))}</span>
      </div>
      <FileList label="Files" rows={rows} empty={listing ? 'No file here matches.' : ''} />
      <div className="row">
        <Checkbox label="Show all kinds of file" checked={showAll} onChange={setShowAll} />
        <span className="spacer" />
        {matches.length > ROWS_SHOWN && (
          <span className="hint">{matches.length - ROWS_SHOWN} more are not listed</span>
        )}
      </div>
    </Dialog>
  );
}
