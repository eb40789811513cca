import { Link } from 'lucide-react';
import { drawChosenObject, drawObjects } from '../../../src/overlays/objects.ts';
import { redraw } from '../../canvas/redraw.ts';
import type { Feature } from '../../feature.ts';
import { useLayout, useWorkspace } from '../../state/workspace.ts';
import { deferred } from '../../ui/deferred.tsx';
import {
  changeObject,
  choices,
  chosenObject,
  mazeOf,
  OBJECTS_PANEL,
  OBJECTS_TOOL,
} from './state.ts';
import { objectsTool } from './tool.ts';

const isToolInHand = () => useWorkspace.getState().toolId === OBJECTS_TOOL;
const isPanelShown = () =>
  useLayout.getState().bottomPanel[useWorkspace.getState().mode] === OBJECTS_PANEL;

export default {
  tools: [objectsTool],
  commands: [
    {
      id: 'objects.link',
      label: 'Link objects or a start in my source…',
      menu: 'Level',
      order: 32,
      kind: 'maze',
      icon: Link,
      keywords: ['coins', 'enemies', 'doors'],
      run: async (doc) => (await import('./link-list.tsx')).linkList(doc),
    },
    {
      id: 'objects.delete',
      label: 'Delete the object',
      kind: 'maze',
      keys: ['Delete', 'Backspace'],
      enabled: (doc) => isToolInHand() && chosenObject(doc) !== undefined,
      run: (doc) => changeObject(doc, 'Delete an object', chosenObject(doc)!),
    },
  ],
  overlays: [
    {
      kind: 'maze',
      order: 25,
      draw(painter, doc) {
        const chosen = (isToolInHand() || isPanelShown()) && chosenObject(doc);
        drawObjects(painter, mazeOf(doc));
        if (chosen) drawChosenObject(painter, mazeOf(doc), chosen);
      },
    },
  ],
  panels: [
    {
      id: OBJECTS_PANEL,
      title: 'Objects',
      kind: 'maze',
      mode: ['paint', 'debug'],
      dock: 'bottom',
      order: 35,
      Component: deferred(() => import('./ObjectsPanel.tsx')),
    },
  ],
  start: () => void choices.subscribe(redraw),
} satisfies Feature;
