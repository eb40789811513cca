import { attempt } from '../../../base/errors.ts';
import type { BinaryToken } from '../items.ts';
import type { ConditionTest } from '../syntax/conditions.ts';
import { type Doubt, isInDoubt } from '../syntax/definition.ts';
import { splitCommaLists } from '../syntax/lexer.ts';
import type { Pass } from '../syntax/pass.ts';
import { type SourceText } from '../syntax/source-text.ts';
import { textMacro } from '../syntax/text-macros.ts';
import { textOf, type Token } from '../syntax/tokens.ts';

/** The tokens that count, from a file and those it includes. A token's index is its time. */
export interface Stream {
  tokens: Token[];
  /** Where a directive stood, and what was in doubt from there on. */
  directives: { time: number; at: Token; doubt?: Doubt }[];
}

const C_HEADERS =
  'assert|ctype|errno|float|inttypes|iso646|limits|locale|math|setjmp|signal|std(?:align|arg|bool|def|int|io|lib|noreturn)|string|time|wchar|wctype';
const SYSTEM_HEADERS =
  'unistd|fcntl|termios|pthread|strings|malloc|memory|getopt|conio|dos|n?curses|sys/\\w+|avr/\\w+|Arduino';

/** Headers that come with a compiler, and so define none of a game's own flags. C++'s have no dot. */
const STANDARD_HEADER = new RegExp(`^(?:(?:${C_HEADERS}|${SYSTEM_HEADERS})\\.h|[a-z_]+)$`);

/** The likes of what they do define. */
const STANDARD_NAMES =
  /^(?:[A-Z\d_]+_(?:MAX|MIN)|CHAR_BIT|NULL|EOF|BUFSIZ|bool|true|false|TRUE|FALSE|HIGH|LOW|PROGMEM|BYTE_ORDER|\w+_ENDIAN|(?:M|KEY|ACS|COLOR|NCURSES|SEEK|EXIT|O)_\w+|pgm_\w+)$/;

const TESTS: Record<string, ConditionTest> = { if: 'value', ifdef: 'defined', ifndef: 'undefined' };

function lineAt(tokens: Token[], start: number): Token[] {
  let end = start;
  while (end < tokens.length && tokens[end].kind !== 'newline') end++;
  return tokens.slice(start, end);
}

/** Follows C's `#define`, `#if` and `#include`. */
export async function preprocess(pass: Pass): Promise<Stream> {
  const { symbols, conditions, includes } = pass;
  const stream: Stream = { tokens: [], directives: [] };
  const once = new Map<SourceText, { doubt?: Doubt }>();

  /** The path in `"path"` or `<path>`, which a macro may stand for. */
  function pathIn(operands: Token[], time: number) {
    const expanded = operands[0].kind === 'word' && attempt(() => symbols.expand(operands, time));
    const text = textOf(Array.isArray(expanded) ? expanded : operands);
    const [, quoted, system] = /^"(.*)"$|^<(.*)>$/.exec(text) ?? [];
    return { named: quoted ?? system, isSystem: system !== undefined, text };
  }

  async function include(hash: Token, operands: Token[], open: SourceText[], time: number) {
    const { named, isSystem, text } = pathIn(operands, time);
    const isStandard = named !== undefined && STANDARD_HEADER.test(named);
    const included =
      named && !(isStandard && isSystem) && (await includes.read(named, hash, open, isSystem));
    if (included) {
      const seen = once.get(included);
      if (!seen || isInDoubt(seen, time)) await walk(included, open);
    } else if (isStandard) conditions.unseen.push({ what: named, names: STANDARD_NAMES });
    else {
      pass.miss(named ?? text);
      // It may stand for rows.
      stream.tokens.push({ ...hash, text: '#include' }, { ...hash, text: ';' });
    }
  }

  async function embed(hash: Token, operands: Token[], time: number) {
    const { named } = pathIn(operands, time);
    const binary = named ? await includes.binary(named, hash) : undefined;
    const token: BinaryToken = { ...hash, kind: 'word', text: '#embed', binary };
    stream.tokens.push(token);
  }

  async function directive(line: Token[], next: Token[], open: SourceText[]): Promise<void> {
    const [hash, head, ...operands] = line;
    // The mark stays as an end of line, so that every directive has a time of its own.
    const time = stream.tokens.push({ ...hash, kind: 'newline' }) - 1;
    const [name, [first]] = [head?.text ?? '', operands];
    const asked = name.replace(/^el/, '');
    const condition = Object.hasOwn(TESTS, asked) && {
      test: TESTS[asked],
      head: hash,
      operands,
      next,
    };
    if (condition) conditions[asked === name ? 'open' : 'branch'](condition, time);
    else if (name === 'else') conditions.branch(undefined, time);
    else if (name === 'endif') conditions.close(time);
    stream.directives.push({ time, at: hash, doubt: conditions.doubt });
    if (!conditions.isActive || !first) return;
    const { doubt } = conditions;
    if (name === 'define') symbols.define({ ...textMacro(operands), time, doubt });
    else if (name === 'undef')
      symbols.define({ name: first, kind: 'undefined', body: [], time, doubt });
    else if (name === 'pragma' && first.text === 'once') once.set(hash.source, { doubt });
    else if (/^(?:include|import)$/.test(name)) await include(hash, operands, open, time);
    else if (name === 'embed') await embed(hash, operands, time);
  }

  /** Gives the index of the next directive. */
  function copyCode(tokens: Token[], index: number): number {
    const { isActive } = conditions;
    for (; index < tokens.length; index++) {
      const token = tokens[index];
      if (token.text === '#' && (index === 0 || tokens[index - 1].kind === 'newline')) break;
      if (token.kind !== 'newline' && isActive) stream.tokens.push(token);
    }
    return index;
  }

  async function walk(source: SourceText, above: SourceText[]): Promise<void> {
    const [tokens, open] = [includes.tokensOf(source), [...above, source]];
    for (let index = copyCode(tokens, 0); index < tokens.length; index = copyCode(tokens, index)) {
      const line = lineAt(tokens, index);
      index += line.length;
      await directive(splitCommaLists(line), lineAt(tokens, index + 1), open);
    }
  }

  await walk(pass.root, []);
  return stream;
}
