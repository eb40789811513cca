import { type Point, samePoint } from '../../base/geometry.ts';
import type { Listener } from '../../machines/machine.ts';
import type { Way } from '../../maze/directions.ts';
import type { KeyEvent } from '../keys.ts';
import type { Checkpoint } from '../playback.ts';
import type { MoveRequest, MoveRunner } from './move-runner.ts';

/** For one heading and key: a move that the player made, and how much of it is played again. */
interface Model {
  request: MoveRequest;
  /** In cycles, either side of the write of the new position. */
  before: number;
  after: number;
  /** By moment. */
  timings: (Timing | undefined)[];
  excerpts: Excerpt[];
}

/** The cycles at which the model's move read and then wrote the position, and its next move ended. */
interface Timing {
  reads: number[];
  write: number;
  end: number;
}

interface Excerpt {
  start: Checkpoint;
  /** The keys of the frame in hand, which it may not have had yet. */
  inputs: KeyEvent[];
  end: number;
}

/** In cycles. */
const FIRST_MARGIN = 256;
const USUAL_DELAY = 1500;
const LONGEST_DELAY = 16_000;

export const pairOf = ({ heading, key }: MoveRequest) => heading * 4 + key;

function growing(from: number, most: number): number[] {
  return from >= most
    ? [from]
    : [from, ...growing(Math.min(from < 8 * FIRST_MARGIN ? 2 * from : 8 * from, most), most)];
}

/**
 * Makes moves in a small part of the time, by playing only the part of a frame that decides them.
 * That leaves out whatever the game does long before or after, so a result may be wrong.
 */
export class QuickMoves {
  private readonly models: (Model | undefined)[] = [];

  constructor(private readonly runner: MoveRunner) {}

  /** Takes a move that the player makes as the model for its heading and key, if they have none. */
  learn(request: MoveRequest): void {
    if (this.models[pairOf(request)]) return;
    const timing = this.timingOf(request, 0);
    const margins = { before: FIRST_MARGIN, after: FIRST_MARGIN };
    this.models[pairOf(request)] = timing && {
      request,
      ...margins,
      timings: [timing],
      excerpts: [],
    };
  }

  /**
   * Undefined until the heading and key have a model that holds at this moment. A player that should
   * move is waited for longer, since a pickup may hold it up.
   */
  move(request: MoveRequest, shouldMove: boolean, moment = 0): Point | undefined {
    const { runner } = this;
    const { controller } = runner;
    const model = this.models[pairOf(request)];
    const excerpt = model && this.excerptOf(model, moment);
    if (!excerpt) return undefined;
    controller.driver.restore(excerpt.start);
    controller.driver.playback.inputs.push(...excerpt.inputs);
    runner.put(request.from);
    return controller.firstStep((listener) => {
      const latest = Math.min(
        model.timings[moment]!.end,
        excerpt.end + (shouldMove ? LONGEST_DELAY : USUAL_DELAY),
      );
      for (let [end, more] = [excerpt.end, FIRST_MARGIN]; ; end += more *= 2) {
        this.playTo(end, request.key, request.from, listener);
        const to = controller.position.read();
        if (end >= latest || !samePoint(to, request.from)) return to;
      }
    });
  }

  /** Takes in more of the frame, and as little as will do, until the move ends at `to`. False if it never does. */
  widen(request: MoveRequest, shouldMove: boolean, to: Point): boolean {
    const narrow = this.models[pairOf(request)]!;
    const { reads, write, end } = narrow.timings[0]!;
    // An excerpt starts at a read, and a wait may lie between two.
    const backTo = (cycles: number) =>
      write - (reads.findLast((at) => at <= write - cycles) ?? reads[0] ?? write);
    const wider = growing(2 * narrow.before, write - (reads[0] ?? write)).map(backTo);
    const befores = new Set([narrow.before, ...wider.filter((each) => each > narrow.before)]);
    const afters = growing(narrow.after, end - write);
    const margins = [...befores]
      .flatMap((before) => afters.map((after) => ({ before, after })))
      .sort((a, b) => a.before + a.after - b.before - b.after);
    for (const each of margins.slice(1)) {
      this.models[pairOf(request)] = { ...narrow, ...each, excerpts: [] };
      if (samePoint(this.move(request, shouldMove), to)) return true;
    }
    this.models[pairOf(request)] = narrow;
    return false;
  }

  private timingOf(request: MoveRequest, moment: number): Timing | undefined {
    const { controller } = this.runner;
    const { machine } = controller.driver;
    const [reads, writes]: number[][] = [[], []];
    const note = (cycles: number[]) => (address: number) => {
      if (controller.isPosition(address)) cycles.push(machine.cycle);
    };
    const listener = { read: note(reads), write: note(writes) };
    let to = this.runner.move(request, { moment, listener });
    // A change of key may take a frame to arrive.
    if (samePoint(to, request.from)) to = controller.step(request.key, listener);
    const write = writes.at(controller.hurries ? 0 : -1);
    if (
      !to ||
      write === undefined ||
      samePoint(to, request.from) ||
      controller.isJump(request.from, to)
    )
      return undefined;
    controller.step(request.key);
    return { reads: reads.filter((cycle) => cycle <= write), write, end: machine.cycle };
  }

  private excerptOf(model: Model, moment: number): Excerpt | undefined {
    const { request, timings, excerpts } = model;
    if (!(moment in timings)) timings[moment] = this.timingOf(request, moment);
    if (excerpts[moment] || !timings[moment]) return excerpts[moment];
    const { driver } = this.runner.controller;
    const { reads, write } = timings[moment];
    this.runner.place(request, moment);
    this.playTo(
      reads.find((cycle) => cycle >= write - model.before) ?? reads.at(-1) ?? 0,
      request.key,
    );
    const inputs = [...driver.playback.inputs];
    return (excerpts[moment] = { start: driver.save(), inputs, end: write + model.after });
  }

  /** It stops at the end of a frame in which the player has left `from`, before it can move again. */
  private playTo(cycle: number, key: Way, from?: Point, listener?: Listener): void {
    const { controller } = this.runner;
    const { driver, position } = controller;
    while (driver.finish(listener, cycle)) {
      if (from && !samePoint(from, position.read())) return;
      driver.press(controller.keysFor(key));
    }
  }
}
