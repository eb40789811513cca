import { type OpenDocument, WHOLE_LEVEL } from '../../../src/project/document.ts';
import {
  activeDoc,
  type Doc,
  getDoc,
  removeDocument,
  showDocument,
} from '../../state/documents.ts';
import { settleStrokes } from '../../state/edits.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { showError } from '../../ui/notices.ts';

/** The tab that the list opened last, as it was then. */
let browsed: Doc | undefined;

// Outside Paint mode a tab gains a run and breakpoints, which are worth keeping.
useWorkspace.subscribe(({ mode }) => mode === 'paint' || (browsed = undefined));

function isUntouched({ closed, history, open }: Doc): boolean {
  return closed === browsed?.closed && !open.hasOwnWork && !history.nextUndo && !history.nextRedo;
}

/** A level that was only looked at gives up its tab to the next, so that browsing opens no row of them. */
export function switchTo(open: OpenDocument): void {
  settleStrokes();
  if (!open.isRead)
    return showError(open.problems.get(WHOLE_LEVEL) ?? `${open.name} has not been read yet.`);
  const [left, hasTab] = [activeDoc(), getDoc(open.id) !== undefined];
  const shown = showDocument(open);
  if (hasTab) return;
  if (left && isUntouched(left)) removeDocument(left);
  browsed = useWorkspace.getState().mode === 'paint' ? shown : undefined;
}
