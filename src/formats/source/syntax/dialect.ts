/** Which scanner reads it, and by which grammar. */
export type Family = 'assembly' | 'c' | 'javascript' | 'python';

/** What a backslash or a second quote means inside a string. */
export type Escapes = 'backslash' | 'doubled' | 'none';

/** How text splits into tokens. Of several patterns, the first that matches counts. */
interface TokenTraits {
  comments: RegExp[];
  strings: RegExp[];
  words: RegExp[];

  /** Marks of several characters, beyond those that every dialect has. */
  marks?: RegExp[];
  /** The characters that may follow the last item of a row, as the inside of a `[...]` pattern. */
  rowEnds: string;
}

interface NumberTraits {
  /** Radix by what stands before the digits, in lower case. */
  prefixes: Record<string, number>;
  suffixes?: Record<string, number>;
  /** `010` is eight. Where it is `loose`, `09` is nine. */
  octalZero?: 'strict' | 'loose';
  /** `$FF` is a name, and `$0FF` the number. */
  dollarNames?: boolean;
  /** `%..##..##`. */
  drawnBits?: boolean;
  /** `` `01230123 `` is eight pixels of a tile. */
  drawnPixels?: boolean;
  /** `B00101100`. */
  namedBits?: boolean;
}

interface StringTraits {
  quotes: Record<string, Escapes>;
  tripleQuotes?: boolean;
  /** Whether `'a` may, or must, do without a closing quote. */
  openCharacters?: 'may' | 'must';
  /** `\x` takes two digits unless it is `greedy`. With `none`, only `\0` is a number. */
  numberEscapes?: 'none' | 'greedy';
  /** Letters that are an escape in C, and not here. */
  lackedEscapes?: string;
  /** Whether `\q` is `q`, or keeps its backslash. Left out, it is refused. */
  unknownEscapes?: 'letter' | 'kept';
  /** A string holds code points, not the bytes of the file. */
  unicode?: boolean;
  /** Matches a string that has values put into it. */
  interpolates?: RegExp;
}

interface ArithmeticTraits {
  /** Operators by precedence, loosest first. `_-` is unary minus; an unlisted one binds tightest. */
  operators: string[];
  /** Other spellings of operators, in lower case. */
  spellings?: Record<string, string>;
  /** What a comparison gives when it holds. */
  truth?: number;
  /** What `&&`, `||` and `!` give when they hold. `operand` is the one that decides, or 1 for `!`. */
  logic?: number | 'operand';
  /** `true` and `False` are numbers. */
  namedTruths?: boolean;
  /** `1 < 2 < 3` is two comparisons. */
  chainsComparisons?: boolean;
  /** `<` and `>` before a value take its low and its high byte. */
  byteOperators?: boolean;
  /** `[1 + 2] * 3`. */
  squareBrackets?: boolean;
  /** `7 / 2` is 3.5. */
  fractions?: boolean;
  /** `-7 % 3` is 2. */
  flooredModulo?: boolean;
  /** A negative number that is divided or shifted right may count as a huge one. */
  unsureNegatives?: boolean;
  /** Numbers are compared and divided as unsigned words of 16 bits. */
  hasWords?: boolean;
  /** Bitwise operators give signed numbers of 32 bits. */
  wrapsBitwise?: boolean;
  /** Numbers have C's types, suffixes and casts. */
  integers?: { intBits: number; signedChar: boolean; signedByte?: boolean };
}

interface NameTraits {
  ignoresCase?: boolean;
  /** What defines a constant that belongs to its scope, if not `=`. */
  scopedBy?: 'equ' | 'nothing';
  /** A name may have its namespace or class before it. */
  qualifiedNames?: boolean;
  /** An enum takes any number, and not only its members. */
  openEnums?: boolean;
  /** A name can be set again and again, to count with. */
  counters?: boolean;
  /** What `-D NAME` defines, and the value that it has where none is given. */
  flags?: { kind: 'text' | 'value'; value: string };
  /** Names that the tool always defines. */
  predefined?: RegExp;
  /** Names that it may define, by its version, its target or its options. */
  reserved?: RegExp;
  /** In a condition, a name that is not defined is 0. */
  undefinedIsZero?: boolean;
  /** `IFDEF` asks a preprocessor, which knows no labels and no `equ`. */
  ifdefSeesOnlyMacros?: boolean;
  /** Whether `.ifconst` holds for a label is for the linker to say. */
  unsureConstants?: boolean;
  /** An included file is first sought beside the one that includes it, not where the tool runs. */
  includesBeside?: boolean;
}

interface StatementTraits {
  /** Element sizes that differ from those in assembly/directives.ts. */
  sizes?: Record<string, number>;
  /** Those that take the place of `sizes` in code for x86. */
  x86Sizes?: Record<string, number>;
  /** What ends a statement within a line. */
  separator?: string;
  /** Matches a label that belongs to the last one that does not. */
  localLabels?: RegExp;
  /** A word alone on a line is a label, even if it is indented. */
  bareLabels?: boolean;
  /** Instructions often start at the margin, so a word there need not be a label. */
  codeAtMargin?: boolean;
  /** A comment that ends in a backslash takes in the next line. */
  continuedComments?: boolean;
  /** A list goes on to the next line after a comma or an opening bracket. */
  continuedLists?: boolean;
  /** As in the MIPS simulators: no commas, no directive for further lines, and `value : count`. */
  looseLists?: boolean;
  /** `.if` compares registers while the game runs. */
  runTimeIf?: boolean;
  /** `.fill` has a size between the count and the value. */
  sizedFill?: boolean;
  /** `.asciz` puts a 0 after each string, not only after the last. */
  zeroAfterEach?: boolean;
  /** `.text $0005` is two bytes. */
  wideText?: boolean;
  /** Whether `incbin` heeds an offset depends on its version. */
  unsureIncbinRange?: boolean;
  /** `incbin` may ask for more than the file has. */
  clipsIncbin?: boolean;
  /** A macro's parameter is used only as `\name`, and its argument loses its quotes. */
  backslashParameters?: boolean;
  /** `1%1` joins an argument to the digits before it. */
  joinsArguments?: boolean;
  /** Where a macro's argument goes into a string. A group, if there is one, is the parameter. */
  argumentInString?: RegExp;
}

interface WritingTraits {
  /** Left out, the file's own is used. */
  byteDirective?: string;
  /** The most items that a statement may safely have, counting a `dup` as one. */
  mostItems?: number;
  /** SIZEOF and LENGTHOF count only the statement that has the label. */
  measuresStatements?: boolean;
}

/** All that sets one language or assembler apart from the next. No code asks which one it has. */
export interface Dialect
  extends
    TokenTraits,
    NumberTraits,
    StringTraits,
    ArithmeticTraits,
    NameTraits,
    StatementTraits,
    WritingTraits {
  /** As the user writes it in a `tileprobe: ID` comment. */
  id: string;
  name: string;
  family: Family;
  /** What to do where it disagrees with a dialect that no comment can tell it from. */
  advice?: string;
}
