import { placeKey } from '../../base/geometry.ts';
import { counted } from '../../base/words.ts';
import type { Listener } from '../../machines/machine.ts';
import { cellText } from '../../maze/wording.ts';
import { holds } from '../copies.ts';
import { spread } from '../counting.ts';
import type { Game } from '../game.ts';
import type { GameVariable } from '../names.ts';
import { store } from '../position.ts';
import {
  type Barrier,
  isInQuestion,
  movesTowards,
  movesWorthTrying,
  pathBeyond,
} from './barriers.ts';
import { MOST_PLACES } from './coverage.ts';
import type { Doors } from './doors.ts';
import type { Transition } from './graph.ts';
import type { Base } from './player-state.ts';
import type { StateSearch } from './search.ts';

/** A variable, with the first move that reads it and the instructions that do. */
interface Input extends GameVariable {
  move: Transition;
  readers: Set<number>;
}

/** The moves against ordinary walls, in each direction, that a door is compared with. */
const CONTROLS = 4;
/** The bytes of code, from a read on, that may hold what the variable is compared with. */
const CODE_AFTER_READ = 7;

/** Sets each variable to other values, to see whether any would open a barrier as a door opens. */
class ForcedValues {
  private readonly controls: Transition[];

  constructor(
    private readonly search: StateSearch,
    private readonly doors: Doors,
    private readonly barriers: Barrier[],
  ) {
    const { graph, context } = search;
    const { level } = context;
    const isOrdinary = (cell: number) =>
      !level.isWall(cell) ||
      (!level.isRare(cell) && !barriers.some(({ cells }) => cells.has(cell)));
    const all = movesTowards(
      search,
      graph.firsts,
      (ahead) => this.isNew(ahead) && level.cellsAround(ahead).every(isOrdinary),
    );
    this.controls = context.actions.flatMap((_, index) =>
      spread(
        all.filter(({ action }) => action === index),
        CONTROLS,
      ),
    );
  }

  /** The address of a variable that opens it, for each barrier that has one. */
  openers(): Map<Barrier, number> {
    const { search, doors } = this;
    const { coverage } = doors;
    const { stepper, state } = search.context;
    const usual = this.inputsOf(this.controls);
    const written = coverage.written();
    const openers = new Map<Barrier, number>();
    for (const input of this.inputsOf(
      this.barriers.flatMap(({ moves, likely }) => [...likely, ...moves]),
    ).values()) {
      // A constant that every move reads, such as the speed, opens a door only by running new code.
      const isConstant = usual.has(input.address) && !written.has(input.address);
      for (const value of this.valuesFor(input)) {
        if (!search.hasTime()) return openers;
        this.force(input.move, input, value);
        coverage.hasGrown();
        const isThrough = pathBeyond(search, input.move, this.isNew, coverage.listener);
        const isNewCode = coverage.hasGrown();
        if (isThrough ? isConstant && !isNewCode : !isNewCode) continue;
        // What the value has set off may open a door from the next frame on.
        const setOff = !isThrough && this.isAtLoop() ? stepper.driver.save() : undefined;
        const enter = (move: Transition) =>
          setOff ? state.enter(setOff, move.from) : this.force(move, input, value);
        for (const barrier of isThrough || setOff ? this.barriers : []) {
          if (openers.has(barrier)) continue;
          enter(input.move);
          const moves = [input.move, ...movesWorthTrying(search, barrier)];
          if (this.opens(moves, barrier, enter)) openers.set(barrier, input.address);
        }
      }
    }
    return openers;
  }

  private isAtLoop(): boolean {
    const { machine, driver } = this.search.context.stepper;
    return !machine.ending && driver.playback.progress.start === machine.cycle;
  }

  private readonly isNew = (position: { x: number; y: number }) =>
    !this.search.graph.byPlace.has(placeKey(position));

  private get base(): Base {
    return this.doors.latest!;
  }

  private force({ from }: Transition, variable: GameVariable, value: number): void {
    const { state, stepper } = this.search.context;
    state.enter(this.base, from);
    store(stepper.machine, variable, value);
  }

  /** It lets the player through here, and through no ordinary wall. */
  private opens(
    moves: Transition[],
    { isBeyond }: Barrier,
    enter: (move: Transition) => void,
  ): boolean {
    const { search } = this;
    const passes = (move: Transition, isThrough: Barrier['isBeyond']) => {
      enter(move);
      return !!pathBeyond(search, move, isThrough) && search.context.level.keepsItsWalls();
    };
    const move = moves.find((each) => passes(each, isBeyond));
    const alike = this.controls.filter(({ action }) => action === move?.action);
    return move !== undefined && !alike.some((control) => passes(control, this.isNew));
  }

