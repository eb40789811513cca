import type { Machine, Span } from '../machines/machine.ts';
import type { Symbols } from '../machines/symbols.ts';
import { holds } from './copies.ts';
import type { Recorder } from './recorder.ts';

/** A larger stretch of data is taken for a picture or a table, and not for a variable. */
const LARGEST_VARIABLE = 512;
const MOST_VALUES = 16;
/** In seconds. */
const LONGEST_TRIAL = 0.1;

/** One look at a byte of the level, by the instructions from `cycle` to `lastCycle`. */
interface Look {
  cycle: number;
  lastCycle: number;
  address: number;
}

export function variableSpans({ owners }: Symbols): Span[] {
  return owners.filter(({ elementSize, length }) => elementSize && length <= LARGEST_VARIABLE);
}

/** What the game has drawn, and what it has kept, by the end of the frame, had it seen `value`. */
function outcomeOf(machine: Machine, look: Look, value: number, variables: Span[], loop?: number) {
  const real = machine.read(look.address, 1);
  let drawn = 0;
  const mix = (a: number, b: number) => (drawn = Math.imul(drawn ^ a, 0x01000193) + b);
  machine.write(look.address, Uint8Array.of(value));
  machine.run({ cycle: look.lastCycle + 1 });
  machine.write(look.address, real);
  const filled: Span[] = [];
  machine.listen({
    write(address, _size, written) {
      if (!variables.some((span) => holds(span, address))) mix(address, written);
    },
    copy: (from, to) => mix(to, from),
    fill: (address, length) => filled.push({ address, length }),
  });
  const cycle = machine.cycle + Math.round(LONGEST_TRIAL * machine.cyclesPerSecond);
  const stop = machine.run({ cycle, breakpoints: loop === undefined ? undefined : [loop] });
  mix(filled.length, machine.fingerprint(filled));
  // A small game may keep its player in registers.
  const registers = stop === 'breakpoint' ? machine.registers().filter(({ bits }) => bits > 1) : [];
  const kept = [machine.fingerprint(variables), ...registers.map((each) => each.value)].join();
  return { drawn, kept };
}

/**
 * Whether a read only serves to draw. The game is shown the level's other values in that one read:
 * it is drawing if they change what is written and yet leave every variable as it was.
 */
export function onlyDraws(recorder: Recorder, look: Look, values: number[], variables: Span[]) {
  if (variables.length === 0) return false;
  recorder.seek(look.cycle);
  const { loop } = recorder.playback;
  const tryValue = (value: number) =>
    recorder.experiment((machine) => outcomeOf(machine, look, value, variables, loop));
  const real = tryValue(recorder.machine.peek(look.address, 1));
  let draws = false;
  for (const value of values.slice(0, MOST_VALUES)) {
    const { drawn, kept } = tryValue(value);
    if (kept !== real.kept) return false;
    draws ||= drawn !== real.drawn;
  }
  return draws;
}
