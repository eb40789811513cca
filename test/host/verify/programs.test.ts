import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadProgram } from '../../../src/host/verify/program.ts';
import { verifyProgram } from '../../../src/host/verify/verify-program.ts';
import {
  CORNERS,
  cornerTest,
  countDifferences,
  example,
  scatteredMaze,
} from '../../support/routines.ts';
import { scratch } from '../../support/scratch.ts';
import { needTool } from '../../support/tools.ts';

const SOURCE = 'maze/is-colliding.asm';
const ACCOUNTED = 'This accounts for every disagreement.';
/** One direction is a quarter of the work. */
const RIGHT = { direction: 'right' };

async function run(context, source, names = {}, level = scatteredMaze()) {
  needTool(context, 'nasm');
  const program = await loadProgram(join(scratch({ 'game.asm': source }), 'game.asm'));
  return verifyProgram({ level, program, names });
}

/** A routine in another style than the example's: `hit` sets the carry for a wall at BX, AX. */
function program(body, data = 'px dw 0\npy dw 0\ngrid times 1000 db 0', origin = '0x100') {
  return `org ${origin}
start: ret
${body}
hit: pusha
${CORNERS.map(([dx, dy]) => `mov cx, ${dx}\nmov dx, ${dy}\ncall tile\njc .done`).join('\n')}
.done: popa
  ret
tile: add cx, bx
  add dx, ax
  shr cx, 3
  shr dx, 3
  imul si, dx, 40
  add si, cx
  mov cl, [grid + si]
  dec cl
  cmp cl, 12
  ret
here: mov bx, [px]
  mov ax, [py]
  jmp hit
${data}
`;
}
const NAMES = { routine: 'probe', x: 'px', y: 'py', table: 'grid' };

describe('planted faults', () => {
  const faults = {
    'a missing corner': {
      source: () => example('maze/is-colliding-faulty.asm'),
      like: { probes: CORNERS.slice(0, 3) },
      says: 'Probes 4,4 4,11 and 11,4; never probes 11,11.',
    },
    'the x offset added to y': {
      edit: ['[cornerOffsets + si + 2]', '[cornerOffsets + si]'],
      like: { probes: [CORNERS[0], CORNERS[3]] },
      says: 'Probes 4,4 and 11,11; never probes 4,11 or 11,4.',
    },
    'a hit box one pixel too wide': {
      edit: ['11, 4,  11, 11', '12, 4,  12, 11'],
      like: { probes: [CORNERS[0], CORNERS[1], [12, 4], [12, 11]] },
      says: 'Probes 4,4 4,11 12,4 and 12,11, where the rules probe 4,4 4,11 11,4 and 11,11.',
    },
    'a wrong shift': {
      edit: ['mov cl, 3', 'mov cl, 4'],
      like: { offset: (x, y) => (y >> 4) * 40 + (x >> 4) },
      says: 'Its tileAbsPos is (y >> 4) * 40 + (x >> 4), not (y >> 3) * 40 + (x >> 3).',
    },
    'a wrong width': {
      edit: ['mov bx, MAZE_WIDTH', 'mov bx, 32'],
      like: { offset: (x, y) => (y >> 3) * 32 + (x >> 3) },
      says: 'Takes a row to be 32 cells long, not 40.',
    },
    'a missing wall byte': {
      edit: ['ja .open', 'jae .open'],
      like: { isWall: (byte) => byte >= 1 && byte <= 11 },
      says: '0x0C is not a wall.',
    },
    'a pellet taken for a wall': {
      edit: ['equ 0x0C', 'equ 0x0D'],
      like: { isWall: (byte) => byte >= 1 && byte <= 13 },
      says: '0x0D and 0x10 are walls too.',
    },
    'a table read one cell late': {
      edit: ['[mazeModel + bx]', '[mazeModel + bx + 1]'],
      like: { offset: (x, y) => (y >> 3) * 40 + (x >> 3) + 1 },
      says: 'Probes 12,4 12,11 19,4 and 19,11; never probes 4,4 4,11 11,4 or 11,11.',
    },
  };
  for (const [name, { source, edit, like, says }] of Object.entries(faults)) {
    test(`${name} is caught and explained`, async (context) => {
      const report = await run(context, source?.() ?? example(SOURCE, edit), RIGHT);
      expect(report.disagreements).toBeGreaterThan(0);
      expect(report.disagreements).toBe(countDifferences(scatteredMaze(), cornerTest(like)));
      expect(report.explanation).toContain(says);
      expect(report.explanation.at(-1)).toBe(ACCOUNTED);
    });
  }

  test('a flag that is never cleared is blamed, and no probes are made up', async (context) => {
    const report = await run(context, example(SOURCE, ['mov byte [isCollid], 0', '']), RIGHT);
    expect(report.stopsEarly).toBeGreaterThan(0);
    expect(report.observedProbes).toEqual([]);
    expect(report.explanation.at(-1)).toMatch(/depends on earlier calls/);
  });

  test('a stop that forgets velocityY shows only going up and down', async (context) => {
    const report = await run(context, example(SOURCE, ['mov word [velocityY], 0', '']));
    expect(report.tested).toBe(4 * 305 * 65);
    expect(report.first[0].direction).toBe('up');
    expect(report.explanation.join('\n')).toMatch(/^Moving up and down: never collided/m);
    expect(report.unexplained).toBe(0);
  });
});

