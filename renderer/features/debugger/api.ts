export { bookmarkRun, loadCase, loadRun, pause, setStart } from './actions.ts';
export { BreakDropDown } from './BreakMenu.tsx';
export { registerDebuggee, showStatus, type Status } from './debuggee.ts';
export { type FrameFace, FrameStrip } from './FrameStrip.tsx';
export { VariableList } from './Variables.tsx';
export { registerDebugKind } from './kinds.ts';
export { replayRun, steer } from './player.ts';
export { pointsAt } from './pointing.ts';
export { getSession, type Session, useSession, useSessionValue } from './session.ts';
