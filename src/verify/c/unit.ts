import type { Node } from 'web-tree-sitter';
import { declaredBy, hasSpecifier } from './declarators.ts';
import type { Preprocessed } from './preprocessed.ts';

/** Something at the top level of a file. */
export interface TopLevelDeclaration {
  node: Node;
  /** Its variables, functions and types, with the tags and enumerators within it. */
  names: string[];
  /** Those of them to which it gives a body or storage. */
  defines: string[];
}

/** One source file with all that it includes. */
export interface Unit extends Preprocessed {
  path: string;
  /** In the order of the source. */
  declarations: TopLevelDeclaration[];
  byName: Map<string, TopLevelDeclaration[]>;
}

const TAGGED = ['struct_specifier', 'union_specifier', 'enum_specifier'];
const CONTAINERS = ['translation_unit', 'linkage_specification', 'declaration_list', 'ERROR'];

function topLevel(node: Node): Node[] {
  return CONTAINERS.includes(node.type) ? node.namedChildren.flatMap(topLevel) : [node];
}

function tagsIn(node: Node): string[] {
  const type = TAGGED.includes(node.type) ? node : node.childForFieldName('type');
  return (type?.descendantsOfType([...TAGGED, 'enumerator']) ?? [])
    .filter((each) => each.type === 'enumerator' || each.childForFieldName('body'))
    .flatMap((each) => each.childForFieldName('name')?.text ?? []);
}

function declarationOf(node: Node): TopLevelDeclaration {
  const [declared, tags] = [declaredBy(node), tagsIn(node)];
  const isOnlyPromised = (derivations: string[]) =>
    node.type === 'declaration' &&
    (derivations[0] === 'function' ||
      (hasSpecifier(node, 'extern') && node.descendantsOfType('init_declarator').length === 0));
  const defined = declared.filter(({ derivations }) => !isOnlyPromised(derivations));
  return {
    node,
    names: [...declared.map(({ name }) => name), ...tags],
    defines: [...defined.map(({ name }) => name), ...tags],
  };
}

export function unitOf(path: string, preprocessed: Preprocessed, root: Node): Unit {
  const declarations = topLevel(root).map(declarationOf);
  const byName = new Map<string, TopLevelDeclaration[]>();
  for (const declaration of declarations) {
    for (const name of declaration.names) {
      byName.set(name, [...(byName.get(name) ?? []), declaration]);
    }
  }
  return { path, ...preprocessed, declarations, byName };
}

export function definitionOf(unit: Unit, name: string): TopLevelDeclaration | undefined {
  return unit.byName.get(name)?.find(({ defines }) => defines.includes(name));
}

export function functionsOf({ declarations }: Unit): string[] {
  return declarations.flatMap(({ node, names }) =>
    node.type === 'function_definition' ? names.slice(0, 1) : [],
  );
}
