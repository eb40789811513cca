// What the headers of a console or a board would have given, where the meaning is certain.

/** Words that only say where code or data is put. They must go before the source is parsed. */
const PLACEMENTS = `PROGMEM IRAM_ATTR DRAM_ATTR RTC_DATA_ATTR ICACHE_RAM_ATTR ICACHE_FLASH_ATTR
  IWRAM_CODE IWRAM_DATA EWRAM_CODE EWRAM_DATA EWRAM_BSS BANKED NONBANKED __fastcall__ __flash
  __code __xdata __at(address) __far __near`.split(/\s+/);

/** Stands in for each header that is not there. */
export const ABSENT_HEADER = PLACEMENTS.map(
  (macro) => `#ifndef ${macro.split('(')[0]}\n#define ${macro}\n#endif\n`,
).join('');

function integerTypes(bits: number): [string, string][] {
  const typed = (type: string, names: string[]) =>
    names.map((name): [string, string] => [name, `typedef __${type}${bits}_TYPE__ ${name};`]);
  return [
    ...typed('UINT', [`uint${bits}_t`, `u${bits}`, `UINT${bits}`, `Uint${bits}`]),
    ...typed('INT', [`int${bits}_t`, `s${bits}`, `INT${bits}`, `Sint${bits}`]),
  ];
}

const MACROS = {
  bool: ' _Bool',
  true: ' 1',
  false: ' 0',
  TRUE: ' 1',
  FALSE: ' 0',
  NULL: ' 0',
  min: '(a, b) ((a) < (b) ? (a) : (b))',
  max: '(a, b) ((a) > (b) ? (a) : (b))',
  bit: '(n) (1UL << (n))',
  _BV: '(n) (1 << (n))',
  bitRead: '(value, n) (((value) >> (n)) & 1)',
  pgm_read_byte: '(at) (*(const unsigned char *)(at))',
  pgm_read_byte_near: '(at) (*(const unsigned char *)(at))',
  pgm_read_word: '(at) (*(const unsigned short *)(at))',
  pgm_read_word_near: '(at) (*(const unsigned short *)(at))',
  memcpy_P: ' __builtin_memcpy',
  ...Object.fromEntries(
    ['abs', 'memcpy', 'memset', 'memcmp', 'memmove', 'strlen', 'printf'].map((name) => [
      name,
      ` __builtin_${name}`,
    ]),
  ),
};

/** Each is given only to code that uses the name and does not declare it. */
export const USUAL_NAMES = new Map<string, string>([
  ...[8, 16, 32, 64].flatMap(integerTypes),
  ['byte', 'typedef unsigned char byte;'],
  ['boolean', 'typedef unsigned char boolean;'],
  ['UBYTE', 'typedef unsigned char UBYTE;'],
  ['size_t', 'typedef __SIZE_TYPE__ size_t;'],
  ...Object.entries(MACROS).map(([name, body]): [string, string] => [
    name,
    `#define ${name}${body}`,
  ]),
]);
