import { hex, hexDigits } from '../../level/numbers.ts';
import type { Stop } from './machine.ts';
import type { Program } from './program.ts';
import { nameOfAddress } from './symbols.ts';

/** The processor's own vectors. These leave the address of the instruction that failed. */
const FAULTS = new Map([
  [0, 'divided by zero, or got a quotient too large for its register'],
  [5, 'failed a bound check'],
  [6, 'ran into bytes that are no instruction'],
  [12, 'had a stack fault'],
  [13, 'had a general protection fault'],
]);
const BREAKPOINT = 3;
const DOS_EXIT = 0x20;
const DOS = 0x21;
const STACK_ADVICE = 'Check that each push has its pop, and that it ends in ret.';

/** What happened, to follow the routine's name, and what to do about it. */
export function describeStop(stop: Stop, program: Program, segment: number): [string, string] {
  if (stop.cause === 'hang') return ['did not return', `It may loop for ever. ${STACK_ADVICE}`];
  if (stop.cause === 'halt') return ['halted the processor', 'No interrupt comes to end a hlt.'];
  if (stop.cause !== 'interrupt') return ['restarted the machine', STACK_ADVICE];
  const { vector, cs, ip, ah } = stop;
  const fault = FAULTS.get(vector);
  const offset = (cs - segment) * 16 + ip - (fault ? 0 : vector === BREAKPOINT ? 1 : 2);
  const place = nameOfAddress(program, offset);
  if (!place) return [`ran off to ${hexDigits(cs, 4)}:${hexDigits(ip, 4)}`, STACK_ADVICE];
  if (fault) return [`${fault} in ${place}`, ''];
  const callee = [DOS_EXIT, DOS].includes(vector) ? 'DOS' : 'an interrupt';
  return [
    `called ${callee} (int ${hexDigits(vector)}h with AH = ${hex(ah)}, in ${place})`,
    'There is no DOS or BIOS here: give a routine that only computes.',
  ];
}
