import { clamp } from '../../../src/base/numbers.ts';
import type { TimeDirection } from '../../../src/debug/cursor.ts';
import type { Start } from '../../../src/level/cases.ts';
import { activeDoc } from '../../state/documents.ts';
import { debugKinds } from './kinds.ts';
import type { RulesRun, Speed } from './run.ts';
import { changeRun, getSession, travel } from './session.ts';

const LONGEST_TICK_MS = 100;
const TICK_BUDGET_MS = 6;
const BRISK: Speed = { stepSize: 'frame', perSecond: 25 };

let nextTick = 0;
/** Set while a recording plays, which pauses at its end unless the user takes over. */
let playback: { lastFrame: number; speed?: Speed } | undefined;

/** The seconds to play in a tick. After a stall or in a hidden window, play does not catch up. */
export function elapsed(then: number, now: number): number {
  return clamp(now - then, 0, LONGEST_TICK_MS) / 1000;
}

function playSteps(
  run: RulesRun,
  direction: TimeDirection,
  { stepSize }: Speed,
  count: number,
): void {
  const { cursor } = run;
  const deadline = performance.now() + TICK_BUDGET_MS;
  for (let left = count; left >= 1 && run.playing; left--) {
    const moved = cursor.step(stepSize, direction);
    const ended = direction > 0 && cursor.frame === playback?.lastFrame && cursor.atEndOfFrame;
    if (!moved || ended || cursor.hit) run.playing = undefined;
    if (performance.now() > deadline) return;
  }
}

function tick(then: number, owed: number): void {
  cancelAnimationFrame(nextTick);
  nextTick = requestAnimationFrame((now) => {
    const session = getSession();
    if (!session?.playing) return;
    const { playing, replaying } = session;
    const speed = playback?.speed ?? session.speed;
    const due = owed + elapsed(then, now) * speed.perSecond;
    if (due >= 1 && !replaying) travel((run) => playSteps(run, playing, speed, due));
    tick(now, due % 1);
  });
}

function play(run: RulesRun, direction: TimeDirection, speed?: Speed): void {
  const { cursor } = run;
  const lastFrame = cursor.timeline.moves.length;
  playback = cursor.frame < lastFrame || !cursor.atEndOfFrame ? { lastFrame, speed } : undefined;
  run.playing = direction;
  cursor.hit = undefined;
  tick(performance.now(), 1);
}

/** Pauses if it is playing already. */
export function togglePlay(direction: TimeDirection): void {
  travel((run) => (run.playing ? (run.playing = undefined) : play(run, direction)));
}

/** Loads a run and shows it being played from `frame` to its end, whatever the chosen speed. */
export function replayRun(start: Start, moves: string, frame = 0): void {
  travel((run) => {
    run.load(start, moves);
    run.cursor.seek(frame);
    if (frame < moves.length) play(run, 1, BRISK);
  });
}

export function setSpeed(speed: Speed): void {
  changeRun((run) => (run.speed = speed));
}

/** A key of the game. While paused it plays one frame. */
export function steer(move: string): void {
  playback = undefined;
  const kind = debugKinds[activeDoc()!.level.kind];
  travel((run) => {
    if (run.playing === 1 && kind.steering === 'held') return run.cursor.plan(move);
    run.cursor.play(move);
    if (run.cursor.hit || run.playing === -1) run.playing = undefined;
  });
}
