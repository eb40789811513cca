import { basename, extname } from 'pathe';
import { InputError } from '../../../level/errors.ts';
import { argumentsOf } from '../items.ts';
import type { Scan } from '../scan.ts';
import { enumMembers } from '../syntax/enums.ts';
import { withoutRuns } from '../syntax/lexer.ts';
import { attempt, faultAt } from '../syntax/source-text.ts';
import type { Definition } from '../syntax/symbols.ts';
import { quote, textOf, type Token } from '../syntax/tokens.ts';
import type { Table } from '../table.ts';
import { BLOCK_ROLES } from './blocks.ts';
import { changeCharacterMap, definitionOf } from './definitions.ts';
import { directiveOf } from './directives.ts';
import { Frames } from './frames.ts';
import { expandMacro, type Macro, macroOf } from './macros.ts';
import {
  followsContinuedComment,
  hasBraces,
  padsToAddress,
  parseStatement,
  type Statement,
} from './statement.ts';
import { TableCollector } from './table-collector.ts';

/** Walks a file as an assembler's first pass does, and notes its names and its data. */
class Scanner {
  readonly #collector: TableCollector;
  readonly #frames: Frames;
  readonly #macros = new Map<string, Macro>();
  #time = 0;
  #scopes = 0;
  #hasLabel = false;

  constructor(readonly scan: Scan) {
    this.#collector = new TableCollector(scan.symbols);
    this.#frames = new Frames(scan);
  }

