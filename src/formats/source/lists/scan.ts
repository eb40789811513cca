import type { Pass } from '../syntax/pass.ts';
import { isName, textOf, type Token } from '../syntax/tokens.ts';
import type { Table } from '../table.ts';
import { changesIn } from './changes.ts';
import { BEFORE_VALUE, Code } from './code.ts';
import { Constants } from './constants.ts';
import { type Declarator, parseDeclarator } from './declaration.ts';
import { importedModules, type Module } from './imports.ts';
import { preprocess } from './preprocess.ts';
import { type Assignee, tablesIn } from './tables.ts';

const UPDATES = /^(?:[-+*/|&^%]|<<|>>)$/;

/** `levels[2]`, as one name. */
function subscripted(tokens: Token[]): Token | undefined {
  const last = tokens.slice(-4);
  return last[1]?.text === '[' && isName(last[0]) ? { ...last[0], text: textOf(last) } : undefined;
}

/**
 * Walks C, JavaScript or Python, noting every constant and every list that has a name. Each step
 * takes the index of a token and gives that of the last one that it has dealt with.
 */
class ListScanner {
  readonly tables: Table[] = [];
  readonly #constants: Constants;
  /** Where the text of each table ends. */
  readonly #ends = new Map<Table, number>();
  readonly #externs = new Map<string, Token[][]>();
  /** What a list that is met now would be given to. */
  #target?: Assignee;
  #function?: Assignee;
  /** Where the last call started that was looked into. */
  #call = -1;

  /** Of an imported `module`, only the constants are wanted. */
  constructor(
    readonly pass: Pass,
    readonly code: Code,
    readonly module?: Module,
  ) {
    this.#constants = new Constants(pass, code, module);
  }

  run(): Table[] {
    const { tokens, family } = this.code;
    for (let index = 0; index < tokens.length; index++) {
      const { text } = tokens[index];
      if (text === '=' || text === '+=') index = this.#appended(index) ?? this.#assignment(index);
      else if (text === 'enum') index = this.#constants.addEnum(index);
      else if (text === 'typedef' || text === 'using') this.#constants.addType(index);
      else if (text === 'extern' && family === 'c') this.#extern(index);
      else if (text === ';') this.#target = undefined;
      else if (family !== 'c') index = this.#script(index);
      else if (text === '{') index = this.#braces(index);
    }
    const changes = this.tables.length > 0 ? changesIn(this.code) : undefined;
    for (const table of this.tables) {
      table.externSizes = this.#externs.get(table.label);
      const change = changes!.get(table.label.replace(/\[.*/, ''));
      if (!change || change.start < (this.#ends.get(table) ?? 0)) continue;
      const { line } = change.source.placeOf(change.start);
      table.note = `line ${line} changes ${table.label} as the program runs; these are its cells as they are written`;
    }
    return this.tables;
  }

  #extern(index: number): void {
    const end = this.code.expressionEnd(index, 60);
    const declared =
      this.code.tokens[end]?.text === ';' && parseDeclarator(this.code.slice(index, end));
    if (declared) this.#externs.set(declared.name.text, declared.sizes);
  }

  /** A map that is built a row at a time. */
  #appended(index: number): number | undefined {
    if (this.code.tokens[index + 1]?.kind !== 'string') return undefined;
    const { strings, end } = this.code.appendedStrings(index);
    if (strings.length < 2) return undefined;
    this.#constants.addVariable(index);
    this.#target = this.#targetFor(this.code.tokens[index - 1]);
    return this.#collect(index + 1, end, strings);
  }

  #assignment(index: number): number {
    const { code } = this;
    const before = code.tokens[index - 1];
    const operator = code.tokens[index];
    const after = code.tokens[index + 1];
    if (!before || after?.text === '=' || before.text === '==' || before.text === '!=')
      return index;
    const isUpdate = UPDATES.test(before.text) && before.end === operator.start;
    if (isUpdate || operator.text === '+=') {
      this.#constants.addVariable(isUpdate ? index - 1 : index);
      return index;
    }
    const { declarator, targets } = code.statementBefore(index);
    const declaration = code.family === 'c' ? parseDeclarator(declarator) : undefined;
    const name = code.family === 'c' ? declaration?.name : (targets[0] ?? subscripted(declarator));
    if (!name) return index;
    const end = code.expressionEnd(
      index + 1,
      Infinity,
      code.family === 'python' && code.depthAt(index) === 0,
    );
    const record = declaration && code.tokens[index - 2]?.text === '.' ? this.#target : undefined;
    this.#target = record
      ? { name, label: `${record.label.split('.')[0]}.${name.text}` }
      : this.#targetFor(name, declaration);
    if (declaration) this.#constants.addDeclared(declaration, index, end);
    else if (targets.length > 0) this.#constants.addAssigned(targets, index, end);
    return this.#collect(index + 1, end) ?? index;
  }

