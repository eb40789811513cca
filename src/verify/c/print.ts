import type { Node } from 'web-tree-sitter';
import { declaredBy } from './declarators.ts';
import { isCpp, isIdleType, wantedBy } from './extract.ts';
import { USUAL_NAMES } from './hardware.ts';
import { lineDirective } from './preprocessed.ts';
import type { Slice } from './slice.ts';
import type { TopLevelDeclaration, Unit } from './unit.ts';

/** The only two changes that are made to the game's code. */
export interface Changes {
  /** Variables that lose their `const`, so that a level can be put in them. */
  writable: string[];
  /** A local variable whose last value is reported. */
  fieldMask?: string;
}

type Edit = { at: number; remove?: number; insert?: string };

function editsOf({ node, names }: TopLevelDeclaration, { writable, fieldMask }: Changes): Edit[] {
  if (node.type === 'function_definition') {
    return node
      .descendantsOfType('declaration')
      .flatMap(declaredBy)
      .filter(({ name, derivations }) => name === fieldMask && derivations.length === 0)
      .map(({ nameNode }) => ({
        at: nameNode.endIndex,
        insert: ' __attribute__((cleanup(tileprobe_keep_mask)))',
      }));
  }
  if (node.type !== 'declaration' || !names.some((name) => writable.includes(name))) return [];
  return node
    .descendantsOfType('type_qualifier')
    .filter(({ text }) => text === 'const')
    .map(({ startIndex, text }) => ({ at: startIndex, remove: text.length }));
}

/** With `#line`, so that the compiler and its checks name the user's own lines. */
function printNode({ own, places }: Unit, node: Node, end: number, edits: Edit[] = []): string {
  let text = own.slice(node.startIndex, end);
  for (const { at, remove = 0, insert = '' } of edits.toReversed()) {
    const from = at - node.startIndex;
    text = text.slice(0, from) + insert + text.slice(from + remove);
  }
  const { row } = node.startPosition;
  const lines = text.split('\n').map((line, at) => `${lineDirective(places[row + at])}\n${line}`);
  return (
    lines.join('\n') + (node.type === 'function_definition' && end === node.endIndex ? '' : ';')
  );
}

/** A slice as a source file that needs no header. */
export function printSlice(slice: Slice, all: Slice[], changes: Changes, adapter = ''): string {
  const { unit } = slice;
  const isTag = (name: string) => slice.uses.get(name)?.parent?.type === 'struct_specifier';
  const supplied = wantedBy(slice)
    .filter((name) => !unit.byName.has(name) && !isTag(name))
    .map((name) => USUAL_NAMES.get(name) ?? (isIdleType(name, all) ? `typedef int ${name};` : ''));
  const kept = unit.declarations.filter((each) => slice.declarations.has(each));
  const print = (each: TopLevelDeclaration) =>
    printNode(unit, each.node, each.node.endIndex, editsOf(each, changes));

  let body = kept.map(print);
  if (/\.ino$/i.test(unit.path)) {
    // A sketch may call a function that comes later, since Arduino's tools write the prototypes.
    const functions = kept.filter(({ node }) => node.type === 'function_definition');
    body = [
      ...kept.filter((each) => !functions.includes(each)).map(print),
      ...functions.map(({ node }) =>
        printNode(unit, node, node.childForFieldName('body')!.startIndex),
      ),
      ...functions.map(print),
    ];
  }
  const driver = `void *tileprobe_allocate(__SIZE_TYPE__); void tileprobe_keep_mask(const void *);
    void tileprobe_tell(const char *, int, int);`;
  const text = [driver, ...supplied, ...body, adapter].join('\n');
  return `${unit.system}\n${isCpp(unit.path) ? `extern "C" {\n${text}\n}` : text}\n`;
}
