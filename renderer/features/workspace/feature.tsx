import {
  Binary,
  BrickWall,
  Bug,
  Grid3x3,
  Image,
  Keyboard,
  Maximize,
  Paintbrush,
  Redo2,
  SquareTerminal,
  Undo2,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import type { View } from '../../../src/graphics/sheet-for.ts';
import { fit, zoomBy } from '../../canvas/camera.ts';
import { focusCanvas } from '../../canvas/focus.ts';
import { runCommand } from '../../commands.ts';
import type { Command, Feature } from '../../feature.ts';
import { activate, activeDoc, type Doc, useDocuments } from '../../state/documents.ts';
import { redo, undo } from '../../state/edits.ts';
import { type Mode, setMode, useLayout, useWorkspace } from '../../state/workspace.ts';
import { deferred } from '../../ui/deferred.tsx';
import { openDialog } from '../../ui/dialogs.tsx';
import { dismissStale, useNotices } from '../../ui/notices.ts';
import { Minimap } from './Minimap.tsx';
import { PointerStatus, ViewControls } from './StatusItems.tsx';
import { gridOverlay, pointerOverlay } from './overlays.ts';
import { rememberLayout, theme } from './remember-layout.ts';
import './workspace.css';

const CommandPalette = deferred(() => import('./CommandPalette.tsx'));
const ShortcutSheet = deferred(() => import('./ShortcutSheet.tsx'));

const modeCommand = (mode: Mode) => ({
  id: `mode.${mode}`,
  checked: () => useWorkspace.getState().mode === mode,
  run() {
    setMode(mode);
    focusCanvas();
  },
});

const viewCommand = (view: View) => ({
  id: `view.${view}`,
  checked: () => useWorkspace.getState().view === view,
  run: () => useWorkspace.setState({ view }),
});

const layoutToggle = (key: 'showGrid' | 'showMinimap') => ({
  checked: () => useLayout.getState()[key],
  run: () => useLayout.setState((layout) => ({ [key]: !layout[key] })),
});

const stepTab = (step: number) => (doc: Doc) => {
  const { docs } = useDocuments.getState();
  activate(docs.at((docs.indexOf(doc) + step) % docs.length)!.id);
};

function nameTheWindow(): void {
  const doc = activeDoc();
  const title = doc ? `${doc.dirty ? '● ' : ''}${doc.name} - tileprobe` : 'tileprobe';
  if (document.title !== title) document.title = title;
}

const viewMenu: Command[] = [
  {
    ...modeCommand('paint'),
    label: 'Paint mode',
    order: 0,
    keys: ['Alt+Digit1'],
    icon: Paintbrush,
  },
  { ...modeCommand('debug'), label: 'Debug mode', order: 1, keys: ['Alt+Digit2'], icon: Bug },
  { ...viewCommand('art'), label: 'Show as art', order: 10, keys: ['1'], icon: Image },
  { ...viewCommand('hex'), label: 'Show as hex bytes', order: 11, keys: ['2'], icon: Binary },
  {
    ...viewCommand('solid'),
    label: 'Show as solid or open',
    order: 12,
    keys: ['3'],
    icon: BrickWall,
  },
  {
    id: 'view.grid',
    label: 'Grid',
    order: 20,
    keys: ['$mod+g'],
    icon: Grid3x3,
    ...layoutToggle('showGrid'),
  },
  { id: 'view.minimap', label: 'Minimap', order: 21, ...layoutToggle('showMinimap') },
  {
    id: 'view.zoomIn',
    label: 'Zoom in',
    order: 30,
    keys: ['$mod+Equal', '$mod+NumpadAdd'],
    icon: ZoomIn,
    run: () => zoomBy(1),
  },
  {
    id: 'view.zoomOut',
    label: 'Zoom out',
    order: 31,
    keys: ['$mod+Minus', '$mod+NumpadSubtract'],
    icon: ZoomOut,
    run: () => zoomBy(-1),
  },
  {
    id: 'view.fit',
    label: 'Fit the level',
    order: 32,
    keys: ['$mod+Digit0'],
    icon: Maximize,
    run: fit,
  },
  {
    id: 'view.nextTab',
    label: 'Next tab',
    order: 80,
    keys: ['Alt+PageDown', 'Control+Tab'],
    run: stepTab(1),
  },
  {
    id: 'view.previousTab',
    label: 'Previous tab',
    order: 81,
    keys: ['Alt+PageUp', 'Control+Shift+Tab'],
    run: stepTab(-1),
  },
  {
    id: 'view.theme',
    label: 'Light theme',
    keywords: ['dark', 'mode', 'colours', 'colors'],
    order: 90,
    standalone: true,
    checked: () => theme() === 'light',
    run: () => useLayout.setState({ theme: theme() === 'light' ? 'dark' : 'light' }),
  },
];

export default {
  start() {
    rememberLayout();
    useDocuments.subscribe(nameTheWindow);
    useDocuments.subscribe(dismissStale);
    useWorkspace.subscribe(dismissStale);
    // It is typed into at once.
    setTimeout(CommandPalette.preload);
  },
  overlays: [gridOverlay, pointerOverlay],
  statusItems: [PointerStatus, ViewControls],
  canvasItems: [Minimap],
  commands: [
    {
      id: 'notices.dismiss',
      label: 'Dismiss the messages',
      keys: ['Escape'],
      standalone: true,
      enabled: () => useNotices.getState().notices.length > 0,
      run: () => useNotices.setState({ notices: [] }),
    },
    ...viewMenu.map((command) => ({ ...command, menu: 'View' as const })),
    {
      id: 'edit.undo',
      label: 'Undo',
      subject: () => activeDoc()?.history.nextUndo,
      menu: 'Edit',
      order: 0,
      keys: ['$mod+z'],
      icon: Undo2,
      enabled: ({ history }) => history.nextUndo !== undefined,
      run: undo,
    },
    {
      id: 'edit.redo',
      label: 'Redo',
      subject: () => activeDoc()?.history.nextRedo,
      menu: 'Edit',
      order: 1,
      keys: ['$mod+Shift+z', '$mod+y'],
      icon: Redo2,
      enabled: ({ history }) => history.nextRedo !== undefined,
      run: redo,
    },
    {
      id: 'help.commands',
      label: 'Commands…',
      menu: 'Help',
      order: 0,
      keys: ['$mod+Shift+p', '$mod+k'],
      icon: SquareTerminal,
      standalone: true,
      async run() {
        const id = await openDialog<string>((close) => <CommandPalette choose={close} />);
        if (id) await runCommand(id);
      },
    },
    {
      id: 'help.shortcuts',
      label: 'Keyboard shortcuts',
      menu: 'Help',
      order: 1,
      keys: ['F1', 'Shift+?'],
      icon: Keyboard,
      standalone: true,
      run: () => openDialog(() => <ShortcutSheet />),
    },
  ],
} satisfies Feature;
