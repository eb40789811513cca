import { Provider as TooltipProvider } from '@radix-ui/react-tooltip';
import type { ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { LevelCanvas } from '../canvas/LevelCanvas.tsx';
import { all } from '../registry.ts';
import { useDocuments } from '../state/documents.ts';
import { useLayout } from '../state/workspace.ts';
import { Dialogs } from '../ui/dialogs.tsx';
import { BottomDock, PanelBody, SideDock, usePanels } from './Docks.tsx';
import { Header } from './Header.tsx';
import { Items } from './Items.tsx';
import { Notices } from './Notices.tsx';
import { useArrangement } from './arrangement.ts';
import './shell.css';

interface SplitProps {
  orientation: 'horizontal' | 'vertical';
  /** What its sizes are remembered under. */
  name: string;
  children: ReactNode;
}

function Split({ orientation, name, children }: SplitProps) {
  return (
    <Group
      orientation={orientation}
      defaultLayout={useLayout.getState().splits[name]}
      onLayoutChanged={(layout, { isUserInteraction }) =>
        isUserInteraction &&
        useLayout.setState(({ splits }) => ({ splits: { ...splits, [name]: layout } }))
      }
    >
      {children}
    </Group>
  );
}

const KEEPS_SIZE = { groupResizeBehavior: 'preserve-pixel-size', collapsible: true } as const;

/** The level, and what the mode shows above it and beside it. */
function Stage() {
  const [above] = usePanels('above');
  const [beside] = usePanels('beside');
  return (
    <div className="stage">
      {above && (
        <section className="above-level" aria-label={above.title}>
          <PanelBody panel={above} />
        </section>
      )}
      <Split orientation="horizontal" name={beside?.id ?? 'level'}>
        <Panel id="level" minSize={120}>
          <LevelCanvas />
        </Panel>
        {beside && (
          <>
            <Separator className="splitter" aria-label={`Width of ${beside.title}`} />
            <Panel
              key={beside.id}
              id={`beside-${beside.id}`}
              defaultSize={beside.width ?? '44.5%'}
              minSize={120}
              {...(typeof beside.width === 'number' && KEEPS_SIZE)}
            >
              <PanelBody panel={beside} />
            </Panel>
          </>
        )}
      </Split>
    </div>
  );
}

/** A split keeps one layout for each set of panel ids, so the docks' ids name the arrangement. */
function Workspace() {
  const { name, left, right, bottom } = useArrangement();
  const hasLeft = usePanels('left').length > 0;
  return (
    <Split orientation="horizontal" name={`${name}-sides`}>
      {hasLeft && (
        <>
          <Panel id={`left-${name}`} defaultSize={left} minSize={200} {...KEEPS_SIZE}>
            <SideDock side="left" />
          </Panel>
          <Separator className="splitter" aria-label="Width of the left panels" />
        </>
      )}
      <Panel id="middle" minSize={240}>
        <Split orientation="vertical" name={`${name}-bottom`}>
          <Panel id="canvas" minSize={120}>
            <Stage />
          </Panel>
          <Separator className="splitter" aria-label="Height of the bottom panel" />
          <Panel
            id={`bottom-${name}`}
            defaultSize={bottom}
            minSize={90}
            collapsedSize={31}
            {...KEEPS_SIZE}
          >
            <BottomDock />
          </Panel>
        </Split>
      </Panel>
      <Separator className="splitter" aria-label="Width of the right panels" />
      <Panel id={`right-${name}`} defaultSize={right} minSize={300} {...KEEPS_SIZE}>
        <SideDock side="right" />
      </Panel>
    </Split>
  );
}

export function App() {
  const anyOpen = useDocuments(({ activeId }) => activeId !== undefined);
  return (
    <TooltipProvider delayDuration={450} disableHoverableContent>
      <Header />
      <main className="main">{anyOpen ? <Workspace /> : <Items of={all('welcomeItems')} />}</main>
      {anyOpen && (
        <footer className="status-bar">
          <Items of={all('statusItems')} />
        </footer>
      )}
      <Dialogs />
      <Notices />
    </TooltipProvider>
  );
}
