import { Plus, Unlink } from 'lucide-react';
import { withoutFlags } from '../../../src/base/errors.ts';
import { keyOfLink, shortNameOf, type SourceLink } from '../../../src/level/links.ts';
import type { OpenDocument } from '../../../src/project/document.ts';
import { follow } from '../../../src/project/follow.ts';
import { linkFor } from '../../../src/project/open.ts';
import { type Doc, front, getDoc, useDocuments } from '../../state/documents.ts';
import { Button, RemoveButton } from '../../ui/buttons.tsx';
import { ask, Dialog, openDialog } from '../../ui/dialogs.tsx';
import { showingErrors } from '../../ui/notices.ts';
import { chooseFileToOpen, readFile, saveDocumentAs, SOURCE_FILES } from '../files/api.ts';
import { pickTable } from './pick-table.tsx';
import './source.css';

async function addLink(open: OpenDocument): Promise<void> {
  const { project } = open;
  const path = await chooseFileToOpen({ title: 'Link to a table in', filters: SOURCE_FILES });
  if (!path) return;
  const file = await readFile(path);
  const picked = await pickTable({ ...file, build: await project.buildOf() }, 'link');
  if (!picked || !('level' in picked)) return;
  const link = await linkFor(front.files, project.home!, file, picked);
  await project.inTurn(() =>
    open.link(project.file?.saved.build ? { ...link, build: undefined } : link),
  );
  await follow(project);
  // The dialog must show how the new table compares, even where the level has not changed.
  open.amend({});
}

function statusOf({ problems, known, behind }: OpenDocument, link: SourceLink): string {
  const problem = problems.get(keyOfLink(link));
  if (problem) return withoutFlags(problem.message);
  if (!known.tables[keyOfLink(link)]) return 'Has not been compared with the level';
  return behind.includes(link) ? 'Is written at the next save' : 'Holds the same cells';
}

function LinkRow({ doc: { open, level }, link }: { doc: Doc; link: SourceLink }) {
  const unlink = () => open.rewire({ links: level.links.filter((other) => other !== link) });
  return (
    <li className="row source-link">
      <div className="spacer">
        <span className="mono">{link.label ?? link.path}</span>{' '}
        {link.label && <span className="muted">in {link.path}</span>}
        <div className="hint">{statusOf(open, link)}</div>
      </div>
      <RemoveButton
        icon={Unlink}
        label={`Unlink ${shortNameOf(link)}`}
        // Without a level file, the cells are kept nowhere else.
        disabled={!open.levelFile && level.links.length === 1}
        onRemove={unlink}
      />
    </li>
  );
}

function LinksDialog({ id }: { id: number }) {
  const doc = useDocuments(() => getDoc(id));
  if (!doc) return null;
  return (
    <Dialog title="Linked tables" width={520}>
      <p className="hint">
        Saving this level writes its cells into each of these tables, such as the maze and the copy
        that the game keeps for a restart. A change to one of them in your editor comes back here.
      </p>
      <ul className="stack">
        {doc.level.links.map((link) => (
          <LinkRow key={keyOfLink(link)} {...{ doc, link }} />
        ))}
      </ul>
      <div className="row">
        <Button
          autoFocus
          icon={Plus}
          tone="primary"
          onClick={() => void showingErrors(() => addLink(doc.open))}
        >
          Link a table…
        </Button>
      </div>
    </Dialog>
  );
}

export async function showLinks(open: OpenDocument): Promise<void> {
  if (open.isBare) {
    const own = open.hasFile ? ' It stays linked to this table.' : '';
    const answer = await ask(
      'Links are kept in a level file',
      `Save one first, beside your source.${own}`,
      ['Save a level file…'],
    );
    if (!answer || !(await saveDocumentAs(open))) return;
  }
  await openDialog(() => <LinksDialog id={open.id} />);
}
