import type { Node } from 'web-tree-sitter';
import { InputError } from '../../base/errors.ts';
import { listed } from '../../base/words.ts';
import { declaredBy, hasSpecifier } from './declarators.ts';
import { USUAL_NAMES } from './hardware.ts';
import { type Slice, sliceOf } from './slice.ts';
import { definitionOf, type Unit } from './unit.ts';

/** The game's other source files. */
export interface Sources {
  /** Those whose text holds the name. */
  mentioning(name: string): Promise<Unit[]>;
  absentHeaders: Set<string>;
}

export const isCpp = (path: string) => !/\.[ch]$/i.test(path);

const BUILT_IN = /^(void|char|int|float|double|_Bool|__.*)$/;
const BUILT_INTO_CPP = /^(bool|true|false|nullptr)$/;
const MOST_LISTED = 6;

/** The names that a slice uses, and that neither it nor a system header gives. */
export function wantedBy({ unit, uses }: Slice): string[] {
  const system = new Set(unit.system.match(/\w+/g));
  return [...uses.keys()].filter(
    (name) =>
      !definitionOf(unit, name) &&
      (unit.byName.has(name) || !system.has(name)) &&
      !BUILT_IN.test(name) &&
      !(isCpp(unit.path) && BUILT_INTO_CPP.test(name)),
  );
}

/** Whether any type would do: it is only that of fields which no code touches, or of a tag. */
export function isIdleType(name: string, slices: Slice[]): boolean {
  const mentions = slices
    .flatMap(({ declarations }) => [...declarations])
    .flatMap(({ node }) => node.descendantsOfType(['type_identifier', 'identifier']))
    .filter(({ text }) => text === name);
  const isIdle = ({ parent }: Node) =>
    parent!.type === 'struct_specifier' ||
    (parent!.type === 'field_declaration' &&
      declaredBy(parent!).every((field) => slices.every(({ fields }) => !fields.has(field.name))));
  return mentions.length > 0 && mentions.every(isIdle);
}

async function definerOf(name: string, sources: Sources, taken: Unit[]) {
  const gives = (unit: Unit) => {
    const node = definitionOf(unit, name)?.node;
    const isObject = node?.type === 'declaration' || node?.type === 'function_definition';
    return isObject && !hasSpecifier(node, 'static');
  };
  const found = taken.find(gives);
  if (found) return found;
  const others = (await sources.mentioning(name)).filter(gives);
  if (others.length < 2) return others.at(0);
  const files = listed(others.map(({ path }) => path));
  throw new InputError(`${name} is defined in ${files}. Move those that the game does not build`);
}

function refuse(missing: [string, Slice][], { absentHeaders }: Sources): never {
  const [name, { unit, uses }] = missing[0];
  const place = unit.places[uses.get(name)?.startPosition.row ?? -1] ?? { file: unit.path };
  const some = (all: string[]) =>
    listed(all.length > MOST_LISTED ? [...all.slice(0, MOST_LISTED), 'more'] : all);
  const names = some([...new Set(missing.map(([each]) => each))]);
  const headers = absentHeaders.size > 0 ? ` Headers not found: ${some([...absentHeaders])}.` : '';
  throw new InputError(
    `the routine needs ${names}, which no source file defines.${headers} Add an include folder that has it, or define it as a macro`,
    place,
  );
}

/** Takes the named things out of their units, with all that they use from any of the game's files. */
export async function extract(roots: Map<Unit, string[]>, sources: Sources): Promise<Slice[]> {
  const wanted = new Map([...roots].map(([unit, names]) => [unit, new Set(names)]));
  for (;;) {
    const slices = [...wanted].map(([unit, names]) => sliceOf(unit, names));
    const missing: [string, Slice][] = [];
    let hasGrown = false;
    for (const slice of slices) {
      for (const name of wantedBy(slice)) {
        if (USUAL_NAMES.has(name) && !slice.unit.byName.has(name)) continue;
        const unit = await definerOf(name, sources, [...wanted.keys()]);
        if (!unit) missing.push([name, slice]);
        else if (!wanted.get(unit)?.has(name)) {
          wanted.set(unit, (wanted.get(unit) ?? new Set<string>()).add(name));
          hasGrown = true;
        }
      }
    }
    if (hasGrown) continue;
    const needed = missing.filter(([name]) => !isIdleType(name, slices));
    return needed.length > 0 ? refuse(needed, sources) : slices;
  }
}
