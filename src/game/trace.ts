import { InputError } from '../base/errors.ts';
import { sameCell } from '../base/geometry.ts';
import type { Listener } from '../machines/machine.ts';
import type { GameBreakpoint } from './breakpoints.ts';
import type { Game } from './game.ts';
import type { LevelReads } from './level-reads.ts';
import { variableNamed } from './names.ts';
import type { Read } from './read.ts';
import { VariableUses } from './variables.ts';

export interface Hit {
  cycle: number;
  breakpoint: GameBreakpoint;
}

/** What happened in a frame, or in a part of a long one. */
export interface FrameTrace {
  from: number;
  to: number;
  reads: Read[];
  uses: VariableUses;
  /** Of the breakpoints on lines and writes. */
  hits: Hit[];
}

/** A variable that a rebuild has taken away is never written. */
function watchesOf({ symbols, machine }: Game, breakpoints: GameBreakpoint[]) {
  return breakpoints.flatMap((breakpoint) => {
    if (breakpoint.on !== 'write') return [];
    try {
      return [{ breakpoint, ...variableNamed(breakpoint.variable, symbols, machine) }];
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
}

export function traceGame(
  game: Game,
  levelReads: LevelReads,
  breakpoints: GameBreakpoint[],
  [from, limit]: [number, number],
): FrameTrace {
  const { machine, symbols } = game;
  const hits: Hit[] = [];
  const uses = new VariableUses();
  const watches = watchesOf(game, breakpoints);
  const written = (to: number, length: number) => {
    for (const { breakpoint, address, size } of watches) {
      if (to < address + size && address < to + length)
        hits.push({ cycle: machine.cycle, breakpoint });
    }
  };
  const listener: Listener = {
    read: (address, size, _value, at) => uses.note(at, address, size, false),
    write(address, size, _value, at) {
      uses.note(at, address, size, true);
      written(address, size);
    },
    copy: (_from, to, length) => written(to, length),
    fill: written,
  };
  const lines = new Map(
    breakpoints.flatMap((breakpoint) =>
      breakpoint.on === 'line' ? symbols.addressesOf(breakpoint).map((at) => [at, breakpoint]) : [],
    ),
  );
  if (lines.size > 0) {
    listener.instruction = (at) => {
      const breakpoint = lines.get(at);
      if (breakpoint) hits.push({ cycle: machine.cycle, breakpoint });
    };
  }
  const { reads, end } = levelReads.between(from, limit, listener);
  return { from, to: end, reads, uses, hits };
}

/** Every hit, in order. Only the reads that are `shown` count, or drawing would stop the game. */
export function hitsIn(trace: FrameTrace, shown: Read[], breakpoints: GameBreakpoint[]): Hit[] {
  const stopsAt = (breakpoint: GameBreakpoint, { of, cells }: Read) =>
    breakpoint.on === 'read'
      ? cells.some((cell) => sameCell(cell, breakpoint.cell))
      : breakpoint.on === 'outside' && of === 'outside';
  const ofReads = breakpoints.flatMap((breakpoint) =>
    shown.filter((read) => stopsAt(breakpoint, read)).map(({ cycle }) => ({ cycle, breakpoint })),
  );
  return [...trace.hits, ...ofReads].sort((a, b) => a.cycle - b.cycle);
}
