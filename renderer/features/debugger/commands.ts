import { ArrowDownToDot, ArrowUpFromDot, Play, RedoDot, SkipBack } from 'lucide-react';
import type { StepSize, TimeDirection } from '../../../src/debug/cursor.ts';
import type { Command } from '../../feature.ts';
import { debuggee, DEBUGGING, getStatus } from './debuggee.ts';
import { setPicking, toggleReadHere, usePicking } from './read-breakpoints.ts';

type Entry = Omit<Command & { standalone?: false }, 'order'>;

function stepper(
  stepSize: StepSize,
  direction: TimeDirection,
  label: string,
  keys: string[],
): Entry {
  const id = `debug.${stepSize}${direction < 0 ? '.back' : ''}`;
  return { id, label, keys, mode: DEBUGGING, run: () => debuggee().step(stepSize, direction) };
}

/**
 * Those without a mode work from Paint too, and switch to Debug. A few stay out of the menu, so
 * that it fits the window.
 */
const GROUPS: Entry[][] = [
  [
    {
      id: 'debug.play',
      label: 'Play or pause',
      keys: ['F5'],
      icon: Play,
      run: () => debuggee().togglePlay(1),
    },
    {
      id: 'debug.reverse',
      label: 'Play backwards',
      keys: ['Shift+F5'],
      run: () => debuggee().togglePlay(-1),
    },
    {
      id: 'debug.first',
      label: 'Go to the first frame',
      keys: ['Home'],
      mode: DEBUGGING,
      icon: SkipBack,
      menu: undefined,
      run: () => debuggee().seek(0),
    },
    {
      id: 'debug.last',
      label: 'Go to the last frame',
      keys: ['End'],
      mode: DEBUGGING,
      menu: undefined,
      run: () => debuggee().seek(Infinity),
    },
    { id: 'debug.reset', label: "New run from the level's start", run: () => debuggee().reset() },
  ],
  [
    { ...stepper('into', 1, 'Step into', ['F11', '.']), icon: ArrowDownToDot, mode: undefined },
    { ...stepper('over', 1, 'Step over', ['F10']), icon: RedoDot, mode: undefined },
    { ...stepper('out', 1, 'Step out', ['Shift+F11']), icon: ArrowUpFromDot },
    stepper('unit', 1, 'Next corner, cell or read', ['BracketRight']),
    stepper('frame', 1, 'Next frame', ['PageDown']),
    stepper('into', -1, 'Step back', ['$mod+F11', ',']),
    { ...stepper('over', -1, 'Step back over', ['$mod+F10']), menu: undefined },
    stepper('unit', -1, 'Previous corner, cell or read', ['BracketLeft']),
    stepper('frame', -1, 'Previous frame', ['PageUp']),
  ],
  [
    {
      id: 'debug.break.line',
      label: 'Break on the line in hand',
      keys: ['F9'],
      mode: DEBUGGING,
      run: () => debuggee().toggleLineInHand(),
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
      mode: DEBUGGING,
      enabled: () => Boolean(getStatus()?.breakpoints),
      run: () => debuggee().clearBreakpoints(),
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
    mode: DEBUGGING,
    enabled: () => usePicking.getState().picking,
    run: () => setPicking(false),
  },
];
