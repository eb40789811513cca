import moo from 'moo';
import { counted } from '../../../level/numbers.ts';
import type { Dialect, Escapes } from './dialect.ts';
import { idleCodeOf } from './idle-code.ts';
import { faultAt, type SourceText } from './source-text.ts';
import type { Token, TokenKind } from './tokens.ts';

const MARK = /<<|>>|[<>=!:+]=|<>|&&|\|\||\*\*|\/\/|=>|[^\r\n]/;
/** Taken apart, each of these would read as something else. */
const ASSEMBLY_MARK = />>>|><|%\+|(?:[-*/|&^]|<<|>>)=/;
const NEWLINE = /\r\n?|\n/;
const JAVASCRIPT_REGEX =
  /\/(?<=[=(,:&|!?;] ?\/)(?![*/])(?:[^/\\[\r\n]|\\.|\[[^\]\r\n]{0,99}\]){1,300}\//;

const OWN_MARKS = { assembly: [ASSEMBLY_MARK], javascript: [JAVASCRIPT_REGEX], c: [], python: [] };

/** A string that is never closed runs to the end of its line, and is refused when it is read. */
function quoted(quote: string, escapes: Escapes, manyLines: boolean): RegExp {
  const plain = `[^${quote}${escapes === 'backslash' ? '\\\\' : ''}${manyLines ? '' : '\\r\\n'}]*`;
  const escape = { backslash: '\\\\(?:\\r\\n|[^])', doubled: quote + quote, none: '(?!)' }[escapes];
  return new RegExp(`${quote}${plain}(?:${escape}${plain})*${quote}?`);
}

function stringsOf({ family, quotes, openCharacters }: Dialect): RegExp[] {
  const plain = Object.entries(quotes).map(([quote, escapes]) =>
    quoted(quote, escapes, quote === '`' && family === 'javascript'),
  );
  if (family === 'python') {
    const long = [/"""(?:\\[^]|[^])*?(?:"""|(?![^]))/, /'''(?:\\[^]|[^])*?(?:'''|(?![^]))/];
    return [...long, ...plain].map(({ source }) => new RegExp(`[rRbBuUfF]{0,2}${source}`));
  }
  if (family === 'c')
    return [
      /R"\([^]*?(?:\)"|(?![^]))/,
      /'(?:[^'\\\r\n]|\\.){1,12}'/,
      new RegExp(`L?${plain[0].source}`),
    ];
  return openCharacters ? [/'(?:\\\d{3}|\\.|[^\r\n])'?/, ...plain] : [/'''(?!')/, ...plain];
}

function wordsOf({ family, id, prefixes }: Dialect): RegExp[] {
  if (family !== 'assembly') {
    return [/\d(?:[\w.]|'(?=\w))*/, /[\w$\x80-\xff]+(?:(?:\.|::)[A-Za-z_][\w$\x80-\xff]*)*/];
  }
  const marks = Object.keys(prefixes).map((prefix) => prefix[0].replace(/[^#&]/, ''));
  const leading = `%${marks.join('')}${id === 'acme' ? '!' : ''}`;
  return [
    ...(id === 'acme' ? [/%[.#01]+/] : []),
    ...(id === 'rgbds' ? [/`[0-3]+/] : []),
    /(?:[\w.@?$\x80-\xff]+|\\[\w@]|::(?=\w))+/,
    // Straight after an operand these marks are operators.
    new RegExp(String.raw`(?<![\w)\]'"])[${leading}][%$]?\w+`),
  ];
}

/**
 * Plain items between commas, as one token. Tables are nearly all of this, and a token for each
 * comma and number would take most of the time and memory.
 */
function runOf({ family }: Dialect): RegExp {
  const ends = family === 'assembly' ? String.raw`;\r\n` : String.raw`}\]`;
  return new RegExp(String.raw`(?:,[ \t]*(?:[$%]?\w+|'[^'\\,\r\n]')[ \t]*(?=[,${ends}])){3,512}`);
}

function compile(dialect: Dialect): moo.Lexer {
  const anyOf = (patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'));
  const anyLines = (...patterns: RegExp[]) => ({ match: anyOf(patterns), lineBreaks: true });
  // Spaces go with the token before them, which spares a third of the tokens.
  const spaced = (patterns: RegExp[]) => new RegExp(`(?:${anyOf(patterns).source})[ \\t]*`);
  return moo.compile({
    // moo tells single characters that come first without its regular expression.
    bracket: { match: ['(', '[', '{', '}', ']'], type: () => 'mark' },
    run: runOf(dialect),
    // Ctrl+Z ends a DOS file, and an assembler ignores it.
    space: new RegExp(`[ \\t\\f\\v${String.fromCharCode(0x1a)}]+`),
    newline: anyLines(spaced([NEWLINE])),
    comment: anyLines(...dialect.comments),
    continuation: anyLines(/\\[ \t]*(?:;[^\r\n]*)?(?:\r\n?|\n)/),
    string: anyLines(...stringsOf(dialect)),
    word: spaced(wordsOf(dialect)),
    mark: spaced([...OWN_MARKS[dialect.family], MARK]),
  });
}

/** About 5 MB of code. Rows of plain items take few tokens, so a table can be far larger. */
const MAX_TOKENS = 1_500_000;

const lexers = new Map<Dialect, [moo.Lexer, ReturnType<typeof idleCodeOf>]>();

interface Range {
  start?: number;
  end?: number;
  /** Gives comments too. */
  withComments?: boolean;
}

/** `trimEnd` would take 0xA0 too, which may be part of a UTF-8 letter. */
function withoutSpaces(text: string): string {
  let end = text.length;
  while (text[end - 1] === ' ' || text[end - 1] === '\t') end--;
  return text.slice(0, end);
}

export function tokenize(source: SourceText, dialect: Dialect, range: Range = {}): Token[] {
  const { start: first = source.start, end, withComments = false } = range;
  if (!lexers.has(dialect)) lexers.set(dialect, [compile(dialect), idleCodeOf(dialect)]);
  const [lexer, passOver] = lexers.get(dialect)!;
  const all = source.text.slice(0, end);
  const tokens: Token[] = [];
  let [base, line] = [first, 0];
  const next = () => {
    try {
      return lexer.next();
    } catch {
      // Every character matches some rule, so only the regular expression's stack can fail.
      throw faultAt(
        { source, start: tokens.at(-1)?.end ?? base },
        'what follows is too long to read',
      );
    }
  };
  const add = (kind: TokenKind, text: string, start: number) => {
    if (tokens.length === MAX_TOKENS) {
      const limit = counted(MAX_TOKENS, 'token');
      throw faultAt({ source, start }, `a source file may hold at most ${limit}`);
    }
    tokens.push({ kind, text, start, end: start + text.length, line, source });
  };
  const skipIdleCode = (start: number) => {
    const until = tokens.length > 1 ? passOver(all, start, tokens[tokens.length - 2], add) : start;
    if (until > start) lexer.reset(all.slice((base = until)));
  };
  lexer.reset(all.slice(base));
  for (let found = next(); found; found = next()) {
    const { type, text } = found;
    const start = base + found.offset;
    if (type === 'word' || type === 'mark') add(type, withoutSpaces(text), start);
    else if (type === 'newline') {
      const isBlankLine = tokens[tokens.length - 1]?.kind === 'newline';
      if (!isBlankLine) add(type, text, start);
      line++;
      if (!withComments && !isBlankLine) skipIdleCode(start + text.length);
    } else {
      if (type === 'run' || type === 'string' || (type === 'comment' && withComments))
        add(type, text, start);
      if (found.lineBreaks > 0) line++;
    }
  }
  return tokens;
}

/** `tokens` with each run split into its commas and items. */
export function withoutRuns(tokens: Token[]): Token[] {
  if (!tokens.some(({ kind }) => kind === 'run')) return tokens;
  return tokens.flatMap((token) => {
    if (token.kind !== 'run') return token;
    return Array.from(token.text.matchAll(/'.'|,|[^, \t]+/g), ({ 0: text, index }): Token => {
      const kind = text === ',' ? 'mark' : text[0] === "'" ? 'string' : 'word';
      return {
        ...token,
        kind,
        text,
        start: token.start + index,
        end: token.start + index + text.length,
      };
    });
  });
}
