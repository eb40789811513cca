import type { StepSize, TimeDirection } from '../debug/cursor.ts';
import type { Machine } from '../machines/machine.ts';
import type { GameBreakpoint } from './breakpoints.ts';
import type { Game } from './game.ts';
import { type KeyEvent, parseKeys } from './keys.ts';
import { LevelReads, nothingLearnt } from './level-reads.ts';
import { groupOf, type Read } from './read.ts';
import { type FrameTime, Recorder } from './recorder.ts';
import { stepLines } from './step-lines.ts';
import type { GameLevel } from './tables.ts';
import { type FrameTrace, type Hit, hitsIn, traceGame } from './trace.ts';

/** What the user has chosen to stop at and to see. */
export interface Choices {
  breakpoints: GameBreakpoint[];
  /** Whether to show each group of reads. Of the others, those that draw are hidden. */
  shown: Record<string, boolean>;
}

/** All in seconds of the game's time. A longer frame is traced and stepped through in parts. */
const LONGEST_TRACE = 2;
/** Play runs on to the end of a frame this short, so that keys and pictures fall between frames. */
const RUN_AHEAD = 0.12;
const REPLAY_SLICE = 0.25;
/** A replay gives up on a frame that lasts this long beyond its last key. */
const HUNG = 30;

/** One run of a game under the debugger: played, stepped either way, and replayed after a change. */
export class GameSession {
  recorder!: Recorder;
  /** Where the game does not hold what the level shows. */
  notes: string[] = [];
  /** The frames that the run has had. */
  frames = 0;
  /** Where a replay is heading, until it is there. */
  target?: FrameTime;
  /** The breakpoint that ended the last movement. */
  hit?: Hit;
  /** The keys that the user is holding. */
  readonly down = new Set<string>();
  choices: Choices = { breakpoints: [], shown: {} };
  private reads!: LevelReads;
  private learnt = nothingLearnt();
  private traced?: FrameTrace;
  /** Where a saved run has its own. */
  private startKeys?: string;

  constructor(
    public game: Game,
    public level: GameLevel,
  ) {
    this.restart();
  }

  get machine(): Machine {
    return this.game.machine;
  }

  /** The frame in hand. Between two frames, it is the one that has just ended. */
  get frame(): number {
    const { frame, after } = this.target ?? this.recorder.moment;
    return after === 0 ? Math.max(frame - 1, 0) : frame;
  }

  get isAtEnd(): boolean {
    return this.recorder.moment.frame > this.frames;
  }

  /** A new run, of these keys. It goes to their end. */
  restart(keys = '', startKeys?: string): void {
    const { inputs, frames } = parseKeys(keys, this.machine.keys);
    this.launch(inputs, startKeys);
    this.frames = frames;
    this.target = { frame: frames + 1, after: 0 };
  }

  /** Plays the same keys to the same frame, in a changed game or level. */
  change(game: Game, level: GameLevel): void {
    const { inputs } = this.recorder.playback;
    const target = this.target ?? this.recorder.moment;
    const typesItself = Boolean(this.startKeys ?? this.game.settings.startKeys);
    if (game !== this.game) this.learnt = nothingLearnt();
    Object.assign(this, { game, level });
    this.launch(typesItself ? inputs.filter(({ frame }) => frame > 0) : inputs, this.startKeys);
    this.target = target;
  }

  choose(choices: Choices): void {
    this.choices = choices;
    this.traced = undefined;
  }

  /** Replays towards the target. False if `mustPause` cut that short. */
  catchUp(mustPause?: () => boolean): boolean {
    const { recorder, machine } = this;
    const { playback, starts } = recorder;
    // The frame that ends at the target is traced next, which is quick from a bookmark at its start.
    if (this.target?.after === 0 && this.target.frame < starts.length) {
      recorder.seek(starts[this.target.frame - 1] ?? 0);
      recorder.bookmark();
    }
    while (this.target) {
      const arrived = recorder.approach(
        this.target,
        machine.cycle + playback.cyclesIn(REPLAY_SLICE),
      );
      const { frame } = recorder.moment;
      const hasKeyToCome = playback.inputs[playback.progress.delivered]?.frame === frame;
      const quiet = machine.cycle - playback.progress.quietSince;
      const hung = frame < this.target.frame && !hasKeyToCome && quiet > playback.cyclesIn(HUNG);
      if (arrived || hung) this.target = undefined;
      else if (mustPause?.()) return false;
    }
    return true;
  }

  /** To the end of a frame. */
  seek(frame: number): void {
    this.hit = undefined;
    this.target = { frame: Math.min(Math.max(frame, 0), this.frames) + 1, after: 0 };
  }

  endFrame(): void {
    this.target = { frame: this.frame + 1, after: 0 };
    this.catchUp();
    this.noteProgress();
  }

  /** To a moment of the frame in hand, such as a read's. */
  seekCycle(cycle: number): void {
    this.hit = undefined;
    this.recorder.seek(cycle);
  }

  /** What happens in the frame in hand. */
  trace(): FrameTrace {
    return this.traceBeside(this.recorder.moment.frame === 0 && this.machine.cycle === 0 ? 1 : -1);
  }

