// One small game in NASM, with its level stored in each of the ways that programmers have.
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';

export const [FLOOR, WALL, PELLET] = [0, 1, 2];

const lines = (rows, directive = 'db') => rows.map((row) => `  ${directive} ${row}`).join('\n');
const plain = (rows) => `plan:\n${lines(rows)}`;
const textOf = (row) => `"${row.map((cell) => ' #.'[cell]).join('')}"`;
const transposed = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));
const half = (items) => items.slice(0, Math.ceil(items.length / 2));
const runsOf = (cells) =>
  cells
    .join('')
    .match(/(.)\1*/g)
    .flatMap((run) => [run.length, run[0]]);

/** A row's cells as bytes of `count` each, the first in the lowest bits. */
const lowFirst = (row, count) =>
  Array.from({ length: Math.ceil(row.length / count) }, (_, byte) =>
    row
      .slice(byte * count, (byte + 1) * count)
      .reduce((sum, cell, at) => sum | (cell << ((at * 8) / count)), 0),
  );

/** Another level of the same size. */
const other = (rows, shift) =>
  rows.map((row, y) => row.map((_, x) => Number((x * 7 + y * y + shift) % 5 < 2)));

// Each piece of code has the column in AX and the row in BX, and leaves the cell in AL.
const at = (base, stride = 'WIDTH') => `imul bx, ${stride}\n  add bx, ax\n  mov al, [${base} + bx]`;
const fold = (register, side) => `cmp ${register}, (${side} + 1) / 2
  jb .${register}
  neg ${register}
  add ${register}, ${side} - 1
.${register}:`;
const FROM_TEXT = "cmp al, '.'\n  sete ah\n  cmp al, '#'\n  sete al\n  add al, ah\n  add al, ah";
const POINTED = 'add bx, bx\n  mov bx, [plan + bx]\n  add bx, ax\n  mov al, [bx]';
const ofLowBits = (count) => `imul bx, (WIDTH + ${count - 1}) / ${count}
  mov cl, ${count}
  div cl
  movzx cx, ah
  imul cx, ${8 / count}
  xor ah, ah
  add bx, ax
  mov al, [plan + bx]
  shr al, cl
  and al, ${2 ** (8 / count) - 1}`;
const unpack = (step) => `mov si, plan
  mov di, working
.next: ${step}
  cmp di, working + WIDTH * HEIGHT
  jb .next`;
const TEXT = [...' #.'].map((each) => each.charCodeAt(0));

/**
 * `data` spells the rows, `cell` looks one up, and `setUp` makes a working copy. `values` are the
 * table's for floor, wall and pellet, and `link` is what must be found of its storage.
 */
