import type { Span } from './machine.ts';

/** A name for a place. Its length runs to the next label, or to the end of its section. */
export interface Label extends Span {
  name: string;
  /** What the name stands for in the source, which is what a pointer to it holds. */
  value: number;
  /** It belongs to the label before it, as `.loop` does. */
  local: boolean;
  /** The size of each element, if it is at declared data. Absent at code. */
  elementSize?: number;
}

export interface SourcePlace {
  /** The `path` of one of the game's sources. */
  file: string;
  /** Counted from 1. */
  line: number;
}

/** What one line made. What a macro makes belongs to the line that used the macro. */
export interface SourceLine extends Span, SourcePlace {
  code: boolean;
  /** The line of the macro's own body. */
  macro?: SourcePlace;
}

/** Plain data, from the assembler's own output. Labels and lines are in order of address. */
export interface SymbolTable {
  labels: Label[];
  /** Names that are no place, such as an `equ` or the offset of a field in a structure. */
  constants: { name: string; value: number }[];
  lines: SourceLine[];
}

export const NO_SYMBOLS: SymbolTable = { labels: [], constants: [], lines: [] };

/** The last of `spans` that starts at or before `address`, if it reaches that far. */
function spanAt<T extends Span>(spans: T[], address: number): T | undefined {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle].address <= address) low = middle + 1;
    else high = middle;
  }
  const span: T | undefined = spans[low - 1];
  return span && address < span.address + span.length ? span : undefined;
}

/** The one spelt exactly so, or else the only one that differs from it just in case. */
function called<T extends { name: string }>(all: T[], name: string): T | undefined {
  const alike = all.filter((each) => each.name.toLowerCase() === name.toLowerCase());
  return alike.length === 1 ? alike[0] : alike.find((each) => each.name === name);
}

/** Names and source lines for addresses, and the reverse. */
export class Symbols {
  /** The labels that are not local, each with the length of its local ones too. */
  readonly owners: Label[] = [];

  constructor(readonly table: SymbolTable) {
    for (const label of table.labels) {
      const owner = this.owners.at(-1);
      if (!label.local) this.owners.push({ ...label });
      else if (owner && label.address <= owner.address + owner.length) {
        owner.length = Math.max(owner.length, label.address + label.length - owner.address);
      }
    }
  }

  label(name: string): Label | undefined {
    return called(this.owners, name) ?? called(this.table.labels, name);
  }

  constant(name: string): number | undefined {
    return called(this.table.constants, name)?.value;
  }

  /** The routine, variable or table that holds an address. */
  ownerOf(address: number): Label | undefined {
    return spanAt(this.owners, address);
  }

  /** "maze+660". */
  nameOf(address: number): string | undefined {
    const owner = this.ownerOf(address);
    if (!owner) return undefined;
    return address === owner.address ? owner.name : `${owner.name}+${address - owner.address}`;
  }

  lineAt(address: number): SourceLine | undefined {
    return spanAt(this.table.lines, address);
  }

  /** Where a line's code starts: nowhere if it has none, and in a macro's body once for each use. */
  addressesOf({ file, line }: SourcePlace): number[] {
    const isIt = (place?: SourcePlace) => place?.line === line && place.file === file;
    const { lines } = this.table;
    return lines
      .filter((each, index) => {
        const goesOn = each.macro !== undefined && isIt(lines[index - 1]);
        return each.code && (isIt(each.macro) || (isIt(each) && !goesOn));
      })
      .map((each) => each.address);
  }
}
