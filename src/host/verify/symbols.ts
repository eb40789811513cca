import { distance } from 'fastest-levenshtein';
import { hex, parseInteger } from '../../base/numbers.ts';
import { listed } from '../../base/words.ts';
import { NameError } from '../../verify/names.ts';
import type { MapSymbol } from '../build/symbol-map.ts';
import type { Program } from './program.ts';

const SUGGESTED = 5;

/** The symbol spelt exactly so, or else all that differ from it only in case. */
export function symbolsCalled({ symbols }: Program, name: string): MapSymbol[] {
  const exact = symbols.find((symbol) => symbol.name === name);
  return exact ? [exact] : symbols.filter((each) => each.name.toLowerCase() === name.toLowerCase());
}

export function nearMatches(symbols: MapSymbol[], name: string): string[] {
  const plain = (text: string) => text.toLowerCase().replace(/[_.]/g, '');
  const wanted = plain(name);
  const scored = symbols
    .filter((symbol) => symbol.name.includes('.') === name.includes('.'))
    .map((symbol) => {
      const other = plain(symbol.name);
      const within = other.length > 3 && (other.includes(wanted) || wanted.includes(other));
      const share = distance(wanted, other) / Math.max(wanted.length, other.length);
      return { name: symbol.name, score: within ? share / 2 : share };
    });
  return scored
    .filter(({ score }) => score <= 0.6)
    .sort((a, b) => a.score - b.score)
    .slice(0, SUGGESTED)
    .map((symbol) => symbol.name);
}

function findSymbol(program: Program, name: string, option: string): MapSymbol {
  const number = /^\d/.test(name) ? parseInteger(name) : undefined;
  if (number !== undefined) return { name, value: number };
  const found = symbolsCalled(program, name);
  if (found.length === 1) return found[0];
  const names = found.map((symbol) => symbol.name);
  const near = nearMatches(program.symbols, name);
  const advice = near.length > 0 ? `Near matches: ${near.join(', ')}` : 'None is like it';
  const reason =
    found.length > 0
      ? `"${name}" for ${option} could be ${listed(names, 'or')}: give its exact case`
      : `has no symbol "${name}" for ${option}. ${advice}`;
  throw new NameError(reason, { file: program.name });
}

/** The terms of a sum such as `strcPacMan+velocityX` or `actors+4`. */
export function termsOf(program: Program, text: string, option: string): MapSymbol[] {
  return text.split('+').map((term) => findSymbol(program, term.trim(), option));
}

export function sumOf(terms: MapSymbol[]): number {
  return terms.reduce((sum, { value }) => sum + value, 0);
}

/** Where a routine, a variable or a table is. Only a plain label has a known `room`. */
export function addressOf(program: Program, text: string, option: string): MapSymbol {
  const terms = termsOf(program, text, option);
  const [name, value] = [terms.map((term) => term.name).join('+'), sumOf(terms)];
  const labels = terms.filter(({ section }) => section !== undefined);
  const refuse = (problem: string) =>
    new NameError(`${name} for ${option} ${problem}`, { file: program.name });
  if (labels.length > 1) throw refuse('adds one address to another');
  if (labels.length === 0 && value < Math.max(program.origin, 0x80)) {
    throw refuse(
      `is the constant ${value}, not an address. For a field of a struc, write ${option} VARIABLE+${name}`,
    );
  }
  if (value < 0 || value > 0xffff) throw refuse(`is at ${hex(value)}, outside the 64 KiB segment`);
  return terms.length === 1 ? terms[0] : { name, value };
}

/** "isWall+12", for an offset within the program. */
export function nameOfAddress({ symbols, origin, image }: Program, offset: number) {
  if (offset < origin || offset >= origin + image.length) return undefined;
  const label = symbols
    .filter(({ section, name, value }) => section && value <= offset && !name.includes('.'))
    .sort((a, b) => b.value - a.value)[0];
  if (!label) return hex(offset, 4);
  return label.value === offset ? label.name : `${label.name}+${offset - label.value}`;
}