describe('sound routines in other styles', () => {
  const setsFlag = 'probe: call here\njnc .free\nmov byte [flag], 1\n.free: ret';
  const variables = 'px dw 0\npy dw 0\n';
  const styles = {
    'the carry flag, and x and y in registers': [
      program(''),
      { routine: 'HIT', x: 'bx', y: 'AX', result: 'carry' },
    ],
    'the zero flag for a free way': [
      program('probe: call here\nsbb ax, ax\nret'),
      { result: 'zf', invert: true },
    ],
    'a register': [program('probe: call here\nsetc ah\nmov al, 7\nret'), { result: 'ah' }],
    'a byte that it never clears, among .bss variables': [
      program(setsFlag, 'section .bss\nflag resb 1\npx resw 1\npy resw 1\ngrid resb 1000'),
      { result: 'flag' },
    ],
    'a word whose low byte stays 0, with no org': [
      program(
        'probe: call here\nsetc [flag + 1]\nret',
        `flag dw 0\n${variables}grid times 1000 db 0`,
        '0',
      ),
      { result: 'flag' },
    ],
    'a boot sector that reads through segment 0': [
      program('probe: push 0\npop ds\njmp here', `${variables}grid:`, '0x7C00'),
      { result: 'cf' },
    ],
    'ruined registers, segments and flags, and a sprite that moves': [
      program(
        'probe: call here\ninc word [px]\npush 0xA000\npop ds\nmov di, ds\nmov es, di\nstd\nsti\nret',
      ),
      { result: 'carry' },
    ],
    'drawing to a buffer whose segment was never set': [
      program('probe: push 0\npop es\nmov cx, 512\nrep stosw\njmp here'),
      { result: 'carry' },
    ],
    'a working copy made by an init routine': [
      program(
        'copy: mov si, level\nmov di, grid\nmov cx, 1000\nrep movsb\nret\nprobe: jmp here',
        `${variables}level times 1000 db 0\nsection .bss\ngrid resb 1000`,
      ),
      { result: 'carry', table: 'level', init: ['copy'] },
    ],
    'a table that the init routine fills': [
      program('clear: mov di, grid\nmov cx, 1000\nmov al, 1\nrep stosb\nret\nprobe: jmp here'),
      { result: 'carry', init: ['clear'] },
    ],
    'velocities that are neighbouring bytes': [
      program(
        'probe: call here\njnc .free\nmov word [hero], 0\n.free: ret',
        `dirX equ 0\ndirY equ 1\nhero dw 0\n${variables}grid:`,
      ),
      { velocity: 'hero+dirY' },
    ],
    'a velocity whose sibling it leaves alone': [
      program(
        'probe: call here\njnc .free\nmov word [velX], 0\n.free: ret',
        `velX dw 0\nvelY dw 0\n${variables}grid:`,
      ),
      { velocity: 'velX' },
    ],
    'the fields of a struc, through a pointer': [
      program(
        'probe: mov bx, [si + A.x]\nmov ax, [si + A.y]\ncall hit\njnc .free\nmov word [si + A.vx], 0\n.free: ret',
        `struc A\n.x resw 1\n.y resw 1\n.vx resw 1\n.vy resw 1\nendstruc\nhero times A_size db 0\n${variables}grid:`,
      ),
      { x: 'hero+A.x', y: 'hero + 2', velocity: 'hero+a.vx', set: ['si=hero'] },
    ],
  };
  for (const [name, [source, names]] of Object.entries(styles)) {
    test(`${name}`, async (context) => {
      const report = await run(context, source, { ...NAMES, ...names });
      expect(report).toMatchObject({ tested: 305 * 65, disagreements: 0, observedProbes: CORNERS });
    });
  }

  test('a routine that adds the velocity is given the position before the move', async (context) => {
    const source = example(
      SOURCE,
      ['pacManNextPos', 'pos'],
      ['mov ax, [posX]', 'mov ax, [posX]\nadd ax, [velocityX]'],
      ['mov ax, [posY]', 'mov ax, [posY]\nadd ax, [velocityY]'],
    );
    const report = await run(context, source, { x: 'posX', y: 'posY' });
    expect(report).toMatchObject({ disagreements: 0, observedProbes: CORNERS });
    expect(report.explanation[0]).toMatch(/^Adds the velocity itself/);
  });

  test('a table of words after a header', async (context) => {
    const source = example(SOURCE, [
      'mov al, [mazeModel + bx]',
      'shl bx, 1\nmov al, [mazeModel + bx + 6]',
    ]);
    const level = { ...scatteredMaze(), table: { bits: 16, skip: 3 } };
    expect(await run(context, source, RIGHT, level)).toMatchObject({ disagreements: 0 });
  });

  test('probes for each direction, told by a heading', async (context) => {
    const source = program(
      `probe: movzx si, byte [dir]\nshl si, 2\nmov bx, [px]\nmov ax, [py]
       mov cx, [ahead + si]\nmov dx, [ahead + si + 2]\njmp tile`,
      `ahead dw 11, 8,  8, 4,  4, 8,  8, 11\nDOWN equ 3\ndir db 0\n${variables}grid:`,
    );
    const probes = { left: [[4, 8]], right: [[11, 8]], up: [[8, 4]], down: [[8, 11]] };
    const names = { ...NAMES, result: 'carry' };
    const level = scatteredMaze({ probes });
    await expect(run(context, source, names, level)).rejects.toThrow(/add --velocity, --heading/);
    const report = await run(context, source, { ...names, heading: 'dir=2,0,1,DOWN' }, level);
    expect(report).toMatchObject({
      tested: 4 * 305 * 65,
      disagreements: 0,
      observedProbes: probes,
    });
  });
});

