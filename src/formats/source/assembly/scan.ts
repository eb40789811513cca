import { attempt, InputError } from '../../../base/errors.ts';
import { argumentsOf } from '../items.ts';
import { type Definition, enumMembers } from '../syntax/definition.ts';
import type { BinaryFile } from '../syntax/includes.ts';
import { splitCommaLists } from '../syntax/lexer.ts';
import type { Pass } from '../syntax/pass.ts';
import { errorAt } from '../syntax/source-text.ts';
import { excerpt, textOf, type Token } from '../syntax/tokens.ts';
import type { Table } from '../table.ts';
import { BLOCK_ROLES } from './blocks.ts';
import { continuedComment, unsureComment } from './comments.ts';
import { changeCharacterMap, definitionOf, doubtNamesIn } from './definitions.ts';
import { directiveOf } from './directives.ts';
import { binaryOf, includedBy } from './included-files.ts';
import { LineStack } from './line-stack.ts';
import { expandMacro, type Macro, macroOf } from './macros.ts';
import { hasBraces, padsToAddress, parseStatement, type Statement } from './statement.ts';
import { TableCollector } from './table-collector.ts';
import { noteUnknownLine } from './unknown-lines.ts';

/** Walks a file as an assembler's first pass does, and notes its names and its data. */
class AssemblyScanner {
  readonly #collector: TableCollector;
  readonly #lines: LineStack;
  readonly #macros = new Map<string, Macro>();
  readonly #locals = new Set<string>();
  #time = 0;
  #scopes = 0;

  constructor(readonly pass: Pass) {
    this.#collector = new TableCollector(pass.symbols);
    this.#lines = new LineStack(pass, (file) => this.#collector.leave(file));
  }

  async run(): Promise<Table[]> {
    const { root, dialects, conditions } = this.pass;
    const isMacro = (name: string) =>
      this.#macroCalled(name) !== undefined || this.#standsForData(name);
    const known = { dialects, isMacro };
    this.#lines.enterFile(root);
    for (let line; (line = this.#lines.nextLine());) {
      if (line.length === 0) continue;
      const statement = parseStatement(line, known);
      const role = statement.directive?.role;
      const error = attempt(() => this.#statement(statement));
      if (error instanceof InputError) {
        this.#collector.error(() => error);
        this.#lines.leaveExpansions();
      }
      if (error || !conditions.isActive) continue;
      const unsure = unsureComment(line.at(-1)!, dialects);
      if (unsure) this.#collector.error(() => unsure);
      if (statement.operands.length === 0) continue;
      if (role === 'include') await this.#include(statement);
      else if (role === 'binary') await this.#binary(statement);
    }
    return this.#collector.tables();
  }

  async #include(statement: Statement): Promise<void> {
    const included = await includedBy(statement, this.pass, this.#lines.openFiles, this.#time);
    this.#collector.preventResize('it includes a file');
    if (included instanceof InputError) this.#collector.missing(included);
    else this.#lines.enterFile(included);
  }

  async #binary(statement: Statement): Promise<void> {
    const binary = await binaryOf(statement, this.pass, this.#time);
    if (binary instanceof InputError) return this.#collector.error(() => binary);
    this.#data(statement, binary);
    this.#collector.preventResize('it takes in a file');
  }

  /** 64tass calls a macro with a `#` or a dot before its name. */
  #macroCalled(name: string): Macro | undefined {
    if (this.#macros.size === 0) return undefined;
    const macro = this.#macros.get(name.toLowerCase().replace(/^[#.]/, ''));
    return (macro?.exactName ?? name) === name ? macro : undefined;
  }

  /** As after `%define ROW db 1, 2, 3`. */
  #standsForData(name: string): boolean {
    const found = this.pass.symbols.find(name, this.#time + 1);
    const role = found?.kind === 'text' && directiveOf(found.body[0]?.text)?.role;
    return role === 'data' || role === 'times';
  }

  #define(definition: Omit<Definition, 'time'>, key?: string): void {
    const { symbols, conditions } = this.pass;
    const { name, kind, body, parameters, plus, siblings, isLocal, isEquate, ignoresCase } =
      definition;
    const time = ++this.#time;
    const { doubt } = conditions;
    symbols.define(
      { name, kind, body, parameters, plus, siblings, isLocal, isEquate, ignoresCase, time, doubt },
      key,
    );
  }

  #statement(statement: Statement): void {
    const { label, head, directive, assigns } = statement;
    const { symbols, conditions } = this.pass;
    const time = ++this.#time;
    const role = directive?.role;
    const inBraces = hasBraces(statement);
    if (!inBraces && this.#condition(statement))
      return this.#collector.preventResize('it has a condition in it');
    if (!conditions.isActive) return;
    const defined = definitionOf(statement, symbols, time);
    if (defined) {
      const isLocal =
        this.#scopes > 0 &&
        head!.text.toLowerCase() === (symbols.dialects[0].scopedBy ?? '=') &&
        !this.#lines.expansion;
      const ignoresCase = directive?.role === 'define' && directive.ignoresCase;
      return this.#define({ isEquate: assigns, isLocal, ignoresCase, ...defined });
    }
    if (label && role !== 'macro' && role !== 'struct') this.#label(label, statement.isAnonymous);
    if (!head) return;
    if (inBraces || BLOCK_ROLES.has(role)) this.#block(statement, inBraces);
    else if (role === 'data' || role === 'times') this.#data(statement);
    else if (role === undefined) this.#call(statement);
    else this.#directive(statement);
  }

  #condition({ head, directive, operands }: Statement): boolean {
    const { conditions } = this.pass;
    const time = this.#time;
    if (directive?.role === 'if' || directive?.role === 'elif') {
      const { test, role } = directive;
      const condition = {
        test,
        head: head!,
        operands: splitCommaLists(operands),
        next: this.#lines.following,
      };
      conditions[role === 'if' ? 'open' : 'branch'](condition, time);
    } else if (directive?.role === 'else') conditions.branch(undefined, time);
    else if (directive?.role === 'endif') conditions.close(time);
    else return false;
    return true;
  }

