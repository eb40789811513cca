import {
  ClipboardPaste,
  Copy,
  MoveHorizontal,
  MoveVertical,
  Replace,
  RotateCw,
  Scissors,
  Stamp,
} from 'lucide-react';
import { transformFloating, uncover } from '../../../src/draw/floating.ts';
import { transformStamp } from '../../../src/draw/stamp.ts';
import { boundsOf } from '../../../src/level/grid.ts';
import type { Transform } from '../../../src/level/wall-shapes.ts';
import type { Command } from '../../feature.ts';
import { activeTool } from '../../registry.ts';
import type { Doc } from '../../state/documents.ts';
import { editCells } from '../../state/edits.ts';
import { readClipboard } from '../../ui/clipboard.ts';
import { deferred } from '../../ui/deferred.tsx';
import { openDialog } from '../../ui/dialogs.tsx';
import { keepStamp, setStamp, useBrush } from './brush-state.ts';
import { copySelection, pasteText } from './clipboard.ts';
import { readyToPaint } from './paint-tools.ts';
import { SELECT_TOOLS } from './select-tools.ts';
import { carrySelection, floatingOf, select, selectionOf } from './selection.ts';

const ReplaceDialog = deferred(() => import('./ReplaceDialog.tsx'));

const enabled = (doc: Doc) => selectionOf(doc) !== undefined;

/** Floating cells leave what they covered. */
function clear(doc: Doc, label: string): void {
  const floating = floatingOf(doc)!;
  const carried = carrySelection(doc);
  editCells(doc, label, (writer) => uncover(writer, floating));
  carried.finish(floating.region);
}

/** Turns the selected cells while a selection tool is in hand, and otherwise the stamp. */
function turn(doc: Doc, ...turns: Transform[]): void {
  let floating = SELECT_TOOLS.includes(activeTool()) ? floatingOf(doc) : undefined;
  if (!floating) return setStamp(transformStamp(doc.level, useBrush.getState().stamp, ...turns));
  const carried = carrySelection(doc);
  editCells(doc, turns[0] === 'clockwise' ? 'Rotate' : 'Flip', (writer) => {
    floating = transformFloating(writer, doc.level, floating!, turns);
  });
  carried.finish(floating.region, floating);
}

function makeStamp(doc: Doc): void {
  keepStamp(floatingOf(doc)!.cells);
  select(doc, undefined);
  readyToPaint();
}

async function cut(doc: Doc): Promise<void> {
  const copying = copySelection(doc);
  clear(doc, 'Cut');
  await copying;
}

const commands: Command[] = [
  { id: 'edit.cut', label: 'Cut', order: 10, keys: ['$mod+x'], icon: Scissors, enabled, run: cut },
  {
    id: 'edit.copy',
    label: 'Copy',
    order: 11,
    keys: ['$mod+c'],
    icon: Copy,
    enabled,
    run: (doc) => copySelection(doc),
  },
  {
    id: 'edit.copyAssembly',
    label: 'Copy as db rows',
    order: 12,
    enabled,
    run: (doc) => copySelection(doc, 'assembly'),
  },
  {
    id: 'edit.copyC',
    label: 'Copy as C rows',
    order: 13,
    enabled,
    run: (doc) => copySelection(doc, 'c'),
  },
  {
    id: 'edit.paste',
    label: 'Paste',
    order: 14,
    keys: ['$mod+v'],
    nativeKeys: true,
    icon: ClipboardPaste,
    run: async (doc) => pasteText(doc, await readClipboard()),
  },
  {
    id: 'edit.delete',
    label: 'Delete',
    order: 15,
    keys: ['Delete', 'Backspace'],
    enabled,
    run: (doc) => clear(doc, 'Delete'),
  },
  {
    id: 'edit.selectAll',
    label: 'Select all',
    order: 20,
    keys: ['$mod+a'],
    run: (doc) => select(doc, boundsOf(doc.level.grid)),
  },
  {
    id: 'edit.selectNone',
    label: 'Select none',
    order: 21,
    keys: ['Escape', '$mod+Shift+a'],
    enabled,
    run: (doc) => select(doc, undefined),
  },
  {
    id: 'edit.makeStamp',
    label: 'Make a stamp of the selection',
    order: 22,
    icon: Stamp,
    enabled,
    run: makeStamp,
  },
  {
    id: 'edit.flipX',
    label: 'Flip left to right',
    order: 30,
    keys: ['x'],
    icon: MoveHorizontal,
    run: (doc) => turn(doc, 'flipX'),
  },
  {
    id: 'edit.flipY',
    label: 'Flip top to bottom',
    order: 31,
    keys: ['y'],
    icon: MoveVertical,
    run: (doc) => turn(doc, 'flipY'),
  },
  {
    id: 'edit.rotate',
    label: 'Rotate right',
    order: 32,
    keys: ['z'],
    icon: RotateCw,
    run: (doc) => turn(doc, 'clockwise'),
  },
  {
    id: 'edit.rotateBack',
    label: 'Rotate left',
    order: 33,
    keys: ['Shift+z'],
    run: (doc) => turn(doc, 'clockwise', 'clockwise', 'clockwise'),
  },
  {
    id: 'edit.replace',
    label: 'Replace a value…',
    order: 40,
    keys: ['$mod+h'],
    icon: Replace,
    run: (doc) => openDialog((close) => <ReplaceDialog doc={doc} close={close} />),
  },
];

export const EDIT_COMMANDS = commands.map((command): Command => ({ ...command, menu: 'Edit' }));
