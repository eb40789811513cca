import { exploreGame } from '../../../src/game/explore/explore.ts';
import { Game } from '../../../src/game/game.ts';
import { peek, playKeys } from '../../../src/game/play.ts';
import { gameLevelOf } from '../../../src/game/tables.ts';
import { createGrid } from '../../../src/level/grid.ts';
import { createMaze } from '../../../src/level/level.ts';
import { checksumOf } from '../../../src/level/links.ts';
import { build, KEY_HANDLER, KEYBOARDS, PACES, TITLES } from '../../support/games.ts';

/** Floor, wall, coin, key, door, a plate, a gate that only lets one in, and a lever that is a wall. */
const VALUES = ' #ckD*>L';
const SPEED = 2;

export const CELLAR = [
  '############',
  '#    c     #',
  '# ## ##### #',
  '#          #',
  '#### ##### #',
  '#c   #c    #',
  '############',
];

/** The cellar with one cell changed. */
export function cellarWith(cells, rows = CELLAR) {
  const changed = rows.map((row) => [...row]);
  for (const [column, row, value] of cells) changed[row][column] = value;
  return changed.map((row) => row.join(''));
}

/** What a ghost does to the hero that it touches. */
export const GHOSTS = {
  'sends it home': 'mov word [heroX], 8\n mov word [heroY], 8',
  'freezes it for a while': 'mov byte [dying], 20',
  'ends the game': 'int 0x20',
  'stands in its way': 'mov ax, [oldX]\n mov [heroX], ax\n mov ax, [oldY]\n mov [heroY], ax',
};

/** Each jumps to `rest` in a frame in which the hero is not to move. */
export const CLOCKS = {
  none: '',
  'low bits of a count': 'test byte [frames], 1\n jnz rest',
  'a countdown': 'dec byte [pause]\n jnz rest\n mov byte [pause], 3',
  'a wait at the start': 'cmp word [frames], 70\n jb rest',
};

/** The hero is 8x8, starts at 8,8 and keeps going. The ghost starts in row 3 and paces along it. */
export function cellarGame({
  rows = CELLAR,
  ghost = undefined,
  clock = 'none',
  keyboard = 'polled',
  title = 'none',
  plate = '',
  lever = '',
  eachFrame = '',
  afterMove = '',
  look = 'mov al, [cellar + bx]',
  mayPickUp = '',
  corners = 4,
} = {}) {
  const table = rows.map((row) => `  db ${[...row].map((cell) => VALUES.indexOf(cell))}`);
  return `org 0x100
  ${TITLES[title]}
  ${keyboard === 'handler' ? KEY_HANDLER.hook : ''}
top:
  call pace
  inc word [frames]
  call readKey
  mov bx, 6
.key:
  cmp ah, [arrows + bx]
  jne .other
  mov [way], bx
.other:
  sub bx, 2
  jns .key
  ${eachFrame}
.framed:
  cmp byte [dying], 0
  je alive
  dec byte [dying]
  jnz top
  ${GHOSTS['sends it home']}
  jmp top
alive:
  mov cx, [heroX]
  mov dx, [heroY]
  mov [oldX], cx
  mov [oldY], dx
  ${CLOCKS[clock]}
  mov bx, [way]
  add cx, [stepX + bx]
  add dx, [stepY + bx]
  mov si, cornerList
corner:
  call cellOf
  ${look}
  cmp al, 1
  je rest
  cmp al, 7
  jne .noLever
  ${lever}
  jmp rest
.noLever:
  cmp al, 6
  jne .noGate
  cmp word [way], 0
  je rest
.noGate:
  cmp al, 4
  jne .open
  cmp byte [hasKey], 0
  je rest
.open:
  add si, 4
  cmp si, cornerList + 4 * ${corners}
  jb corner
  mov [heroX], cx
  mov [heroY], dx
  mov si, middle
  call cellOf
  cmp bx, ${rows.length * rows[0].length}
  jae .done
  ${mayPickUp}
  mov al, [cellar + bx]
  cmp al, 5
  jne .noPlate
  ${plate}
.noPlate:
  cmp al, 3
  jne .noKey
  mov byte [hasKey], 1
  dec al
.noKey:
  cmp al, 2
  jne .done
  mov byte [cellar + bx], 0
.done:
  ${afterMove}
rest:
  ${ghost ? 'call haunt' : ''}
  jmp top
haunt:
  mov ax, [ghostStep]
  add [ghostX], ax
  mov ax, [ghostX]
  sub ax, 9
  cmp ax, 71
  jb .look
  neg word [ghostStep]
.look:
  mov ax, [ghostX]
  sub ax, [heroX]
  add ax, 5
  cmp ax, 10
  ja .missed
  mov ax, [heroY]
  sub ax, 19
  cmp ax, 10
  ja .missed
  ${GHOSTS[ghost] ?? ''}
.missed:
  ret
cellOf:
  mov ax, dx
  add ax, [si + 2]
  sar ax, 3
  imul bx, ax, ${rows[0].length}
  mov ax, cx
  add ax, [si]
  sar ax, 3
  add bx, ax
  ret
pace:
  ${PACES.retrace}
  ret
readKey:
  ${KEYBOARDS[keyboard]}
  ret
${KEY_HANDLER.routine}
arrows: dw 0x4B, 0x4D, 0x48, 0x50
stepX: dw -${SPEED}, ${SPEED}, 0, 0
stepY: dw 0, 0, -${SPEED}, ${SPEED}
cornerList: dw 0, 0, 7, 7, 7, 0, 0, 7
middle: dw 4, 4
heroX: dw 8
heroY: dw 8
oldX: dw 0
oldY: dw 0
way: dw 0
ghostX: dw 56
ghostStep: dw 1
frames: dw 0
pause: db 1
dying: db 0
hasKey: db 0
count: dw 0
won: db 'You have won!$'
scanCode: db 0
before: times 256 db 0
cellar:
${table.join('\n')}
after: times 256 db 0
`;
}

