import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { buildGame } from '../../../src/host/build/build-game.ts';
import { createMachine } from '../../../src/machines/create-machine.ts';
import { machineOf } from '../../support/dos.ts';
import { scratch } from '../../support/scratch.ts';

const SECOND = 3_000_000;
const com = (context, body, files?) => machineOf(context, `org 0x100\n${body}`, files);
const registerOf = (machine, name) => machine.registers().find((each) => each.name === name).value;
const stateOf = (machine) => [machine.cycle, machine.fingerprint(), machine.depth, machine.ending];

/** A fast timer and a keyboard handler that both count, around whatever the game does. */
const withHandlers = (body) => `
  mov ax, 0x251C
  mov dx, tick
  int 0x21
  mov ax, 0x2509
  mov dx, key
  int 0x21
  mov al, 0x34
  out 0x43, al
  mov al, 0
  out 0x40, al
  mov al, 8
  out 0x40, al
top: inc word [frames]
  ${body}
  jmp top
tick: inc word [cs:ticks]
  add [cs:seen], cx
  iret
key: push ax
  in al, 0x60
  shl dword [cs:codes], 8
  mov [cs:codes], al
  mov al, 0x20
  out 0x20, al
  pop ax
  iret
now: push bx
  mov bx, [ticks]
  mov ax, bx
  pop bx
  ret
frames dw 0
ticks dw 0
seen dw 0
count dw 0
due dd 0
codes dd 0`;

const WAITS = {
  'loop $': 'mov cx, 9000\nloop $',
  'a count down': 'mov ecx, 7000\n.a: nop\nnop\ndec ecx\njnz .a',
  'a count up to a register': 'xor cx, cx\nmov dx, 9001\n.a: add cx, 3\ncmp cx, dx\njb .a',
  'a signed count': 'mov cx, -4000\n.a: cmp cx, 3000\njg .b\ninc cx\njmp .a\n.b:',
  'a count in memory': 'mov word [count], 5000\n.a: dec word [count]\njnz .a',
  'the BIOS clock': 'mov ah, 0\nint 0x1A\nmov bx, dx\n.a: mov ah, 0\nint 0x1A\ncmp dx, bx\nje .a',
  'a routine that reads a tick': 'call now\nmov dx, ax\n.a: call now\ncmp ax, dx\nje .a',
  retrace: 'mov dx, 0x3DA\n.a: in al, dx\ntest al, 8\njz .a\n.b: in al, dx\nand al, 8\njnz .b',
  'int 15h': 'mov ah, 0x86\nxor cx, cx\nmov dx, 5000\nint 0x15',
  hlt: 'hlt',
  rdtsc: 'rdtsc\nadd eax, 9000\nmov [due], eax\n.a: rdtsc\ncmp eax, [due]\njb .a',
  'rdtsc less a start': 'rdtsc\nmov ebx, eax\n.a: rdtsc\nsub eax, ebx\ncmp eax, 9000\njl .a',
};
/** These look like waits, but every pass counts. */
const WORK = {
  'a count on the stack': 'push 900\n.a: pop ax\ndec ax\npush ax\nmov ax, 0\njnz .a\npop ax',
  'two counters': 'mov cx, 900\n.a: inc dx\nloop .a',
  parity: 'mov cx, 900\n.a: sub cx, 3\njp .a',
  'every scan line': 'mov dx, 0x3DA\n.a: in al, dx\ntest al, 1\njz .a',
  'a long copy': 'push 0xA000\npop es\nmov cx, 30000\nmov ax, [frames]\nrep stosw',
};