  async run(tokens: Token[]): Promise<Table[]> {
    const { root, symbols, conditions } = this.scan;
    const isMacro = (name: string) =>
      this.#macroCalled(name) !== undefined || this.#standsForData(name);
    const known = { dialects: symbols.dialects, isMacro };
    this.#frames.enterFile(root, tokens);
    for (let line; (line = this.#frames.nextLine());) {
      if (line.length === 0) continue;
      const statement = parseStatement(line, known);
      const fault = attempt(() => this.#statement(statement));
      if (fault instanceof InputError) {
        this.#collector.fault(() => fault);
        this.#frames.leaveExpansions();
      } else if (statement.directive?.role === 'include' && conditions.isActive)
        await this.#include(statement);
    }
    return this.#collector.tables;
  }

  async #include({ head, operands }: Statement): Promise<void> {
    if (operands.length === 0) return;
    const path = head!.source.text
      .slice(operands[0].start, operands.at(-1)!.end)
      .replace(/^["'<]|["'>]$/g, '');
    const included = await this.scan.includes.read(path, head!, this.#frames.openFiles);
    this.#collector.fix('it includes a file');
    // The main file has the same tables whichever file includes it.
    if (included?.source === this.scan.source) {
      this.#collector.close();
      this.#hasLabel = false;
    }
    if (included) this.#frames.enterFile(included.source, included.tokens);
    else this.#collector.gap(() => faultAt(head!, `${quote(path)} is not found beside this file`));
  }

  /** 64tass calls a macro with a `#` or a dot before its name. */
  #macroCalled(name: string): Macro | undefined {
    if (this.#macros.size === 0) return undefined;
    const macro = this.#macros.get(name.toLowerCase().replace(/^[#.]/, ''));
    return (macro?.exactName ?? name) === name ? macro : undefined;
  }

  /** As after `%define ROW db 1, 2, 3`. */
  #standsForData(name: string): boolean {
    const found = this.scan.symbols.find(name, this.#time + 1);
    const role = found?.kind === 'text' && directiveOf(found.body[0]?.text)?.role;
    return role === 'data' || role === 'times';
  }

  #define(definition: Omit<Definition, 'time'>, key?: string): void {
    const { symbols, conditions } = this.scan;
    const { name, kind, body, parameters, plus, siblings, isLocal, isEquate } = definition;
    const time = ++this.#time;
    const { doubt } = conditions;
    symbols.define(
      { name, kind, body, parameters, plus, siblings, isLocal, isEquate, time, doubt },
      key,
    );
  }

  #statement(statement: Statement): void {
    const { label, head, directive, assigns } = statement;
    const { symbols, conditions } = this.scan;
    const time = ++this.#time;
    const role = directive?.role;
    const inBraces = hasBraces(statement);
    if (!inBraces && this.#condition(statement))
      return this.#collector.fix('it has a condition in it');
    if (!conditions.isActive) return;
    const defined = definitionOf(statement, symbols, time);
    if (defined) {
      const isLocal =
        this.#scopes > 0 &&
        head!.text.toLowerCase() === (symbols.dialects[0].scopedBy ?? '=') &&
        !this.#frames.origin;
      return this.#define({ isEquate: assigns, isLocal, ...defined });
    }
    if (label && role !== 'macro' && role !== 'struct') this.#label(label);
    if (!head) return;
    if (inBraces || BLOCK_ROLES.has(role)) this.#block(statement, inBraces);
    else if (role === 'data' || role === 'times') this.#data(statement);
    else if (role === undefined) this.#call(statement);
    else this.#directive(statement);
  }

  #condition({ head, directive, operands }: Statement): boolean {
    const { conditions } = this.scan;
    const time = this.#time;
    if (directive?.role === 'if')
      conditions.open(directive.test, head!, withoutRuns(operands), time);
    else if (directive?.role === 'elif')
      conditions.branch(directive.test, head!, withoutRuns(operands), time);
    else if (directive?.role === 'else') conditions.branch(undefined, head!, [], time);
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
        return collector.gap(() =>
          faultAt(head, `${quote(head.text)} stands between rows of this table`),
        );
      case 'charmap':
        return changeCharacterMap(statement, this.scan.symbols, this.#time);
      case 'radix':
        if (textOf(operands) !== '10')
          collector.poison = faultAt(head, 'only a radix of 10 can be read');
        return;
      case 'scramble':
        if (textOf(operands) !== '0')
          collector.poison = faultAt(head, `${quote(head.text)} changes every byte that follows`);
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
      case 'unreadable': {
        const advice = /bin/i.test(head.text) ? ': open the file that it names' : '';
        throw faultAt(head, `${quote(head.text)} cannot be followed${advice}`);
      }
    }
  }

  #label(name: Token): void {
    this.#hasLabel = true;
    this.#define({ name, kind: 'address', body: [], isEquate: true });
    if (this.#frames.origin) this.#collector.close();
    else this.#collector.label(name, this.#time, this.scan.conditions.doubt);
  }

  #data({ head, directive, operands }: Statement): void {
    const { source, conditions } = this.scan;
    const { origin } = this.#frames;
    const [collector, time] = [this.#collector, this.#time];
    // A file of bare rows is included under a label elsewhere, and goes by its own name.
    if (!this.#hasLabel && !collector.isOpen && head!.source === source) {
      collector.label(head!, time, conditions.doubt, basename(source.name, extname(source.name)));
    }
    if (
      this.scan.symbols.dialects.some(({ id }) => id === 'nasm') &&
      followsContinuedComment(head!)
    ) {
      const reason = 'NASM leaves this line out, because the comment above it ends in a backslash';
      collector.fault(() => faultAt(head!, reason));
    }
    const isRepeat = directive?.role !== 'data' || directive.takes === 'fill';
    if (isRepeat && padsToAddress(operands)) return collector.close();
    collector.data(
      { head: head!, operands, time, origin },
      isRepeat || origin !== undefined,
      conditions.doubt,
    );
  }

  #block(statement: Statement, inBraces: boolean): void {
    const { directive, operands } = statement;
    const head = statement.head!;
    const role = directive?.role;
    // MASM's .while is code, which may hold labels.
    const taken = head.text.toLowerCase() === '.while' ? undefined : this.#frames.takeBlock();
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
      if (count.length === 0) throw faultAt(head, 'a count is missing');
      const rounds = Math.max(0, this.scan.symbols.value(count, this.#time));
      const startRound = (plus: number) =>
        counter && this.#define({ name: counter, kind: 'value', body: [], plus });
      this.#frames.enter(block.lines, head, block.last, { rounds, done: 0, startRound });
    } else if (role !== 'struct') {
      throw faultAt(head, `${quote(head.text)} cannot be followed`);
    }
  }

  #call({ head, operands }: Statement): void {
    const name = head!;
    const macro = this.#macroCalled(name.text);
    const last = operands.at(-1) ?? name;
    const [dialect] = this.scan.symbols.dialects;
    if (macro?.lines)
      return this.#frames.enter(expandMacro(macro, name, operands, dialect), name, last);
    if (this.#standsForData(name.text)) {
      return this.#frames.enter(
        [this.scan.symbols.expand([name, ...operands], this.#time)],
        name,
        last,
      );
    }
    const fault = () => {
      this.scan.symbols.hasMissedName = true;
      return faultAt(
        name,
        `${quote(name.text)} is no directive, and no macro that can be resolved`,
      );
    };
    // After rows, an unknown word is a macro, and so is an unknown directive with a list of values.
    const isDirective = /^[.!%#]\D/.test(name.text) || this.#frames.origin;
    if (macro || !isDirective || argumentsOf(operands).length > 2) this.#collector.fault(fault);
    this.#collector.gap(fault);
  }
}

export function scanAssembly(scan: Scan, tokens: Token[]): Promise<Table[]> {
  return new Scanner(scan).run(tokens);
}
