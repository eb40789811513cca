import { InputError } from '../base/errors.ts';
import type { Point } from '../base/geometry.ts';
import type { Register, Screen, Snapshot } from '../machines/machine.ts';
import type { SourcePlace } from '../machines/symbols.ts';
import type { GameBreakpoint } from './breakpoints.ts';
import { holds } from './copies.ts';
import type { Game } from './game.ts';
import { Position } from './position.ts';
import { groupOf, type Read } from './read.ts';
import type { GameSession } from './session.ts';
import type { FrameTrace } from './trace.ts';
import { VariableNames } from './variables.ts';

export interface ShownValue extends Register {
  /** It differs from what was shown before. */
  changed: boolean;
}

export interface CodePlace {
  routine: string;
  place?: SourcePlace;
}

export interface ReadGroup {
  name: string;
  count: number;
  drawing: boolean;
  shown: boolean;
}

/** All that is shown of a moment of a run. It is plain data. */
export interface Inspection {
  frame: number;
  frames: number;
  cycle: number;
  /** The frame in hand has run to its end. */
  betweenFrames: boolean;
  /** The game is at a title or the like, and not in its loop. */
  stalled: boolean;
  screen: Screen;
  /** In the pixels of the rules, if the level says where the game keeps it. */
  player?: Point;
  /** The instruction in hand, and then the calls that it is inside. */
  stack: CodePlace[];
  registers: ShownValue[];
  /** Those of the routine in hand come first. */
  variables: (ShownValue & { inHand: boolean })[];
  /** The frame's reads that are not hidden. */
  reads: Read[];
  groups: ReadGroup[];
  /** The keys that go down in each frame from `firstFrame` on. */
  strip: { firstFrame: number; keys: string[][] };
  hit?: GameBreakpoint;
  /** Why the game has ended, as a sentence. */
  ending?: string;
  notes: string[];
}

const STRIP_REACH = 20;
const MOST_VARIABLES = 64;
const MOST_READS = 1000;

function groupsIn({ reads }: FrameTrace, shown: Read[]): ReadGroup[] {
  const names = new Set(shown.map(groupOf));
  const groups = new Map<string, ReadGroup>();
  for (const read of reads) {
    const name = groupOf(read);
    const group = groups.get(name) ?? { name, count: 0, drawing: true, shown: names.has(name) };
    groups.set(name, { ...group, count: group.count + 1, drawing: group.drawing && read.drawing });
  }
  return [...groups.values()];
}

function stripOf({ recorder, frame }: GameSession): Inspection['strip'] {
  const firstFrame = Math.max(frame - STRIP_REACH, 0);
  const keys = Array.from({ length: 2 * STRIP_REACH }, (): string[] => []);
  for (const { frame: at, key, down } of recorder.playback.inputs) {
    if (at >= firstFrame + keys.length) break;
    if (down && at >= firstFrame) keys[at - firstFrame].push(key);
  }
  return { firstFrame, keys };
}

function stackOf({ machine, symbols }: Game): CodePlace[] {
  const addresses = [
    machine.ending?.at ?? machine.next,
    ...machine.calls().map(({ from }) => from),
  ];
  return addresses.map((address) => {
    const line = symbols.lineAt(address);
    const routine = symbols.ownerOf(address)?.name ?? `0x${address.toString(16)}`;
    return { routine, place: line && { file: line.file, line: line.line } };
  });
}

/** Inspects one game, and remembers the last inspection so as to tell what has changed. */
export class Inspector {
  private readonly names: VariableNames;
  private last?: { snapshot: Snapshot; inspection: Inspection };

  constructor(readonly game: Game) {
    this.names = new VariableNames(game);
  }

  /** Undefined too if a rebuild has taken its variable away: the player is then not outlined. */
  private get position(): Position | undefined {
    const { settings, symbols, machine } = this.game;
    try {
      return settings.position && new Position(settings.position, symbols, machine);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  /** During play, a long frame is not traced until it has ended, since its keys are still to come. */
  inspect(session: GameSession, playing = false): Inspection {
    const { machine } = this.game;
    const { after } = session.recorder.moment;
    const { last } = this;
    const trace = playing && after > 0 ? undefined : session.trace();
    const stayed = last?.inspection.cycle === machine.cycle;
    const shown = trace && session.shownIn(trace);
    const { ending } = machine;
    const inspection: Inspection = {
      frame: session.frame,
      frames: Math.max(session.frames, session.frame),
      cycle: machine.cycle,
      betweenFrames: after === 0,
      stalled: session.recorder.playback.progress.stalled,
      screen: machine.screen(),
      player: session.frame > 0 ? this.position?.read() : undefined,
      stack: stackOf(this.game),
      registers: machine.registers().map((register) => {
        const before = last?.inspection.registers.find(({ name }) => name === register.name);
        const changed = stayed ? !!before?.changed : !!last && before?.value !== register.value;
        return { ...register, changed };
      }),
      variables: trace ? this.variablesIn(trace, stayed) : (last?.inspection.variables ?? []),
      reads: shown?.slice(0, MOST_READS) ?? last?.inspection.reads ?? [],
      groups: trace ? groupsIn(trace, shown!) : (last?.inspection.groups ?? []),
      strip: stripOf(session),
      hit: session.hit?.breakpoint,
      ending: ending && `The game ${ending.reason} at ${this.game.describe(ending.at)}.`,
      notes: session.notes,
    };
    this.last = { inspection, snapshot: machine.snapshot() };
    return inspection;
  }

  private variablesIn({ uses }: FrameTrace, stayed: boolean): Inspection['variables'] {
    const { machine, symbols } = this.game;
    const { last } = this;
    const routine = symbols.ownerOf(machine.next);
    const changes = last ? machine.changesSince(last.snapshot) : [];
    return this.names
      .list(uses, (at) => routine !== undefined && holds(routine, at))
      .slice(0, MOST_VARIABLES)
      .map(({ name, address, size, inHand }) => {
        const differs = changes.some(
          (span) => span.address < address + size && address < span.address + span.length,
        );
        const wasLit =
          stayed && last!.inspection.variables.some((each) => each.changed && each.name === name);
        const value = machine.peek(address, size);
        return { name, value, bits: 8 * size, inHand, changed: differs || wasLit };
      });
  }
}