  /** By address: what these moves read, other than the player, the level, tables and pictures. */
  private inputsOf(moves: Transition[]): Map<number, Input> {
    const { search } = this;
    const { state, level, stepper } = search.context;
    const { screenMemory } = stepper.machine;
    const byInstruction = new Map<number, Omit<Input, 'readers'>[]>();
    for (const move of moves) {
      // What a frame sets before it reads it cannot be forced.
      const isScratch = new Map<number, boolean>();
      const write: Listener['write'] = (address) =>
        isScratch.set(address, isScratch.get(address) ?? true);
      const read: Listener['read'] = (address, size, _value, at) => {
        if (isScratch.get(address)) return;
        isScratch.set(address, false);
        const places = byInstruction.get(at) ?? byInstruction.set(at, []).get(at)!;
        if (places.length > MOST_PLACES || places.some((each) => each.address === address)) return;
        places.push({ address, size, move });
      };
      state.enter(this.base, move.from);
      pathBeyond(search, move, this.isNew, { read, write });
    }
    const inputs = new Map<number, Input>();
    for (const [at, places] of byInstruction) {
      for (const place of places.length > MOST_PLACES ? [] : places) {
        const { address } = place;
        const isPixel = screenMemory && holds(screenMemory, address);
        if (isPixel || state.masks.get(address) === 0xff || level.holds(address)) continue;
        if (!inputs.has(address)) inputs.set(address, { ...place, readers: new Set() });
        inputs.get(address)!.readers.add(at);
      }
    }
    return inputs;
  }

  /** What flags and counts are tested for: the ends of their range, and numbers in the code. */
  private valuesFor({ address, size, readers }: Input): Set<number> {
    const { machine } = this.search.context.stepper;
    const values = new Set([0, 1, 2 ** (8 * size - 1) - 2]);
    for (const at of readers) {
      // The operand follows the variable's address, whose low byte the code holds.
      const code = machine.read(at, CODE_AFTER_READ);
      const start = code.findIndex(
        (_, index) => machine.addressOf(machine.peek(at + index, 2)) === address,
      );
      if (start < 0) continue;
      for (const operand of [at + start + 2, at + start + 3]) {
        for (const number of [machine.peek(operand, 1), machine.peek(operand, size)]) {
          values.add(number).add(Math.max(number - 1, 0));
        }
      }
    }
    return values;
  }
}

/** Why the player may get past a barrier after all, short of a forced value. */
function doubtAbout(search: StateSearch, doors: Doors, barrier: Barrier): string | undefined {
  const { level } = search.context;
  const { ground, cells } = barrier;
  const [key] = doors.unnamedKeys;
  if (key) return `the key ${key} also moves the player. Add it to "others" under "controls"`;
  const values = level.maze.grid.cells;
  const moved = [...cells, ...ground].find((cell) => doors.changingValues.has(values[cell]));
  if (moved !== undefined) {
    return `the game moves or removes cells like that at ${cellText(level.mover.surface.cellOf(moved))}`;
  }
  const isOpen = (cell: number) => !level.isWall(cell);
  const leadsIn = (cell: number) =>
    isOpen(cell) && level.neighboursOf(cell).some((next) => isOpen(next) && ground.has(next));
  const exit = search.exits.find(
    ({ from, result }) =>
      result.ending?.kind !== 'fault' &&
      level.cellsAround(from, 1).some((at) => cells.has(at) && leadsIn(at)),
  );
  if (!exit) return undefined;
  return `no wall is in the way, but the player is caught or the game stops at ${cellText(level.mover.cellOf(exit.from))}`;
}

/** The barriers that nothing could open, and a note on each of the others. */
export function proveShut(game: Game, search: StateSearch, doors: Doors, all: Barrier[]) {
  const { level, stepper } = search.context;
  const barriers = all.filter(isInQuestion);
  const doubts = new Map(barriers.map((barrier) => [barrier, doubtAbout(search, doors, barrier)]));
  const rest = barriers.filter((barrier) => !doubts.get(barrier));
  const openers =
    rest.length > 0
      ? stepper.withoutWaiting(() => new ForcedValues(search, doors, rest).openers())
      : [];
  for (const [barrier, address] of openers) {
    const name = game.symbols.nameOf(address) ?? game.describe(address);
    doubts.set(
      barrier,
      `a door there opens for a value of ${name} that no play was seen to give it`,
    );
  }
  const notes = [...doubts].flatMap(([{ pickups, trap }, doubt]) => {
    const place = trap
      ? level.mover.cellOf(trap.entrance.from)
      : level.mover.surface.cellOf(pickups[0]);
    const what = trap
      ? `No way back was found from beyond ${cellText(place)}`
      : `No way was found to ${counted(pickups.length, 'pickup')} at ${cellText(place)}${pickups.length > 1 ? ' and nearby' : ''}`;
    return doubt ? `${what}. That is not reported as a fault, since ${doubt}.` : [];
  });
  return { shut: barriers.filter((barrier) => !doubts.get(barrier)), notes: [...new Set(notes)] };
}
