import { argumentsOf } from '../items.ts';
import type { Scan } from '../scan.ts';
import { type Constant, enumMembers, objectMembers } from '../syntax/enums.ts';
import type { Definition } from '../syntax/symbols.ts';
import { closingIndex, isName, textOf, type Token } from '../syntax/tokens.ts';
import type { ElementType, Table } from '../table.ts';
import { Code } from './code.ts';
import { type Declaration, elementType, parseDeclaration } from './declaration.ts';
import { importedModules, type Module } from './imports.ts';
import { preprocess } from './preprocess.ts';
import { type Target, tablesIn } from './tables.ts';

const UPDATES = /^(?:\+=|[-+*/|&^%]|<<|>>)$/;

/** `levels[2]`, as one name. */
function subscripted(tokens: Token[]): Token | undefined {
  const [name, open] = tokens.slice(-4);
  return open?.text === '[' && isName(name)
    ? { ...name, text: textOf(tokens.slice(-4)) }
    : undefined;
}

/** Walks C, JavaScript or Python, noting every constant and every list that has a name. */
class Scanner {
  readonly tables: Table[] = [];
  readonly #types = new Map<string, ElementType>();
  readonly #family;
  #target?: Target;
  #function?: Target;
  #pythonClass?: string;

  constructor(
    readonly scan: Scan,
    readonly code: Code,
    /** The time of the first token. */
    readonly epoch: number,
    readonly module?: Module,
  ) {
    this.#family = scan.symbols.dialects[0].family;
  }

  run(): void {
    const { tokens } = this.code;
    for (let index = 0; index < tokens.length; index++) {
      const token = tokens[index];
      const { text } = token;
      if (text === 'enum') index = this.#enum(index);
      else if (text === 'typedef' || text === 'using') this.#typedef(index);
      else if (text === '=') index = this.#assignment(index);
      else if (text === ';') this.#target = undefined;
      else if (this.#family === 'c') index = this.#braces(index);
      else index = this.#script(index);
    }
  }

  #define(constant: Constant, index: number, keys: string[], more: Partial<Definition> = {}): void {
    const definition = {
      kind: 'value' as const,
      ...constant,
      time: this.epoch + index,
      doubt: this.code.doubtAt(index),
      ...more,
    };
    for (const key of keys.flatMap((name) => this.module?.namesFor(name) ?? name)) {
      this.scan.symbols.define({ ...definition }, key);
    }
  }

