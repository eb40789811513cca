const raw = String.raw;

/**
 * Files that hold one table, `maze`, and nothing else that takes up memory. Each is the tool that
 * builds it, its name, the size that it should be read at, its text, and any files beside it.
 */
export const CASES = [
  [
    'nasm',
    'radix.asm',
    [8, 3],
    raw`
bits 16
maze: db 0x1F, 1Fh, $1F, 0h1F, 0B8h, 1Fx, 017, 17q   ; 017 is seventeen
      db 17o, 0o17, 0q17, 101b, 0b101, 0y1_01, 99d, 0d99
      db 'a', "'", -1, -128, ~0xF0, 1|2<<1+1, 7/2*2, 9 % 4`,
  ],
  [
    'nasm',
    'names.asm',
    [4, 4],
    raw`
%include "tiles.inc"
%define SUM 1 + 2
%define PAIR(a, b) ((a) << 4 | (b))
%define TWO DOT, DOT
%assign n 5
%assign n n + 1
maze db WALL, WALL, WALL, LATER
     db SUM * 2, PAIR(1, 2), n, WALL
%assign n 9
     db TWO, n, \
        WALL
     db WALL, WALL, WALL, WALL,
LATER equ WALL + 1`,
    { 'tiles.inc': '%ifndef TILES\n%define TILES\nWALL equ 9\nDOT equ 13\n%endif\n' },
  ],
  [
    'nasm',
    'repeats.asm',
    [6, 7],
    raw`
W equ 6
%macro row 4
  db 1, %1, %2, %3, %4, 1
%endmacro
maze:
  times W db 1
  db 1
  times W - 2 db 0
  db 1
%assign i 0
%rep 2
  db 1, i, i, i, i, 1 ; counted
%assign i i + 3
%endrep
  row 2, 3, 4, 5
%ifdef HARD
  db 7, 7, 7, 7, 7, 7
%elif W > 5
  db 8, 8, 8, 8, 8, 8
%else
  db 9, 9, 9, 9, 9, 9
%endif
  times 42 - ($ - maze) db 1`,
  ],
  [
    'nasm',
    'strings.asm',
    [5, 3],
    'maze db "/-;-\\", 13, 10\n db \'|"."|\', 13, 10\n db `\\\\\\x2D\\55-/`, 13, 10, "$"\n',
  ],
  ['nasm', 'words.asm', [3, 2], 'maze dw 1, 0x00FF, 3\n dw 4, 5, 6\n'],
  [
    'masm',
    'dup.asm',
    [6, 5],
    raw`.data
COMMENT !
maze db 9, 9
!
Wall = 1
FLOOR EQU 0Fh AND 3 + 4
maze BYTE 6 DUP(WALL)
     BYTE 2 dup(wall, 2 DUP(FLOOR, 0), Wall)
     BYTE 1, 1 + 2 * 2, 101b,
          17o, 10 / 4, -1
     db 6 dup ('#')
END`,
  ],
  [
    'masm',
    'quotes.asm',
    [4, 3],
    `.data\nmaze BYTE "#""\\#", 0\n BYTE '#''.#', 0\n BYTE "####", 0\nEND`,
  ],
  [
    'ca65',
    'room.s',
    [4, 5],
    raw`
.enum Tile
  Floor
  Wall = 4
  Dot
.endenum
.define EDGE Tile::Wall
.macro line left, right
  .byte left, 0, 0, right
.endmacro
.segment "RODATA"
maze:
  .res 4, EDGE
  .byte 1 + 2 << 1, 1 | 2 & 4, >$1234, 010
  .repeat 2, i
    .byte i, %101, .lobyte(258), Tile::Dot
  .endrepeat
  line 7, 8`,
  ],
  [
    'ca65',
    'charmap.s',
    [4, 2],
    `.charmap $23, 1\n.charmap '.', 0\nmaze: .byte "#..#"\n .byte '#', "ab", '.'`,
  ],
  [
    'acme',
    'level.a',
    [4, 5],
    raw`
WALL = $09
maze !byte WALL, %..##..##, &17, 2^3
     !by 1 << 2 + 1, <$1234 + 1, 7 DIV 2, 6 XOR 3
     !fill 4, WALL
     !scr "a@[j"
     !pet "aZ#."`,
  ],
  [
    'dasm',
    'field.asm',
    [4, 4],
    raw`
 processor 6502
 org $F000
WALL equ 9
maze
 .byte #%11110000, 010, [1 + 2] * 3, WALL
 dc.b 1 | 2 << 1, $0f, 'a, 1
 ds 4, WALL
 hex 0a0b 0c0d`,
  ],
  [
    '64tass',
    'screen.asm',
    [4, 4],
    raw`
* = 0
WALL = 9
maze .byte wall, <$1234 + 1, 1 | 2 << 1, 2 ** 3
     .fill 4, WALL
     .rept 2
     .byte $01, %10, 3, 4
     .next`,
  ],
  [
    'pasmo',
    'level.z80',
    [4, 4],
    raw`
wall: equ 9
maze: defb wall, &0D, #0E, %101
      defb 0Dh, 0x0d, 1 SHL 2, 'a'
      defs 4, wall
      REPT 1
      defb 1, 2, 3, 4
      ENDM`,
  ],
  [
    'gnu',
    'cave.s',
    [4, 4],
    raw`
.equ WALL, 9
.data
.globl maze
maze: .byte WALL, 010, 0x1f, 0b11  /* octal */
      .byte 1 + 2 << 1, 1 | 2 + 4, '\n, 'a
      .fill 4, 1, WALL
      .space 4, 2`,
  ],
  [
    'gnu',
    'text.s',
    [4, 3],
    raw`.data
maze: .ascii "####\n"
      .ascii "#\"\\#\n"
      .asciz "#\043.#\n"`,
  ],
  [
    'c',
    'macros.c',
    [4, 5],
    raw`
#include "tiles.h"
#define ROW(x) { W, x, x, W }
#define EDGE { W, W, W, W }
#define SUM 1 + 2
typedef unsigned char tile;
static const tile maze[ROWS][COLS] = {
  EDGE,
  { SUM * 2, (tile)-1, 010, 'a' },
#if defined(HARD) || ROWS < 3
  { 7, 7, 7, 7 },
#else
  ROW(DOT), // a comment that goes on \
  { 9, 9, 9, 9 },
#endif
  { PILL },
};`,
    {
      'tiles.h':
        '#pragma once\n#define ROWS 5\n#define COLS (ROWS - 1)\nenum { W = 1 << 3, DOT, PILL };\n',
    },
  ],
  ['c', 'strings.c', [5, 4], raw`char maze[4][6] = { "#####", "#\\\"\x2e#", "#" "." "#", };`],
  ['c', 'signed.c', [3, 2], 'signed char maze[2][3] = { {-1, 0, 1}, {-128, 127, 2} };'],
  ['c', 'blank.c', [4, 3], 'int maze[3][4] = {0};'],
  [
    'c',
    'flat.c',
    [3, 4],
    '#define H 4\n#define W 3\nshort maze[H * W] = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 };',
  ],
  [
    'cpp',
    'array.cpp',
    [3, 2],
    raw`#include <array>
#include <cstdint>
namespace game { constexpr int WALL = 0b1'001, DOT = WALL + 4; }
std::array<std::array<std::uint8_t, 3>, 2> maze{{ {{game::WALL, game::DOT, 1}}, {{2, 3, 4}} }};`,
  ],
  [
    'js',
    'level.mjs',
    [4, 4],
    raw`import { WALL as W } from './tiles.mjs';
const quote = /['"]/, T = Object.freeze({ DOT: 13 })
const edge = [W, W, W, W]
export const maze = [
  edge,
  [W, T.DOT, 0o17, 2 ** 3], /* ] */
  [W, -1, 0B11, 7 % 4],
  new Uint8Array([1, 2, 3, 4]),
]`,
    { 'tiles.mjs': 'export const WALL = 9;\n' },
  ],
  ['js', 'template.mjs', [4, 3], 'export const maze = `\n####\n#\\`.#\n####\n`;'],
  [
    'js',
    'strings.mjs',
    [4, 3],
    `export const maze = ['#'.repeat(4), "#'.#", '#' + '\\x2e.' + '#'];`,
  ],
  [
    'python',
    'level.py',
    [4, 6],
    raw`from tiles import *
class Tile:
    DOT = 13
W, H = 4, 5
maze = [
    [WALL] * W,
    [WALL] + [Tile.DOT] * 2 + [WALL],
    (1, -7 // 2 + 9, -7 % 3, ord('a')),
    [1, 2, 1 | 2 << 1, 0o17],  # ]
] + [[0] * W for _ in range(2)]`,
    { 'tiles.py': 'WALL = 9\n' },
  ],
  [
    'c',
    'designators.h',
    [3, 3],
    'enum { TOP, MIDDLE };\nunsigned char maze[3][3] = {\n  [TOP] = {1, 2, 3},\n  [MIDDLE] = {[0] = 4, 5, 6},\n  {7, 8, 9},\n};',
  ],
  ['c', 'continued.h', [4, 3], 'char maze[13] = "\\\n####\\\n#..#\\\n####";'],
  ['python', 'picture.py', [4, 3], `maze = """\\\n####\n#"'#\n#\\d#\n"""\n`],
].map(([tool, name, [width, height], text, beside = {}]) => ({
  tool,
  name,
  width,
  height,
  text: `${text}\n`,
  beside,
}));
