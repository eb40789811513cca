import type { Pass } from '../syntax/pass.ts';
import type { SourceText } from '../syntax/source-text.ts';
import { checkDepth, spanOf, type Token } from '../syntax/tokens.ts';
import { blockEnds } from './blocks.ts';
import type { Expansion } from './data.ts';
import { splitLines } from './statement.ts';

/** Lines that are being read: a file, a macro or the body of a loop. */
interface LineReader {
  lines: Token[][];
  next: number;
  ends?: Map<number, number>;
  /** The file whose lines, or whose call or loop, they are. */
  file: SourceText;
  isExpansion?: boolean;
  expansion?: Expansion;
  loop?: { rounds: number; done: number; startRound(round: number): void };
}

/** Gives the lines of a file in the order that an assembler meets them. */
export class LineStack {
  readonly #stack: LineReader[] = [];

  constructor(
    readonly pass: Pass,
    readonly onLeave: (file: SourceText) => void,
  ) {}

  /** The loop or macro call that the line in hand comes from. */
  get expansion(): Expansion | undefined {
    return this.#top?.expansion;
  }

  get openFiles(): SourceText[] {
    return this.#stack.flatMap(({ file, isExpansion }) => (isExpansion ? [] : file));
  }

  get file(): SourceText {
    return this.#top.file;
  }

  /** The line after the one in hand. */
  get following(): Token[] | undefined {
    return this.#top.lines[this.#top.next];
  }

  get #top(): LineReader {
    return this.#stack[this.#stack.length - 1];
  }

  nextLine(): Token[] | undefined {
    for (let frame = this.#top; frame; frame = this.#top) {
      const { lines, loop } = frame;
      if (frame.next < lines.length) return lines[frame.next++];
      if (loop && loop.done < loop.rounds) {
        loop.startRound(loop.done++);
        frame.next = 0;
      } else if (!this.#stack.pop()!.isExpansion) this.onLeave(frame.file);
    }
    return undefined;
  }

  enterFile(file: SourceText): void {
    const lines = splitLines(this.pass.includes.tokensOf(file), this.pass.dialects[0]);
    this.#stack.push({ lines, next: 0, file, expansion: this.expansion });
  }

  /** Reads `lines` in place of the text from `from` to `to`. */
  enter(lines: Token[][], from: Token, to: Token, loop?: LineReader['loop']): void {
    checkDepth(this.#stack.length, from);
    const tokens = lines.reduce((sum, line) => sum + line.length + 2, 1);
    this.pass.symbols.budget.spendTokens((loop?.rounds ?? 1) * tokens, from);
    const expansion = this.expansion ?? { ...spanOf([from, to]), head: from, isRepeat: false };
    expansion.isRepeat ||= loop !== undefined;
    this.#stack.push({
      lines,
      loop,
      expansion,
      file: this.file,
      isExpansion: true,
      next: loop ? lines.length : 0,
    });
  }

  leaveExpansions(): void {
    while (this.#top.isExpansion) this.#stack.pop();
  }

  /** Passes over the block that the line in hand opens. Undefined if it is never closed. */
  takeBlock(): { lines: Token[][]; last: Token } | undefined {
    const frame = this.#top;
    const end = (frame.ends ??= blockEnds(frame.lines)).get(frame.next - 1);
    if (end === undefined) return undefined;
    const lines = frame.lines.slice(frame.next, end);
    frame.next = end + 1;
    return { lines, last: frame.lines[end].at(-1)! };
  }
}
