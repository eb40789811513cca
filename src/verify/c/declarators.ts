import type { Node } from 'web-tree-sitter';

export type Derivation = 'array' | 'pointer' | 'function';

/** One name that a declaration brings in. */
export interface DeclaredName {
  name: string;
  nameNode: Node;
  /** As it is said aloud: `int *rows[4]` is an array, of pointers. */
  derivations: Derivation[];
  /** What is left after the derivations. */
  type: Node | null;
  parameters?: Node;
}

const DERIVATIONS: Record<string, Derivation | undefined> = {
  array_declarator: 'array',
  pointer_declarator: 'pointer',
  function_declarator: 'function',
};
const NAMES = ['identifier', 'type_identifier', 'field_identifier', 'primitive_type'];

/** For a declaration of any kind: of variables, a function, a type, a field or a parameter. */
export function declaredBy(declaration: Node): DeclaredName[] {
  const type = declaration.childForFieldName('type');
  return declaration.childrenForFieldName('declarator').flatMap((outermost) => {
    const derivations: Derivation[] = [];
    let parameters: Node | undefined;
    let node: Node | null = outermost;
    while (node && !NAMES.includes(node.type)) {
      const derivation = DERIVATIONS[node.type];
      if (derivation) derivations.unshift(derivation);
      parameters = node.childForFieldName('parameters') ?? parameters;
      node = node.childForFieldName('declarator') ?? node.firstNamedChild;
    }
    return node ? [{ name: node.text, nameNode: node, derivations, type, parameters }] : [];
  });
}

export function hasSpecifier(declaration: Node, word: string): boolean {
  return declaration.namedChildren.some(({ text }) => text === word);
}
