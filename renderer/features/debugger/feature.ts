import type { Feature } from '../../feature.ts';
import { BreakMenu } from './BreakMenu.tsx';
import { commands } from './commands.ts';
import { Controls } from './Controls.tsx';
import './controls.css';
import { DEBUGGING } from './debuggee.ts';
import { CloseUpPanel } from './CloseUpPanel.tsx';
import './inspector.css';
import { keepKeysWithTheGame } from './keep-keys.ts';
import { cellPicker, readBreakpointMarks } from './read-breakpoints.ts';
import { ListingPanel } from './ListingPanel.tsx';
import { offerRules } from './rules-debuggee.ts';
import { followDocuments } from './session.ts';
import { TimelinePanel } from './TimelinePanel.tsx';

export default {
  commands,
  handles: [cellPicker],
  overlays: [readBreakpointMarks],
  panels: [
    {
      id: 'controls',
      title: 'Debugger',
      mode: DEBUGGING,
      dock: 'right',
      order: 0,
      layout: 'pinned',
      Component: Controls,
    },
    {
      id: 'routine',
      title: 'Routine',
      mode: 'debug',
      dock: 'left',
      order: 1,
      layout: 'grow',
      Component: ListingPanel,
      Badge: BreakMenu,
    },
    {
      id: 'inspector',
      title: 'Close-up and variables',
      mode: 'debug',
      dock: 'right',
      order: 1,
      layout: 'grow',
      Component: CloseUpPanel,
    },
    {
      id: 'timeline',
      title: 'Timeline',
      mode: DEBUGGING,
      dock: 'bottom',
      order: 5,
      Component: TimelinePanel,
    },
  ],
  start() {
    offerRules();
    followDocuments();
    keepKeysWithTheGame();
  },
} satisfies Feature;
