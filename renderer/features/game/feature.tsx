import { BookmarkPlus, Gamepad2 } from 'lucide-react';
import { drawReads } from '../../../src/overlays/game-reads.ts';
import type { Feature, Overlay } from '../../feature.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { deferred } from '../../ui/deferred.tsx';
import { openDialog } from '../../ui/dialogs.tsx';
import { offerGame, paused } from './debuggee.ts';
import './game.css';
import { giveKeysToTheGame } from './keys.ts';
import { followDocuments, runGame } from './runs.ts';
import { CASES_PANEL, getGame, readInHand } from './state.ts';

const SettingsDialog = deferred(() => import('./SettingsDialog.tsx'));

const panels = () => import('./panels.ts');
const part = (name: Exclude<keyof typeof import('./panels.ts'), 'askForWrite' | 'recordCase'>) =>
  deferred<object>(async () => ({ default: (await panels())[name] }));

const mode = 'game';
const isRunning = () => getGame()?.inspection !== undefined;

const readMarks: Overlay = {
  mode,
  order: 45,
  draw(painter, { level }) {
    const { inspection, pointed } = getGame() ?? {};
    if (!inspection) return;
    const inHand = pointed ?? (inspection.betweenFrames ? -1 : readInHand(inspection));
    drawReads(painter, level, inspection.reads, inspection.cycle, inHand);
  },
};

export default {
  commands: [
    {
      id: 'mode.game',
      label: 'Game mode',
      keywords: ['run', 'play', 'build', 'DOS'],
      menu: 'View',
      order: 2,
      keys: ['Alt+Digit3'],
      icon: Gamepad2,
      checked: () => useWorkspace.getState().mode === mode,
      run: runGame,
    },
    {
      id: 'game.settings',
      label: 'Set up the game…',
      keywords: ['loop', 'start keys', 'source'],
      menu: 'Debug',
      order: 32,
      run(doc) {
        paused();
        return openDialog((close) => <SettingsDialog doc={doc} close={close} />);
      },
    },
    {
      id: 'game.recordCase',
      label: 'Save the game’s run as a case…',
      mode,
      icon: BookmarkPlus,
      enabled: isRunning,
      run: async (doc) => (await panels()).recordCase(doc),
    },
    {
      id: 'game.break.write',
      label: 'Break on a write to a variable…',
      mode,
      enabled: isRunning,
      run: async () => (await panels()).askForWrite(),
    },
  ],
  overlays: [readMarks],
  panels: [
    {
      id: 'screen',
      title: 'the game’s screen',
      mode,
      dock: 'beside',
      order: 0,
      Component: part('ScreenPanel'),
    },
    {
      id: 'game-source',
      title: 'Source and variables',
      mode,
      dock: 'right',
      order: 1,
      layout: 'grow',
      Component: part('SourcePanel'),
      Badge: part('BreakMenu'),
    },
    {
      id: 'reads',
      title: 'Reads',
      mode,
      dock: 'bottom',
      order: 4,
      Component: part('ReadsPanel'),
      Badge: part('ReadsBadge'),
    },
    {
      id: CASES_PANEL,
      title: 'Cases',
      mode,
      dock: 'bottom',
      order: 30,
      Component: part('CasesPanel'),
    },
  ],
  welcomeShelves: [deferred(() => import('./Shelf.tsx'))],
  start() {
    offerGame();
    followDocuments();
    giveKeysToTheGame();
  },
} satisfies Feature;
