import { ArrowDownToDot, ArrowUpFromDot, Play, RedoDot, SkipBack } from 'lucide-react';
import { lineBreakpoint } from '../../../src/debug/breakpoints.ts';
import type { Heading, Stride } from '../../../src/debug/cursor.ts';
import type { Command } from '../../feature.ts';
import { clearBreakpoints, seek, setStart, step, toggleBreakpoint } from './actions.ts';
import { togglePlay } from './player.ts';
import { setPicking, toggleReadHere, usePicking } from './read-breakpoints.ts';
import { getSession } from './session.ts';

type Entry = Omit<Command & { standalone?: false }, 'order'>;

function stepper(stride: Stride, heading: Heading, label: string, keys: string[]): Entry {
  const id = `debug.${stride}${heading < 0 ? '.back' : ''}`;
  return { id, label, keys, mode: 'debug', run: () => step(stride, heading) };
}

function toggleLineInHand(): void {
  const session = getSession();
  if (session) toggleBreakpoint(lineBreakpoint(session.simulation, session.step.line));
}

/** Those without a mode switch to Debug. A few stay out of the menu, so that it fits the window. */
const GROUPS: Entry[][] = [
  [
    {
      id: 'debug.play',
      label: 'Play or pause',
      keys: ['F5'],
      icon: Play,
      run: () => togglePlay(1),
    },
    { id: 'debug.reverse', label: 'Play backwards', keys: ['Shift+F5'], run: () => togglePlay(-1) },
    {
      id: 'debug.first',
      label: 'Go to the first frame',
      keys: ['Home'],
      mode: 'debug',
      icon: SkipBack,
      menu: undefined,
      run: () => seek(0),
    },
    {
      id: 'debug.last',
      label: 'Go to the last frame',
      keys: ['End'],
      mode: 'debug',
      menu: undefined,
      run: () => seek(Infinity),
    },
    { id: 'debug.reset', label: "New run from the level's start", run: () => setStart() },
  ],
  [
    { ...stepper('into', 1, 'Step into', ['F11', '.']), icon: ArrowDownToDot, mode: undefined },
    { ...stepper('over', 1, 'Step over', ['F10']), icon: RedoDot, mode: undefined },
    { ...stepper('out', 1, 'Step out', ['Shift+F11']), icon: ArrowUpFromDot },
    stepper('unit', 1, 'Next corner or cell', ['BracketRight']),
    stepper('frame', 1, 'Next frame', ['PageDown']),
    stepper('into', -1, 'Step back', ['$mod+F11', ',']),
    { ...stepper('over', -1, 'Step back over', ['$mod+F10']), menu: undefined },
    stepper('unit', -1, 'Previous corner or cell', ['BracketLeft']),
    stepper('frame', -1, 'Previous frame', ['PageUp']),
  ],
  [
    {
      id: 'debug.break.line',
      label: 'Break on the line in hand',
      keys: ['F9'],
      mode: 'debug',
      run: toggleLineInHand,
    },
    {
      id: 'debug.break.read',
      label: 'Break on a read of this cell',
      keys: ['Shift+F9'],
      run: toggleReadHere,
    },
    {
      id: 'debug.break.clear',
      label: 'Remove all breakpoints',
      keys: ['$mod+Shift+F9'],
      mode: 'debug',
      enabled: () => Boolean(getSession()?.breakpoints.length),
      run: clearBreakpoints,
    },
  ],
];

export const commands: Command[] = [
  ...GROUPS.flatMap((group, ten) =>
    group.map((entry, place): Command => ({ menu: 'Debug', ...entry, order: ten * 10 + place })),
  ),
  {
    id: 'debug.break.cancel',
    label: 'Stop choosing a cell',
    keys: ['Escape'],
    mode: 'debug',
    enabled: () => usePicking.getState().picking,
    run: () => setPicking(false),
  },
];
