import type { StepSize, TimeDirection } from '../../../src/debug/cursor.ts';
import { Game } from '../../../src/game/game.ts';
import { type Inspection, Inspector } from '../../../src/game/inspection.ts';
import { peek } from '../../../src/game/play.ts';
import { recordCase } from '../../../src/game/record-case.ts';
import { type Choices, GameSession } from '../../../src/game/session.ts';
import type { GameLevel } from '../../../src/game/tables.ts';
import type { GameCase, GameSettings } from '../../../src/level/game.ts';
import type { BuiltGame } from '../../../src/machines/built-game.ts';
import type { Key } from '../../../src/machines/machine.ts';

/** What the worker says after each burst of calls. */
export interface Report {
  /** Left out where the last one still stands. */
  inspection?: Inspection;
  /** A replay has come this far, as a fraction. */
  replayed?: number;
  /** Play has come to a breakpoint or an end. */
  stopped: boolean;
}

export interface Loaded {
  keys: readonly Key[];
  /** Where the main loop begins, if the game has one. */
  loop?: string;
}

/** How long a replay runs before it looks for newer calls. */
const SLICE_MS = 24;

/** The game of one tab, inside its worker. */
export class Runner {
  private session?: GameSession;
  private inspector?: Inspector;
  /** Of a burst of edits, only the last is played. */
  private painted?: GameLevel;
  /** The cycle that play should have come to by now. */
  private clock?: number;
  private inspectedAt?: number;
  private stopped = false;

  load(built: BuiltGame, settings: GameSettings, level: GameLevel, choices: Choices): Loaded {
    const game = new Game(built, settings);
    if (this.session) this.session.change(game, level);
    else this.session = new GameSession(game, level);
    this.session.choose(choices);
    this.inspector = new Inspector(game);
    this.painted = undefined;
    return { keys: game.machine.keys, loop: game.loopName };
  }

  paint(level: GameLevel): void {
    this.painted = level;
  }

  choose(choices: Choices): void {
    this.session?.choose(choices);
  }

  restart(keys?: string, startKeys?: string): void {
    this.pause();
    this.current()?.restart(keys, startKeys);
  }

  step(stepSize: StepSize, direction: TimeDirection): void {
    this.pause();
    this.present()?.step(stepSize, direction);
  }

  /** To the end of a frame, or to one of the reads in the frame in hand. */
  seek(frame: number, index?: number): void {
    this.pause();
    if (index === undefined) return this.current()?.seek(frame);
    const session = this.present();
    const read = session?.shownIn(session.trace())[index];
    if (read) session!.seekCycle(read.cycle);
  }

  /** Plays for so many seconds of the game's time. */
  tick(seconds: number, direction: TimeDirection): void {
    const session = this.present();
    if (!session) return;
    const { cycle, cyclesPerSecond } = session.machine;
    this.clock = (this.clock ?? cycle) + direction * Math.ceil(seconds * cyclesPerSecond);
    if (session.play(this.clock, direction)) return;
    this.pause();
    this.stopped = true;
  }

  pause(): void {
    this.clock = undefined;
  }

  /** While the game is paused, a key plays one frame. */
  press(key: string, playing: boolean): void {
    const session = this.present();
    session?.press(key);
    if (!playing) session?.step('frame', 1);
  }

  release(key: string): void {
    this.session?.down.delete(key);
  }

  /** Throws if one of them is unknown. */
  peek(variables: string[]) {
    return peek(this.session!.game, variables);
  }

  /** Goes to the end of the frame in hand, however long that takes. */
  endFrame(): Inspection {
    const session = this.current()!;
    session.endFrame();
    return this.inspector!.inspect(session);
  }

  recordCase(name: string, variables: string[]): GameCase {
    return recordCase(this.current()!, name, variables);
  }

  /** Goes on with any replay, for a slice of time. */
  report(): Report {
    const { stopped } = this;
    this.stopped = false;
    const { session } = this;
    if (!session) return { stopped };
    if (!this.present())
      return { stopped, replayed: session.recorder.moment.frame / (session.target!.frame || 1) };
    const playing = this.clock !== undefined;
    // Most games have fewer frames in a second than the window has.
    if (playing && session.machine.cycle === this.inspectedAt) return { stopped };
    this.inspectedAt = session.machine.cycle;
    return { stopped, inspection: this.inspector!.inspect(session, playing) };
  }

  private current(): GameSession | undefined {
    const { session, painted } = this;
    this.painted = undefined;
    if (painted) session?.change(session.game, painted);
    return session;
  }

  /** Undefined while a long replay is under way. */
  private present(): GameSession | undefined {
    const session = this.current();
    if (session?.target) this.clock = undefined;
    const deadline = performance.now() + SLICE_MS;
    return session?.catchUp(() => performance.now() > deadline) ? session : undefined;
  }
}