describe('time', () => {
  for (const [name, body] of Object.entries({ ...WAITS, ...WORK })) {
    test(`${name}: no state shows how a run was cut, or what was passed over`, async (context) => {
      const { game } = await com(context, withHandlers(body));
      const play = (cuts, listener?) => {
        const machine = createMachine(game);
        machine.listen(listener);
        return [70_001, 140_000].map((end) => {
          for (const cycle of cuts) machine.run({ cycle: Math.min(cycle, end) });
          machine.run({ cycle: end });
          machine.keyDown('Left');
          return stateOf(machine);
        });
      };
      const everyPass = play([], { instruction() {} });
      const cuts = fc.array(fc.noBias(fc.nat(140_000)), { maxLength: 30 });
      const same = (list) => {
        expect(play(list.sort((a, b) => a - b))).toEqual(everyPass);
      };
      fc.assert(fc.property(cuts, same), { numRuns: 6, examples: [[[]]] });
    });
  }

  test('any counting loop ends just when it would if every pass were run', async (context) => {
    const { game, at } = await com(context, 'start: times 200 nop\nint 0x20');
    const byte = fc.noBias(fc.nat(255));
    const word = fc.tuple(byte, fc.constantFrom(0, 0, 1, 0x7f, 0x80, 0xff));
    const piece = fc.oneof(
      fc.constantFrom([0x90], [0x43], [0x4b], [0x09, 0xdb], [0x39, 0xd3], [0x3b, 0x1f]), // nop, inc, dec, or, cmp
      fc.nat(9).map((by) => [0x83, 0xc3, by - 4]), // add bx, by
      word.map((limit) => [0x81, 0xfb, ...limit]), // cmp bx, limit
      fc.nat(15).map((condition) => [0x70 + condition, 60]), // a jump out
    );
    const parts = [word, fc.array(piece, { minLength: 1, maxLength: 4 }), fc.nat(15)] as const;
    const [quick, slow] = [createMachine(game), createMachine(game)];
    const loaded = quick.snapshot();
    slow.listen({ instruction() {} });
    const same = (start, pieces, condition) => {
      const body = pieces.flat();
      const code = Uint8Array.of(0xbb, ...start, ...body, 0x70 + condition, -body.length - 2);
      const [ours, plain] = [quick, slow].map((machine) => {
        machine.restore(loaded);
        machine.write(at('start'), code);
        machine.run({ cycle: 6000 });
        return stateOf(machine);
      });
      expect(ours).toEqual(plain);
    };
    const looksAtTable = [[0, 2], [[0x4b], [0x3b, 0x1f]], 7] as never;
    fc.assert(fc.property(...parts, same), { numRuns: 1000, examples: [looksAtTable] });
  });

  test('a delay loop and a wait are passed over', async (context) => {
    const wait = 'push 0x40\npop ds\n.a: cmp word [0x6C], 0\njne .a';
    const { machine } = await com(context, `start: mov ecx, 2000000000\n.b: a32 loop .b\n${wait}`);
    let reads = 0;
    machine.listen({ read: () => reads++ });
    machine.run({ cycle: 2e9 + 10 * SECOND });
    expect(registerOf(machine, 'cx')).toBe(0);
    expect(reads).toBeGreaterThan(182);
    expect(reads).toBeLessThan(SECOND / 20);
  });
});

