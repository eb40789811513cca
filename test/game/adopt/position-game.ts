// One small game in NASM, low on the screen, that keeps its player's position in several ways.
const ROWS = [
  '#############',
  '#P#   . #  .#',
  '#.# ###.# # #',
  '#.  #...  #.#',
  '### # ### ###',
  '#.    #.  #.#',
  '#############',
];
const WIDTH = ROWS[0].length;
const TILE = 10;
const ORIGIN = [90, 130];

/** The one pellet that is walled in. */
export const SHUT_IN = { column: 11, row: 5 };

/** `get` loads CX and DX, and `put` stores them: cells, or pixels where there is a `step`. */
const POSITIONS = {
  cells: {
    get: 'mov cx, [x]\n mov dx, [y]',
    put: 'mov [x], cx\n mov [y], dx',
    data: 'x: dw 1\ny: dw 1',
  },
  pointer: {
    get: `mov ax, [here]\n sub ax, plan\n mov bl, ${WIDTH}\n div bl\n movzx cx, ah\n movzx dx, al`,
    put: 'call cell\n mov [here], si',
    data: `here: dw plan + ${WIDTH + 1}`,
  },
  split: {
    step: 2,
    get: `imul cx, [column], ${TILE}\n add cx, [x]\n imul dx, [row], ${TILE}\n add dx, [y]`,
    put: `mov bl, ${TILE}
      mov ax, cx\n div bl\n mov [column], al\n mov [x], ah
      mov ax, dx\n div bl\n mov [row], al\n mov [y], ah`,
    data: 'column: dw 1\nrow: dw 1\nx: dw 0\ny: dw 0',
  },
};

/** It waits for a key of WASD, and counts the turns. With `marked`, the table holds the player too. */
export function positionGame({ position, marked = false, drawsLate = false }) {
  const { get, put, data, step } = POSITIONS[position];
  const toCell = step ? 'call toCell' : '';
  const corners = step ? [0, TILE - 1] : [0];
  const probe = (x, y) =>
    `pusha\n add cx, ${x}\n add dx, ${y}\n ${toCell}\n call cell\n cmp byte [si], '#'\n popa\n je again`;
  const key = (letter, x, y) =>
    `mov di, ${x * (step ?? 1)}\n mov bp, ${y * (step ?? 1)}\n cmp al, '${letter}'\n je go`;
  const source = `org 0x100
  mov ax, 0x13
  int 0x10
  push 0xA000
  pop es
again:
  ${drawsLate ? 'cmp word [turns], 0\n je .dark' : ''}
  call draw
.dark: mov ah, 0
  int 0x16
  inc word [turns]
  ${[key('a', -1, 0), key('d', 1, 0), key('w', 0, -1), key('s', 0, 1)].join('\n')}
  jmp again
go: ${get}
  ${marked ? 'call cell\n mov bx, si' : ''}
  add cx, di
  add dx, bp
  ${corners.flatMap((x) => corners.map((y) => probe(x, y))).join('\n')}
  ${marked ? "mov byte [bx], ' '" : ''}
  ${put}
  ${step ? `add cx, ${TILE / 2}\n add dx, ${TILE / 2}\n ${toCell}` : ''}
  call cell
  cmp byte [si], '.'
  jne .bare
  mov byte [si], ' '
.bare: ${marked ? "mov byte [si], 'P'" : ''}
  jmp again
toCell: mov bl, ${TILE}
  mov ax, cx
  div bl
  movzx cx, al
  mov ax, dx
  div bl
  movzx dx, al
  ret
cell: imul si, dx, ${WIDTH}
  add si, cx
  add si, plan
  ret
draw: xor dx, dx
.row: xor cx, cx
.next: call cell
  pusha
  imul cx, ${TILE}
  imul dx, ${TILE}
  cmp byte [si], '#'
  sete al
  call square
  cmp byte [si], '.'
  jne .plain
  mov word [es:di - ${TILE / 2} * 320 + 4], 0x0F0F
.plain: popa
  inc cx
  cmp cx, ${WIDTH}
  jb .next
  inc dx
  cmp dx, ${ROWS.length}
  jb .row
  ${get}
  ${step ? '' : `imul cx, ${TILE}\n imul dx, ${TILE}`}
  mov al, 14
square: imul di, dx, 320
  add di, cx
  add di, ${ORIGIN[1] * 320 + ORIGIN[0]}
  mov dx, ${TILE}
.line: mov cx, ${TILE}
  rep stosb
  add di, ${320 - TILE}
  dec dx
  jnz .line
  ret
turns: dw 0
${data}
plan:
${ROWS.map((row) => `  db "${marked ? row : row.replace('P', ' ')}"`).join('\n')}
`;
  // The corridors are one cell wide, so the player is on a cell or between two.
  const cells = [...ROWS.join('')];
  const isOpen = (at) => cells[at] !== '#' && at !== SHUT_IN.row * WIDTH + SHUT_IN.column;
  const open = [...cells.keys()].filter(isOpen);
  const links = open.flatMap((at) => [at + 1, at + WIDTH]).filter(isOpen).length;
  const positions = open.length + (step ? links * (TILE / step - 1) : 0);
  return { source, positions, start: ORIGIN.map((at) => at + TILE) };
}
