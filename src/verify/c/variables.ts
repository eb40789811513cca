import type { Node } from 'web-tree-sitter';
import { declaredBy, type DeclaredName, type Derivation, hasSpecifier } from './declarators.ts';
import type { Slice } from './slice.ts';
import { definitionOf, type Unit } from './unit.ts';

/** Something that a routine can be given: a parameter, a global, or a field of either. */
export interface CVariable {
  /** As C writes it: `game->piece.x`. */
  name: string;
  unit: Unit;
  isParameter: boolean;
  /** None for a number, and one or two for a table. */
  derivations: Derivation[];
  /** The pointers to structures on the way to it, outermost first. */
  through: string[];
}

const DEEPEST_FIELD = 4;

/** Follows typedefs and tags to the derivations, and to the structure's fields if it ends in one. */
function resolve(
  unit: Unit,
  { derivations, type }: DeclaredName,
): [Derivation[], Node | undefined] {
  if (!type || type.type === 'enum_specifier') return [derivations, undefined];
  const body = type.childForFieldName('body');
  if (body) return [derivations, body];
  const tag = type.childForFieldName('name')?.text;
  for (const { node } of unit.byName.get(tag ?? type.text) ?? []) {
    if (tag) {
      const tagged = node
        .descendantsOfType(['struct_specifier', 'union_specifier'])
        .find(
          (each) => each.childForFieldName('name')?.text === tag && each.childForFieldName('body'),
        );
      if (tagged) return [derivations, tagged.childForFieldName('body')!];
    } else if (node.type === 'type_definition') {
      const alias = declaredBy(node).find(({ name }) => name === type.text);
      if (!alias || alias.type?.text === type.text) continue;
      const [more, fields] = resolve(unit, alias);
      return [[...derivations, ...more], fields];
    } else if (node.type === 'struct_specifier') {
      return [derivations, node.childForFieldName('body') ?? undefined];
    }
  }
  return [derivations, undefined];
}

function expand(
  holder: CVariable,
  declared: DeclaredName,
  used: Set<string>,
  depth = 0,
): CVariable[] {
  const [derivations, body] = resolve(holder.unit, declared);
  if (derivations.includes('function') || depth > DEEPEST_FIELD) return [];
  // An array that is a parameter is really a pointer.
  if (holder.isParameter && depth === 0 && derivations[0] === 'array') derivations[0] = 'pointer';
  const isPointer = derivations.join() === 'pointer';
  if (!body || (derivations.length > 0 && !isPointer)) return [{ ...holder, derivations }];
  const through = isPointer ? [...holder.through, holder.name] : holder.through;
  return body.namedChildren
    .flatMap(declaredBy)
    .filter(({ name }) => used.has(name))
    .flatMap((field) => {
      const name = `${holder.name}${isPointer ? '->' : '.'}${field.name}`;
      return expand({ ...holder, name, through }, field, used, depth + 1);
    });
}

export function signatureOf(unit: Unit, routine: string) {
  const declared = declaredBy(definitionOf(unit, routine)!.node)[0];
  const parameters = (declared.parameters?.namedChildren ?? []).flatMap((node) =>
    declaredBy(node).map((parameter) => ({
      ...parameter,
      node,
      isArray: resolve(unit, parameter)[0][0] === 'array',
    })),
  );
  return { parameters, returnsValue: declared.type?.text !== 'void' };
}

/** What the routine takes, and then the globals that it or its helpers use. */
export function variablesOf(slices: Slice[], routine: string): CVariable[] {
  const used = new Set(slices.flatMap(({ fields }) => [...fields]));
  const from = (unit: Unit, isParameter: boolean) => (declared: DeclaredName) =>
    expand(
      { name: declared.name, unit, isParameter, derivations: [], through: [] },
      declared,
      used,
    );
  const globals = slices.flatMap(({ unit, declarations, uses }) =>
    [...declarations]
      .filter(({ node }) => node.type === 'declaration')
      .flatMap(({ node }) =>
        declaredBy(node).filter(
          ({ name, derivations }) =>
            uses.has(name) && (derivations.length > 0 || !hasSpecifier(node, 'const')),
        ),
      )
      .flatMap(from(unit, false)),
  );
  const { unit } = slices[0];
  const all = [...signatureOf(unit, routine).parameters.flatMap(from(unit, true)), ...globals];
  return all.filter(({ name }, at) => all.findIndex((each) => each.name === name) === at);
}
