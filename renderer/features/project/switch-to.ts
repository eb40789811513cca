import { type OpenDocument, WHOLE_LEVEL } from '../../../src/project/document.ts';
import { onCommand } from '../../commands.ts';
import {
  activeDoc,
  type Doc,
  getDoc,
  removeDocument,
  showDocument,
} from '../../state/documents.ts';
import { settleStrokes } from '../../state/edits.ts';
import { showError } from '../../ui/notices.ts';

/** The tab that the list opened last, as it was then. */
let browsed: Doc | undefined;

/** A command or a click may give a tab something worth keeping, such as a run or a search. */
export function keepUsedTabs(): void {
  const keep = () => activeDoc()?.closed === browsed?.closed && (browsed = undefined);
  onCommand((id) => ['project.next', 'project.previous'].includes(id) || keep());
  addEventListener(
    'pointerdown',
    ({ target }) => (target as Element).matches('.main :not(.level-list, .level-list *)') && keep(),
    { capture: true },
  );
}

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
  browsed = shown;
}
