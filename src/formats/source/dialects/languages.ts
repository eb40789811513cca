import type { Dialect } from '../syntax/dialect.ts';

import {
  BLOCK_COMMENT,
  C_OPERATORS,
  COMPARE,
  HASH_COMMENT,
  LINE_COMMENT,
  quoted,
} from './patterns.ts';

const [DOUBLE, SINGLE] = [quoted('"', 'backslash'), quoted("'", 'backslash')];

const LISTS = {
  words: [/\d(?:[\w.]|'(?=\w))*/, /[\w$\x80-\xff]+(?:(?:\.|::)[A-Za-z_][\w$\x80-\xff]*)*/],
  rowEnds: String.raw`}\]`,
  quotes: { '"': 'backslash', "'": 'backslash' },
  prefixes: { '0x': 16, '0b': 2, '0o': 8 },
  operators: C_OPERATORS,
  namedTruths: true,
  unknownEscapes: 'letter',
} satisfies Partial<Dialect>;

/** All that the standard keeps for the compiler, and what compilers and their drivers take besides. */
const RESERVED =
  '_[_A-Z].*|linux|unix|i386|WIN(?:32|64|NT)|MSDOS|AVR|ARDUINO.*|F_CPU|ESP(?:32|8266|_PLATFORM)|SDCC.*|EMSCRIPTEN';

/** It may be compiled as either C or C++. */
const HEADER: Dialect = {
  ...LISTS,
  id: 'c',
  name: 'C',
  family: 'c',
  // A backslash carries a line comment on to the next line.
  comments: [/\/\/[^\r\n]*(?:(?<=\\)(?:\r\n?|\n)[^\r\n]*)*/, BLOCK_COMMENT],
  strings: [
    /R"\([^]*?(?:\)"|(?![^]))/,
    /'(?:[^'\\\r\n]|\\.){1,12}'/,
    new RegExp(`L?${DOUBLE.source}`),
  ],
  prefixes: { '0x': 16, '0b': 2 },
  octalZero: 'strict',
  namedBits: true,
  numberEscapes: 'greedy',
  integers: { intBits: 32, signedChar: true },
  qualifiedNames: true,
  flags: { kind: 'text', value: '1' },
  reserved: new RegExp(`^(?:${RESERVED})$`),
  undefinedIsZero: true,
  includesBeside: true,
  advice: 'Write it as a number, or cast it to unsigned char',
};

const C: Dialect = {
  ...HEADER,
  openEnums: true,
  reserved: new RegExp(`^(?!__cplusplus$)(?:${RESERVED})$`),
};

const CPP: Dialect = { ...HEADER, predefined: /^__cplusplus$/ };

const ARDUINO: Dialect = {
  ...HEADER,
  integers: { intBits: 16, signedChar: true },
  predefined: /^(?:__cplusplus|ARDUINO)$/,
};

const JAVA: Dialect = {
  ...HEADER,
  name: 'Java',
  integers: { intBits: 32, signedChar: false, signedByte: true },
};

/** A `char` has a sign on x86 and AVR, and none on ARM and the 6502. */
function eitherChar(dialect: Dialect): Dialect[] {
  const integers = { ...dialect.integers!, signedChar: false };
  return [dialect, { ...dialect, name: 'a compiler whose char has no sign', integers }];
}

const JAVASCRIPT: Dialect = {
  ...LISTS,
  id: 'javascript',
  name: 'JavaScript',
  family: 'javascript',
  comments: [LINE_COMMENT, BLOCK_COMMENT],
  strings: [DOUBLE, SINGLE, quoted('`', 'backslash', true)],

  // A regular expression.
  marks: [/\/(?<=[=(,:&|!?;] ?\/)(?![*/])(?:[^/\\[\r\n]|\\.|\[[^\]\r\n]{0,99}\]){1,300}\//],
  quotes: { ...LISTS.quotes, '`': 'backslash' },
  lackedEscapes: 'ae',
  unicode: true,
  interpolates: /^`[^]*\$\{/,
  octalZero: 'loose',
  operators: [...C_OPERATORS, '**'],
  logic: 'operand',
  fractions: true,
  wrapsBitwise: true,
  includesBeside: true,
};

/** All of a page that lies outside its scripts is as a comment to them. */
const MARKUP =
  /(?=<)(?:<\/(?:script|SCRIPT)>|(?<=(?<![^])\s*))[^]*?(?:<(?:script|SCRIPT)\b[^>]{0,999}>|(?![^]))/;

const HTML: Dialect = { ...JAVASCRIPT, comments: [...JAVASCRIPT.comments, MARKUP] };

const PYTHON: Dialect = {
  ...LISTS,
  id: 'python',
  name: 'Python',
  family: 'python',
  comments: [HASH_COMMENT],
  strings: [
    /"""(?:\\[^]|[^])*?(?:"""|(?![^]))/,
    /'''(?:\\[^]|[^])*?(?:'''|(?![^]))/,
    DOUBLE,
    SINGLE,
  ].map(({ source }) => new RegExp(`[rRbBuUfF]{0,2}${source}`)),
  tripleQuotes: true,
  lackedEscapes: 'e',
  unknownEscapes: 'kept',
  unicode: true,
  interpolates: /^r?fr?["'][^]*\{/i,
  operators: [COMPARE, '|', '^', '&', '<< >>', '+ -', '* / // %', '_- _+ _~', '**'],
  chainsComparisons: true,
  fractions: true,
  flooredModulo: true,
  includesBeside: true,
};

/** For a file that is C by its text, whatever it is called. */
export const C_HEADER = eitherChar(HEADER);

/** The languages that a file's extension gives away. */
export const LANGUAGES: [extensions: string, dialects: Dialect[]][] = [
  ['.c', eitherChar(C)],
  ['.cc .cpp .cxx .hh .hpp', eitherChar(CPP)],
  ['.ino', eitherChar(ARDUINO)],
  ['.java .pde', [JAVA]],
  ['.cs', [{ ...JAVA, name: 'C#', integers: { intBits: 32, signedChar: false } }]],
  ['.js .mjs .cjs .jsx .ts .tsx', [JAVASCRIPT]],
  ['.html .htm', [HTML]],
  ['.py .pyw', [PYTHON]],
];
