import moo from 'moo';
import { counted } from '../../../base/words.ts';
import type { Dialect } from './dialect.ts';
import { CTRL_Z, errorAt, type SourceText } from './source-text.ts';
import { controlCharacter, INVISIBLE } from './stray-characters.ts';
import type { Token, TokenKind } from './tokens.ts';

const MARK = /<<|>>|[<>=!:+]=|<>|&&|\|\||\*\*|\/\/|=>|[^\r\n]/;

const NEWLINE = /\r\n?|\n/;

/**
 * Plain items between commas, as one token. Tables are nearly all of this, and a token for each
 * comma and number would take most of the time and memory.
 */
function commaListPattern({ rowEnds }: Dialect): RegExp {
  return new RegExp(
    String.raw`(?:,[ \t]*(?:[$%]?\w+|'[^'\\,\r\n]')[ \t]*(?=[,${rowEnds}])){3,512}`,
  );
}

function compile(dialect: Dialect): moo.Lexer {
  const anyOf = (patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'));
  const anyLines = (...patterns: RegExp[]) => ({ match: anyOf(patterns), lineBreaks: true });
  // Spaces go with the token before them, which spares a third of the tokens.
  const spaced = (patterns: RegExp[]) => new RegExp(`(?:${anyOf(patterns).source})[ \\t]*`);
  return moo.compile({
    // moo matches single characters without a regular expression, if they are listed first.
    bracket: { match: ['(', '[', '{', '}', ']'], type: () => 'mark' },
    commaList: commaListPattern(dialect),
    // Ctrl+Z ends a DOS file, and an assembler ignores it.
    space: new RegExp(`[ \\t\\f\\v${CTRL_Z}]+`),
    // An assembler may take one for a label. Elsewhere it can only have been meant as a space.
    invisible: { match: INVISIBLE, type: () => (dialect.family === 'assembly' ? 'mark' : 'space') },
    newline: anyLines(spaced([NEWLINE])),
    comment: anyLines(...dialect.comments),
    continuation: anyLines(/\\[ \t]*(?:;[^\r\n]*)?(?:\r\n?|\n)/),
    string: anyLines(...dialect.strings),
    word: spaced(dialect.words),
    mark: spaced([...(dialect.marks ?? []), MARK]),
  });
}

/** About 5 MB of code. Rows of plain items take few tokens, so a table can be far larger. */
const MAX_TOKENS = 1_500_000;

const lexers = new Map<Dialect, moo.Lexer>();

interface TokenizeOptions {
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

const isControl = (text: string) => text.charCodeAt(0) > 0 && text.charCodeAt(0) < 0x20;

export function tokenize(
  source: SourceText,
  dialect: Dialect,
  range: TokenizeOptions = {},
): Token[] {
  const { start: first = source.start, end, withComments = false } = range;
  if (!lexers.has(dialect)) lexers.set(dialect, compile(dialect));
  const lexer = lexers.get(dialect)!;
  const tokens: Token[] = [];
  let line = 0;

  const next = () => {
    try {
      return lexer.next();
    } catch {
      // Every character matches some rule, so only the regular expression's stack can fail.
      throw errorAt(
        { source, start: tokens.at(-1)?.end ?? first },
        'what follows is too long to read',
      );
    }
  };
  const add = (kind: TokenKind, text: string, start: number) => {
    if (tokens.length === MAX_TOKENS) {
      const limit = counted(MAX_TOKENS, 'token');
      throw errorAt({ source, start }, `a source file may hold at most ${limit}`);
    }
    tokens.push({ kind, text, start, end: start + text.length, line, source });
  };
  lexer.reset(source.text.slice(first, end));
  for (let found = next(); found; found = next()) {
    const { type, text } = found;
    const start = first + found.offset;
    // No tool builds such a file, and any line of it may have lost its meaning.
    if (type === 'mark' && isControl(text) && start < source.dosEnd)
      throw errorAt({ source, start }, controlCharacter(text.charCodeAt(0)));
    if (type === 'word' || type === 'mark') add(type, withoutSpaces(text), start);
    else if (type === 'newline') {
      const isBlankLine = tokens[tokens.length - 1]?.kind === 'newline';
      if (!isBlankLine) add(type, text, start);
      line++;
    } else {
      if (type === 'commaList' || type === 'string' || (type === 'comment' && withComments))
        add(type, text, start);
      if (found.lineBreaks > 0) line++;
    }
  }
  return tokens;
}

/** `tokens` with each comma list split into its commas and items. */
export function splitCommaLists(tokens: Token[]): Token[] {
  if (!tokens.some(({ kind }) => kind === 'commaList')) return tokens;
  return tokens.flatMap((token) => {
    if (token.kind !== 'commaList') return token;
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