  #enum(index: number): number {
    const { tokens } = this.code;
    const open =
      tokens.slice(index, index + 9).findIndex(({ text }) => '{;(='.includes(text)) + index;
    const close = tokens[open]?.text === '{' ? this.code.closing(open) : -1;
    if (close < 0) return index;
    const words = tokens.slice(index + 1, open).map(({ text }) => text);
    const isScoped = /^(?:class|struct)$/.test(words[0]) || this.#family !== 'c';
    const [name, ...base] = words.filter((word) => !/^(?:class|struct)$/.test(word));
    const names = [name, tokens[close + 1]?.text].filter(
      (word) =>
        word && /^\w+$/.test(word) && (word === name || tokens[index - 1]?.text === 'typedef'),
    );
    const size = base.length > 0 ? elementType(base, this.#types, '').size : 4;
    const isStrict = isScoped || !/\.c$/i.test(this.scan.source.name);
    for (const each of names) {
      this.#types.set(each, { size, accepts: isStrict ? 'members' : undefined });
      this.scan.symbols.types.set(each, 'enum');
    }
    for (const member of enumMembers(argumentsOf(this.code.slice(open + 1, close)))) {
      const { text } = member.name;
      const scoped = names
        .slice(0, 1)
        .map((each) => (this.#family === 'c' ? `${each}::${text}` : `${each}.${text}`));
      // A member may be given in terms of an earlier one, which is then found as a later definition.
      this.#define(member, index, isScoped ? scoped : [text, ...scoped], { isLocal: true });
    }
    return close;
  }

  #typedef(index: number): void {
    const words = this.code
      .slice(index + 1, this.code.expressionEnd(index + 1, 12))
      .filter(isName)
      .map(({ text }) => text);
    const name = this.code.tokens[index].text === 'using' ? words.shift() : words.pop();
    const type = elementType(words, this.#types, this.scan.source.name);
    if (!name || type.size === 0 || words.includes('enum')) return;
    this.#types.set(name, type);
    this.scan.symbols.types.set(name, words.join(' '));
  }

  #assignment(index: number): number {
    const { code } = this;
    const before = code.tokens[index - 1];
    if (!before || code.tokens[index + 1]?.text === '=' || /^[=!]=$/.test(before.text))
      return index;
    if (UPDATES.test(before.text) && before.end === code.tokens[index].start)
      return this.#update(index - 1);
    const head = code.statementBefore(index);
    const declaration = this.#family === 'c' ? parseDeclaration(head.declarator) : undefined;
    const name =
      this.#family === 'c' ? declaration?.name : (head.targets[0] ?? subscripted(head.declarator));
    if (!name) return index;
    const end = code.expressionEnd(
      index + 1,
      Infinity,
      this.#family === 'python' && code.depthAt(index) === 0,
    );
    const isMember = this.#family === 'c' && code.tokens[index - 2]?.text === '.';
    this.#target =
      isMember && this.#target
        ? { name, label: `${this.#target.label.split('.')[0]}.${name.text}` }
        : this.#targetFor(name, declaration);
    if (this.#family === 'c') this.#cConstant(declaration!, index, end);
    else if (head.targets.length > 0) this.#scriptConstant(head.targets, index, end);
    return this.#collect(index + 1, end) ?? index;
  }

  #targetFor(name: Token, declaration?: Declaration): Target {
    const type = declaration && elementType(declaration.words, this.#types, this.scan.source.name);
    return {
      name,
      label: name.text,
      sizes: declaration?.sizes,
      type,
      isStdArray: declaration?.words.includes('array'),
    };
  }

  #cConstant({ name, words, sizes, isPointer }: Declaration, index: number, end: number): void {
    if (sizes.length > 0 || isPointer)
      return this.#define({ name, body: [] }, index, [name.text], { kind: 'address' });
    const isConstant = words.some((word) => /^(?:const|constexpr|final)$/.test(word));
    if (isConstant)
      this.#define(
        { name, body: this.code.slice(index + 1, Math.min(end, index + 200)) },
        index,
        [name.text],
        { isLocal: true },
      );
  }

  #scriptConstant(targets: Token[], index: number, end: number): void {
    const { code } = this;
    // A table is not copied here: only a row of one may be used by name.
    const body = end - index > 1000 ? [] : code.slice(index + 1, end);
    const isLocal =
      this.#family === 'python' ? !code.atMargin(targets[0]) : code.depthAt(index) > 0;
    if (this.#family === 'python' && code.depthAt(index) > 0) return;
    const keysOf = ({ text }: Token) =>
      isLocal && this.#pythonClass && !text.includes('.')
        ? [text, `${this.#pythonClass}.${text}`, `self.${text}`]
        : [text];
    const values = targets.length > 1 ? argumentsOf(body) : [body];
    targets.forEach((name, at) => {
      const value = values.length === targets.length ? values[at] : [];
      this.#define({ name, body: value }, index, keysOf(name), { isLocal });
    });
    const open = body.findIndex(({ text }) => text === '{');
    if (open !== 0 && !(open === 2 && body[0].text === 'Object.freeze')) return;
    for (const member of objectMembers(
      argumentsOf(body.slice(open + 1, closingIndex(body, open))),
    )) {
      this.#define(member, index, [`${targets[0].text}.${member.name.text}`], { isLocal });
    }
  }

  /** After `count += 1` or `count++` a name is no constant. */
  #update(operator: number): number {
    const name = this.code.tokens[operator - 1];
    if (name && isName(name) && this.#family !== 'c')
      this.#define({ name, body: [] }, operator, [name.text], { isLocal: true });
    return operator + 1;
  }

