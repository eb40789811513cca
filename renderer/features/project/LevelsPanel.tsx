import { clsx } from 'clsx';
import { Check, CircleX, TriangleAlert } from 'lucide-react';
import { type CSSProperties, type KeyboardEvent, useEffect } from 'react';
import { describeTally } from '../../../src/debug/finding.ts';
import type { OpenDocument } from '../../../src/project/document.ts';
import { useActive } from '../../state/documents.ts';
import { BitmapView } from '../../ui/Thumbnail.tsx';
import { CommandButton, Segmented } from '../../ui/buttons.tsx';
import { useVisibleItems } from '../../ui/use-visible-items.ts';
import { pictureOf, summaryOf, useListVersion } from './level-summaries.ts';
import { switchTo } from './switch-to.ts';
import './project.css';

/** As in project.css. */
const ROW_HEIGHT = 34;
const SCOPES = [
  ['all', 'All levels'],
  ['level', 'This one'],
] as const;

function Faults({ open }: { open: OpenDocument }) {
  const { tally, failure } = summaryOf(open) ?? {};
  const problem = open.isRead ? failure : 'it cannot be read';
  if (!tally && !problem)
    return (
      <span className="muted" title="being checked">
        …
      </span>
    );
  const count = tally ? tally.errors || tally.warnings : 0;
  const [tone, Icon] =
    problem || tally?.errors ? ['bad', CircleX] : count ? ['warn', TriangleAlert] : ['good', Check];
  const label = problem ?? describeTally(tally!);
  return (
    <span className={clsx('badge', tone)} role="img" aria-label={label} title={label}>
      <Icon />
      {problem ? '?' : count || ''}
    </span>
  );
}

function LevelRow({ open, row, isActive }: { open: OpenDocument; row: number; isActive: boolean }) {
  const picture = pictureOf(open);
  return (
    <li
      id={`level-${open.id}`}
      role="option"
      aria-selected={isActive}
      aria-posinset={row + 1}
      aria-setsize={open.project.documents.length}
      style={{ top: row * ROW_HEIGHT }}
      onClick={() => switchTo(open)}
    >
      <span className="thumbnail">
        {picture && <BitmapView bitmap={picture} zoom={1 / devicePixelRatio} />}
      </span>
      <span className="ellipsis" title={open.name}>
        {open.name}
      </span>
      {open.hasOwnWork && <i className="unsaved" role="img" aria-label="unsaved" />}
      <span className="spacer" />
      <Faults open={open} />
    </li>
  );
}

function LevelList({ active }: { active: OpenDocument }) {
  const levels = active.project.documents;
  const { room, scrollerProps, indexesWith } = useVisibleItems(levels.length, ROW_HEIGHT, 'down');
  useEffect(() => {
    document.getElementById(`level-${active.id}`)?.scrollIntoView({ block: 'nearest' });
  }, [active, room]);

  function step(event: KeyboardEvent<HTMLUListElement>): void {
    const readable = levels.filter(({ isRead }) => isRead);
    const at = readable.indexOf(active);
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: readable.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    if (readable[to]) switchTo(readable[to]);
  }

  return (
    <ul
      {...scrollerProps}
      className="level-list"
      style={{ '--height': `${levels.length * ROW_HEIGHT}px` } as CSSProperties}
      role="listbox"
      aria-label="Levels of the project"
      aria-activedescendant={`level-${active.id}`}
      tabIndex={0}
      onKeyDown={step}
      // A click leaves the keys with the canvas.
      onMouseDown={(event) => event.target !== event.currentTarget && event.preventDefault()}
    >
      {indexesWith(levels.indexOf(active)).map((row) => (
        <LevelRow
          key={levels[row].id}
          open={levels[row]}
          row={row}
          isActive={levels[row] === active}
        />
      ))}
    </ul>
  );
}

export function LevelsPanel() {
  useListVersion();
  const active = useActive(({ open }) => open);
  const file = active?.project.file;
  if (!active || !file) return null;
  return (
    <>
      <LevelList active={active} />
      <div
        className="row level-scope"
        title="Which levels get a change to the rules, the tile set or the art"
      >
        <span className="hint">Rules</span>
        <Segmented
          label="Changes to rules, tiles and art are for"
          value={file.scope}
          options={SCOPES}
          onChange={(scope) => active.project.setScope(scope)}
        />
      </div>
    </>
  );
}

export function LevelsBadge() {
  useListVersion();
  return (
    <>
      <span className="badge">{useActive(({ open }) => open)?.project.documents.length}</span>
      <CommandButton command="project.duplicate" />
      <CommandButton command="file.saveAll" />
    </>
  );
}
