import { hex, hexDigits } from '../../base/numbers.ts';
import type { SyntaxId } from '../../level/exports.ts';

interface TableHeading {
  label: string;
  /** 8, 16 or 32. */
  elementBits: number;
  columns: number;
  /** Left out for a flat list of `columns` elements. */
  rows?: number;
  /** Of the file being written. */
  extension: string;
}

/** The text around the numbers of a table. */
interface TableFrame {
  open: string;
  rowStart: string;
  rowEnd: string;
  close: string;
}

export interface Syntax {
  name: string;
  comment(text: string): string;
  number(value: number, digits: number): string;
  constant(name: string, value: number, extension: string): string;
  table(heading: TableHeading): TableFrame;
  /** A list of the addresses of such tables, where that is not a table of words. */
  addresses?(heading: TableHeading): TableFrame;
  /** The low and the high byte of a label's address. */
  addressBytes?: ((label: string) => string)[];
  /** Matches the names that the language keeps for itself. */
  reserved: RegExp;
  /** What comes before the first constant. */
  prelude?: string;
  /** The most elements that one line may hold. */
  lineElements?: number;
}

function words(list: string, flags = ''): RegExp {
  return new RegExp(`^(?:${list.trim().split(/\s+/).join('|')})$`, flags);
}

const semicolon = (text: string) => `; ${text}`;
const dollarHex = (value: number, digits: number) => `$${hexDigits(value, digits)}`;

function directives(names: string[], afterLabel: string): Syntax['table'] {
  return ({ label, elementBits }) => ({
    open: `${label}${afterLabel}\n`,
    rowStart: `    ${names[elementBits >> 4]} `,
    rowEnd: '',
    close: '',
  });
}

const X86 = String.raw`[er]?(?:[a-d]x|[sd]i|[sb]p|ip) [a-d][hl] [c-gs]s (?:[cdtr]r?|[xyz]?mm|st|k)\d+[bwd]?
  d[bwdqtoyzf] equ times byte [dqtoyz]?word near far short seg org section segment end lock rep\w?\w?\w? wait`;

const rowFrame = (indent: string, [open = '', close = '']: string) => ({
  rowStart: indent + open,
  rowEnd: `${close},`,
});
const isHeader = (extension: string) => extension.startsWith('h');
const declare = (name: string, extension: string) =>
  extension === 'cjs' ? `exports.${name}` : `export const ${name}`;

