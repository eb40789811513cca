import { InputError } from '../../../src/base/errors.ts';
import { MAX_INPUT_BYTES } from '../../../src/base/limits.ts';
import { bridge } from '../../host.ts';
import { showingErrors } from '../../ui/notices.ts';
import { openCopy, openPath } from './open.ts';

/** Deals with a dropped file and gives true, or leaves it to be opened. */
type Offer = (path: string) => Promise<boolean>;

const offers: Offer[] = [];

export function offerOnDrop(offer: Offer): void {
  offers.push(offer);
}

async function openDropped(file: File): Promise<void> {
  const path = await bridge?.pathOfDropped(file);
  if (path) {
    for (const offer of offers) if (await offer(path)) return;
    return openPath(path);
  }
  const refuse = (reason: string) => new InputError(reason, { file: file.name });
  if (file.size > MAX_INPUT_BYTES) {
    throw refuse(`is larger than the limit of ${MAX_INPUT_BYTES >> 20} MiB`);
  }
  const content = await file.arrayBuffer().catch(() => Promise.reject(refuse('is not a file')));
  return openCopy(file.name, new Uint8Array(content));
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
