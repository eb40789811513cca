import { follow } from '../../../src/project/follow.ts';
import { activate, type Doc, getDoc, removeDocument, useDocuments } from '../../state/documents.ts';
import { ask } from '../../ui/dialogs.tsx';
import { showError } from '../../ui/notices.ts';
import { keepDrafts } from './recovery.ts';
import { saveDocument } from './save.ts';

/** Asks about unsaved work. True if the tab may go. `staying` are the tabs that outlast it. */
async function mayClose({ id, open }: Doc, staying: Doc[]): Promise<boolean> {
  await open.project.inTurn(() => {});
  // A change to shared settings lasts for as long as any level of its project has a tab.
  const isLast = staying.every((other) => other.open.project !== open.project);
  if (!getDoc(id) || !(isLast ? open.dirty : open.hasOwnWork)) return true;
  activate(id);
  const question = `Save the changes to ${open.name}?`;
  const answer = await ask(question, 'They are lost if you do not.', ['Save', "Don't save"]);
  if (answer !== 'Save') return answer !== undefined;
  try {
    return await saveDocument(open);
  } catch (error) {
    showError(error);
    return false;
  }
}

export async function closeDocument(doc: Doc): Promise<void> {
  const others = useDocuments.getState().docs.filter(({ id }) => id !== doc.id);
  if (!(await mayClose(doc, others))) return;
  removeDocument(doc);
  // The project's list goes back to what the files hold.
  if (doc.open.project.file) await follow(doc.open.project);
}

/** Closes every tab, or none if the user cancels at any of them. */
export async function closeAll(): Promise<boolean> {
  const { docs } = useDocuments.getState();
  for (const [index, doc] of docs.entries())
    if (!(await mayClose(doc, docs.slice(index + 1)))) return false;
  docs.forEach(removeDocument);
  await keepDrafts();
  return true;
}
