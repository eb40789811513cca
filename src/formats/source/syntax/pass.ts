import { Budget } from './budget.ts';
import { Conditions } from './conditions.ts';
import type { Dialect } from './dialect.ts';
import type { SourceFiles } from './files.ts';
import { Includes } from './includes.ts';
import { tokenize } from './lexer.ts';
import { asUtf8, readable, SourceText } from './source-text.ts';
import { SourceSymbols } from './symbols.ts';

/** What one pass over a build works with. */
export class Pass {
  readonly symbols: SourceSymbols;
  readonly conditions: Conditions;
  readonly includes: Includes;

  constructor(
    files: SourceFiles,
    readonly root: SourceText,
    readonly dialects: Dialect[],
    takesFlagged: boolean,
  ) {
    const { defines = [], undefines = [] } = files.file.build ?? {};
    this.symbols = new SourceSymbols(dialects, new Budget());
    this.conditions = new Conditions(this.symbols, undefines, takesFlagged);
    this.includes = new Includes(files, root, this.symbols);
    for (const flag of defines) if (!undefines.includes(flag.split('=')[0])) this.#define(flag);
  }

  /** Notes an included file that was not found. */
  miss(named: string): void {
    const name = readable(named);
    if (!this.symbols.missingFiles.includes(name)) this.symbols.missingFiles.push(name);
    this.conditions.unseen.push({ what: `${name}, which was not found; -I says where it is` });
  }

  #define(flag: string): void {
    const [dialect] = this.dialects;
    if (!dialect.flags) return;
    // Tools differ on the value of a bare flag, so it has one only if they agree.
    const isAgreed = this.dialects.every(({ flags }) => flags?.value === dialect.flags!.value);
    const [name, ...given] = flag.split('=');
    const value = given.length > 0 ? given.join('=') : isAgreed ? dialect.flags.value : '';
    const source = new SourceText(`-D ${flag}`, new TextEncoder().encode(`${name}=${value}`));
    const text = asUtf8(name);
    this.symbols.define({
      name: { kind: 'word', text, start: 0, end: text.length, line: 0, source },
      kind: dialect.flags.kind,
      body: tokenize(source, dialect, { start: text.length + 1 }),
      time: -1,
    });
  }
}
