import { clsx } from 'clsx';
import { ChevronRight } from 'lucide-react';
import { Component, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { messageOf } from '../../src/base/errors.ts';
import type { Panel } from '../feature.ts';
import { all, byOrder, inScope, useScope } from '../registry.ts';
import { useActive } from '../state/documents.ts';
import { setPanelOpen, showBottomPanel, useLayout, useWorkspace } from '../state/workspace.ts';
import { Button } from '../ui/buttons.tsx';

export function usePanels(dock: Panel['dock']): Panel[] {
  useScope();
  const panels = all('panels').filter((panel) => panel.dock === dock && inScope(panel));
  const shown = useActive((doc) => panels.map((panel) => Number(panel.shown?.(doc) ?? 1)).join(''));
  return panels.filter((_, index) => shown?.[index] === '1').sort(byOrder);
}

/** A fault in one panel must not take down the window, and the unsaved work in it. */
class Contained extends Component<{ children: ReactNode }, { problem?: string }> {
  override state: { problem?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { problem: messageOf(error) };
  }

  override render() {
    if (this.state.problem === undefined) return this.props.children;
    return (
      <div className="empty" role="alert">
        <p>This panel has failed: {this.state.problem}</p>
        <Button onClick={() => this.setState({ problem: undefined })}>Try again</Button>
      </div>
    );
  }
}

/** Starts afresh for another game. Among a project's levels that would take longer than a frame. */
export function PanelBody({ panel }: { panel: Panel }) {
  const key = useActive(({ id, path, level, open }) =>
    open.project.file ? `${path} ${level.kind}` : id,
  );
  return (
    <Contained key={key}>
      <panel.Component />
    </Contained>
  );
}

function SidePanel({ panel }: { panel: Panel }) {
  const { id, title, Badge, layout, closedIn } = panel;
  const mode = useWorkspace((view) => view.mode);
  const key = `${mode}.${id}`;
  const open = useLayout(({ openPanels }) => openPanels[key]) ?? !closedIn?.includes(mode);
  function toggle({ currentTarget }: MouseEvent) {
    flushSync(() => setPanelOpen(key, !open));
    // In Game mode that would push the marked line of source out of view.
    if (mode !== 'game') currentTarget.closest('section')!.scrollIntoView({ block: 'nearest' });
  }
  return (
    <section className={clsx('side-panel', open && layout)} aria-label={title}>
      {layout !== 'pinned' && (
        <div className="side-title">
          <button type="button" aria-expanded={open} onClick={toggle}>
            <ChevronRight />
            {title}
          </button>
          {Badge && <Badge />}
        </div>
      )}
      {open && (
        <div className="side-body">
          <PanelBody panel={panel} />
        </div>
      )}
    </section>
  );
}

export function SideDock({ side }: { side: 'left' | 'right' }) {
  return (
    <div className="side-dock">
      {usePanels(side).map((panel) => (
        <SidePanel key={panel.id} panel={panel} />
      ))}
    </div>
  );
}

export function BottomDock() {
  const panels = usePanels('bottom');
  const mode = useWorkspace((view) => view.mode);
  const chosen = useLayout(({ bottomPanel }) => bottomPanel[mode]);
  const shown = panels.find(({ id }) => id === chosen) ?? panels[0];
  const stepTab = ({ key, currentTarget }: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const index = (panels.indexOf(shown) + step + panels.length) % panels.length;
    showBottomPanel(panels[index].id);
    (currentTarget.children[index] as HTMLElement).focus();
  };
  if (!shown) return null;
  return (
    <div className="bottom-dock">
      <div className="bottom-tabs" role="tablist" aria-label="Panels" onKeyDown={stepTab}>
        {panels.map(({ id, title, Badge }) => (
          <button
            key={id}
            type="button"
            role="tab"
            aria-selected={id === shown.id}
            tabIndex={id === shown.id ? 0 : -1}
            onClick={() => showBottomPanel(id)}
            // A click leaves the keys where they were, so that the arrows still drive the game.
            onMouseDown={(event) => event.preventDefault()}
          >
            {title}
            {Badge && <Badge />}
          </button>
        ))}
      </div>
      <div className="bottom-body" role="tabpanel" aria-label={shown.title}>
        <PanelBody key={shown.id} panel={shown} />
      </div>
    </div>
  );
}
