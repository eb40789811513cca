import type { Heading } from '../../../src/debug/cursor.ts';
import { pushMoves } from './actions.ts';
import { debugKinds } from './kinds.ts';
import type { Run, Speed } from './run.ts';
import { changeRun, getSession, travel } from './session.ts';

/** After a stall, or in a hidden window, play carries on rather than catching up. */
const LONGEST_TICK_MS = 100;
const TICK_BUDGET_MS = 6;

let nextTick = 0;
/** Playing a recording pauses at its end, unless the user takes over. */
let lastFrame = Infinity;

function playStrides(run: Run, heading: Heading, strides: number): void {
  const { cursor, speed } = run;
  const deadline = performance.now() + TICK_BUDGET_MS;
  for (let left = strides; left > 0 && run.playing && performance.now() < deadline; left--) {
    const moved = cursor.step(speed.stride, heading);
    const ended = heading > 0 && cursor.frame >= lastFrame && cursor.atEndOfFrame;
    if (!moved || ended || cursor.hit) run.playing = undefined;
  }
}

function tick(then: number, owed: number): void {
  nextTick = requestAnimationFrame((now) => {
    const session = getSession();
    if (!session?.playing) return;
    const { playing, speed, replaying } = session;
    const due = owed + (Math.min(Math.max(now - then, 0), LONGEST_TICK_MS) * speed.perSecond) / 1e3;
    if (due >= 1 && !replaying) travel((run) => playStrides(run, playing, Math.floor(due)));
    tick(now, due % 1);
  });
}

/** Pauses if it is playing already. */
export function togglePlay(heading: Heading): void {
  travel((run) => {
    const { frame, timeline } = run.cursor;
    run.playing = run.playing ? undefined : heading;
    run.cursor.hit = undefined;
    lastFrame = frame < timeline.moves.length ? timeline.moves.length : Infinity;
  });
  cancelAnimationFrame(nextTick);
  tick(performance.now(), 1);
}

export function setSpeed(speed: Speed): void {
  changeRun((run) => (run.speed = speed));
}

/** A key of the game. While paused it plays one frame. */
export function steer(move: string): void {
  const session = getSession();
  lastFrame = Infinity;
  if (session?.playing === 1 && debugKinds[session.level.kind]?.steering === 'held') {
    changeRun(({ cursor }) => cursor.plan(move));
  } else {
    pushMoves(move);
  }
}
