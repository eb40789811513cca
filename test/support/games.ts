import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLevel } from '../../src/formats/formats.ts';
import { Game } from '../../src/game/game.ts';
import { GameSession } from '../../src/game/session.ts';
import { gameLevelOf } from '../../src/game/tables.ts';
import { buildGame } from '../../src/host/build/build-game.ts';
import { createGrid } from '../../src/level/grid.ts';
import { createMaze } from '../../src/level/level.ts';
import { checksumOf } from '../../src/level/links.ts';
import { PROJECT } from './cli.ts';
import { scratch } from './scratch.ts';
import { needTool } from './tools.ts';

export const PACMAN = join(PROJECT, 'examples', 'pacman');

export function pacmanFiles() {
  return Object.fromEntries(
    readdirSync(PACMAN).map((name) => [name, readFileSync(join(PACMAN, name))]),
  );
}

/** The hero starts at column 2, row 1. The top right corner is open. */
export const ROOM = [
  '1111111111111101',
  '1000000000100001',
  '1011011010101101',
  '1000100010000001',
  '1111111111111111',
].map((row) => [...row].map(Number));

export const PACES = {
  retrace: `mov dx, 0x3DA
.inside: in al, dx
  test al, 8
  jnz .inside
.outside: in al, dx
  test al, 8
  jz .outside`,
  'the clock': `mov ah, 0
  int 0x1A
  mov bx, dx
.tick: mov ah, 0
  int 0x1A
  cmp dx, bx
  je .tick`,
  'a delay loop': `mov dx, 5
.outer: mov cx, 20000
.inner: loop .inner
  dec dx
  jnz .outer`,
};

/** Each leaves a scan code in AH, or 0. */
export const KEYBOARDS = {
  polled: `mov ah, 1
  int 0x16
  mov ah, 0
  jz .none
  int 0x16
.none:`,
  blocking: `mov ah, 0
  int 0x16`,
  handler: 'mov ah, [scanCode]',
};

/** Keeps the last scan code in `scanCode`. */
export const KEY_HANDLER = {
  hook: `push 0
  pop es
  mov word [es:36], onKey
  mov [es:38], cs`,
  routine: `onKey:
  push ax
  in al, 0x60
  mov [cs:scanCode], al
  mov al, 0x20
  out 0x20, al
  pop ax
  iret`,
};

export const TITLES = {
  none: '',
  blocking: `mov ah, 0
  int 0x16`,
  polled: `title: mov ah, 1
  int 0x16
  jz title
  mov ah, 0
  int 0x16
  cmp al, 13
  jne title`,
};

/** Each is given the cell's offset in BX, and leaves its value in AL. */
export const LOOKS = {
  table: 'mov al, [maze + bx]',
  copy: 'mov al, [working + bx]',
  heap: `mov ax, 0x5000
  mov es, ax
  mov al, [es:bx + 77]`,
  screen: `mov ax, bx
  and bx, 15
  shr ax, 4
  imul ax, 320
  add bx, ax
  shl bx, 3
  mov ax, 0xA000
  mov es, ax
  mov al, [es:bx + 2 * 320 + 3]`,
};

/** A game in which an arrow moves the hero by one cell, and `passes` counts the loop's passes. */
export function roomGame({
  pace = 'retrace',
  keyboard = 'polled',
  title = 'none',
  look = 'table',
} = {}) {
  return `org 0x100
start:
  mov ax, 0x13
  int 0x10
  ${TITLES[title]}
  ${keyboard === 'handler' ? KEY_HANDLER.hook : ''}
  push 0x5000
  pop es
  mov bx, 79
setUp:
  mov al, [maze + bx]
  mov [working + bx], al
  mov [es:bx + 77], al
  dec bx
  jns setUp
  mov bx, 79
drawAll:
  call drawCell
  dec bx
  jns drawAll
mainLoop:
  call pace
  call readKey
  mov bx, [hero]
  cmp ah, 0x4B
  jne .notLeft
  dec bx
.notLeft:
  cmp ah, 0x4D
  jne .notRight
  inc bx
.notRight:
  cmp ah, 0x48
  jne .notUp
  sub bx, 16
.notUp:
  cmp ah, 0x50
  jne .notDown
  add bx, 16
.notDown:
  push bx
  call isWall
  pop bx
  jnz .blocked
  mov [hero], bx
.blocked:
  mov bx, 17
  call drawCell
  xor ax, ax
  inc word [passes]
  jmp mainLoop
pace:
  ${PACES[pace] ?? pace}
  ret
readKey:
  ${KEYBOARDS[keyboard]}
  ret
isWall:
  ${LOOKS[look]}
  test al, al
  ret
drawCell:
  pusha
  mov dl, [maze + bx]
  mov ax, bx
  and bx, 15
  shr ax, 4
  imul di, ax, 320
  add di, bx
  shl di, 3
  push 0xA000
  pop es
  mov al, dl
  mov dx, 8
.row: mov cx, 8
  rep stosb
  add di, 312
  dec dx
  jnz .row
  popa
  ret
${KEY_HANDLER.routine}
hero: dw 18
passes: dw 0
scanCode: db 0
before: times 32 db 0
maze:
${ROOM.map((row) => `  db ${row.join()}`).join('\n')}
working: times 80 db 0
`;
}

export function roomLevel(storage = { bits: 8 }) {
  const grid = createGrid(16, 5);
  grid.cells.set(ROOM.flat());
  const link = { path: 'game.asm', label: 'maze', ...storage, synced: checksumOf(grid) };
  return { ...createMaze(grid, { walls: [1] }), links: [link] };
}

export function build(context, source) {
  needTool(context, 'nasm');
  return buildGame(join(scratch({ 'game.asm': source }), 'game.asm'), {});
}

/** A session of the room game at the end of `keys`. */
export async function roomSession(context, keys, variant = {}, level = roomLevel()) {
  const game = new Game(await build(context, roomGame(variant)), { loop: 'mainLoop' });
  const session = new GameSession(game, gameLevelOf(level));
  session.restart(keys);
  session.catchUp();
  return session;
}

export const BUILD_PLATFORMER =
  'cl65 -t none -g -C nrom.cfg -Wl --dbgfile,platformer.dbg -o platformer.nes platformer.s';

/** The shipped platformer's level, built by a command. */
export async function platformerLevel() {
  const name = 'room.inc';
  const bytes = readFileSync(join(PROJECT, 'examples', 'platformer', name));
  const { level } = await readLevel(
    { name, bytes, readBeside: async () => undefined },
    { label: 'level' },
  );
  const link = { path: name, label: 'level', synced: checksumOf(level.grid) };
  return { ...level, links: [link], game: { command: BUILD_PLATFORMER } };
}