describe("a table in the game's own form", () => {
  const names = { routine: 'here', x: 'px', y: 'py', result: 'carry' };
  const linked = (link) => ({ ...scatteredMaze(), links: [{ path: 'game.asm', ...link }] });

  test('a linked table is found by its label, and stored by columns', async (context) => {
    const source = program('').replace(
      'imul si, dx, 40\n  add si, cx',
      'imul si, cx, 10\n  add si, dx',
    );
    const report = await run(context, source, names, linked({ label: 'grid', byColumns: true }));
    expect(report).toMatchObject({ disagreements: 0, observedProbes: CORNERS });
  });

  test('cells of one bit fill each declared word from its top', async (context) => {
    const read = 'mov si, dx\nadd si, si\nmov dx, [grid + si]\nshl dx, cl\nadd dx, dx\nret';
    const source = program('', 'px dw 0\npy dw 0\ngrid times 10 dw 0').replace(
      /imul si[^]*?ret/,
      read,
    );
    const maze = scatteredMaze({ walls: [1] }, 16);
    const cells = maze.grid.cells.map((value) => Number(value >= 1 && value <= 12));
    const level = { ...maze, grid: { ...maze.grid, cells }, table: { bits: 1 } };
    const report = await run(context, source, { ...names, table: 'grid' }, level);
    expect(report).toMatchObject({ disagreements: 0, observedProbes: CORNERS });
  });

  test('a packed one is packed, for the set-up to unpack', async (context) => {
    const unpack = `unpack: mov si, runs\nmov di, grid\nxor cx, cx
      .run: lodsw\nmov cl, al\nmov al, ah\nrep stosb\ncmp di, grid + 400\njb .run\nret`;
    const data = 'px dw 0\npy dw 0\nruns times 400 db 1, 0\ngrid times 1000 db 0';
    const level = linked({ label: 'runs', packed: 'pairs' });
    const report = await run(context, program(unpack, data), { ...names, init: ['unpack'] }, level);
    expect(report).toMatchObject({ disagreements: 0, observedProbes: CORNERS });
  });
});

