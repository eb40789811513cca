import { Plus, Unlink } from 'lucide-react';
import { useCallback } from 'react';
import { nameOfLink, type Standing, standingOf } from '../../../src/formats/source/linked.ts';
import type { Level } from '../../../src/level/level.ts';
import { checksumOf, linkTo, type SourceLink } from '../../../src/level/links.ts';
import { getDoc, useDocuments } from '../../state/documents.ts';
import { changeLevel } from '../../state/edits.ts';
import { Button } from '../../ui/buttons.tsx';
import { ask, Dialog, openDialog } from '../../ui/dialogs.tsx';
import { attempt } from '../../ui/notices.ts';
import { useOutcome } from '../../ui/use-outcome.ts';
import { chooseFileToOpen, nameFrom, originOf, readFile, saveDocumentAs } from '../files/api.ts';
import { readLinksOf } from './links.ts';
import { pickTable } from './pick-table.tsx';
import { SOURCE_FILES } from './source-files.ts';
import './source.css';

const STANDINGS: Record<Standing, string> = {
  agreed: 'Holds the same cells',
  'level-newer': 'Is written at the next save',
  'table-newer': 'Has changed outside',
  'both-changed': 'Has changed, and so has the level',
};

async function addLink(id: number): Promise<void> {
  const path = await chooseFileToOpen({ title: 'Link to a table in', filters: SOURCE_FILES });
  const picked = path && (await pickTable(await readFile(path), 'link'));
  if (!picked || !('level' in picked)) return;
  const link = linkTo(nameFrom(originOf(id)!.path, picked.path), picked.options, picked.level);
  const { links, grid } = getDoc(id)!.level;
  const others = links.filter((other) => nameOfLink(other) !== nameOfLink(link));
  // If the two differ, nothing says which is newer, and the user is asked.
  const synced = link.synced === checksumOf(grid) ? link.synced : undefined;
  changeLevel({ id }, 'Link a table', { links: [...others, { ...link, synced }] });
}

function LinkRow({ id, level, link }: { id: number; level: Level; link: SourceLink }) {
  const describe = useCallback(async () => {
    const { tables } = await readLinksOf(originOf(id)!.path, { ...level, links: [link] });
    return tables.length > 0
      ? STANDINGS[standingOf(tables[0], checksumOf(level.grid))]
      : 'The file is not there';
  }, [id, level, link]);
  const { value, problem } = useOutcome(describe);
  const unlink = () =>
    changeLevel({ id }, 'Unlink a table', { links: level.links.filter((other) => other !== link) });
  return (
    <li className="row source-link">
      <div className="spacer">
        <span className="mono">{link.label}</span> <span className="muted">in {link.path}</span>
        <div className="hint">{problem ?? value ?? '…'}</div>
      </div>
      <Button icon={Unlink} aria-label={`Unlink ${link.label}`} onClick={unlink}>
        Unlink
      </Button>
    </li>
  );
}

function LinksDialog({ id }: { id: number }) {
  const level = useDocuments(() => getDoc(id)?.level);
  if (!level) return null;
  return (
    <Dialog title="Linked tables" width={520}>
      <p className="hint">
        Saving this level writes its cells into each of these tables, such as the maze and the copy
        that the game keeps for a restart. A change to one of them in your editor comes back here.
      </p>
      <ul className="stack source-links">
        {level.links.map((link) => (
          <LinkRow key={nameOfLink(link)} {...{ id, level, link }} />
        ))}
      </ul>
      <div className="row">
        <Button
          autoFocus
          icon={Plus}
          tone="primary"
          onClick={() => void attempt(() => addLink(id))}
        >
          Link a table…
        </Button>
      </div>
    </Dialog>
  );
}

export async function showLinks(id: number): Promise<void> {
  if (originOf(id)?.formatId !== 'level') {
    const own = originOf(id)?.formatId === 'source' ? ' It stays linked to this table.' : '';
    const answer = await ask(
      'Links are kept in a level file',
      `Save one first, beside your source.${own}`,
      ['Save a level file…'],
    );
    if (!answer || !(await saveDocumentAs(id))) return;
  }
  await openDialog(() => <LinksDialog id={id} />);
}
