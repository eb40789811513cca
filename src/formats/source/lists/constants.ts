import { argumentsOf } from '../items.ts';
import {
  type Constant,
  type Definition,
  enumMembers,
  objectMembers,
} from '../syntax/definition.ts';
import type { Pass } from '../syntax/pass.ts';
import { closingIndex, isName, type Token } from '../syntax/tokens.ts';
import type { ElementType } from '../table.ts';
import type { Code } from './code.ts';
import { type Declarator, elementType } from './declaration.ts';
import type { Module } from './imports.ts';

/** No constant is longer, and nor is a row that is used by its name. */
const LONGEST_VALUE = 1000;

/** Notes the constants and the types of one file, as its statements are met. */
export class Constants {
  /** The Python class whose body is being read. */
  className?: string;
  readonly #types = new Map<string, ElementType>();

  constructor(
    readonly pass: Pass,
    readonly code: Code,
    readonly module?: Module,
  ) {}

  typeOf(words: string[]): ElementType {
    return elementType(words, this.#types, this.pass.dialects[0]);
  }

  /** Gives the index of the closing brace, if the `enum` at `index` has members. */
  addEnum(index: number): number {
    const { code } = this;
    const { tokens, family } = code;
    const open =
      tokens.slice(index, index + 9).findIndex(({ text }) => '{;(='.includes(text)) + index;
    const close = tokens[open]?.text === '{' ? code.closing(open) : -1;
    if (close < 0) return index;
    const words = tokens.slice(index + 1, open).map(({ text }) => text);
    const isClass = words[0] === 'class' || words[0] === 'struct';
    const isScoped = isClass || family !== 'c';
    const [tag, ...base] = words.slice(Number(isClass));
    const alias = tokens[index - 1]?.text === 'typedef' ? tokens[close + 1]?.text : undefined;
    const names = [tag, alias].filter((name): name is string => /^\w+$/.test(name ?? ''));
    const size = base.length > 0 ? this.typeOf(base).size : 4;
    const accepts = isScoped || !this.pass.dialects[0].openEnums ? 'members' : undefined;
    for (const name of names) {
      this.#types.set(name, { size, accepts });
      this.pass.symbols.types.set(name, 'enum');
    }
    for (const member of enumMembers(argumentsOf(code.slice(open + 1, close)))) {
      const { text } = member.name;
      const scoped = names
        .slice(0, 1)
        .map((name) => `${name}${family === 'c' ? '::' : '.'}${text}`);
      this.#define(member, index, { isLocal: true }, isScoped ? scoped : [text, ...scoped]);
    }
    return close;
  }

  /** For the `typedef` or `using` at `index`. */
  addType(index: number): void {
    const { code } = this;
    const words = code
      .slice(index + 1, code.expressionEnd(index + 1, 12))
      .filter(isName)
      .map(({ text }) => text);
    const name = code.tokens[index].text === 'using' ? words.shift() : words.pop();
    const type = this.typeOf(words);
    if (!name || type.size === 0 || words.includes('enum')) return;
    this.#types.set(name, type);
    this.pass.symbols.types.set(name, words.join(' '));
  }

  /** For a C definition whose `=` is at `index`. */
  addDeclared({ name, words, sizes, isPointer }: Declarator, index: number, end: number): void {
    if (sizes.length > 0 || isPointer) this.#define({ name, body: [] }, index, { kind: 'address' });
    else if (words.some((word) => /^(?:const|constexpr|final)$/.test(word))) {
      const type = words.filter((word) => !/^(?:const|constexpr|final|static|inline)$/.test(word));
      this.#define({ name, body: this.#valueAfter(index, end) }, index, { isLocal: true, type });
    }
  }

  /** For a script's assignment, which in Python may be to several names. */
  addAssigned(targets: Token[], index: number, end: number): void {
    const { code, className } = this;
    const isPython = code.family === 'python';
    // In brackets it is a keyword argument.
    if (isPython && code.depthAt(index) > 0) return;
    const isLocal = isPython ? !code.atMargin(targets[0]) : code.depthAt(index) > 0;
    const body = this.#valueAfter(index, end);
    const values = targets.length > 1 ? argumentsOf(body) : [body];
    targets.forEach((name, at) => {
      const { text } = name;
      const members =
        isLocal && className && !text.includes('.') ? [`${className}.${text}`, `self.${text}`] : [];
      const value = values.length === targets.length ? values[at] : [];
      this.#define({ name, body: value }, index, { isLocal }, [text, ...members]);
    });
    const open = body[0]?.text === 'Object.freeze' ? 2 : 0;
    if (body[open]?.text !== '{') return;
    const items = argumentsOf(body.slice(open + 1, closingIndex(body, open)));
    for (const member of objectMembers(items)) {
      this.#define(member, index, { isLocal }, [`${targets[0].text}.${member.name.text}`]);
    }
  }

  /** After `count += 1` or `count++`, the name before `operator` is no constant. */
  addVariable(operator: number): void {
    const name = this.code.tokens[operator - 1];
    if (!name || !isName(name) || this.code.family === 'c') return;
    this.#define({ name, body: [] }, operator, { isLocal: true });
  }

  #valueAfter(index: number, end: number): Token[] {
    return end - index > LONGEST_VALUE ? [] : this.code.slice(index + 1, end);
  }

  #define(
    constant: Constant,
    index: number,
    more: Partial<Pick<Definition, 'kind' | 'isLocal' | 'type'>>,
    keys = [constant.name.text],
  ): void {
    const [time, doubt] = [this.code.firstTime + index, this.code.doubtAt(index)];
    const { name, body, plus, siblings } = constant;
    const { kind = 'value', isLocal, type } = more;
    for (const key of this.module ? keys.flatMap(this.module.namesFor) : keys) {
      this.pass.symbols.define(
        { name, kind, body, plus, type, siblings, isLocal, time, doubt },
        key,
      );
    }
  }
}
