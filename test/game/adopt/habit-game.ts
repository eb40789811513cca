// One small game in NASM, with the habits of input, drawing and moving that real games have.
const ROWS = [
  '###############',
  '#.....#.......#',
  '#.###.#.#####.#',
  '#.#.........#.#',
  '#.#.###.###.#.#',
  '#...#.....#...#',
  '#.#.#.###.#.#.#',
  '#.#.........#.#',
  '#.#####.#####.#',
  '#.............#',
  '###############',
];
const START = { column: 7, row: 3 };
const ORIGIN = [16, 32];

const WAIT = 'mov ah, 0\n  int 0x16';
const TITLES = {
  none: '',
  any: WAIT,
  letter: `.ask: ${WAIT}\n  cmp al, 'q'\n  je quit\n  cmp al, 'p'\n  jne .ask`,
  // The first item only shows the menu again.
  menu: `.ask: mov ah, 2
  mov dl, [item]
  int 0x21
  ${WAIT}
  cmp ah, 80
  jne .other
  mov byte [item], '2'
.other: cmp al, 13
  jne .ask
  cmp byte [item], '2'
  jne .ask`,
};

/** Each leaves a scan code in AH. */
const KEYBOARDS = {
  polled: `mov ah, 1\n  int 0x16\n  jz .done\n  ${WAIT}`,
  blocking: WAIT,
  handler: 'mov ah, [scanCode]',
};

/** From the pixel in AX and BX to ZF, which is set for a wall. */
const WALLS = {
  table: "call cellAt\n  cmp byte [si], '#'",
  screen: 'imul si, bx, 320\n  add si, ax\n  cmp byte [es:si], 1',
  bits: `call toCell
  add bx, bx
  mov cx, [plan + bx]
  bt cx, ax
  setnc al
  test al, al`,
};

const CHASE = `inc byte [tick]
  test byte [tick], 1
  jnz .still
  mov ax, [x]
  cmp ax, [ghost]
  je .still
  mov ax, ACROSS
  jg .right
  neg ax
.right: add [ghost], ax
.still:`;

const TELEPORT = `imul si, dx, 320
  add si, cx
  cmp byte [es:si + (HIGH - 1) * 320], 5
  je .away
  cmp byte [es:si + (HIGH - 1) * 320 + WIDE - 1], 5
  jne .stay
.away: mov cx, LEFT + 13 * WIDE
  mov dx, TOP + HIGH
.stay:`;

const PAUSE = 'mov ah, 0x86\n  xor cx, cx\n  mov dx, 30000\n  int 0x15';
const squareOf = (colour) => `mov cx, [x]\n  mov dx, [y]\n  mov al, ${colour}\n  call square`;

/** It acts long after the move. */
const TUNNEL = `cmp word [x], LEFT
  jne .notLeft
  mov word [x], LEFT + 14 * WIDE - ACROSS
.notLeft: cmp word [x], LEFT + 14 * WIDE
  jne .notRight
  mov word [x], LEFT + ACROSS
.notRight:`;

/** The sprite is rubbed out where it last was, and has one pixel of the walls' colour. */
const RUB_OUT = `mov cx, [lastX]
  mov dx, [lastY]
  mov al, 0
  call square
  ${squareOf(14)}
  mov [lastX], cx
  mov [lastY], dx
  imul di, dx, 320
  add di, cx
  mov byte [es:di], 1`;