export const HABITS = {
  'half of each row in a word': {
    values: [0, 1],
    link: { bits: 1, mirror: 'x' },
    data: (rows) =>
      `plan:\n${lines(
        rows.map((row) => `0b${half(row).join('').padEnd(16, '0')}`),
        'dw',
      )}`,
    cell: `${fold('ax', 'WIDTH')}\n  mov cx, ax\n  add bx, bx\n  mov ax, [plan + bx]\n  shl ax, cl\n  shr ax, 15`,
  },
  'a quarter': {
    link: { mirror: 'both' },
    data: (rows) => plain(half(rows).map(half)),
    cell: `${fold('ax', 'WIDTH')}\n  ${fold('bx', 'HEIGHT')}\n  ${at('plan', '(WIDTH + 1) / 2')}`,
  },
  'a half from the middle out': {
    link: { mirror: 'x', flip: 'x' },
    data: (rows) => plain(rows.map((row) => half(row).reverse())),
    cell: `${fold('ax', 'WIDTH')}\n  neg ax\n  ${at('plan + (WIDTH - 1) / 2', '(WIDTH + 1) / 2')}`,
  },
  'bottom up': {
    link: { flip: 'y' },
    data: (rows) => plain(rows.toReversed()),
    cell: at('plan + WIDTH * (HEIGHT - 1)', '-WIDTH'),
  },
  'by columns': {
    link: { byColumns: true },
    data: (rows) => plain(transposed(rows)),
    cell: `xchg ax, bx\n  ${at('plan', 'HEIGHT')}`,
  },
  'a column in each word': {
    values: [0, 1],
    link: { bits: 1, byColumns: true },
    data: (rows) =>
      `plan:\n${lines(
        transposed(rows).map((each) => `0b${each.reverse().join('')}`),
        'dw',
      )}`,
    cell: 'xchg ax, bx\n  add bx, bx\n  mov cx, [plan + bx]\n  bt cx, ax\n  setc al',
  },
  'a row in the low end of a double word': {
    values: [0, 1],
    link: { bits: 1 },
    data: (rows) =>
      `plan:\n${lines(
        rows.map((row) => `0b${row.join('')}`),
        'dd',
      )}`,
    cell: 'shl bx, 2\n  mov cl, WIDTH - 1\n  sub cl, al\n  mov eax, [plan + bx]\n  shr eax, cl\n  and al, 1',
  },
  'low bits first': {
    values: [0, 1],
    link: { bits: 1, lowBitsFirst: true },
    data: (rows) => plain(rows.map((row) => lowFirst(row, 8))),
    cell: ofLowBits(8),
  },
  'two bits, low first': {
    link: { bits: 2, lowBitsFirst: true },
    data: (rows) => plain(rows.map((row) => lowFirst(row, 4))),
    cell: ofLowBits(4),
  },
  'a label for each row': {
    data: (rows) => rows.map((row, y) => `${y ? `row${y}` : 'plan'}: db ${row}`).join('\n'),
    cell: at('plan'),
  },
  'row pointers': {
    link: { rowPointers: ['plan'] },
    // The rows are out of order, and the last is the first again.
    data: (rows) => `${rows
      .map((row, y) => `row${y}: db ${row}`)
      .slice(0, -1)
      .sort()
      .join('\n')}
plan: dw ${rows.map((_, y) => `row${y % (rows.length - 1)}`)}`,
    cell: POINTED,
  },
  'pointers to strings': {
    values: TEXT,
    link: { rowPointers: ['plan'] },
    data: (rows) => `plan: dw ${rows.map((_, y) => `row${y}`)}
${rows.map((row, y) => `row${y}: db ${textOf(row)}, 0`).join('\n')}`,
    cell: `${POINTED}\n  ${FROM_TEXT}`,
  },
  'lines of text, parsed into a copy': {
    values: TEXT,
    copy: 'working',
    data: (rows) => `${plain(rows.map((row) => `${textOf(row)}, 13, 10`))}\n  db "$"`,
    setUp: unpack(`lodsb\n  cmp al, ' '\n  jb .next\n  ${FROM_TEXT}\n  stosb`),
    cell: at('working'),
  },
  'the first of three levels': {
    data: (rows) => plain([...rows, ...other(rows, 1), ...other(rows, 2)]),
    cell: at('plan'),
  },
  'the second of three levels, copied': {
    copy: 'working',
    data: (rows) => plain([...other(rows, 1), ...rows, ...other(rows, 2)]),
    setUp:
      'mov si, plan + WIDTH * HEIGHT\n  mov di, working\n  mov cx, WIDTH * HEIGHT\n  rep movsb',
    cell: at('working'),
  },
  'a header of words': {
    data: (rows) => `plan: dw WIDTH, HEIGHT\n${lines(rows)}`,
    cell: at('plan + 4', '[plan]'),
  },
  'strings with a label and an end each': {
    values: TEXT,
    data: (rows) =>
      rows.map((row, y) => `${y ? `row${y}` : 'plan'}: db ${textOf(row)}, 0`).join('\n'),
    cell: `${at('plan', 'WIDTH + 1')}\n  ${FROM_TEXT}`,
  },
  'a record with a name': {
    data: (rows) => `plan: db "LEVEL ONE", 0\n  dw 100\n${lines(rows)}\n  db 3, 4, 5`,
    cell: at('plan + 12'),
  },
  'bare rows, whose sum is shown as a score': {
    data: plain,
    setUp: `mov si, plan\n  mov cx, WIDTH * HEIGHT\n  mov bl, 0
.sum: lodsb\n  add bl, al\n  loop .sum\n  push 0xA000\n  pop es\n  mov di, 300\n  mov al, bl\n  mov ah, 6\n  call square`,
    cell: at('plan'),
  },
  'runs of half rows': {
    link: { packed: 'pairs', mirror: 'x' },
    copy: 'working',
    data: (rows) => `${plain(rows.map((row) => runsOf(half(row))))}\n  db 0`,
    setUp: `mov si, plan\n  mov di, working
.next: lodsb\n  movzx cx, al\n  jcxz .done\n  lodsb\n  rep stosb\n  jmp .next\n.done:`,
    cell: `${fold('ax', 'WIDTH')}\n  ${at('working', '(WIDTH + 1) / 2')}`,
  },
};

