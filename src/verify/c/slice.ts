import type { Node } from 'web-tree-sitter';
import { declaredBy } from './declarators.ts';
import type { TopLevelDeclaration, Unit } from './unit.ts';

/** The declarations of a unit that some of its names need. */
export interface Slice {
  unit: Unit;
  declarations: Set<TopLevelDeclaration>;
  /** Each name from outside a function that they use, with its first use. */
  uses: Map<string, Node | undefined>;
  /** The fields that their code reads or writes. */
  fields: Set<string>;
  /** The variables that their code sets. */
  assigned: Set<string>;
}

const SCOPES = ['function_definition', 'compound_statement', 'for_statement', 'parameter_list'];
const DECLARATIONS = ['declaration', 'parameter_declaration', 'type_definition'];
const USES = ['identifier', 'type_identifier', 'primitive_type', 'true', 'false', 'null'];

/** The names that hide those of the file from `node` to the end of its scope. */
function localsOf(node: Node): string[] {
  if (DECLARATIONS.includes(node.type)) {
    const isLocal = !/^extern\b/.test(node.text);
    return declaredBy(node)
      .filter(({ derivations }) => isLocal && derivations[0] !== 'function')
      .map(({ name }) => name);
  }
  if (node.type === 'enumerator') return [node.childForFieldName('name')!.text];
  if (node.type !== 'function_definition') return [];
  return declaredBy(node)[0]?.parameters?.namedChildren.flatMap(localsOf) ?? [];
}

function visit(slice: Slice, node: Node, outer?: Set<string>): void {
  const { type } = node;
  // An attribute's words name nothing, and a table of numbers can be very long.
  if (type === 'attribute_specifier' || node.isMissing) return;
  if (type === 'initializer_list' && !/\b[A-Za-z_]/.test(node.text)) return;
  const scope = SCOPES.includes(type) ? new Set(outer) : outer;
  if (scope) for (const name of localsOf(node)) scope.add(name);
  if (USES.includes(type) && !scope?.has(node.text) && !slice.uses.has(node.text)) {
    slice.uses.set(node.text, node);
  }
  if (type === 'field_expression') slice.fields.add(node.childForFieldName('field')!.text);
  if (type === 'assignment_expression' || type === 'update_expression') {
    const { text } = node.firstNamedChild!;
    if (!scope?.has(text)) slice.assigned.add(text);
  }
  for (const child of node.namedChildren) visit(slice, child, scope);
}

export function sliceOf(unit: Unit, names: Iterable<string>): Slice {
  const slice: Slice = {
    unit,
    declarations: new Set(),
    uses: new Map([...names].map((name) => [name, undefined])),
    fields: new Set(),
    assigned: new Set(),
  };
  // The loop also meets the names that `visit` adds.
  for (const name of slice.uses.keys()) {
    for (const declaration of unit.byName.get(name) ?? []) {
      if (slice.declarations.has(declaration)) continue;
      slice.declarations.add(declaration);
      visit(slice, declaration.node);
    }
  }
  return slice;
}
