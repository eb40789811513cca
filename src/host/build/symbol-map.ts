import { InputError } from '../../base/errors.ts';
import { decodeText, quoted } from '../../formats/text.ts';
import { BOOT_START } from '../../machines/dos/layout.ts';

export const COM_ORIGIN = 0x100;

export interface MapSymbol {
  name: string;
  value: number;
  /** Absent for a constant, such as an `equ` or the offset of a field in a `struc`. */
  section?: string;
  /** The distance to the next label of its section, or to the section's end if the map gives it. */
  room?: number;
}

export interface SymbolMap {
  origin: number;
  /** The length of the program's file, if the map lists its sections. */
  fileSize?: number;
  symbols: MapSymbol[];
  sections: Section[];
}

interface Section {
  name: string;
  /** Counted from the origin, as if the file were loaded there. */
  start: number;
  /** What its labels count from. */
  virtualStart: number;
  length: number;
  inFile: boolean;
}

const HEADING = /^(-{2,4}) (.*?) -*$/;
const HEX = /^[\da-f]{1,16}$/i;

function setRooms(symbols: MapSymbol[], sections: Section[]): void {
  const next = new Map(
    sections.map(({ name, virtualStart, length }): [string, number[]] => [
      name,
      Array(2).fill(virtualStart + length),
    ]),
  );
  for (const symbol of symbols.toSorted((a, b) => b.value - a.value)) {
    // A macro's own labels divide nothing.
    if (symbol.section === undefined || symbol.name.startsWith('..@')) continue;
    const [nearest, beyond] = next.get(symbol.section) ?? [];
    // Two labels on one address share what follows them.
    const end = nearest === symbol.value ? beyond : nearest;
    if (end > symbol.value) symbol.room = end - symbol.value;
    next.set(symbol.section, [symbol.value, end]);
  }
}

/** `[map symbols]` alone does not give the origin, but only three are in use. */
function likelyOrigin(lowestLabel: number): number {
  if (lowestLabel < COM_ORIGIN) return 0;
  return lowestLabel >= BOOT_START && lowestLabel < BOOT_START + 512 ? BOOT_START : COM_ORIGIN;
}

/** Reads what NASM writes for `[map symbols FILE]` or `[map all FILE]`. */
export function readSymbolMap(file: { name: string; bytes: Uint8Array }): SymbolMap {
  const symbols: MapSymbol[] = [];
  const sections: Section[] = [];
  let origin: number | undefined;
  let lowestLabel = Infinity;
  let part = '';
  let section: string | undefined;

  for (const [index, text] of decodeText(file.bytes)
    .split(/\r\n?|\n/)
    .entries()) {
    const line = text.trim();
    const words = line.split(/\s+/);
    /** The line's leading hex numbers, which must be followed by `names` words. */
    const numbers = (count: number, names: number, what: string) => {
      const digits = words.slice(0, count);
      if (words.length === count + names && digits.every((word) => HEX.test(word))) {
        return digits.map((word) => Number(BigInt.asIntN(64, BigInt(`0x${word}`))));
      }
      throw new InputError(`${quoted(line)} is not ${what}`, { file: file.name, line: index + 1 });
    };
    const [, dashes, title] = (line.startsWith('--') && HEADING.exec(line.slice(0, 400))) || [];
    if (dashes === '--') part = title;
    else if (dashes) section = /^Section (.+)/.exec(title)?.[1];
    else if (line === '' || /^(Real|Value|Vstart)$/.test(words[0])) continue;
    else if (part === 'Program origin') [origin] = numbers(1, 0, 'an address');
    else if (part === 'Sections (summary)') {
      const [virtualStart, start, , length] = numbers(4, 2, 'a section');
      const inFile = words[4] === 'progbits' && length > 0;
      sections.push({ name: words[5], start, virtualStart, length, inFile });
    } else if (part === 'Symbols' && section === undefined) {
      symbols.push({ name: words[1], value: numbers(1, 1, 'a value and a name')[0] });
    } else if (part === 'Symbols') {
      const [real, value] = numbers(2, 1, 'two addresses and a name');
      lowestLabel = Math.min(lowestLabel, real);
      symbols.push({ name: words[2], value, section });
    }
  }
  setRooms(symbols, sections);
  const end = Math.max(
    0,
    ...sections.map(({ inFile, start, length }) => (inFile ? start + length : 0)),
  );
  const fileSize = origin !== undefined && end > 0 ? end - origin : undefined;
  return { origin: origin ?? likelyOrigin(lowestLabel), fileSize, symbols, sections };
}
