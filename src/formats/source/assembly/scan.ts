import { basename, extname } from 'pathe';
import { InputError } from '../../../level/errors.ts';
import { argumentsOf } from '../items.ts';
import type { Scan } from '../scan.ts';
import { enumMembers } from '../syntax/enums.ts';
import { withoutRuns } from '../syntax/lexer.ts';
import { attempt, faultAt, type SourceText } from '../syntax/source-text.ts';
import type { Definition } from '../syntax/symbols.ts';
import { checkDepth, quote, spanOf, textOf, type Token } from '../syntax/tokens.ts';
import type { Table } from '../table.ts';
import { blockEnds, expandMacro, type Macro, macroOf } from './blocks.ts';
import type { Origin } from './data.ts';
import { changeCharacterMap, definitionOf } from './definitions.ts';
import { parseStatement, splitLines, type Statement } from './statement.ts';
import { TableCollector } from './table-collector.ts';

/** Lines that are being read: a file, a macro or the body of a loop. */
interface Frame {
  lines: Token[][];
  next: number;
  ends?: Map<number, number>;
  file?: SourceText;
  origin?: Origin;
  loop?: { left: number; done: number; counter?: Token };
}

/** Walks a file as an assembler's first pass does, and notes its names and its data. */
class Scanner {
  readonly collector: TableCollector;
  readonly #frames: Frame[] = [];
  readonly #macros = new Map<string, Macro>();
  readonly #types = new Set<string>();
  readonly #known;
  #time = 0;
  #scopes = 0;
  #hasLabel = false;

