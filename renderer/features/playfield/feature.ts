import { MOVE_NAMES } from '../../../src/playfield/moves.ts';
import { redraw } from '../../canvas/redraw.ts';
import type { Command, Feature } from '../../feature.ts';
import { showBottomPanel } from '../../state/workspace.ts';
import { deferred } from '../../ui/deferred.tsx';
import { registerDebugKind, steer } from '../debugger/api.ts';
import { MaskPanel } from './MaskPanel.tsx';
import { Scoreboard } from './Scoreboard.tsx';
import { newRowHandle } from './fallen-rows.ts';
import { OVERLAYS } from './overlays.ts';
import { placementHandle, PLACEMENTS_PANEL } from './placements.ts';
import { keepField, pieceHandle, playedGrid } from './play.ts';
import { ROW_TOOLS } from './row-tools.ts';
import { chosenNames, usePlayfieldDisplay } from './state.ts';

const KEYS = {
  L: ['ArrowLeft'],
  R: ['ArrowRight'],
  D: ['ArrowDown'],
  C: ['ArrowUp', 'x'],
  A: ['z'],
  H: ['Space', 'Enter'],
};

const moveCommands = Object.entries(KEYS).map(([move, keys]): Command => ({
  id: `playfield.move-${move}`,
  label: `Piece: ${MOVE_NAMES[move]}`,
  kind: 'playfield',
  mode: 'debug',
  keys,
  run: () => steer(move),
}));

export default {
  tools: ROW_TOOLS,
  handles: [pieceHandle, placementHandle, newRowHandle],
  overlays: OVERLAYS,
  commands: [
    ...moveCommands,
    {
      id: 'playfield.keep',
      label: 'Keep the played field as the level',
      kind: 'playfield',
      mode: 'debug',
      menu: 'Debug',
      order: 40,
      keys: ['k'],
      enabled: () => playedGrid() !== undefined,
      run: keepField,
    },
    {
      id: 'playfield.placements',
      label: 'Every placement of the piece',
      kind: 'playfield',
      menu: 'View',
      order: 44,
      keys: ['a'],
      run: () => showBottomPanel(PLACEMENTS_PANEL),
    },
    {
      id: 'playfield.ghost',
      label: 'Ghost piece',
      kind: 'playfield',
      menu: 'View',
      order: 45,
      checked: () => usePlayfieldDisplay.getState().showGhost,
      run: () => usePlayfieldDisplay.setState(({ showGhost }) => ({ showGhost: !showGhost })),
    },
  ],
  panels: [
    {
      id: 'scoreboard',
      title: 'the scoreboard',
      kind: 'playfield',
      mode: 'debug',
      dock: 'beside',
      order: 0,
      width: 160,
      Component: Scoreboard,
    },
    {
      id: 'pieces',
      title: 'Pieces',
      kind: 'playfield',
      dock: 'right',
      order: 60,
      closedIn: ['debug', 'game'],
      Component: deferred(() => import('./PiecesPanel.tsx')),
    },
    {
      id: 'playfield-rules',
      title: 'Rules',
      kind: 'playfield',
      dock: 'right',
      order: 61,
      closedIn: ['debug', 'game'],
      Component: deferred(() => import('./RulesPanel.tsx')),
    },
    {
      id: PLACEMENTS_PANEL,
      title: 'Placements',
      mode: ['paint', 'debug'],
      kind: 'playfield',
      dock: 'bottom',
      order: 35,
      Component: deferred(() => import('./PlacementsPanel.tsx')),
    },
  ],
  start() {
    usePlayfieldDisplay.subscribe(redraw);
    chosenNames.subscribe(redraw);
    registerDebugKind('playfield', {
      CloseUp: MaskPanel,
      steering: 'tapped',
      framesPerSecond: 2,
      hint: 'Drag the piece, or play: the arrows move it, Z and X turn it, and Space drops it.',
    });
  },
} satisfies Feature;