export function cellarLevel(rows = CELLAR, walls = [1]) {
  const grid = createGrid(rows[0].length, rows.length);
  grid.cells.set([...rows.join('')].map((cell) => VALUES.indexOf(cell)));
  const pickups = { tiles: [2, 3], probe: [4, 4] };
  const sizes = { spriteSize: [8, 8], hitBox: [0, 0, 8, 8], start: [8, 8] };
  return {
    ...createMaze(grid, { ...sizes, walls, pickups, player: 'Hero', empty: 0 }),
    tileSet: 'own',
    links: [{ path: 'game.asm', label: 'cellar', bits: 8, synced: checksumOf(grid) }],
    game: {
      loop: 'top',
      position: { x: 'heroX', y: 'heroY' },
      controls: { left: 'Left', right: 'Right', up: 'Up', down: 'Down' },
    },
  };
}

/** The positions of a sound hero, by a plain search of the picture. */
export function positionsIn(rows = CELLAR) {
  const isOpen = (x, y) => (rows[y >> 3]?.[x >> 3] ?? '#') !== '#';
  const seen = new Set(['8,8']);
  for (const place of seen) {
    for (const [across, down] of [
      [-1, 0],
      [1, 0],
      [0, -1],
      [0, 1],
    ]) {
      const [x, y] = place.split(',').map((at, axis) => +at + SPEED * [across, down][axis]);
      if ([0, 7].every((a) => [0, 7].every((b) => isOpen(x + a, y + b)))) seen.add(`${x},${y}`);
    }
  }
  return seen.size;
}

/** The report, and a way to replay a finding in a game of its own. */
export async function exploreCellar(context, variant = {}, options = {}) {
  const source = cellarGame(variant);
  const level = cellarLevel(variant.rows, variant.walls);
  Object.assign(level.game.position, variant.position);
  const built = await build(context, source);
  const report = exploreGame(new Game(built, level.game), level, gameLevelOf(level), options);
  const replay = ({ keys }) => {
    const game = new Game(built, level.game);
    const { hung } = playKeys(game, keys);
    const [x, y] = peek(game, ['heroX', 'heroY']).map(({ value }) => (value << 16) >> 16);
    return { x, y, hung, ending: game.machine.ending?.kind };
  };
  const lineOf = ({ source: place }) => source.split('\n')[place.line - 1].trim();
  return { ...report, kinds: report.findings.map(({ kind }) => kind), replay, lineOf };
}
