import { CF } from './cpu/flags.ts';
import { ES } from './cpu/registers.ts';
import { DOS_CALLS, exit } from './dos-calls.ts';
import { print } from './dos-console.ts';
import { KEYBOARD_CALLS, takeScanCode } from './keyboard.ts';
import { BIOS, BIOS_SEGMENT, handlerOf, SECTOR_SIZE } from './layout.ts';
import { ADDRESS_MASK } from './memory.ts';
import { asHex, type Calls, Ended, lack, type Pc, type Registers, sleep } from './pc.ts';
import { bcd, countTick, timeOfDay } from './timer.ts';
import { VIDEO_CALLS } from './video-calls.ts';

export const [TIMER_VECTOR, KEYBOARD_VECTOR, USER_TIMER_VECTOR] = [0x08, 0x09, 0x1c];
const [LAST_VIDEO_CALL, VESA, LAST_KEYBOARD_CALL, LAST_CLOCK_CALL] = [0x1c, 0x4f, 0x12, 0x0f];
const [HEADS, SECTORS_A_TRACK] = [2, 18];

/** Whether the game has put its own handler on an interrupt. */
export function isHooked({ memory }: Pc, vector: number): boolean {
  return memory.get(vector * 4, 4) !== ((BIOS_SEGMENT << 16) | handlerOf(vector));
}

function diskStatus(r: Registers, status: number): void {
  r.ah = status;
  r.flag(CF, status !== 0);
}

/** int 13h. A boot sector's own file is a floppy disk that cannot be written. */
const DISK_CALLS: Calls = {
  0x00: (_, r) => diskStatus(r, 0),
  0x02({ cpu, game }, r) {
    const start = ((r.ch * HEADS + r.dh) * SECTORS_A_TRACK + (r.cl & 63) - 1) * SECTOR_SIZE;
    const to = cpu.linear(ES, r.bx);
    for (let at = 0; at < r.al * SECTOR_SIZE; at++) {
      cpu.store((to + at) & ADDRESS_MASK, 1, game.binary[start + at] ?? 0);
    }
    diskStatus(r, 0);
  },
  0x03: (_, r) => diskStatus(r, 3),
};

/** int 15h. */
const SYSTEM_CALLS: Calls = {
  0x86(pc, r) {
    const { cpu, devices, cyclesPerSecond } = pc;
    if (devices.waitingAt !== cpu.current.address) {
      devices.wakeAt = cpu.cycle + Math.round(((r.cx * 0x10000 + r.dx) * cyclesPerSecond) / 1e6);
    }
    if (cpu.cycle < devices.wakeAt) sleep(pc, 'time');
    else r.flag(CF, false);
  },
};

/** int 1Ah. */
const CLOCK_CALLS: Calls = {
  0x00({ memory }, r) {
    r.al = 0;
    r.cx = memory.get(BIOS.ticks + 2, 2);
    r.dx = memory.get(BIOS.ticks, 2);
  },
  0x01: ({ memory }, r) => memory.set(BIOS.ticks, 4, (r.cx << 16) | r.dx),
  0x02(pc, r) {
    const { hour, minute, second } = timeOfDay(pc);
    [r.ch, r.cl, r.dh, r.dl] = [hour, minute, second, 0].map(bcd);
    r.flag(CF, false);
  },
  0x04(_, r) {
    [r.cx, r.dx] = [0x2001, 0x0101];
    r.flag(CF, false);
  },
};

const byNumber =
  (vector: number, calls: Calls) =>
  (pc: Pc, r: Registers): void =>
    (calls[r.ah] ?? lack(`int ${asHex(vector)} with ah=${asHex(r.ah)}`))(pc, r);

const video = byNumber(0x10, VIDEO_CALLS);
const keyboard = byNumber(0x16, KEYBOARD_CALLS);
const clock = byNumber(0x1a, CLOCK_CALLS);

function restart(): never {
  throw new Ended('exit', 'restarted the computer');
}

/** What the BIOS and DOS do for each interrupt. */
export const SERVICES: Calls = {
  0x03() {},
  0x04() {},
  [TIMER_VECTOR](pc) {
    countTick(pc);
    pc.devices.inService &= ~1;
    pc.cpu.stop();
  },
  [KEYBOARD_VECTOR](pc) {
    takeScanCode(pc);
    pc.devices.inService &= ~2;
    pc.cpu.stop();
  },
  // A number that no BIOS has is a slip in the game, which DOSBox lets pass.
  0x10: (pc, r) => (r.ah <= LAST_VIDEO_CALL || r.ah === VESA) && video(pc, r),
  0x11: ({ memory }, r) => (r.ax = memory.get(BIOS.equipment, 2)),
  0x12: ({ memory }, r) => (r.ax = memory.get(BIOS.kilobytes, 2)),
  0x13: byNumber(0x13, DISK_CALLS),
  0x15: byNumber(0x15, SYSTEM_CALLS),
  0x16: (pc, r) => r.ah <= LAST_KEYBOARD_CALL && keyboard(pc, r),
  0x18: restart,
  0x19: restart,
  0x1a: (pc, r) => r.ah <= LAST_CLOCK_CALL && clock(pc, r),
  [USER_TIMER_VECTOR]() {},
  0x20: exit,
  0x21: byNumber(0x21, DOS_CALLS),
  0x27: exit,
  0x29: (pc, r) => print(pc, r.al),
};
