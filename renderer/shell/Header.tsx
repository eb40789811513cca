import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { memo } from 'react';
import { useShallow } from 'zustand/shallow';
import { focusCanvas } from '../canvas/focus.ts';
import { runCommand } from '../commands.ts';
import { bridge } from '../host.ts';
import { activate, useDocuments } from '../state/documents.ts';
import { useWorkspace } from '../state/workspace.ts';
import { Button, CommandButton } from '../ui/buttons.tsx';
import { MenuBar } from './MenuBar.tsx';

/** Keeps the active tab in view as the strip changes. An observer does it with no layout of its own. */
function keepInView(tab: HTMLElement | null): () => void {
  const observer = new ResizeObserver(() => tab!.scrollIntoView({ inline: 'nearest' }));
  for (const box of [tab!, tab!.parentElement!]) observer.observe(box);
  return () => observer.disconnect();
}

const DocumentTab = memo(function DocumentTab({ id }: { id: number }) {
  const { name, dirty, active } = useDocuments(
    useShallow(({ docs, activeId }) => {
      const doc = docs.find((each) => each.id === id);
      return { name: doc?.name, dirty: doc?.dirty, active: id === activeId };
    }),
  );
  const close = () => {
    activate(id);
    void runCommand('file.close');
  };
  return (
    <li
      className={clsx('document-tab', { active })}
      onAuxClick={({ button }) => button === 1 && close()}
      ref={active ? keepInView : undefined}
    >
      <button
        type="button"
        title={name}
        aria-current={active}
        onClick={() => {
          activate(id);
          focusCanvas();
        }}
      >
        <span>{name}</span>
        {dirty && <i className="unsaved" role="img" aria-label="unsaved" />}
      </button>
      <Button className="icon" icon={X} aria-label={`Close ${name}`} onClick={close} />
    </li>
  );
});

export function Header() {
  const ids = useDocuments(useShallow(({ docs }) => docs.map(({ id }) => id)));
  const mode = useWorkspace((view) => view.mode);
  const anyActive = useDocuments(({ activeId }) => activeId !== undefined);
  return (
    <header className="header">
      {/* Electron has native menus. */}
      {!bridge && <MenuBar />}
      <ul
        className="document-tabs"
        aria-label="Open levels"
        onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
      >
        {ids.map((id) => (
          <DocumentTab key={id} id={id} />
        ))}
      </ul>
      {anyActive && (
        <>
          <div className="segmented" role="group" aria-label="Mode">
            <CommandButton command="mode.paint" aria-pressed={mode === 'paint'}>
              Paint
            </CommandButton>
            <CommandButton command="mode.debug" aria-pressed={mode === 'debug'}>
              Debug
            </CommandButton>
            <CommandButton command="mode.game" aria-pressed={mode === 'game'}>
              Game
            </CommandButton>
          </div>
          <CommandButton command="file.export" tone="primary">
            Export
          </CommandButton>
        </>
      )}
    </header>
  );
}