test('set-up gets past a title that looks for a key without waiting', async (context) => {
  const title = 'start: mov ah, 1\nint 0x16\njz start\nplay: jmp play';
  const names = { ...NAMES, routine: 'here', result: 'carry', runTo: 'play' };
  const report = await run(context, program('').replace('start: ret', title), names);
  expect(report.disagreements).toBe(0);
});

describe('routines that read the screen', () => {
  /** Draws each wall as a 4x4 dot in colour 9, in the middle of its tile. */
  const game = (probes) => `org 0x100
start: mov ax, 0x13
  int 0x10
  xor ax, ax
  int 0x16
  xor dx, dx
.row: xor cx, cx
.pixel: mov ax, cx
  mov bx, dx
  sub al, 2
  sub bl, 2
  or al, bl
  test al, 4
  jnz .next
  mov si, dx
  shr si, 3
  imul si, 40
  mov bx, cx
  shr bx, 3
  mov al, [grid + si + bx]
  dec al
  cmp al, 12
  jae .next
  mov ax, 0x0C09
  int 0x10
.next: inc cx
  cmp cx, 320
  jb .pixel
  inc dx
  cmp dx, 80
  jb .row
play: jmp play
probe:
${probes.map(([x, y]) => `mov ax, ${y * 320 + x}\ncall pixel\nje .done`).join('\n')}
.done: ret
pixel: add ax, [spot]
  xor dx, dx
  mov cx, 320
  div cx
  mov cx, dx
  mov dx, ax
  mov ah, 0x0D
  int 0x10
  cmp al, 9
  ret
spot dw 0
grid times 400 db 0
`;
  const names = { routine: 'probe', position: 'spot', result: 'zero' };
  const played = { ...names, table: 'grid', runTo: 'play' };

  test('art that does not fill its tile is no disagreement', async (context) => {
    const report = await run(context, game(CORNERS), played);
    expect(report).toMatchObject({ tested: 305 * 65, disagreements: 0, observedProbes: CORNERS });
    expect(report.observedRules).toEqual({ reads: 'pixels', wallColours: ['0x09'] });
  });

  test('a single probe is found, and so is what it misses', async (context) => {
    const level = scatteredMaze();
    const report = await run(context, game([[8, 8]]), { ...played, startKeys: 'Space' }, level);
    const inDot = (x, y) => ((x - 2) & 4) === 0 && ((y - 2) & 4) === 0;
    const hits = (probes, x, y) =>
      cornerTest({ probes: probes.filter(([dx, dy]) => inDot(x + dx, y + dy)) })(
        level.grid.cells,
        x,
        y,
      );
    let differences = 0;
    for (let y = 0; y < 65; y++) {
      for (let x = 0; x < 305; x++) differences += hits(CORNERS, x, y) !== hits([[8, 8]], x, y);
    }
    expect(report).toMatchObject({
      disagreements: differences,
      unexplained: 0,
      observedProbes: [[8, 8]],
    });
  });

  test('a program that draws nothing is given the level to read', async (context) => {
    const level = scatteredMaze({ reads: 'pixels', wallColours: ['0x01-0xFF'] });
    const source = game(CORNERS).replace('cmp al, 9', 'cmp al, 1\nsbb al, al');
    const report = await run(context, source, names, level);
    expect(report).toMatchObject({ disagreements: 0, observedProbes: CORNERS });
    const blind = await run(context, source.replace('cmp al, 1\n', 'stc\n'), names, level);
    expect(blind.passesThrough).toBeGreaterThan(0);
  });

  test('a label that is never come to is named, with where the game is', async (context) => {
    const running = run(context, game(CORNERS), { ...played, runTo: 'pixel' });
    await expect(running).rejects.toThrow(/does not come to pixel .* it is in play/);
  });
});