/** In a text mode, the player goes a cell at a time. The cells around it are drawn again in each frame. */
export function habitGame({
  title = 'none',
  keyboard = 'polled',
  walls = 'table',
  text = false,
  turnsOnGrid = false,
  chased = false,
  teleport = false,
  tunnel = false,
  rubsOut = false,
  blinks = false,
}) {
  const [wide, high] = text ? [8, 16] : [8, 8];
  const speeds = text ? [wide, high] : [2, 2];
  const rows = ROWS.map((row, at) => (teleport && at === 10 ? `#T${row.slice(2)}` : row));
  if (tunnel) rows[9] = '.'.repeat(rows[9].length);
  const bitsOf = (row) =>
    `0b${[...row]
      .map((cell) => +(cell === '#'))
      .toReversed()
      .join('')}`;
  const source = `org 0x100
WIDE equ ${wide}
HIGH equ ${high}
ACROSS equ ${speeds[0]}
DOWN equ ${speeds[1]}
LEFT equ ${ORIGIN[0]}
TOP equ ${ORIGIN[1]}
start:
  ${TITLES[title]}
  mov ax, ${text ? 3 : 0x13}
  int 0x10
  ${keyboard === 'handler' ? 'mov dx, onKey\n  mov ax, 0x2509\n  int 0x21' : ''}
  push ${text ? 0xb800 : 0xa000}
  pop es
  call draw
again:
  ${rubsOut ? RUB_OUT : ''}
  ${blinks ? `${squareOf(14)}\n${PAUSE}` : ''}
  call readKey
  ${blinks ? squareOf(0) : ''}
  call steer
  ${chased ? CHASE : ''}
  ${rubsOut || blinks ? '' : 'call draw'}
  ${tunnel ? TUNNEL : ''}
  ${blinks ? '' : PAUSE}
  jmp again
quit: mov ax, 0x4C00
  int 0x21
onKey: push ax
  in al, 0x60
  mov [cs:scanCode], al
  mov al, 0x20
  out 0x20, al
  pop ax
  iret
readKey:
  ${KEYBOARDS[keyboard]}
  xor bx, bx
.next: cmp ah, [codes + bx]
  jne .other
  mov [wanted], bx
.other: inc bx
  cmp bx, 4
  jb .next
.done: ret
steer:
  mov ax, [x]
  or ax, [y]
  test al, 7
  ${turnsOnGrid ? 'jnz .go' : ''}
  mov bp, [wanted]
  call blocked
  je .go
  mov [going], bp
.go: mov bp, [going]
  call blocked
  je .done
  ${teleport ? TELEPORT : ''}
  mov [x], cx
  mov [y], dx
.done: ret
; Leaves the next position in CX and DX.
blocked:
  imul si, bp, 4
  mov cx, [x]
  mov dx, [y]
  add cx, [steps + si]
  add dx, [steps + si + 2]
  xor di, di
.corner: pusha
  mov ax, cx
  mov bx, dx
  add ax, [corners + di]
  add bx, [corners + di + 2]
  ${WALLS[walls]}
  popa
  je .done
  add di, 4
  cmp di, 16
  jb .corner
  test di, di
.done: ret
toCell: sub ax, LEFT
  sub bx, TOP
  shr ax, 3
  shr bx, ${text ? 4 : 3}
  ret
cellAt: call toCell
  imul si, bx, ${ROWS[0].length}
  add si, ax
  add si, plan
  ret
draw: mov dx, TOP
.row: mov cx, LEFT
.cell: cmp byte [drawn], 0
  je .needed
  ${chased ? 'cmp dx, TOP + 9 * HIGH\n  je .needed' : ''}
  mov ax, dx
  sub ax, [y]
  add ax, 2 * HIGH
  cmp ax, 4 * HIGH
  ja .nextRow
  mov ax, cx
  sub ax, [x]
  add ax, 2 * WIDE
  cmp ax, 4 * WIDE
  ja .nextCell
.needed: pusha
  mov ax, cx
  mov bx, dx
  ${walls === 'bits' ? WALLS.bits : "call cellAt\n  mov al, [si]\n  mov [shown], al\n  cmp al, '#'"}
  popa
  sete al
  cmp byte [shown], 'T'
  jne .plain
  mov al, 5
.plain: call square
.nextCell: add cx, WIDE
  cmp cx, LEFT + ${ROWS[0].length} * WIDE
  jb .cell
.nextRow: add dx, HIGH
  cmp dx, TOP + ${ROWS.length} * HIGH
  jb .row
  mov byte [drawn], 1
  ${chased ? 'mov cx, [ghost]\n  mov dx, TOP + 9 * HIGH\n  mov al, 12\n  call square' : ''}
  mov cx, [x]
  mov dx, [y]
  mov al, 14
square: pusha
  ${
    text
      ? 'imul di, dx, 10\n  shr cx, 2\n  add di, cx\n  mov ah, al\n  mov al, 219\n  stosw'
      : 'imul di, dx, 320\n  add di, cx\n  mov dx, HIGH\n.line: mov cx, WIDE\n  rep stosb\n  add di, 320 - WIDE\n  dec dx\n  jnz .line'
  }
  popa
  ret
codes: db 75, 77, 72, 80
item: db '1'
scanCode: db 0
shown: db 0
drawn: db 0
tick: db 0
ghost: dw LEFT + WIDE
wanted: dw 2
going: dw 2
x: dw LEFT + ${START.column} * WIDE
y: dw TOP + ${START.row} * HIGH
lastX: dw LEFT + ${START.column} * WIDE
lastY: dw TOP + ${START.row} * HIGH
steps: dw -ACROSS, 0, ACROSS, 0, 0, -DOWN, 0, DOWN
corners: dw 0, 0, WIDE - 1, 0, 0, HIGH - 1, WIDE - 1, HIGH - 1
${walls === 'bits' ? `plan: dw ${rows.map(bitsOf)}` : `plan: db "${rows.join('", "')}"`}
`;
  // The corridors are one cell wide, so the player is on a cell or between two.
  const isOpen = (column, row) => rows[row][column] === '.';
  let positions = tunnel ? -2 : 0;
  rows.forEach((line, row) =>
    [...line].forEach((_, column) => {
      if (!isOpen(column, row)) return;
      positions += 1;
      if (isOpen(column + 1, row)) positions += wide / speeds[0] - 1;
      if (isOpen(column, row + 1)) positions += high / speeds[1] - 1;
    }),
  );
  const start = [ORIGIN[0] + START.column * wide, ORIGIN[1] + START.row * high];
  return { source, positions, start };
}
