import { join } from 'pathe';
import { sameBytes } from '../../../src/base/bytes.ts';
import { InputError } from '../../../src/base/errors.ts';
import { MAX_INPUT_BYTES } from '../../../src/base/limits.ts';
import { bridge, host, startup } from '../../host.ts';
import { showingErrors } from '../../ui/notices.ts';
import { openCopy, openPath } from './open.ts';

/** Deals with a dropped file and gives true, or leaves it to be opened. */
type Offer = (path: string) => Promise<boolean>;

const MOST_FOLDERS = 100;

const offers: Offer[] = [];

export function offerOnDrop(offer: Offer): void {
  offers.push(offer);
}

/** A browser does not say where a file lies, so one like it is sought in the served folder. */
async function findServed(name: string, bytes: Uint8Array): Promise<string | undefined> {
  const folders = startup.folder ? [startup.folder] : [];
  for (const folder of folders) {
    for (const entry of await host.files.list(folder).catch(() => [])) {
      const path = join(folder, entry.name);
      if (entry.isFolder && folders.length < MOST_FOLDERS) folders.push(path);
      if (entry.isFolder || entry.name !== name) continue;
      const held = await host.files.read(path).catch(() => undefined);
      if (held && sameBytes(held, bytes)) return path;
    }
  }
  return undefined;
}

async function isTaken(path: string): Promise<boolean> {
  for (const offer of offers) if (await offer(path)) return true;
  return false;
}

async function openDropped(file: File): Promise<void> {
  const path = await bridge?.pathOfDropped(file);
  if (path) return (await isTaken(path)) ? undefined : openPath(path);
  const refuse = (reason: string) => new InputError(reason, { file: file.name });
  if (file.size > MAX_INPUT_BYTES) {
    throw refuse(`is larger than the limit of ${MAX_INPUT_BYTES >> 20} MiB`);
  }
  const content = await file.arrayBuffer().catch(() => Promise.reject(refuse('is not a file')));
  const bytes = new Uint8Array(content);
  // What was dropped may be a backup of the served file, so that one is offered but never opened.
  const served = await findServed(file.name, bytes);
  if (!served || !(await isTaken(served))) await openCopy(file.name, bytes);
}

export function listenForDrops(): void {
  const hint = (shown: boolean) => document.body.classList.toggle('takes-drop', shown);
  const accept = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    hint(true);
  };
  // A drop can follow at once on entering an element, with no dragover between.
  addEventListener('dragenter', accept);
  addEventListener('dragover', accept);
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? hint(false));
  addEventListener('drop', async (event) => {
    hint(false);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) event.preventDefault();
    for (const file of files) await showingErrors(() => openDropped(file));
  });
}