describe('a routine that refuses positions off the grid', () => {
  const source = (hit = 'here') =>
    program(`probe: mov ax, [px]\nmov bx, [py]\nadd ax, 4\nadd bx, 4
      test al, 7\njz ${hit}\ntest bl, 7\njz here\nstc\nret\nfree: clc\nret`);
  const names = { ...NAMES, result: 'carry' };
  const level = scatteredMaze({ alignedTurns: true, start: [4, 4] });

  test('is sound where turns are aligned', async (context) => {
    const report = await run(context, source(), names, level);
    expect(report).toMatchObject({ tested: 8 * 305 + 38 * 65, disagreements: 0, unexplained: 0 });
    expect(report.observedRules).toBeUndefined();
    expect((await run(context, source(), names)).stopsEarly).toBeGreaterThan(0);
  });

  test('is still blamed for a fault on the grid', async (context) => {
    expect((await run(context, source('free'), names, level)).passesThrough).toBeGreaterThan(0);
  });
});

describe('routines that give no answer', () => {
  const at = 'at 100,30, moving right on the level';
  const stops = {
    'jmp $': `did not return ${at}`,
    hlt: `halted the processor ${at}`,
    'sti\nhlt': `halted the processor ${at}`,
    'mov ah, 0x4C\nint 0x21': `exited in trouble+2 ${at}`,
    'int 0x33': `uses int 33h, which this machine lacks, in trouble ${at}`,
    'int 0x16': `waited for a key in trouble ${at}`,
    'xor cx, cx\ndiv cx': `too large for its register in trouble+2 ${at}`,
    ud2: `no instruction in trouble ${at}`,
    'pop ax\nret': `ran off to 0192:0000 ${at}. Check that each push has its pop`,
    'jmp 0xFFFF:0': `ran off to FFFF:0000 ${at}`,
    'out 0x61, al\njmp trouble': `did not return ${at}`,
  };
  for (const [code, message] of Object.entries(stops)) {
    test(`${code.replaceAll('\n', '; ')} is stopped at its position`, async (context) => {
      const body = `probe: cmp word [px], 100\njne here\ncmp word [py], 30\njne here\ntrouble: ${code}`;
      const running = run(context, program(body), { ...NAMES, result: 'carry' });
      await expect(running).rejects.toThrow(message);
    });
  }

  test("one that breaks on a byte that the level lacks is watched on the level's", async (context) => {
    const source = example(SOURCE, [
      'cmp al, FIRST_WALL',
      'cmp al, 0x80\nje $\ncmp al, FIRST_WALL',
    ]);
    const report = await run(context, source, RIGHT);
    expect(report).toMatchObject({ disagreements: 0, observedProbes: CORNERS });
    expect(report.explanation[0]).toMatch(/own bytes .* did not return .* full of 0x80/);
  });
});

describe('wrong names', () => {
  const mistakes = [
    [{ routine: 'isColiding' }, /no symbol "isColiding" for --routine. Near matches: isColliding/],
    [{ table: 'MAZE_WIDTH' }, /MAZE_WIDTH for --table is the constant 40, not an address/],
    [{ table: 'cornerOffsets' }, /no room for the level's 400 bytes: .* into pacManNextPosX/],
    [{ x: 'corner0+corner1' }, /adds one address to another/],
    [{ heading: 'isCollid=1,2' }, /--heading takes NAME=LEFT,RIGHT,UP,DOWN/],
  ];
  for (const [names, message] of mistakes) {
    test(`${JSON.stringify(names)} is refused`, async (context) => {
      await expect(run(context, example(SOURCE), names)).rejects.toThrow(message);
    });
  }

  test('a table that the routine does not read gets a hint', async (context) => {
    const source = `${example(SOURCE)}mazeModelStart: times 1000 db 0\n`;
    const { explanation } = await run(context, source, { table: 'mazeModelStart' });
    expect(explanation.at(-1)).toMatch(/give the copy as --table \(mazeModel\b/);
  });
});