  shownIn({ reads }: FrameTrace): Read[] {
    return reads.filter((read) => this.choices.shown[groupOf(read)] ?? !read.drawing);
  }

  /** One step, or as far as a breakpoint or the edge of the frame. False if it cannot move. */
  step(stepSize: StepSize, direction: TimeDirection): boolean {
    const { recorder, machine } = this;
    const now = machine.cycle;
    if (direction > 0) this.releaseKeys();
    const trace = this.traceBeside(direction);
    const nearest = <T extends { cycle: number }>(all: T[]) =>
      direction > 0
        ? all.find(({ cycle }) => cycle > now)
        : all.findLast(({ cycle }) => cycle < now);
    const hit = nearest(this.hitsIn(trace));
    const nearer = direction > 0 ? Math.min : Math.max;
    let cycle = hit?.cycle ?? (direction > 0 ? trace.to : trace.from);
    if (stepSize === 'unit') cycle = nearer(cycle, nearest(this.shownIn(trace))?.cycle ?? cycle);
    else if (stepSize !== 'frame')
      cycle = stepLines(recorder, this.game.symbols, stepSize, direction, cycle);
    recorder.seek(cycle);
    this.hit = hit?.cycle === machine.cycle ? hit : undefined;
    this.noteProgress();
    return machine.cycle !== now;
  }

  /** Plays until about `cycle`. False once it has stopped at a breakpoint or an end. */
  play(cycle: number, direction: TimeDirection): boolean {
    const { recorder, machine } = this;
    while (direction < 0 && machine.cycle > cycle) {
      if (!this.step('frame', -1) || this.hit) return false;
    }
    while (direction > 0 && machine.cycle < cycle && !machine.ending) {
      this.releaseKeys();
      const from = machine.cycle;
      const { start } = recorder.playback.progress;
      const to = Math.max(cycle, start + recorder.playback.cyclesIn(RUN_AHEAD));
      const stoppedHere = this.hit?.cycle === from;
      this.hit = undefined;
      if (this.choices.breakpoints.length === 0) recorder.advance(to);
      else {
        const trace = traceGame(this.game, this.reads, this.choices.breakpoints, [from, to]);
        this.hit = this.hitsIn(trace).find((hit) => hit.cycle > from || !stoppedHere);
        recorder.seek(this.hit?.cycle ?? trace.to);
      }
      this.noteProgress();
      if (this.hit) return false;
    }
    return direction < 0 || !machine.ending;
  }

  /** The user presses a key now, which takes the place of all that was recorded from here on. */
  press(key: string): void {
    const { recorder } = this;
    const { frame, after } = recorder.moment;
    const last = recorder.playback.inputs.at(-1);
    const isLive = this.isAtEnd && !(last && (last.frame - frame || last.after - after) > 0);
    if (!isLive) recorder.cut();
    this.frames = Math.max(frame - 1, 0);
    this.down.add(key);
    recorder.record(key, true);
    this.traced = undefined;
  }

  /** At the end of the recording, lets go of the keys that the user no longer holds. */
  private releaseKeys(): void {
    const { inputs, progress } = this.recorder.playback;
    if (!this.isAtEnd || inputs.slice(progress.delivered).some(({ down }) => !down)) return;
    const pressed = inputs.slice(progress.delivered);
    const { frame, after } = this.recorder.moment;
    if (pressed.some((input) => input.frame > frame || input.after > after)) return;
    for (const key of progress.held) {
      if (this.down.has(key) || pressed.some((input) => input.key === key)) continue;
      this.recorder.record(key, false);
      this.traced = undefined;
    }
  }

  private noteProgress(): void {
    this.frames = Math.max(this.frames, this.recorder.moment.frame - 1);
  }

  private hitsIn(trace: FrameTrace): Hit[] {
    return hitsIn(trace, this.shownIn(trace), this.choices.breakpoints);
  }

  /** The trace that goes on from the present, or that leads up to it. */
  private traceBeside(direction: TimeDirection): FrameTrace {
    const { recorder, traced } = this;
    const now = this.machine.cycle;
    const cycle = direction > 0 ? now : Math.max(now - 1, 0);
    if (traced && traced.from <= cycle && cycle < traced.to) return traced;
    const start = recorder.starts.findLast((each) => each <= cycle) ?? 0;
    const length = recorder.playback.cyclesIn(LONGEST_TRACE);
    const from = cycle - ((cycle - start) % length);
    this.traced = traceGame(this.game, this.reads, this.choices.breakpoints, [from, from + length]);
    recorder.seek(now);
    return this.traced;
  }

  private launch(inputs: KeyEvent[], startKeys: string | undefined): void {
    const { playback, tables, notes } = this.game.launch(inputs, this.level, startKeys);
    this.recorder = new Recorder(playback);
    this.reads = new LevelReads(this.recorder, this.game.symbols, this.level, tables, this.learnt);
    Object.assign(this, { notes, startKeys, traced: undefined, hit: undefined });
  }
}