describe('stops', () => {
  test('a breakpoint is met once a pass, whatever interrupts come on it', async (context) => {
    const { machine, at } = await com(context, withHandlers('mov cx, 700\nloop $'));
    for (let pass = 0; pass < 200; pass++) {
      expect(machine.run({ cycle: SECOND, breakpoints: [at('top')] })).toBe('breakpoint');
      expect(machine.peek(at('frames'), 2)).toBe(pass);
      if (pass === 100) machine.keyDown('Left');
      if (pass === 150) machine.keyUp('Left');
    }
    expect(machine.handlesKeys).toBe(true);
    expect(machine.peek(at('codes'), 4)).toBe(0xe04be0cb);
  });

  test('a breakpoint is met in a loop that has already run without it', async (context) => {
    const { machine, at } = await com(context, 'top: inc ax\nadd bx, ax\nmiddle: inc dx\njmp top');
    machine.run({ cycle: 400 });
    expect(machine.run({ cycle: 800, breakpoints: [at('middle')] })).toBe('breakpoint');
    expect(machine.cycle).toBe(402);
  });

  test('each instruction is heard once, and a pause ends the run after it', async (context) => {
    const { machine, at } = await com(
      context,
      withHandlers(`${WAITS['loop $']}\nmov ah, 0x86\nmov dx, 9000\nwait_: int 0x15`),
    );
    const heard = new Map();
    const instruction = (address) => {
      heard.set(address, (heard.get(address) ?? 0) + 1);
      if (address === at('top') && heard.get(address) === 4) machine.pause();
    };
    machine.listen({ instruction });
    expect(machine.run({ cycle: SECOND })).toBe('paused');
    expect([machine.peek(at('frames'), 2), machine.next]).toEqual([4, at('top') + 4]);
    expect([heard.get(at('top') + 7), heard.get(at('wait_'))]).toEqual([3 * 9000, 3]);
  });

  test('a key pressed when the game asks is the one that it gets', async (context) => {
    const { machine, at } = await com(context, 'cli\nmov ah, 0\nask: int 0x16\ngot: jmp got');
    expect([machine.run({ cycle: SECOND, key: true }), machine.next]).toEqual(['key', at('ask')]);
    expect(machine.run({ cycle: SECOND, step: true })).toBe('cycle');
    expect([machine.cycle, machine.waitsForKey]).toEqual([SECOND, true]);
    machine.keyDown('Shift');
    machine.keyDown('A');
    expect(machine.run({ cycle: 2 * SECOND, step: true })).toBe('step');
    expect([machine.next, registerOf(machine, 'ax')]).toEqual([at('got'), 0x1e41]);
  });

  test('calls are followed, through a routine that drops its return address', async (context) => {
    const source =
      'start: call a\nback: jmp $\na: call b\nnop\nb: call c\nc: pop ax\nin_: pop ax\nret';
    const { machine, at } = await com(context, source);
    machine.run({ cycle: 100, breakpoints: [at('in_')] });
    expect(machine.calls().map(({ routine }) => routine)).toEqual(['c', 'b', 'a'].map(at));
    expect(machine.run({ cycle: 100, depthBelow: 3 })).toBe('returned');
    expect([machine.next, machine.depth]).toEqual([at('back'), 0]);
  });

  test.for([
    ['int 0x33', 'unsupported', 'uses int 33h'],
    ['mov ah, 0x4B\nint 0x21', 'unsupported', 'int 21h with ah=4Bh'],
    ['mov ax, 0x12\nint 0x10', 'unsupported', 'video mode 12h'],
    ['mov dx, 0x3F8\nout dx, al', 'unsupported', 'port 3F8h'],
    ['nop\nfld1', 'unsupported', 'floating-point'],
    ['xor cx, cx\ndiv cx', 'fault', 'divided by zero'],
    ['cli\nhlt', 'halt', 'interrupts off'],
    ['out 0x61, al\nint 0x20', 'exit', 'exited'],
  ])('%j ends the game at its line', async ([code, kind, reason], context) => {
    const { machine, symbols } = await com(context, code);
    expect(machine.run({ cycle: SECOND })).toBe('ended');
    expect(machine.ending).toMatchObject({ kind, reason: expect.stringContaining(reason) });
    expect(symbols.lineAt(machine.ending.at).line).toBe(1 + code.split('\n').length);
  });
});

test('a listener hears reads, pixel reads, writes and copies, and can pause', async (context) => {
  const { machine, at } = await com(
    context,
    `mov ax, 0x13\nint 0x10\nready: push ax\nload: mov ax, [maze + 1]\nsave: mov [copy], ah
     mov si, maze\nmov di, copy\nmov cx, 2\nmove: rep movsw
     mov ah, 0x0D\nmov cx, 5\nmov dx, 206\npixel: int 0x10\nafter: jmp $
     maze db 1, 2, 3, 4\ncopy dd 0`,
  );
  machine.run({ cycle: SECOND, breakpoints: [at('ready')] });
  const heard = [];
  const hear =
    (kind) =>
    (...what) => {
      heard.push([kind, ...what]);
      if (what.at(-1) === at('pixel')) machine.pause();
    };
  machine.listen({ read: hear('read'), write: hear('write'), copy: hear('copy') });
  expect([machine.run({ cycle: SECOND }), machine.next]).toEqual(['paused', at('after')]);
  const pixel = 0xa0000 + 206 * 320 + 5 - 0x10000;
  expect(heard).toEqual([
    ['read', at('maze') + 1, 2, 0x0302, at('load')],
    ['write', at('copy'), 1, 3, at('save')],
    ['copy', at('maze'), at('copy'), 4, at('move')],
    ['read', pixel, 1, 0, at('pixel')],
  ]);
  expect(machine.screenArea(pixel)).toEqual({ x: 69, y: 1, width: 1, height: 1 });
});

