import { ZF } from './cpu/flags.ts';
import { KEYS } from './keys.ts';
import { BIOS } from './layout.ts';
import { type Calls, type Pc, type Registers, sleep } from './pc.ts';

const EXTENDED = 0xe0;
const RELEASED = 0x80;
/** The least time between two scan codes, as in DOSBox. */
const GAP_SECONDS = 0.0003;
const MOST_SCAN_CODES = 32;

/** The bit of each in the BIOS's record of the shift keys. */
const SHIFT_BITS: Record<number, number> = { 0x36: 1, 0x2a: 2, 0x1d: 4, 0x38: 8 };
const [SHIFTS, CONTROL, ALT] = [3, 4, 8];
const AFTER_EXTENDED = 2;

/** The BIOS's ring of keys, as offsets from its segment. */
const [RING_BASE, RING_START, RING_END] = [0x400, 0x1e, 0x3e];
const following = (offset: number) => (offset + 2 >= RING_END ? RING_START : offset + 2);

export function resetKeyboard({ memory }: Pc): void {
  memory.set(BIOS.keyHead, 2, RING_START);
  memory.set(BIOS.keyTail, 2, RING_START);
  memory.set(BIOS.keyboardFlags, 1, 0x10);
}

export function sendKey({ devices }: Pc, name: string, down: boolean): void {
  const key = KEYS.find((each) => each.name === name);
  if (!key) throw new RangeError(`A PC has no key called ${name}`);
  // A keyboard does not queue a repeat behind itself.
  if (down && devices.scanCodes.at(-1) === key.scanCode) return;
  const codes = [...(key.extended ? [EXTENDED] : []), key.scanCode | (down ? 0 : RELEASED)];
  if (devices.scanCodes.length < MOST_SCAN_CODES) {
    devices.scanCodes = [...devices.scanCodes, ...codes];
  }
}

/** When the next scan code may reach the port. */
export function nextScanCodeAt({ devices }: Pc): number {
  const free = devices.scanCodes.length > 0 && !devices.scanCodeUnread;
  return free ? devices.nextScanCodeAt : Infinity;
}

export function latchScanCode({ devices }: Pc): void {
  [devices.scanCode, ...devices.scanCodes] = devices.scanCodes;
  devices.scanCodeUnread = devices.keyInterrupt = true;
}

export function readScanCode({ cpu, devices, cyclesPerSecond }: Pc): number {
  if (devices.scanCodeUnread) {
    devices.scanCodeUnread = false;
    devices.nextScanCodeAt = cpu.cycle + Math.ceil(GAP_SECONDS * cyclesPerSecond);
    cpu.stop();
  }
  return devices.scanCode;
}

function addKey({ memory }: Pc, key: number): boolean {
  const tail = memory.get(BIOS.keyTail, 2);
  if (following(tail) === memory.get(BIOS.keyHead, 2)) return false;
  memory.set(RING_BASE + tail, 2, key);
  memory.set(BIOS.keyTail, 2, following(tail));
  return true;
}

/** The BIOS's part of a keyboard interrupt. It takes no time, so the next code may follow at once. */
export function takeScanCode(pc: Pc): void {
  const { memory, devices } = pc;
  const { scanCode: code } = devices;
  devices.scanCodeUnread = false;
  const flags = memory.get(BIOS.keyboardFlags, 1);
  memory.set(
    BIOS.keyboardFlags,
    1,
    (flags & ~AFTER_EXTENDED) | (code === EXTENDED ? AFTER_EXTENDED : 0),
  );
  const shifts = memory.get(BIOS.shifts, 1);
  const bit = SHIFT_BITS[code & ~RELEASED];
  if (bit) return memory.set(BIOS.shifts, 1, code & RELEASED ? shifts & ~bit : shifts | bit);
  const key = KEYS.find(({ scanCode }) => scanCode === code);
  if (!key) return;
  let character = shifts & SHIFTS ? key.shifted : key.plain;
  if (shifts & CONTROL && character >= 0x40) character &= 0x1f;
  if (shifts & ALT) character = 0;
  if (key.extended && flags & AFTER_EXTENDED) character = EXTENDED;
  addKey(pc, (code << 8) | character);
}

/** The scan code and the character. Only the newer calls tell the grey keys from the number pad. */
export function peekKey({ memory }: Pc, newer = false): number | undefined {
  const head = memory.get(BIOS.keyHead, 2);
  if (head === memory.get(BIOS.keyTail, 2)) return undefined;
  const key = memory.get(RING_BASE + head, 2);
  return !newer && (key & 0xff) === EXTENDED && key > 0xff ? key & 0xff00 : key;
}

export function takeKey(pc: Pc, newer = false): number | undefined {
  const { memory } = pc;
  const key = peekKey(pc, newer);
  if (key !== undefined) memory.set(BIOS.keyHead, 2, following(memory.get(BIOS.keyHead, 2)));
  return key;
}

function read(pc: Pc, registers: Registers): void {
  const key = takeKey(pc, registers.ah !== 0);
  if (key === undefined) sleep(pc, 'key');
  else registers.ax = key;
}

function look(pc: Pc, registers: Registers): void {
  const key = peekKey(pc, registers.ah !== 1);
  registers.flag(ZF, key === undefined);
  if (key !== undefined) registers.ax = key;
}

/** int 16h. */
export const KEYBOARD_CALLS: Calls = {
  0x00: read,
  0x01: look,
  0x02: ({ memory }, r) => (r.al = memory.get(BIOS.shifts, 1)),
  // The rate of repeats is that of the user's own keyboard.
  0x03() {},
  0x05: (pc, r) => (r.al = addKey(pc, r.cx) ? 0 : 1),
  0x10: read,
  0x11: look,
  0x12: ({ memory }, r) => (r.ax = memory.get(BIOS.shifts, 1)),
};
