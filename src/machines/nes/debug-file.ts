import { InputError } from '../../base/errors.ts';
import type { Label, SourceLine, SymbolTable } from '../symbols.ts';
import { programLayout } from './ines.ts';

type Entry = Record<string, string | undefined>;

/** The kinds of `line`: none is assembly. */
const [C_LINE, MACRO_LINE] = ['1', '2'];
/** What cc65 calls the places that it jumps to. */
const GENERATED = /^[LMS][\dA-F]{4}$/;

/** `span<TAB>id=3,seg=0,start=12,size=2`, by kind and then by id. */
function entriesOf(text: string, file: string): Map<string, Entry[]> {
  if (!/^version\s+major=2,/.test(text)) {
    throw new InputError('is not a debug file of version 2, as ld65 --dbgfile writes', {
      file,
      line: 1,
    });
  }
  const entries = new Map<string, Entry[]>();
  for (const [, kind, rest] of text.matchAll(/^(\w+)\s+(id=.*)/gm)) {
    const fields = [...rest.matchAll(/(\w+)=(?:"([^"]*)"|([^,]*))/g)];
    const entry: Entry = Object.fromEntries(
      fields.map(([, key, quoted, bare]) => [key, quoted ?? bare]),
    );
    if (!entries.has(kind)) entries.set(kind, []);
    entries.get(kind)!.push(entry);
  }
  return entries;
}

/** ld65's debug file as symbols. `pathOf` gives the path of a source as the file names it. */
export function readDebugFile(
  { name, text }: { name: string; text: string },
  binary: Uint8Array,
  pathOf: (named: string) => string | undefined,
): SymbolTable {
  const entries = entriesOf(text, name);
  const all = (kind: string) => entries.get(kind) ?? [];
  const byId = (kind: string) => new Map(all(kind).map((entry) => [entry.id, entry]));
  const [segments, spans, types, scopes] = ['seg', 'span', 'type', 'scope'].map(byId);
  const paths = new Map(all('file').map((file) => [file.id, pathOf(file.name ?? '')]));
  const program = programLayout(binary);

  /** Undefined for the header and the tiles, which the processor cannot see. */
  function segmentAt(id: string | undefined) {
    const { start, size, ooffs, addrsize } = segments.get(id) ?? {};
    const [run, offset] = [Number(start), Number(ooffs) - program.offset];
    const isProgram = offset >= 0 && offset < program.length;
    if (!(run >= 0) || (ooffs !== undefined && !isProgram && addrsize !== 'zeropage'))
      return undefined;
    const address = isProgram && run >= 0x8000 ? program.address + offset : run;
    return { address, run, end: address + Number(size), isRam: address < 0x8000 };
  }

  function spanAt(id: string) {
    const { seg, start, size, type } = spans.get(id) ?? {};
    const segment = segmentAt(seg);
    if (!segment || !(Number(start) >= 0 && Number(size) > 0)) return [];
    // An array's type is "80", its length, and an element whose low bits are its size less one.
    const element = /^80..(..)/.exec(types.get(type)?.val ?? '')?.[1];
    const elementSize = element ? (parseInt(element, 16) & 7) + 1 : segment.isRam ? 1 : undefined;
    return [{ address: segment.address + Number(start), length: Number(size), elementSize }];
  }

  const made = all('line').flatMap(({ file, line, type, span }) => {
    const path = paths.get(file);
    const place = { file: path ?? '', line: Number(line), type };
    return (span?.split('+') ?? []).flatMap(spanAt).map((each) => ({ ...each, ...place }));
  });
  const dataAt = new Map(
    made.filter((each) => each.elementSize).map((each) => [each.address, each.elementSize]),
  );

  const symbols = all('sym').filter(({ name: own, val }) => own && Number.isFinite(Number(val)));
  const taken = new Set(symbols.map((each) => each.name));
  // C's `hero` is `_hero` to the assembler.
  const nameOf = (own = '') =>
    /^_[^_]/.test(own) && !taken.has(own.slice(1)) ? own.slice(1) : own;
  const placed = symbols
    .flatMap((symbol) => {
      const segment = symbol.type === 'lab' ? segmentAt(symbol.seg) : undefined;
      if (!segment) return [];
      const address = segment.address + Number(symbol.val) - segment.run;
      const isInner = symbol.parent !== undefined || scopes.get(symbol.scope)?.type === 'scope';
      const local = !segment.isRam && (isInner || GENERATED.test(symbol.name!));
      return [{ symbol, segment, address, local }];
    })
    .sort((a, b) => a.address - b.address || Number(a.local) - Number(b.local));
  const labels = placed.map(({ symbol, segment, address, local }, at): Label => {
    const length = Math.min(placed[at + 1]?.address ?? Infinity, segment.end) - address;
    const elementSize = segment.isRam ? (length === 2 ? 2 : 1) : dataAt.get(address);
    return {
      name: nameOf(symbol.name),
      value: Number(symbol.val),
      address,
      length,
      local,
      elementSize,
    };
  });
  const constants = symbols
    .filter(({ type }) => type === 'equ')
    .map(({ name: own, val }) => ({ name: nameOf(own), value: Number(val) }));
  return {
    labels,
    constants,
    lines: linesOf(
      made.filter(({ file }) => file !== ''),
      dataAt,
    ),
  };
}

type Made = Omit<SourceLine, 'code'> & { type?: string };

/** A byte may come from a line of C, the assembly made of that, and a macro. The outermost has it. */
function linesOf(made: Made[], dataAt: Map<number, unknown>): SourceLine[] {
  const rank = ({ type }: Made) => (type === C_LINE ? 0 : type === MACRO_LINE ? 2 : 1);
  const inOrder = made.toSorted(
    (a, b) => a.address - b.address || rank(a) - rank(b) || b.length - a.length,
  );
  const lines: SourceLine[] = [];
  let outer: Made | undefined;
  for (const each of inOrder) {
    const { address, length, file, line } = each;
    const isWithin = outer && address < outer.address + outer.length;
    if (!isWithin) {
      outer = each;
      lines.push({ address, length, file, line, code: !dataAt.has(address) });
    } else if (each.type === MACRO_LINE && outer!.type === undefined) {
      const last = lines.at(-1)!;
      const end = last.address + last.length;
      if (last.address === address) last.macro ??= { file, line };
      else {
        last.length = address - last.address;
        lines.push({ ...last, address, length: end - address, macro: { file, line } });
      }
    }
  }
  return lines;
}
