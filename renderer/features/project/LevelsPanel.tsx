import { clsx } from 'clsx';
import { Check, CircleX, TriangleAlert } from 'lucide-react';
import { type CSSProperties, type KeyboardEvent, useEffect, useRef, useState } from 'react';
import { describeTally } from '../../../src/debug/finding.ts';
import { type OpenDocument, WHOLE_LEVEL } from '../../../src/project/document.ts';
import type { Project } from '../../../src/project/project.ts';
import { showDocument, useActive } from '../../state/documents.ts';
import { settleStrokes } from '../../state/edits.ts';
import { CommandButton, Segmented } from '../../ui/buttons.tsx';
import { showError } from '../../ui/notices.ts';
import { BitmapView } from '../../ui/Thumbnail.tsx';
import { pictureOf, summaryOf, useListVersion } from './level-checks.ts';
import './project.css';

/** As in project.css. Only the rows near those in view are drawn. */
const ROW_HEIGHT = 34;
const ROWS_DRAWN = 13;
const SCOPES = [
  ['all', 'All levels'],
  ['level', 'This one'],
] as const;

/** The panel starts afresh for each level, and its list should stay where it was. */
const lists = new WeakMap<Project, { scrollTop: number; hasFocus?: boolean }>();

export function switchTo(open: OpenDocument): void {
  settleStrokes();
  if (open.isRead) showDocument(open);
  else showError(open.problems.get(WHOLE_LEVEL) ?? `${open.name} has not been read yet.`);
}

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
  const { project } = active;
  const levels = project.documents;
  const index = levels.indexOf(active);
  const list = useRef<HTMLUListElement>(null);
  const [firstRow, setFirstRow] = useState(
    Math.floor((lists.get(project)?.scrollTop ?? 0) / ROW_HEIGHT),
  );

  useEffect(() => {
    const { scrollTop = 0, hasFocus } = lists.get(project) ?? {};
    const shown = list.current!;
    const top = index * ROW_HEIGHT;
    shown.scrollTop = Math.min(top, Math.max(scrollTop, top + ROW_HEIGHT - shown.clientHeight));
    if (hasFocus) shown.focus();
    lists.set(project, { scrollTop: shown.scrollTop });
  }, [project, index]);

  function step(event: KeyboardEvent<HTMLUListElement>): void {
    const readable = levels.filter(({ isRead }) => isRead);
    const at = readable.indexOf(active);
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: readable.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    if (!readable[to] || to === at) return;
    lists.set(project, { scrollTop: event.currentTarget.scrollTop, hasFocus: true });
    switchTo(readable[to]);
  }

  return (
    <ul
      ref={list}
      className="level-list"
      style={{ '--height': `${levels.length * ROW_HEIGHT}px` } as CSSProperties}
      role="listbox"
      aria-label="Levels of the project"
      aria-activedescendant={`level-${active.id}`}
      tabIndex={0}
      onKeyDown={step}
      // A click leaves the keys with the canvas.
      onMouseDown={(event) => event.target !== event.currentTarget && event.preventDefault()}
      onScroll={({ currentTarget: { scrollTop } }) => {
        lists.set(project, { scrollTop });
        setFirstRow(Math.floor(scrollTop / ROW_HEIGHT));
      }}
    >
      {levels.map(
        (open, row) =>
          (open === active || (row >= firstRow - 1 && row < firstRow + ROWS_DRAWN)) && (
            <LevelRow key={open.id} {...{ open, row }} isActive={open === active} />
          ),
      )}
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
        title="Who gets a change to the rules, the tile set or the art"
      >
        <span className="hint">Rules for</span>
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