  constructor(readonly scan: Scan) {
    const { symbols } = scan;
    this.collector = new TableCollector(symbols);
    this.#known = {
      dialects: symbols.dialects,
      isMacro: (name: string) =>
        this.#macros.has(name.toLowerCase()) || this.#isStatementMacro(name),
      isType: (name: string) => this.#types.has(name.toLowerCase()),
    };
  }

  async run(tokens: Token[]): Promise<void> {
    const { source, symbols, includes } = this.scan;
    const enter = (file: SourceText, all: Token[], origin?: Origin) =>
      this.#frames.push({ lines: splitLines(all, symbols.dialects[0]), next: 0, file, origin });
    enter(source, tokens);
    for (let frame; (frame = this.#frames.at(-1));) {
      if (frame.next >= frame.lines.length) {
        if (!this.#nextRound(frame)) this.#frames.pop();
        continue;
      }
      const line = frame.lines[frame.next++];
      if (line.length === 0) continue;
      const statement = parseStatement(line, this.#known);
      const fault = attempt(() => this.#statement(statement, frame));
      if (fault instanceof InputError) this.#abandonExpansion(fault);
      const { head, directive, operands } = statement;
      if (directive?.role !== 'include' || !this.scan.conditions.isActive || operands.length === 0)
        continue;
      const open = this.#frames.flatMap(({ file }) => file ?? []);
      const path = head!.source.text
        .slice(operands[0].start, operands.at(-1)!.end)
        .replace(/^["'<]|["'>]$/g, '');
      const included = await includes.read(path, head!, open);
      this.collector.fix('it includes a file');
      if (included) enter(included.source, included.tokens, frame.origin);
      else this.collector.gap(() => faultAt(head!, `${quote(path)} is not found beside this file`));
    }
  }

  #abandonExpansion(fault: InputError): void {
    this.collector.fault(() => fault);
    while (!this.#frames.at(-1)!.file) this.#frames.pop();
  }

  #nextRound(frame: Frame): boolean {
    const { loop } = frame;
    if (!loop || loop.left-- <= 0) return false;
    if (loop.counter)
      this.#define({ name: loop.counter, kind: 'value', body: [], plus: loop.done++ });
    frame.next = 0;
    return true;
  }

  #isStatementMacro(name: string): boolean {
    const found = this.scan.symbols.find(name, this.#time + 1);
    return (
      found?.kind === 'text' &&
      found.body.length > 0 &&
      parseStatement(found.body, { ...this.#known, isMacro: () => false }).directive?.role ===
        'data'
    );
  }

  #define(definition: Omit<Definition, 'time'>, key?: string): void {
    const { symbols, conditions } = this.scan;
    symbols.define(Object.assign(definition, { time: ++this.#time, doubt: conditions.doubt }), key);
  }

  #statement(statement: Statement, frame: Frame): void {
    const { label, head, directive, operands } = statement;
    const { symbols, conditions } = this.scan;
    const { collector } = this;
    const time = ++this.#time;
    const role = directive?.role;
    const inBraces =
      head &&
      /^[.!]/.test(head.text) &&
      role !== 'data' &&
      role !== 'boundary' &&
      operands.some(({ text }) => text === '{');
    if (!inBraces && this.#condition(statement, time))
      return collector.fix('it has a condition in it');
    if (!conditions.isActive) return;
    const defined = definitionOf(statement, symbols, time);
    if (defined)
      return this.#define({
        ...defined,
        isEquate: statement.assigns,
        isLocal:
          this.#scopes > 0 &&
          symbols.dialects[0].id !== 'masm' &&
          !frame.origin &&
          head!.text === '=',
      });
    if (label && role !== 'macro' && role !== 'struct') this.#label(label, frame);
    if (!head) return;
    if (
      inBraces ||
      role === 'macro' ||
      role === 'repeat' ||
      role === 'opaque' ||
      role === 'struct' ||
      role === 'enum'
    ) {
      return this.#block(statement, frame, Boolean(inBraces));
    }
    if (role === 'data' || role === 'times') return this.#data(statement, frame, time);
    if (role === 'charmap') return changeCharacterMap(statement, symbols, time);
    if (role === 'radix' && textOf(operands) !== '10')
      collector.poison = faultAt(head, 'only a radix of 10 can be read');
    if (role === 'scope' || role === 'endscope') {
      this.#scopes = Math.max(0, this.#scopes + (role === 'scope' ? 1 : -1));
      if (role === 'scope' && !label && operands.length === 1)
        return this.#label(operands[0], frame);
      if (role === 'scope' && label) return;
    }
    if (role === 'boundary' || role === 'endscope' || role === 'endblock') return collector.close();
    if (role === 'unreadable')
      throw faultAt(
        head,
        `${quote(head.text)} cannot be followed${/bin/i.test(head.text) ? ': open the file that it names' : ''}`,
      );
    if (role === undefined) return this.#call(statement, frame, time);
    if (role === 'code')
      collector.gap(() => faultAt(head, `${quote(head.text)} stands between rows of this table`));
  }

  #condition({ head, directive, operands }: Statement, time: number): boolean {
    const { conditions } = this.scan;
    if (directive?.role === 'if')
      conditions.open(directive.test, head!, withoutRuns(operands), time);
    else if (directive?.role === 'elif')
      conditions.branch(directive.test, head!, withoutRuns(operands), time);
    else if (directive?.role === 'else') conditions.branch(undefined, head!, [], time);
    else if (directive?.role === 'endif') conditions.close(time);
    else return false;
    return true;
  }

  #label(name: Token, frame: Frame): void {
    this.#hasLabel = true;
    this.#define({ name, kind: 'address', body: [], isEquate: true });
    if (frame.origin) this.collector.close();
    else this.collector.label(name, this.#time, this.scan.conditions.doubt);
  }

  #data({ head, directive, operands }: Statement, { origin }: Frame, time: number): void {
    const { source, conditions } = this.scan;
    // A file of bare rows is included under a label elsewhere, and goes by its own name.
    if (!this.#hasLabel && !this.collector.isOpen && head!.source === source) {
      this.collector.label(
        head!,
        time,
        conditions.doubt,
        basename(source.name, extname(source.name)),
      );
    }
    const isRepeat = directive?.role !== 'data' || directive.takes === 'fill';
    // Padding up to an address, such as a boot sector's, follows a table and is no part of it.
    if (
      isRepeat &&
      operands.some(
        ({ text }, index) =>
          text === '$$' ||
          text === '@' ||
          (text === '*' && /^[-(]$/.test(operands[index - 1]?.text ?? '-')),
      )
    ) {
      return this.collector.close();
    }
    this.collector.data(
      { head: head!, operands, time, origin },
      isRepeat || origin !== undefined,
      conditions.doubt,
    );
  }

  #enter(frame: Pick<Frame, 'lines' | 'loop'>, from: Token, to: Token, rounds = 1): void {
    checkDepth(this.#frames.length, from);
    this.scan.symbols.budget.spendTokens(
      rounds * frame.lines.reduce((sum, line) => sum + line.length + 2, 1),
      from,
    );
    const span = from.source === this.scan.source ? spanOf([from, to]) : { start: 0, end: 0 };
    const origin = this.#frames.at(-1)!.origin ?? { ...span, isRepeat: false };
    origin.isRepeat ||= frame.loop !== undefined;
    this.#frames.push({ ...frame, origin, next: frame.loop ? frame.lines.length : 0 });
  }

  #block(statement: Statement, frame: Frame, inBraces: boolean): void {
    const { label, head, directive, operands } = statement;
    const role = directive?.role;
    const end = (frame.ends ??= blockEnds(frame.lines)).get(frame.next - 1);
    const lines = end === undefined || inBraces ? undefined : frame.lines.slice(frame.next, end);
    // MASM's .while is code, which may hold labels.
    if (end !== undefined && head!.text.toLowerCase() !== '.while') frame.next = end + 1;
    if (role === 'macro') {
      const [name, macro] = macroOf(statement, lines);
      // NASM picks among macros of one name by the number of arguments.
      this.#macros.set(
        name.toLowerCase(),
        this.#macros.has(name.toLowerCase()) ? { parameters: [] } : macro,
      );
    } else if (role === 'struct') {
      this.#types.add((label ?? operands[0] ?? head!).text.toLowerCase());
    } else if (role === 'enum') {
      const scope = operands.length === 1 ? `${operands[0].text}::` : '';
      for (const member of enumMembers(lines ?? []))
        this.#define({ ...member, kind: 'value' }, scope + member.name.text);
    } else if (role === 'repeat' && lines) {
      const [count, counter] = argumentsOf(operands);
      if (count.length === 0) throw faultAt(head!, 'a count is missing');
      const left = Math.max(0, this.scan.symbols.value(count, this.#time));
      this.#enter(
        { lines, loop: { left, done: 0, counter: counter?.[0] } },
        head!,
        frame.lines[end!].at(-1)!,
        left,
      );
    } else {
      throw faultAt(head!, `${quote(head!.text)} cannot be followed`);
    }
  }

  #call({ label, head, operands }: Statement, frame: Frame, time: number): void {
    const name = head!;
    const macro = this.#macros.get(name.text.toLowerCase());
    const last = operands.at(-1) ?? name;
    if (macro?.lines) return this.#enter({ lines: expandMacro(macro, name, operands) }, name, last);
    if (this.#isStatementMacro(name.text)) {
      return this.#enter(
        { lines: [this.scan.symbols.expand([name, ...operands], time)] },
        name,
        last,
      );
    }
    const fault = () =>
      faultAt(name, `${quote(name.text)} is no directive, and no macro that can be resolved`);
    // An unknown directive rarely gives data, but an unknown word straight after rows is a macro.
    const mayBeData =
      macro ||
      (!/^[.!%#]\D/.test(name.text) && !(label && this.#known.isType(name.text)) && !frame.origin);
    if (mayBeData && this.collector.isOpen) this.collector.fault(fault);
    this.collector.gap(fault);
  }
}

export async function scanAssembly(scan: Scan, tokens: Token[]): Promise<Table[]> {
  const scanner = new Scanner(scan);
  await scanner.run(tokens);
  return scanner.collector.tables;
}
