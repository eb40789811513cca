import { counted } from '../../../src/base/words.ts';
import { describeBreakpoint, lineBreakpoint } from '../../../src/debug/breakpoints.ts';
import { summariseMoves } from '../../../src/debug/moves.ts';
import { RulesStrip } from './RulesStrip.tsx';
import { clearBreakpoints, seek, setStart, step, toggleBreakpoint } from './actions.ts';
import { registerDebuggee, showStatus, type Status } from './debuggee.ts';
import { debugKinds } from './kinds.ts';
import { setSpeed, togglePlay } from './playback.ts';
import type { Speed } from './run.ts';
import { getSession, onSession, type Session } from './session.ts';

const SPEEDS: Speed[] = [
  { stepSize: 'into', perSecond: 3 },
  { stepSize: 'unit', perSecond: 3 },
  ...[1, 2, 5, 15, 30, 60, 600].map((perSecond): Speed => ({ stepSize: 'frame', perSecond })),
];

function nameOf({ stepSize }: Speed, { simulation }: Session): string {
  return stepSize === 'unit' ? simulation.unitName : stepSize === 'into' ? 'step' : stepSize;
}

function noteOf(session: Session): string {
  const { untouched, caseName, level, steps, index, playing, speed, replaying } = session;
  if (replaying) return 'Replaying the run…';
  if (untouched && caseName !== undefined) return `Case “${caseName}”. Press Step or Play.`;
  if (untouched) return debugKinds[level.kind].hint;
  // Nobody can read notes that change this fast.
  if (playing && speed.perSecond > 5)
    return playing > 0 ? 'Playing. The keys steer.' : 'Playing backwards.';
  const note = steps.findLast((step, at) => at <= index && step.note)?.note;
  return note ?? `Frame ${session.frame} begins.`;
}

function statusOf(session: Session): Status {
  const { playing, frame, moves, index, steps, speed, hit, simulation, start } = session;
  return {
    playing,
    frame,
    frames: moves.length,
    within: { name: 'statement', index, count: steps.length },
    unitName: simulation.unitName,
    speed: speed.stepSize === 'frame' ? `${speed.perSecond} fps` : `${nameOf(speed, session)}s`,
    note: noteOf(session),
    invites: session.untouched,
    hit: hit && describeBreakpoint(hit, simulation),
    breakpoints: session.breakpoints.length,
    start: `From ${start.x},${start.y}`,
    moves: moves ? summariseMoves(moves) : 'no moves yet',
  };
}

function speeds() {
  const session = getSession();
  if (!session) return [];
  return SPEEDS.map((each) => ({
    text: `${counted(each.perSecond, nameOf(each, session))} a second`,
    checked: each.stepSize === session.speed.stepSize && each.perSecond === session.speed.perSecond,
    onSelect: () => setSpeed(each),
  }));
}

/** Puts the level's own rules under the controls, in Debug mode. */
export function offerRules(): void {
  onSession((session) => showStatus('debug', session && statusOf(session)));
  registerDebuggee('debug', {
    step,
    seek,
    togglePlay,
    speeds,
    clearBreakpoints,
    reset: () => setStart(),
    toggleRead: (cell) => toggleBreakpoint({ on: 'read', cell }),
    toggleLineInHand() {
      const session = getSession();
      if (session) toggleBreakpoint(lineBreakpoint(session.simulation, session.step.line));
    },
    watchedCells: () =>
      getSession()?.breakpoints.flatMap((each) => (each.on === 'read' ? [each.cell] : [])) ?? [],
    Strip: RulesStrip,
    caseCommand: 'cases.record',
  });
}