/** Walls all round, and at random inside. The player starts in a clear room at column 2, row 2. */
export function rowsFor({ values = [0, 1, 2], link = {} }, seed) {
  const generator = mersenne(seed);
  const pick = (count) => uniformInt(generator, 0, count - 1);
  const [width, height] = [17 + pick(8), 11 + pick(5)];
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => {
      if (x % (width - 1) === 0 || y % (height - 1) === 0) return WALL;
      return x < 5 && y < 5 ? FLOOR : pick(values.length);
    }),
  );
  const reflected = (items) => items.map((_, at) => items[Math.min(at, items.length - 1 - at)]);
  const across = link.mirror ? rows.map(reflected) : rows;
  return link.mirror === 'both' ? reflected(across).map((row) => [...row]) : across;
}

/** The arrows move the player by a cell. */
export function tableGame({ data, cell, setUp = '' }, rows, { tile = 8, pellet = 2 } = {}) {
  return `org 0x100
WIDTH equ ${rows[0].length}
HEIGHT equ ${rows.length}
TILE equ ${tile}
begin:
  mov ax, 0x13
  int 0x10
  ${setUp}
  push 0xA000
  pop es
  xor dx, dx
.row: xor si, si
.column: call drawCell
  inc si
  cmp si, WIDTH
  jb .column
  inc dx
  cmp dx, HEIGHT
  jb .row
again:
  mov si, [column]
  mov dx, [row]
  call drawCell
  mov ah, 1
  int 0x16
  jz .draw
  xor ax, ax
  int 0x16
%macro onKey 2
  cmp ah, %1
  jne %%other
  %2
%%other:
%endmacro
  onKey 75, dec si
  onKey 77, inc si
  onKey 72, dec dx
  onKey 80, inc dx
  call cell
  cmp al, ${WALL}
  je .draw
  mov [column], si
  mov [row], dx
.draw:
  mov si, [column]
  mov dx, [row]
  call corner
  mov ax, TILE * 256 + 14
  call square
  mov dx, 0x3DA
.inside: in al, dx
  test al, 8
  jnz .inside
.outside: in al, dx
  test al, 8
  jz .outside
  jmp again
cell:
  mov ax, si
  mov bx, dx
  ${cell}
  ret
corner:
  imul di, dx, 320
  add di, si
  imul di, TILE
  add di, 320 * 9 + 20
  ret
drawCell:
  call corner
  call cell
  mov bl, al
  mov ax, TILE * 256 + 9
  cmp bl, ${WALL}
  je square
  xor al, al
  call square
  add di, 321 * (TILE / 2)
  mov ax, ${pellet} * 256 + 15
  cmp bl, ${PELLET}
  je square
  ret
square:
  pusha
  movzx bx, ah
.line: movzx cx, ah
  push di
  rep stosb
  pop di
  add di, 320
  dec bx
  jnz .line
  popa
  ret
column: dw 2
row: dw 2
${data(rows)}
working: times WIDTH * HEIGHT db 0
`;
}
