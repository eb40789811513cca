import { extname } from 'pathe';
import type { Dialect } from '../syntax/dialect.ts';
import { ASSEMBLERS, GNU, PREPROCESSED_GNU } from './assemblers.ts';
import { C_HEADER, LANGUAGES } from './languages.ts';

/** A line that starts with one of `words`, perhaps after a label. */
const statement = (words: string) =>
  new RegExp(String.raw`^(?:[ \t]*[\w.@]+:*[ \t]|[ \t]*[\w.@]+:)?[ \t]{0,80}(?:${words})`, 'im');

const Z80 = 'pasmo sjasm';
const MOS = 'ca65 acme dasm 64tass other';

/** What speaks for which assemblers, and how loudly. */
const SIGNS: [sign: RegExp, ids: string, weight: number][] = [
  [statement(String.raw`d[bwd]\s`), 'nasm masm', 2],
  [statement(String.raw`d[bw]\s`), `nasm masm rgbds ${Z80}`, 2],
  [statement(String.raw`d[bw]\s[^;\r\n"']{0,200}(?:\$[a-f]|%[01]{4})`), `rgbds ${Z80}`, 3],
  [statement(String.raw`d[bw]\s[^;\r\n"']{0,200}\$\d`), `nasm rgbds ${Z80}`, 2],
  [statement(String.raw`d[bw]\s[^;\r\n"']{0,200}\$\d`), `rgbds ${Z80}`, 2],
  [statement(String.raw`d[bw]\s[^;\r\n"']{0,200}[\s,][#&][\da-f]{2}\b|d[bw]\s+[#&]`), Z80, 4],
  [statement(String.raw`(?:mov|int|xor|cmp)\s+(?:e?[a-d][xlh]|e?[sd]i|\w+h)\b`), 'nasm masm', 6],
  [
    statement(String.raw`%(?:i?x?define|include|assign|macro|rep|if)|(?:times|res[bwd])\s`),
    'nasm',
    9,
  ],
  [statement(String.raw`\[?(?:section|segment)\s+\.|\[?bits\s+\d`), 'nasm', 9],
  [/^[ \t]*\.(?:model|stack|[3-6]86)\b|^[ \t]*(?:ideal|dataseg|assume)\b/im, 'masm', 9],
  [/^[ \t]*\w+[ \t]+(?:endp|ends|s?(?:byte|dword)(?![ \t]*\[))\b/im, 'masm', 9],
  [/^[ \t]*\.data\b/im, 'masm ca65 gnu', 1],
  [/^[ \t]*\.code\b/im, 'masm ca65', 4],
  [statement(String.raw`(?:d[bw]|defb)\s[^;\r\n"']{0,200}\b\d[\da-f]*h\b`), `nasm masm ${Z80}`, 10],
  [statement('dw\\s+`[0-3]{8}'), 'rgbds', 9],
  [/\bdup ?\(/i, 'masm', 3],
  [statement(String.raw`\.(?:byte|word)\s`), 'ca65 dasm 64tass gnu', 4],
  [statement(String.raw`\.(?:byte|word)\s[^#\r\n"']{0,200}[$%][\da-f]`), 'ca65 dasm 64tass', 3],
  [statement(String.raw`\.byte\s[^;\r\n"']{0,200}\b0[xb]`), 'gnu', 3],
  [statement(String.raw`(?:ld[axy]|st[axy]|jsr)\s`), MOS, 3],
  [/^[ \t]*;/m, `nasm masm rgbds ${Z80} ${MOS}`, 2],
  [
    statement(String.raw`\.(?:segment\s+"|(?:res|rodata|export|import|repeat|setcpu)\b)`),
    'ca65',
    9,
  ],
  [statement(String.raw`\.(?:endproc|endscope|endenum|endmacro|byt|charmap)\b`), 'ca65', 6],
  [
    statement(
      String.raw`!(?:by|byte|8|08|wo|word|fill|to|zone|text|scr|hex|h|source|bin|binary)\s`,
    ),
    'acme',
    12,
  ],
  [statement(String.raw`(?:processor|seg|seg\.u|repend)\s`), 'dasm', 9],
  [statement(String.raw`\.(?:text\s+["']|(?:pend|bend|logical|enc|for|null|char)\b)`), '64tass', 9],
  [statement(String.raw`\.fill\s`), '64tass gnu', 1],
  [/^[ \t]*\*[ \t]*=/m, 'acme 64tass', 3],
  [
    /^[ \t]*(?:section[ \t]+"|def[ \t]+\w+[ \t]+equ|\w+::|rept\s[^]{0,999}?^\s*endr\b)/im,
    'rgbds',
    9,
  ],
  [statement(String.raw`def[bwsm]\s`), Z80, 9],
  [statement(String.raw`ld\s+(?:a|hl|bc|de),`), `rgbds ${Z80}`, 6],
  [statement(String.raw`(?:djnz|ldir|org)\b`), Z80, 1],
  [statement(String.raw`(?:device|savesna|edup)\b`), 'sjasm', 6],
  [statement(String.raw`\.(?:globl|eqv|space|half|ascii|asciz)|syscall\b`), 'gnu', 5],
  [
    statement(String.raw`(?:li|la|lw|sw|move)\s+\$\w+,|ecall\b|\.section\s+\.|\.text[ \t]*$`),
    'gnu',
    12,
  ],
  // Only the MIPS and RISC-V simulators go on with values on a line of their own.
  [/\.(?:byte|word)\b[^;\r\n]{0,400}[\r\n]\s{0,80}-?\d\w*[ \t]*(?:,|[ :]\d)/, 'gnu', 5],
  [/^[ \t]*\.(?:data|text)[ \t]*;[ \t]*(?:\w+:[ \t]*)?\.[a-z]/m, 'gnu', 4],
  [/^[ \t]*# |[ \t]# /m, 'gnu', 2],
  [statement(String.raw`(?:\.d[bw]|dc\.[bwl])\s`), 'other', 6],
  [statement(String.raw`dc\.[bwl]\s`), 'dasm', 5],
  [/^[ \t]*(?:\.(?:const|var|label|pc)\s|BasicUpstart)/m, 'other', 12],
];

/** Enough to tell an assembler by. The tables of a huge file say nothing more. */
const [SAMPLE, LEAST_SAMPLE] = [32 * 1024, 2048];

function likeliestAssemblers(texts: string[]): Dialect[] {
  const named = texts.flatMap((text) => /tileprobe:[ \t]*(\w+)/i.exec(text)?.[1].toLowerCase());
  const chosen = ASSEMBLERS.filter(({ id }) => named.includes(id));
  if (chosen.length > 0) return chosen;
  const share = Math.max(SAMPLE / texts.length, LEAST_SAMPLE);
  const sample = texts
    .flatMap((text) =>
      text.length > 2 * share ? [text.slice(0, share), text.slice(-share)] : text,
    )
    .join('\n');
  const seen = SIGNS.filter(([sign]) => sign.test(sample));
  const scores = ASSEMBLERS.map(({ id }) =>
    seen.reduce((sum, [, ids, weight]) => sum + (ids.split(' ').includes(id) ? weight : 0), 0),
  );
  return ASSEMBLERS.filter((_, index) => scores[index] === Math.max(...scores));
}

const C_INITIALISER = /\][\w \t]{0,40}=\s{0,200}[{"]|^[ \t]*#[ \t]*(?:pragma|ifndef)\b/m;
const C_DIRECTIVE = /^#(?:if|define|include)/m;
const ASSEMBLY_DATA = statement(String.raw`(?:[.!]?byte|\.?d[bw]|defb|dc\.b)[ \t]+[\d$%"']`);

/**
 * The dialects that a build may be in, by the name of its root and the texts of its files, the
 * root's first. There are several where nothing tells them apart, and then a value counts only if
 * all that can read it agree.
 */
export function detectDialects(name: string, texts: string[]): Dialect[] {
  const extension = extname(name).toLowerCase();
  const known = LANGUAGES.find(([extensions]) => extensions.split(' ').includes(extension));
  if (known) return known[1];
  // Both C and assemblers include files with these names.
  const shows = (sign: RegExp) => texts.some((text) => sign.test(text));
  const isC =
    extension === '.h'
      ? shows(C_INITIALISER) || !shows(ASSEMBLY_DATA)
      : extension !== '.asm' && shows(C_INITIALISER) && !shows(ASSEMBLY_DATA);
  if (isC) return C_HEADER;
  const likeliest = likeliestAssemblers(texts);
  const isPreprocessed = name.endsWith('.S') && likeliest.includes(GNU) && shows(C_DIRECTIVE);
  return isPreprocessed ? [PREPROCESSED_GNU] : likeliest;
}
