import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { buildGame } from '../../src/host/build/build-game.ts';
import { createMachine } from '../../src/machines/create-machine.ts';
import { CLI, PROJECT } from '../../test/support/cli.ts';
import { runDosbox } from '../../test/support/dos.ts';
import { ms, type Suite, timeCall, timeProcess } from '../suite.ts';

const FRAMES = 1000;
const TIMES_AS_FAST = 2;

/** A frame loop. It ends a frame later than `run` stops, and DOSBox runs it to that end. */
const gameOf = (frame: string) => `org 0x100
  mov ax, 0x13
  int 0x10
  push 0xA000
  pop es
top:
  ${frame}
  dec word [left]
  jns top
  int 0x20
left dw ${FRAMES}
art times 256 db 0, 9, 9, 0`;

const SPRITES = `xor di, di
  mov bx, 5
.sprite: mov si, art
  mov dx, 16
.row: mov cx, 16
.pixel: lodsb
  test al, al
  jz .clear
  mov [es:di], al
.clear: inc di
  loop .pixel
  add di, 320 - 16
  dec dx
  jnz .row
  dec bx
  jnz .sprite`;
const COPY = 'xor si, si\nxor di, di\nmov cx, 32000\nrep movsw';
const DELAY = 'mov cx, 60000\n.delay: nop\nloop .delay';
const ARITHMETIC = 'mov cx, 20000\n.sum: add ax, cx\nxor bx, ax\nshl bx, 1\nsub si, bx\nloop .sum';

const GAMES = {
  'a screen copy, five sprites and a delay loop': [COPY, SPRITES, DELAY].join('\n'),
  'a screen copy and five sprites, with no delay': [COPY, SPRITES].join('\n'),
};

export default (async function machine(report, folder) {
  const dosbox = which.sync('dosbox', { nothrow: true });
  const inDosbox = (command: string) => timeCall(() => runDosbox(dosbox, folder, command), 3);
  const dosboxStart = dosbox ? inDosbox('rem') : NaN;

  /** Whole processes, each less the time that it takes to start and do nothing. */
  async function race(frame: string) {
    writeFileSync(join(folder, 'game.asm'), gameOf(frame));
    writeFileSync(join(folder, 'GAME.COM'), (await buildGame(join(folder, 'game.asm'))).binary);
    const play = (keys: string) => {
      const args = ['run', 'game.asm', '--loop', 'top', '--keys', keys];
      return timeProcess([process.execPath, CLI, ...args], folder, 3).time;
    };
    return [play(`.*${FRAMES}`) - play('.'), dosbox ? inDosbox('GAME.COM') - dosboxStart : NaN];
  }

  for (const [name, frame] of Object.entries(GAMES)) {
    const [ours, theirs] = await race(frame);
    const goal = theirs / TIMES_AS_FAST;
    report({
      work: `1,000 frames of ${name} (dosbox at cycles=max: ${ms(theirs)})`,
      result: ms(ours),
      ...(dosbox && { goal: ms(goal), met: ours <= goal }),
    });
  }
  const millions = (time: number) => ((FRAMES * 100_000) / time / 1000).toFixed(0);
  const [ours, theirs] = await race(ARITHMETIC);
  report({
    work: `A plain arithmetic loop (dosbox at cycles=max: ${millions(theirs)})`,
    result: `${millions(ours)} million instructions a second`,
    ...(dosbox && { goal: millions(theirs / TIMES_AS_FAST), met: ours <= theirs / TIMES_AS_FAST }),
  });

  const pacman = await buildGame(join(PROJECT, 'examples', 'pacman', 'pacman.asm'));
  const played = createMachine(pacman);
  played.keyDown('Left');
  played.run({ cycle: played.cyclesPerSecond });
  const [start, count] = [played.snapshot(), 200];
  let [saving, restoring, bytes] = [0, 0, 0];
  for (let round = 0; round < count; round++) {
    played.run({ cycle: played.cycle + played.cyclesPerSecond / 30 });
    saving += timeCall(() => (bytes += played.snapshot().size), 1);
    restoring += timeCall(() => played.restore(start), 1);
  }
  report({
    work: 'A snapshot of the example game after a frame, and a restore',
    result: `${(saving / count).toFixed(3)} ms and ${(restoring / count).toFixed(3)} ms, ${Math.round(bytes / count / 1000)} kB`,
    goal: '1 ms',
    met: Math.max(saving, restoring) / count < 1,
  });
} satisfies Suite);
