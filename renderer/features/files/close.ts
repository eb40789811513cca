import { activate, getDoc, removeDocument, useDocuments } from '../../state/documents.ts';
import { ask } from '../../ui/dialogs.tsx';
import { showError } from '../../ui/notices.ts';
import { inTurn, setOrigin } from './origins.ts';
import { keepDrafts } from './recovery.ts';
import { saveDocument } from './save.ts';

/** Asks about unsaved work. True if the document may go. */
async function release(id: number): Promise<boolean> {
  const doc = await inTurn(id, async () => getDoc(id));
  if (!doc?.dirty) return true;
  activate(id);
  const question = `Save the changes to ${doc.name}?`;
  const answer = await ask(question, 'They are lost if you do not.', ['Save', "Don't save"]);
  if (answer !== 'Save') return answer !== undefined;
  try {
    return await saveDocument(id);
  } catch (error) {
    showError(error);
    return false;
  }
}

function remove(id: number): void {
  removeDocument(id);
  setOrigin(id, undefined);
}

export async function closeDocument(id: number): Promise<void> {
  if (await release(id)) remove(id);
}

/** Closes every tab, or none if the user cancels at any of them. */
export async function closeAll(): Promise<boolean> {
  const ids = useDocuments.getState().docs.map(({ id }) => id);
  for (const id of ids) if (!(await release(id))) return false;
  ids.forEach(remove);
  await keepDrafts();
  return true;
}