  #directive(statement: Statement): void {
    const { label, directive, operands } = statement;
    const head = statement.head!;
    const collector = this.#collector;
    switch (directive!.role) {
      case 'code':
        return collector.instruction(() =>
          errorAt(head, `${excerpt(head.text)} stands between rows of this table`),
        );
      case 'charmap':
        return changeCharacterMap(
          statement,
          this.pass.symbols,
          this.#time,
          this.pass.conditions.doubt,
        );
      case 'radix':
        if (textOf(operands) !== '10')
          collector.errorFromHere = errorAt(head, 'only a radix of 10 can be read');
        return;
      case 'scramble':
        if (textOf(operands) !== '0')
          collector.errorFromHere = errorAt(
            head,
            `${excerpt(head.text)} changes every byte that follows`,
          );
        return;
      case 'scope':
        this.#scopes++;
        if (!label && operands.length === 1) this.#label(operands[0]);
        return;
      case 'label':
        // TASM's ideal mode has the name after the directive.
        if (!label && operands.length === 2) this.#label(operands[0]);
        return;
      case 'endscope':
        this.#scopes = Math.max(0, this.#scopes - 1);
        return collector.close();
      case 'boundary':
      case 'endblock':
        return collector.close();
      case 'local':
        for (const { text } of operands) this.#locals.add(text);
        return;
      case 'unreadable':
        throw errorAt(head, `${excerpt(head.text)} cannot be followed`);
    }
  }

  #label(name: Token, isAnonymous = false): void {
    const { dialects, conditions } = this.pass;
    const { expansion } = this.#lines;
    const isLocal =
      isAnonymous || dialects.every(({ localLabels }) => localLabels?.test(name.text));
    if (!isAnonymous) this.#define({ name, kind: 'address', body: [], isEquate: true });
    if (!expansion) this.#collector.label(name, this.#time, conditions.doubt, isLocal);
    else if (!isLocal && !this.#locals.has(name.text)) this.#collector.close();
  }

  #data({ head, directive, operands }: Statement, binary?: BinaryFile): void {
    const { dialects, conditions } = this.pass;
    const { expansion, file } = this.#lines;
    const [collector, time] = [this.#collector, this.#time];
    const leftOut = continuedComment(head!, dialects);
    if (leftOut) collector.error(() => leftOut);
    const isRepeat = directive?.role !== 'data' || directive.takes === 'fill';
    if (isRepeat && padsToAddress(operands)) return collector.close();
    collector.data(
      { head: head!, operands, time, expansion, binary },
      file,
      isRepeat || expansion !== undefined,
      conditions.doubt,
    );
  }

  #block(statement: Statement, inBraces: boolean): void {
    const { directive, operands } = statement;
    const head = statement.head!;
    const role = directive?.role;
    // MASM's .while is code, which may hold labels.
    const taken = head.text.toLowerCase() === '.while' ? undefined : this.#lines.takeBlock();
    const block = inBraces ? undefined : taken;
    if (role === 'macro') {
      const [name, macro] = macroOf(statement, block?.lines);
      // NASM picks among macros of one name by the number of arguments.
      this.#macros.set(name, this.#macros.has(name) ? { parameters: [] } : macro);
    } else if (role === 'enum') {
      const scope = operands.length === 1 ? `${operands[0].text}::` : '';
      for (const member of enumMembers(block?.lines ?? []))
        this.#define({ ...member, kind: 'value' }, scope + member.name.text);
    } else if (role === 'repeat' && block) {
      const [count, [counter] = []] = argumentsOf(operands);
      if (count.length === 0) throw errorAt(head, 'a count is missing');
      const asked = attempt(() => this.pass.symbols.value(count, this.#time));
      if (asked instanceof InputError) {
        doubtNamesIn(block.lines, asked, this.pass.symbols, ++this.#time);
        throw asked;
      }
      const rounds = Math.max(0, asked);
      const startRound = (plus: number) =>
        counter && this.#define({ name: counter, kind: 'value', body: [], plus });
      this.#lines.enter(block.lines, head, block.last, { rounds, done: 0, startRound });
    } else if (role !== 'struct') {
      const error = errorAt(head, `${excerpt(head.text)} cannot be followed`);
      const rest = operands.slice(operands.findIndex(({ text }) => text === '{') + 1);
      doubtNamesIn([rest, ...(taken?.lines ?? [])], error, this.pass.symbols, ++this.#time);
      throw error;
    }
  }

  #call({ head, operands }: Statement): void {
    const name = head!;
    const macro = this.#macroCalled(name.text);
    const last = operands.at(-1) ?? name;
    const [dialect] = this.pass.symbols.dialects;
    if (macro?.lines)
      return this.#lines.enter(expandMacro(macro, name, operands, dialect), name, last);
    if (this.#standsForData(name.text)) {
      return this.#lines.enter(
        [this.pass.symbols.expand([name, ...operands], this.#time)],
        name,
        last,
      );
    }
    noteUnknownLine(this.#collector, name, operands, {
      isMacro: macro !== undefined,
      isInMacro: this.#lines.expansion !== undefined,
    });
  }
}

export function scanAssembly(pass: Pass): Promise<Table[]> {
  return new AssemblyScanner(pass).run();
}