export const SYNTAXES: Record<SyntaxId, Syntax> = {
  nasm: {
    name: 'NASM',
    comment: semicolon,
    number: hex,
    constant: (name, value) => `${name} equ ${value}`,
    table: directives(['db', 'dw', 'dd'], ':'),
    reserved: words(
      `${X86} abs rel wrt strict to long bits align alignb global extern common default cpu float
      absolute static required struc endstruc istruc iend at incbin use16 use32 use64 [ao](?:16|32|64)`,
      'i',
    ),
  },
  masm: {
    name: 'MASM / TASM',
    comment: semicolon,
    number: (value, digits) => `${hexDigits(value, digits).replace(/^[A-F]/, '0$&')}h`,
    constant: (name, value) => `${name} EQU ${value}`,
    table(heading) {
      const rowStart = `    ${['DB', 'DW', 'DD'][heading.elementBits >> 4]} `;
      // The label shares the first row's line, which gives it the type of the elements.
      return { open: heading.label, rowStart, rowEnd: '', close: '' };
    },
    reserved: words(
      `${X86} c name title subtitle page label comment echo size sizeof length lengthof width mask
      type offset ptr this high low dup mod and or not xor shl shr eq ne lt le gt ge if else endif
      for while repeat goto proc endp ends endm macro local public extern extrn include group
      record struc struct union table align even option assume invoke proto addr add sub mul div
      inc dec neg mov lea cmp test jmp call ret push pop in out int loop nop enter leave bound pause str`,
      'i',
    ),
    // Microsoft's assembler finds a statement of about 50 "too complex".
    lineElements: 48,
  },
  ca65: {
    name: 'ca65',
    comment: semicolon,
    number: dollarHex,
    constant: (name, value) => `${name} = ${value}`,
    table: directives(['.byte', '.word', '.dword'], ':'),
    addressBytes: [(label) => `<${label}`, (label) => `>${label}`],
    reserved: words(
      `[axyzfs] adc and asl b(?:cc|cs|eq|it|mi|ne|pl|ra|rk|vc|vs) cl[cdiv] cmp cp[xy] de[cxy] eor
      in[cxy] jmp jsr ld[axy] lsr nop ora p[hl][apxy] ro[lr] rt[is] sbc se[cdi] st[axyz] t[axys][axys]`,
      'i',
    ),
  },
  rgbds: {
    name: 'RGBDS',
    comment: semicolon,
    number: dollarHex,
    constant: (name, value) => `DEF ${name} EQU ${value}`,
    table: directives(['db', 'dw', 'dl'], '::'),
    addressBytes: [(label) => `LOW(${label})`, (label) => `HIGH(${label})`],
    reserved: words(
      `[a-ehlz] af bc de hl[id]? sp n[cz] d[bwls] r[bwl] equs? def redef section if elif else endc for
      rept endr break macro endm shift load endl union export include incbin charmap align bank high
      low sizeof rom[0x] [vsh]ram wram[0x] oam print warn fail assert opt round floor ceil div mul pow
      log sin cos tan ldh? add adc sub sbc and or xor cp inc dec bit set res swap j[pr] call reti?
      rst push pop nop halt stop [de]i`,
      'i',
    ),
  },
  c: {
    name: 'C / C++',
    comment: (text) => `/* ${text.replace(/(?<=\*)(?=\/)|(?<=\/)(?=\*)|(?<=\?)(?=\?)/g, ' ')} */`,
    number: hex,
    constant: (name, value) => `#define ${name} ${value < 0 ? `(${value})` : value}`,
    prelude: '#include <stdint.h>',
    table: ({ label, elementBits, rows, columns, extension }) => ({
      open: `${isHeader(extension) ? 'static ' : ''}const uint${elementBits}_t ${label}${rows ? `[${rows}]` : ''}[${columns}] = {\n`,
      ...rowFrame('    ', rows ? '{}' : ''),
      close: '\n};',
    }),
    addresses: ({ label, elementBits, columns, extension }) => ({
      open: `${isHeader(extension) ? 'static ' : ''}const uint${elementBits}_t *const ${label}[${columns}] = {\n`,
      ...rowFrame('    ', ''),
      close: '\n};',
    }),
    reserved: words(
      String.raw`auto break case char const continue default do double else enum extern float for goto
      if inline int long register restrict return short signed sizeof static struct switch typedef
      typeof union unsigned void volatile while bool true false asm main linux unix class new delete
      this template namespace operator private protected public friend virtual try catch throw using
      and or not xor export u?int\w+_t`,
    ),
  },
  js: {
    name: 'JavaScript',
    comment: (text) => `// ${text}`,
    number: hex,
    constant: (name, value, extension) => `${declare(name, extension)} = ${value};`,
    table: ({ label, rows, extension }) => ({
      open: `${declare(label, extension)} = [\n`,
      ...rowFrame('  ', rows ? '[]' : ''),
      close: '\n];',
    }),
    reserved: words(
      `arguments await break case catch class const continue debugger default delete do else enum eval
      export extends false finally for function if implements import in instanceof interface let new
      null package private protected public return static super switch this throw true try typeof
      undefined var void while with yield`,
    ),
  },
  python: {
    name: 'Python',
    comment: (text) => `# ${text}`,
    number: hex,
    constant: (name, value) => `${name} = ${value}`,
    table: ({ label, rows }) => ({
      open: `${label} = [\n`,
      ...rowFrame('    ', rows ? '[]' : ''),
      close: '\n]',
    }),
    reserved: words(
      `False None True and as assert async await break class continue def del elif else except finally
      for from global if import in is lambda nonlocal not or pass raise return try while with yield`,
    ),
  },
};