  #targetFor(name: Token, declaration?: Declarator): Assignee {
    if (!declaration) return { name, label: name.text };
    const { words, sizes } = declaration;
    return {
      name,
      label: name.text,
      sizes,
      type: this.#constants.typeOf(words),
      isStdArray: words.includes('array'),
      isGrowable: words.some((word) => /^(?:vector|deque|List|auto|var)$/.test(word)),
    };
  }

  /** C++'s `int map[2][2] {…}`, Java's `new int[][] {…}`, or a list within a struct's initialiser. */
  #braces(index: number): number {
    const { code } = this;
    const before = code.tokens[index - 1]?.text;
    const close = code.closing(index);
    if (close < 0 || before === ')') this.#target = undefined;
    else if (!this.#target) {
      const declaration = parseDeclarator(code.statementBefore(index).declarator);
      const isArray =
        declaration && (declaration.sizes.length > 0 || declaration.words.includes('vector'));
      if (isArray) this.#target = this.#targetFor(declaration.name, declaration);
    } else if (before === ']') this.#target = { ...this.#target, isGrowable: true };
    else this.#target = { name: this.#target.name, label: this.#target.label };
    return this.#collect(index, close + 1) ?? index;
  }

  /** A list that is a property, an argument or a return value is labelled by the last name before it. */
  #script(index: number): number {
    const { code } = this;
    const token = code.tokens[index];
    this.#followNames(index);
    const isLongString =
      token.kind === 'string' &&
      code.depthAt(index) > 0 &&
      (/[\r\n]/.test(token.text) || code.joinsLines(index));
    if (token.text !== '[' && !isLongString) return index;
    const previous = code.significantBefore(index)?.text ?? '';
    if (!BEFORE_VALUE.test(previous)) return index;
    const outer = this.#callAround(index);
    if (outer !== undefined) return outer;
    if (previous === 'return') this.#target = this.#function;
    const caller = previous === '(' ? code.tokens[index - 2] : undefined;
    const label = previous === 'default' ? previous : 'list';
    this.#target ??= caller?.kind === 'word' ? this.#targetFor(caller) : { name: token, label };
    return this.#collect(index, code.expressionEnd(index)) ?? index;
  }

  /** As in `return mirror([…])`, where the table is what the call gives. */
  #callAround(index: number): number | undefined {
    const { code } = this;
    const start = code.callAround(index);
    const before = code.significantBefore(start)?.text ?? '';
    if (start === index || start <= this.#call || !BEFORE_VALUE.test(before)) return undefined;
    this.#call = start;
    if (before === 'return') this.#target = this.#function;
    const last = this.#collect(start, code.expressionEnd(start));
    return last && Math.max(last, index);
  }

  /** Keeps track of the class, the function and the key that a token lies under. */
  #followNames(index: number): void {
    const { code } = this;
    const { kind, text, end } = code.tokens[index];
    const before = code.tokens[index - 1];
    const next = code.tokens[index + 1];
    if (code.family === 'python' && kind === 'newline' && code.depthAt(index) === 0) {
      this.#target = undefined;
      if (next && code.atMargin(next)) this.#constants.className = undefined;
    } else if (text === 'class' && code.family === 'python') {
      this.#constants.className = next?.text;
    } else if ((text === 'def' || text === 'function') && next?.kind === 'word') {
      this.#function = this.#targetFor(next);
    } else if ((text === '+' || text === '-') && next?.text === text && next.start === end) {
      this.#constants.addVariable(index);
    } else if (text === ':' && code.depthAt(index) > 0 && before.kind !== 'mark') {
      const key = before.text.replace(/^["']|["']$/g, '');
      const owner = /^\d/.test(key) && this.#target?.label.replace(/\[.*/, '');
      this.#target = { name: before, label: owner ? `${owner}[${key}]` : key };
    }
  }

  /** Undefined unless the value is a table. Tables are then sought inside it. */
  #collect(start: number, end: number, tokens?: Token[]): number | undefined {
    const target = this.#target;
    if (!target || this.module || !this.code.mayBeTable(start, end)) return undefined;
    const found = tablesIn(this.code, start, end, target, this.pass.symbols, tokens);
    const { code } = this;
    const written = found[1]?.isInput && !found[0].isInput && found[1].valueAt;
    for (const table of found) {
      this.tables.push(table);
      this.#ends.set(table, code.tokens[end - 1].end);
    }
    if (!written) return found.some(({ isUnlisted }) => !isUnlisted) ? end - 1 : undefined;
    // The rest of a computed value may hold tables of its own.
    this.#target = { name: target.name, label: `${target.label}.rest`, isInput: true };
    this.#call = Math.max(this.#call, start);
    const index = code.tokens.indexOf(written, start);
    return index < 0 ? end - 1 : Math.max(index, code.closing(index));
  }
}

export async function scanLists(pass: Pass): Promise<Table[]> {
  const [{ family }] = pass.dialects;
  if (family === 'c') return new ListScanner(pass, new Code(await preprocess(pass), family)).run();
  const tokens = pass.includes.tokensOf(pass.root);
  let firstTime = 0;
  for (const module of await importedModules(pass, tokens)) {
    new ListScanner(
      pass,
      new Code({ tokens: module.tokens, directives: [] }, family, firstTime),
      module,
    ).run();
    firstTime += module.tokens.length;
  }
  return new ListScanner(pass, new Code({ tokens, directives: [] }, family, firstTime)).run();
}
