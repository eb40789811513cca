import {
  BLOCK_COMMENT,
  C_OPERATORS,
  type Dialect,
  HASH_COMMENT,
  LINE_COMMENT,
} from '../syntax/dialect.ts';

const SEMICOLON = /;[^\r\n]*/;
const COMPARE = '== != < > <= >=';
/** `and:& or:|` as a record. */
function spellings(pairs: string): Record<string, string> {
  return Object.fromEntries(
    `=:== <>:!= ${pairs}`
      .trim()
      .split(' ')
      .map((pair) => pair.split(':')),
  );
}

const WORDS =
  'and:& or:| xor:^ not:~ mod:% shl:<< shr:>> eq:== ne:!= lt:< gt:> le:<= ge:>= low:< high:>';
const MOTOROLA = { $: 16, '%': 2 };
const INTEL = { h: 16, b: 2, y: 2, o: 8, q: 8, d: 10, t: 10 };
const CA65_OPERATORS = ['_!', '||', '&&', COMPARE, '+ - |', '* / % & ^ << >>'];

/** MASM's `COMMENT !`, which runs to the next `!`. moo allows no back reference. */
const COMMENT_BLOCK = new RegExp(
  `(?:COMMENT|[Cc]omment)[ \\t]*(?:${[...'!@#$%^&*~|/+`']
    .map((mark) => `\\${mark}[^\\${mark}]*[^\\r\\n]*`)
    .join('|')})`,
);

function assembler(id: string, name: string, traits: Partial<Dialect>): Dialect {
  return {
    id,
    name,
    family: 'assembly',
    comments: [SEMICOLON],
    quotes: { '"': 'none', "'": 'none' },
    prefixes: MOTOROLA,
    operators: C_OPERATORS,
    spellings: spellings(''),
    ...traits,
  };
}

const Z80 = {
  quotes: { '"': 'backslash', "'": 'doubled' },
  prefixes: { ...MOTOROLA, '#': 16, '&': 16, '&h': 16, '&o': 8, '&x': 16, '0x': 16, '0b': 2 },
  suffixes: INTEL,
  spellings: spellings(WORDS),
  truth: -1,
  logic: -1,
  scopedBy: 'equ',
} satisfies Partial<Dialect>;

const UNNAMED = {
  comments: [SEMICOLON, LINE_COMMENT, BLOCK_COMMENT],
  prefixes: { ...MOTOROLA, '0x': 16, '0b': 2 },
  suffixes: { h: 16, b: 2 },
} satisfies Partial<Dialect>;

/** Where the signs in a file fit several, the first of them splits the text into tokens. */
export const ASSEMBLERS: Dialect[] = [
  assembler('nasm', 'NASM', {
    quotes: { '"': 'none', "'": 'none', '`': 'backslash' },
    prefixes: { $: 16, '0x': 16, '0h': 16, '0b': 2, '0y': 2, '0o': 8, '0q': 8, '0d': 10, '0t': 10 },
    suffixes: { ...INTEL, x: 16 },
    operators: ['||', '&&', COMPARE, '|', '^', '&', '<< >>', '+ -', '* / // %'],
    spellings: spellings('>>>:>>'),
  }),
  assembler('masm', 'MASM', {
    comments: [SEMICOLON, COMMENT_BLOCK],
    quotes: { '"': 'doubled', "'": 'doubled' },
    prefixes: {},
    suffixes: INTEL,
    operators: ['| ^', '&', '_~', COMPARE, '+ -', '* / % << >>'],
    spellings: spellings(WORDS),
    truth: -1,
    scopedBy: 'nothing',
    ignoresCase: true,
  }),
  assembler('ca65', 'ca65', {
    comments: [SEMICOLON, BLOCK_COMMENT],
    suffixes: { h: 16 },
    operators: CA65_OPERATORS,
    spellings: spellings(
      '.mod:% .shl:<< .shr:>> .bitand:& .bitor:| .bitxor:^ .bitnot:~ .and:&& .or:|| .not:!',
    ),
  }),
  assembler('acme', 'ACME', {
    comments: [SEMICOLON, LINE_COMMENT],
    quotes: { '"': 'backslash', "'": 'backslash' },
    prefixes: { ...MOTOROLA, '&': 8, '0x': 16, '0b': 2 },
    operators: [
      '|',
      '^',
      '&',
      '==',
      '!=',
      '< > <= >=',
      '_< _>',
      '<< >>',
      '+ -',
      '* / %',
      '_-',
      '**',
    ],
    spellings: spellings(`${WORDS} ^:** !:~ eor:^ div:/ lsl:<< lsr:>> >>>:>> ><:!=`),
  }),
  assembler('dasm', 'DASM', {
    comments: [SEMICOLON, BLOCK_COMMENT],
    openCharacters: true,
    prefixes: { ...MOTOROLA, '#$': 16, '#%': 2, '#': 10 },
    octalZero: true,
  }),
  assembler('64tass', '64tass', {
    quotes: { '"': 'doubled', "'": 'doubled' },
    operators: [
      '_< _>',
      '||',
      '&&',
      COMPARE,
      '|',
      '^',
      '&',
      '<< >>',
      '+ -',
      '* / %',
      '_- _~ _!',
      '**',
    ],
    logic: 'operand',
    ignoresCase: true,
    sizes: { '.long': 3, '.int': 2 },
  }),
  assembler('rgbds', 'RGBDS', {
    comments: [SEMICOLON, BLOCK_COMMENT],
    quotes: { '"': 'backslash', "'": 'backslash' },
    prefixes: { ...MOTOROLA, '&': 8, '0x': 16, '0b': 2, '0o': 8 },
    operators: ['||', '&&', COMPARE, '+ -', '& | ^', '<< >>', '* / %', '_- _+ _~ _!', '**'],
    spellings: spellings('>>>:>>'),
  }),
  assembler('pasmo', 'Pasmo', {
    ...Z80,
    hasWords: true,
    operators: ['_< _>', '||', '&&', '| ^', '&', '_~ _! _+ _-', COMPARE, '+ -', '* / % << >>'],
  }),
  assembler('sjasm', 'SjASMPlus', {
    ...Z80,
    comments: UNNAMED.comments,
    prefixes: { ...Z80.prefixes, '0q': 8 },
    spellings: spellings(`${WORDS} not:! >>>:>>`),
  }),
  assembler('gnu', 'GNU as', {
    comments: [HASH_COMMENT, /@(?![^ \t\r\n])[^\r\n]*/, LINE_COMMENT, BLOCK_COMMENT],
    quotes: { '"': 'backslash', "'": 'backslash' },
    openCharacters: true,
    prefixes: { '0x': 16, '0b': 2 },
    octalZero: true,
    operators: ['||', '&&', COMPARE, '+ -', '| & ^', '* / % << >>'],
    truth: -1,
    sizes: { '.word': 4 },
  }),
  // The rest (asm6, NESASM, WLA DX, vasm, Kick Assembler) rank operators in either of two ways.
  assembler('other', 'some assemblers', UNNAMED),
  assembler('other', 'others', { ...UNNAMED, operators: CA65_OPERATORS }),
];