  /** C++'s `int map[2][2] {…}`, Java's `new int[][] {…}`, or a list within a struct's initialiser. */
  #braces(index: number): number {
    const { code } = this;
    const before = code.tokens[index - 1];
    if (code.tokens[index].text !== '{' || !before) return index;
    const close = code.closing(index);
    if (close < 0) return index;
    if (before.text === ')') this.#target = undefined;
    else if (!this.#target) {
      const declaration = parseDeclaration(code.statementBefore(index).declarator);
      if (!declaration || !(declaration.sizes.length > 0 || declaration.words.includes('vector')))
        return index;
      this.#target = this.#targetFor(declaration.name, declaration);
    } else if (before.text !== ']')
      this.#target = { name: this.#target.name, label: this.#target.label };
    return this.#collect(index, close + 1) ?? index;
  }

  /** A list that is a property, an argument or a return value goes by the last name before it. */
  #script(index: number): number {
    const { code } = this;
    const [before, token, next] = [
      code.tokens[index - 1],
      code.tokens[index],
      code.tokens[index + 1],
    ];
    if (
      token.text === '+=' ||
      (/^[+-]$/.test(token.text) && next?.text === token.text && next.start === token.end)
    )
      return this.#update(index) - 1;
    if (
      this.#family === 'python' &&
      before?.kind === 'newline' &&
      token.kind === 'word' &&
      code.atMargin(token)
    ) {
      this.#pythonClass = undefined;
    }
    if (token.text === 'class' && this.#family === 'python') this.#pythonClass = next?.text;
    if (/^(?:def|function)$/.test(token.text) && next?.kind === 'word')
      this.#function = this.#targetFor(next);
    if (token.kind === 'newline' && this.#family === 'python' && code.depthAt(index) === 0)
      this.#target = undefined;
    if (
      token.text === ':' &&
      before &&
      before.kind !== 'mark' &&
      next?.kind !== 'newline' &&
      code.depthAt(index) > 0
    ) {
      const label = before.text.replace(/^["']|["']$/g, '');
      this.#target = {
        name: before,
        label:
          /^\d/.test(label) && this.#target
            ? `${this.#target.label.replace(/\[.*/, '')}[${label}]`
            : label,
      };
    }
    const previous = code.significantBefore(index)?.text ?? '';
    const startsValue = /^(?:[(,:[?]|=>|return|default)$/.test(previous);
    const isLongString =
      token.kind === 'string' && (/[\r\n]/.test(token.text) || code.joinsLines(index));
    if (!startsValue || (token.text !== '[' && !(isLongString && code.depthAt(index) > 0)))
      return index;
    const caller = previous === '(' ? code.tokens[index - 2] : undefined;
    if (previous === 'return') this.#target = this.#function;
    this.#target ??=
      caller?.kind === 'word'
        ? this.#targetFor(caller)
        : { name: token, label: previous === 'default' ? previous : 'list' };
    return this.#collect(index, code.expressionEnd(index)) ?? index;
  }

  /** The index of the value's last token, if it is a table. Otherwise tables are sought inside it. */
  #collect(start: number, end: number): number | undefined {
    const target = this.#target;
    if (!target || this.module || !this.code.mayBeTable(start, end)) return undefined;
    const { symbols } = this.scan;
    const found = tablesIn(this.code, start, end, target, symbols, this.epoch);
    for (const table of found) this.tables.push(table);
    return found.some(({ isUnlisted }) => !isUnlisted) ? end - 1 : undefined;
  }
}

export async function scanLists(scan: Scan, tokens: Token[]): Promise<Table[]> {
  const { family } = scan.symbols.dialects[0];
  let epoch = 0;
  for (const module of family === 'c' ? [] : await importedModules(scan, tokens)) {
    new Scanner(
      scan,
      new Code({ tokens: module.tokens, directives: [] }, family),
      epoch,
      module,
    ).run();
    epoch += module.tokens.length;
  }
  const stream = family === 'c' ? await preprocess(scan, tokens) : { tokens, directives: [] };
  const scanner = new Scanner(scan, new Code(stream, family), epoch);
  scanner.run();
  return scanner.tables;
}