describe('snapshots', () => {
  test('one gives the same future in another machine, with code that rewrites itself', async (context) => {
    const body = 'inc byte [patch + 1]\npatch: mov al, 0\nadd [count], al\nhlt';
    const { game, machine } = await com(context, withHandlers(body));
    machine.run({ cycle: 50_000 });
    const early = machine.snapshot();
    machine.run({ cycle: 200_000 });
    const late = stateOf(machine);
    for (const each of [machine, createMachine(game)]) {
      each.restore(early);
      expect(each.fingerprint()).not.toBe(late[1]);
      each.run({ cycle: 200_000 });
      expect(stateOf(each)).toEqual(late);
    }
  });

  test('code that is rewritten is run as it now stands', async (context) => {
    const source = 'mov cx, 5\ntop: add al, 1\ninc byte [top + 1]\nloop top\nint 0x20';
    const { machine } = await com(context, source);
    machine.run({ cycle: SECOND });
    expect(registerOf(machine, 'ax')).toBe(1 + 2 + 3 + 4 + 5);
  });

  test('a screen that is redrawn as it was adds nothing', async (context) => {
    const source = `push 0xA000\npop es\ntop: mov al, 7\nxor di, di\nmov cx, 64000\nrep stosb
      inc word [frames]\njmp top\nframes dw 0`;
    const { machine, at } = await com(context, source);
    const [, before, after] = [0, 1, 2].map(() => {
      machine.run({ cycle: SECOND, breakpoints: [at('top')] });
      return machine.snapshot();
    });
    expect([before.size > 64_000, after.size < 4000]).toEqual([true, true]);
    expect(machine.changesSince(before)).toEqual([{ address: at('frames'), length: 1 }]);
  });
});

test('a boot sector reads the rest of its disk', async (context) => {
  const source = `org 0x7C00\nmov ax, 0x0201\nmov bx, rest\nmov cx, 2\nint 0x13\njmp rest
    times 510 - ($ - $$) db 0\ndw 0xAA55\nrest: mov ax, 0x0E41\nint 0x10\nint 0x19`;
  const { machine, at } = await machineOf(context, source);
  machine.run({ cycle: SECOND });
  const { width, pixels } = machine.screen();
  const inked = [...pixels.keys()].filter((index) => pixels[index] === 7);
  expect([at('rest'), machine.peek(0xb8000, 1), inked.length > 0]).toEqual([0x7e00, 0x41, true]);
  expect(inked.every((index) => index % width < 8 && index < 16 * width)).toBe(true);
});

test('a game reads its own folder and nothing else, and writes nothing', async (context) => {
  const outside = scratch({ 'secret.dat': 'x' });
  const names = ['own.dat', 'link.dat', '.hid.dat', '..\\secret.dat', join(outside, 'secret.dat')];
  const calls = [...names.map((name) => [0x3d00, name]), [0x3c00, 'new.dat'], [0x4100, 'own.dat']];
  const source = calls.map(
    ([call, name], index) => `mov ax, ${call}\nmov dx, name${index}\nint 0x21
      setc [failed + ${index}]\nsection .data\nname${index} db '${name}', 0\nsection .text`,
  );
  const files = { 'own.dat': 'x', '.hid.dat': 'x' };
  const { folder, at } = await com(
    context,
    `${source.join('\n')}\nint 0x20\nfailed times 7 db 9`,
    files,
  );
  symlinkSync(join(outside, 'secret.dat'), join(folder, 'link.dat'));
  const machine = createMachine(await buildGame(join(folder, 'game.asm')));
  machine.run({ cycle: SECOND });
  expect([...machine.read(at('failed'), 7)]).toEqual([0, 1, 1, 1, 1, 1, 1]);
  expect(readdirSync(folder).sort()).toEqual(['.hid.dat', 'game.asm', 'link.dat', 'own.dat']);
});

test('any bytes run to an ending or to the time given', () => {
  const symbols = { labels: [], constants: [], lines: [] };
  const rest = { machine: 'dos', path: '', symbols, sources: [], files: [], inputs: [] } as const;
  const call = fc.tuple(fc.nat(0x62), fc.constantFrom(0x10, 0x13, 0x15, 0x16, 0x1a, 0x21));
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 6 }).map((bytes) => [...bytes]),
    call.map(([ah, vector]) => [0xb4, ah, 0xcd, vector]),
  );
  const runs = (pieces) => {
    const machine = createMachine({ ...rest, binary: Uint8Array.from(pieces.flat()) });
    expect(['ended', 'cycle']).toContain(machine.run({ cycle: 3000 }));
    expect(machine.screen().pixels.length).toBeGreaterThan(0);
  };
  fc.assert(fc.property(fc.array(piece, { minLength: 10 }), runs), { numRuns: 150 });
});
