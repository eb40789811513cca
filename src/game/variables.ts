import type { Game } from './game.ts';
import type { GameVariable } from './names.ts';

export interface NamedVariable extends GameVariable {
  /** As `--peek` takes it. */
  name: string;
}

interface Use extends GameVariable {
  at: number;
  writes: boolean;
}

/** An instruction that touches more places than this is walking a table or a picture. */
const MOST_PLACES = 8;
/** A label that is longer than this is a table, and its elements are not variables. */
const LONGEST_RECORD = 128;

const HAS_FIELD = /\+\D/;

/** The places that each instruction has read or written. */
export class VariableUses {
  private readonly byInstruction = new Map<number, Use[]>();

  note(at: number, address: number, size: number, writes: boolean): void {
    const uses = this.byInstruction.get(at);
    if (!uses) return void this.byInstruction.set(at, [{ at, address, size, writes }]);
    if (uses.length > MOST_PLACES) return;
    const known = uses.find((use) => use.address === address);
    if (known) known.writes ||= writes;
    else uses.push({ at, address, size, writes });
  }

  all(): Use[] {
    return [...this.byInstruction.values()].filter(({ length }) => length <= MOST_PLACES).flat();
  }
}

/** Names places as the lines that use them do. */
export class VariableNames {
  private readonly lines = new Map<string, string[]>();
  private readonly known = new Map<string, string | undefined>();

  constructor(private readonly game: Game) {
    for (const { path, text } of game.built.sources) this.lines.set(path, text.split(/\r\n?|\n/));
  }

  /** Those that `isInHand` touches, and then all others that are written. */
  list(uses: VariableUses, isInHand: (at: number) => boolean) {
    const all = uses.all().sort((a, b) => a.address - b.address);
    const named = new Map<number, NamedVariable & { inHand: boolean }>();
    for (const inHand of [true, false]) {
      for (const use of all.filter((each) => (inHand ? isInHand(each.at) : each.writes))) {
        const { at, address, size } = use;
        const key = `${at} ${address}`;
        if (!this.known.has(key)) this.known.set(key, this.nameOf(use));
        const name = this.known.get(key);
        const known = named.get(address);
        if (name && !known) named.set(address, { name, address, size, inHand });
        // Only some of the lines that use a field name it.
        else if (name && known && HAS_FIELD.test(name) && !HAS_FIELD.test(known.name))
          known.name = name;
      }
    }
    return [...named.values()];
  }

  /** A label, a label and the field that the line names, or a constant used as an address. */
  private nameOf({ at, address }: Use): string | undefined {
    const { symbols, machine } = this.game;
    const line = symbols.lineAt(at);
    const text = (line && this.lines.get(line.file)?.[line.line - 1]) ?? '';
    const words: string[] = text.match(/[A-Za-z_.?@][\w.?@$]*/g) ?? [];
    const constantFor = (fits: (value: number) => boolean) =>
      words.find((word) => {
        const value = symbols.constant(word);
        return value !== undefined && fits(value);
      });
    const owner = symbols.ownerOf(address);
    if (!owner?.elementSize) return constantFor((value) => machine.addressOf(value) === address);
    const offset = address - owner.address;
    const field = constantFor((value) => value === offset);
    if (field) return `${owner.name}+${field}`;
    const isNamed = offset === 0 && words.includes(owner.name);
    return isNamed || owner.length <= LONGEST_RECORD ? symbols.nameOf(address) : undefined;
  }
}
