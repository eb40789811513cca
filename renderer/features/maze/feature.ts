import { Flag, Undo2 } from 'lucide-react';
import { capitalised } from '../../../src/base/words.ts';
import { DIRECTIONS } from '../../../src/level/maze-rules.ts';
import { rulesOfActor } from '../../../src/maze/actors.ts';
import { fitsGrid } from '../../../src/maze/bitset.ts';
import type { MazeReport } from '../../../src/maze/check/check-maze.ts';
import { LETTERS } from '../../../src/maze/directions.ts';
import { COLOURS } from '../../../src/overlays/colours.ts';
import { drawReachable, drawSolid } from '../../../src/overlays/maze-maps.ts';
import {
  drawMazeStep,
  drawStarts,
  drawTunnels,
  hitBoxRect,
  spriteRect,
} from '../../../src/overlays/maze.ts';
import { redraw } from '../../canvas/redraw.ts';
import type { Command, Feature, Overlay } from '../../feature.ts';
import { usePointer } from '../../state/pointer.ts';
import { deferred } from '../../ui/deferred.tsx';
import { getReport } from '../check/api.ts';
import { registerDebugKind, setStart, steer } from '../debugger/api.ts';
import { getGame } from '../game/api.ts';
import './maze.css';
import { mazeOf, moveStart } from './rules.ts';
import { getMazeSession, placeSprite } from './session.ts';
import { lightVariablesUnderPointer, spriteHandle } from './sprite-handle.ts';
import { StepPanel } from './StepPanel.tsx';

const shown = { reachable: false, solid: false, starts: true };
const IN_DEBUG = { mode: 'debug', kind: 'maze' } as const;

function toggle(id: keyof typeof shown, label: string, keys?: string[]): Command {
  return {
    id: `maze.${id}`,
    label,
    keys,
    kind: 'maze',
    menu: 'View',
    order: 42,
    checked: () => shown[id],
    run() {
      shown[id] = !shown[id];
      redraw();
    },
  };
}

const steering = DIRECTIONS.map((direction, way): Command => ({
  ...IN_DEBUG,
  id: `maze.${direction}`,
  label: `Move ${direction}`,
  keys: [`Arrow${capitalised(direction)}`],
  run: () => steer(LETTERS[way]),
}));

const starting: Command[] = [
  {
    ...IN_DEBUG,
    id: 'maze.backToStart',
    label: 'Back to the level’s start',
    icon: Undo2,
    run() {
      const session = getMazeSession();
      if (!session?.start.actor) return setStart();
      const [x, y] = rulesOfActor(session.level.rules, session.start.actor).start;
      placeSprite({ x, y });
    },
  },
  {
    ...IN_DEBUG,
    id: 'maze.startHere',
    label: 'Make this position the level’s start',
    icon: Flag,
    menu: 'Debug',
    order: 41,
    run() {
      const session = getMazeSession();
      if (!session) return;
      const { position, actor } = session.step.detail;
      moveStart(session.level.rules, [position.x, position.y], actor);
      placeSprite(position);
    },
  },
];

const maps: Overlay = {
  kind: 'maze',
  order: -10,
  draw(painter, doc) {
    const level = mazeOf(doc);
    const area = getReport<MazeReport>()?.area;
    if (shown.solid) drawSolid(painter, level, getMazeSession()?.start.actor);
    if (shown.reachable && area && fitsGrid(area, level.grid)) drawReachable(painter, level, area);
  },
};

const actors: Overlay = {
  kind: 'maze',
  // Beside the real game's player, a start would pass for a second one.
  mode: ['paint', 'debug'],
  order: 40,
  draw(painter, doc) {
    const level = mazeOf(doc);
    const detail = getMazeSession()?.step.detail;
    if (shown.starts) drawTunnels(painter, level);
    if (shown.starts) drawStarts(painter, level, detail?.actor);
    if (detail) drawMazeStep(painter, level, detail, usePointer.getState().variable);
  },
};

const realPlayer: Overlay = {
  kind: 'maze',
  mode: 'game',
  order: 40,
  draw(painter, doc) {
    const player = getGame()?.inspection?.player;
    if (!player) return;
    painter.outline(spriteRect(mazeOf(doc), player), COLOURS.sprite, { dashed: true });
    painter.outline(hitBoxRect(mazeOf(doc), player), COLOURS.sprite);
  },
};

export default {
  commands: [
    ...steering,
    ...starting,
    toggle('reachable', 'Reachable area', ['4']),
    toggle('solid', 'Walls as the probes see them', ['5']),
    toggle('starts', 'Starts and jumps'),
  ],
  handles: [spriteHandle],
  overlays: [maps, actors, realPlayer],
  panels: [
    {
      id: 'maze-rules',
      title: 'Rules',
      kind: 'maze',
      dock: 'right',
      order: 20,
      closedIn: ['debug', 'game'],
      Component: deferred(() => import('./RulesPanel.tsx')),
    },
  ],
  start() {
    registerDebugKind('maze', {
      CloseUp: StepPanel,
      steering: 'held',
      framesPerSecond: 30,
      hint: 'Drive with the arrow keys, or drag the sprite (Shift snaps). F11 steps into the test.',
    });
    lightVariablesUnderPointer();
  },
} satisfies Feature;
