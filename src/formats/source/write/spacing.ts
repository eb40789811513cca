import type { Notation } from '../elements.ts';
import { tokenize } from '../syntax/lexer.ts';
import type { TextSpan } from '../syntax/source-text.ts';
import type { Token } from '../syntax/tokens.ts';
import type { TableText } from './table-text.ts';

/** What stands between the items and the rows of a table, so that new ones look like the old. */
export class Spacing<Text extends Pick<TableText, 'table' | 'elements'> = TableText> {
  readonly comma: string;
  /** Runs are set apart by a space, as in `3,5, 1,9`. */
  readonly spacesRuns: boolean;
  readonly dialect;

  constructor(readonly tableText: Text) {
    const { elements, table } = tableText;
    const { starts, source } = elements;
    [this.dialect] = table.symbols.dialects;
    const gaps = Array.from({ length: Math.min(elements.count - 1, 500) }, (_, index) =>
      starts[index + 1] - elements.endOf(index) > 8
        ? ''
        : source.text.slice(
            elements.endOf(index),
            Math.max(elements.endOf(index), starts[index + 1]),
          ),
    );
    this.comma = gaps.some((gap) => /^["']?,["']?$/.test(gap)) ? ',' : ', ';
    this.spacesRuns = gaps.includes(', ');
  }

  get isAssembly(): boolean {
    return this.dialect.family === 'assembly';
  }

  /** The directive that numbers of this notation can follow. */
  directiveFor(notation: Notation): string {
    const takesNumbers = (each: Notation) =>
      each.directive && !each.stringsOnly && !each.isHexPair && each.size === notation.size;
    const known = [notation, ...this.tableText.elements.notations].find(takesNumbers)?.directive;
    if (known) return known;
    const { text } = this.tableText.elements.source;
    return this.dialect.byteDirective ?? /\.db\b|\bdc\.b\b/i.exec(text)?.[0] ?? '.byte';
  }

  /** A line break, and as much blank space as lines up with `offset`. */
  breakTo(offset: number): string {
    const { source } = this.tableText.elements;
    const before = source.text.slice(source.lineStart(offset), offset);
    const indent =
      before.length > 40 ? `${/^[ \t]*/.exec(before)![0]}    ` : before.replace(/[^\t]/g, ' ');
    return source.newline + (indent || (this.isAssembly ? '    ' : ''));
  }

  /** What ends a row of items that starts at `offset`, and starts the next. */
  rowBreak(offset: number, notation: Notation): string {
    if (!this.isAssembly) return `,${this.breakTo(offset)}`;
    const { source } = this.tableText.elements;
    const [line, directive] = [source.lineStart(offset), this.directiveFor(notation)];
    const column = source.text.slice(line, offset).lastIndexOf(directive);
    return `${this.breakTo(line + Math.max(0, column))}${directive} `;
  }

  /** The comments in a span that starts between tokens. */
  commentsIn({ start, end }: TextSpan): Token[] {
    const tokens = tokenize(this.tableText.elements.source, this.dialect, {
      start,
      end,
      withComments: true,
    });
    return tokens.filter(({ kind }) => kind === 'comment');
  }
}
