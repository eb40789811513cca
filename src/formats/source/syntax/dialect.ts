export type Family = 'assembly' | 'c' | 'javascript' | 'python';

/** What a backslash or a second quote means inside a string. */
export type Escapes = 'backslash' | 'doubled' | 'none';

/** All that sets one language or assembler apart from the next. */
export interface Dialect {
  /** As the user writes it in a `tileprobe: ID` comment. */
  id: string;
  name: string;
  family: Family;
  comments: RegExp[];
  quotes: Record<string, Escapes>;
  /** `'a` needs no closing quote. */
  openCharacters?: boolean;
  /** Radix by what stands before the digits, in lower case. */
  prefixes: Record<string, number>;
  suffixes?: Record<string, number>;
  /** `010` is eight. */
  octalZero?: boolean;
  /** Operators by precedence, loosest first. `_-` is unary minus; an unlisted one binds tightest. */
  operators: string[];
  /** Other spellings of operators, in lower case. */
  spellings?: Record<string, string>;
  /** What a comparison gives when it holds. */
  truth?: number;
  /** What `&&`, `||` and `!` give when they hold. `operand` is the one that decides, or 1 for `!`. */
  logic?: number | 'operand';
  /** Numbers are compared and divided as unsigned words of 16 bits. */
  hasWords?: boolean;
  /** What defines a constant that belongs to its scope, if not `=`. */
  scopedBy?: 'equ' | 'nothing';
  ignoresCase?: boolean;
  /** Element sizes that differ from those in assembly/directives.ts. */
  sizes?: Record<string, number>;
}

export const LINE_COMMENT = /\/\/[^\r\n]*/;
// An unclosed comment runs to the end, so that the text is searched only once.
export const BLOCK_COMMENT = /\/\*[^]*?(?:\*\/|(?![^]))/;
export const HASH_COMMENT = /#[^\r\n]*/;

const COMPARISONS = '< > <= >=';
export const C_OPERATORS = [
  '||',
  '&&',
  '|',
  '^',
  '&',
  '== !=',
  COMPARISONS,
  '<< >>',
  '+ -',
  '* / %',
];

export const C: Dialect = {
  id: 'c',
  name: 'C',
  family: 'c',
  // A backslash carries a line comment on to the next line.
  comments: [/\/\/[^\r\n]*(?:(?<=\\)(?:\r\n?|\n)[^\r\n]*)*/, BLOCK_COMMENT],
  quotes: { '"': 'backslash', "'": 'backslash' },
  prefixes: { '0x': 16, '0b': 2 },
  octalZero: true,
  operators: C_OPERATORS,
};

export const JAVASCRIPT: Dialect = {
  id: 'javascript',
  name: 'JavaScript',
  family: 'javascript',
  comments: [LINE_COMMENT, BLOCK_COMMENT],
  quotes: { '"': 'backslash', "'": 'backslash', '`': 'backslash' },
  prefixes: { '0x': 16, '0b': 2, '0o': 8 },
  octalZero: true,
  operators: [...C_OPERATORS, '**'],
  logic: 'operand',
};

/** All of a page that lies outside its scripts is as a comment to them. */
const MARKUP =
  /(?=<)(?:<\/(?:script|SCRIPT)>|(?<=(?<![^])\s*))[^]*?(?:<(?:script|SCRIPT)\b[^>]{0,999}>|(?![^]))/;

export const HTML: Dialect = { ...JAVASCRIPT, comments: [...JAVASCRIPT.comments, MARKUP] };

export const PYTHON: Dialect = {
  id: 'python',
  name: 'Python',
  family: 'python',
  comments: [HASH_COMMENT],
  quotes: { '"': 'backslash', "'": 'backslash' },
  prefixes: { '0x': 16, '0b': 2, '0o': 8 },
  operators: [`== != ${COMPARISONS}`, '|', '^', '&', '<< >>', '+ -', '* / // %', '_- _+ _~', '**'],
};
