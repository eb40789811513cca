import type { Rect } from '../../base/geometry.ts';
import { dacColour, VGA_PALETTE } from '../../graphics/vga-palette.ts';
import type { Screen, Span } from '../machine.ts';
import { AX, NONE } from './cpu/registers.ts';
import { BIOS, FONT_16, GRAPHICS_MEMORY, TEXT_MEMORY, VGA } from './layout.ts';
import { asHex, lack, type Pc } from './pc.ts';

export const GRAPHICS_MODE = 0x13;
export const [WIDTH, HEIGHT, ROWS] = [320, 200, 25];
export const TEXT_HEIGHT = 16;
const TEXT_SIZE = 0x8000;
const PALETTE_SIZE = 768;

/** Lines of the raster, counted from the first that is shown. */
const [LINES_A_SECOND, LINES, SHOWN_LINES, RETRACE_START, RETRACE_END] = [
  31469, 449, 400, 412, 414,
];
const SHOWN_PART_OF_LINE = 0.8;
const [BLANKING, RETRACE] = [1, 8];

const START_HIGH = 0x0c;
const MEMORY_MODE = 4;
const CHAINED = 8;
const ATTRIBUTE_MODE = 0x10;
const BLINK = 8;
/** Where the sixteen colours of text are in the palette. */
const TEXT_COLOURS = [0, 1, 2, 3, 4, 5, 20, 7, 56, 57, 58, 59, 60, 61, 62, 63];

const INDEXED: Record<number, number> = {
  0x3c4: VGA.sequencer,
  0x3ce: VGA.graphics,
  0x3d4: VGA.crtc,
};
const registerAt = (controller: number, index: number) => controller + 1 + (index & 0x1f);

export const isGraphics = ({ memory }: Pc) => memory.get(BIOS.mode, 1) === GRAPHICS_MODE;
export const columnsOf = ({ memory }: Pc) => ([2, 3].includes(memory.get(BIOS.mode, 1)) ? 80 : 40);

/** In a text mode each of the first 64 colours has two bits of red, of green and of blue. */
function levelOf(graphics: boolean, colour: number, channel: number): number {
  if (graphics) return (VGA_PALETTE[colour] >> (channel * 8 + 2)) & 63;
  return colour < 64
    ? ((colour >> (2 - channel)) & 1) * 42 + ((colour >> (5 - channel)) & 1) * 21
    : 0;
}

/** `mode` is the BIOS's number, with 0x80 added to keep what is on the screen. */
export function setMode(pc: Pc, number: number): void {
  const { memory, cpu } = pc;
  const mode = number & 0x7f;
  const graphics = mode === GRAPHICS_MODE;
  if (mode > 3 && !graphics) lack(`video mode ${asHex(mode)}`);
  memory.set(BIOS.mode, 1, mode);
  memory.set(BIOS.columns, 2, columnsOf(pc));
  memory.set(BIOS.pageSize, 2, graphics ? 0x2000 : mode < 2 ? 0x800 : 0x1000);
  memory.fill(BIOS.pageStart, 18, 1, 0);
  memory.set(BIOS.cursorShape, 2, 0x0607);
  memory.set(BIOS.page, 1, 0);
  memory.set(BIOS.crtcPort, 2, 0x3d4);
  memory.set(BIOS.lastRow, 1, ROWS - 1);
  memory.set(BIOS.characterHeight, 2, graphics ? 8 : TEXT_HEIGHT);
  for (let at = 0; at < PALETTE_SIZE; at++) {
    memory.set(VGA.palette + at, 1, levelOf(graphics, Math.floor(at / 3), at % 3));
  }
  memory.put(VGA.attributes, TEXT_COLOURS);
  memory.fill(VGA.sequencer, VGA.font - VGA.sequencer, 1, 0);
  memory.set(registerAt(VGA.sequencer, MEMORY_MODE), 1, graphics ? 0x0e : 0x02);
  memory.copy(FONT_16, VGA.font, 256 * TEXT_HEIGHT);
  pc.devices.blinks = true;
  if (number & 0x80) return;
  if (graphics) cpu.fill(GRAPHICS_MEMORY, 0x10000, 1, 0);
  else cpu.fill(TEXT_MEMORY, TEXT_SIZE, 2, 0x0720);
}

export function setStart({ memory }: Pc, start: number): void {
  memory.put(registerAt(VGA.crtc, START_HIGH), [start >> 8, start & 0xff]);
}

export function screenMemory(pc: Pc): Span {
  const at = registerAt(VGA.crtc, START_HIGH);
  const start = (pc.memory.get(at, 1) << 8) | pc.memory.get(at + 1, 1);
  return isGraphics(pc)
    ? { address: GRAPHICS_MEMORY + ((start * 4) & 0xffff), length: WIDTH * HEIGHT }
    : { address: TEXT_MEMORY + ((start * 2) % TEXT_SIZE), length: columnsOf(pc) * ROWS * 2 };
}

export function screenArea(pc: Pc, address: number): Rect | undefined {
  const shown = screenMemory(pc);
  const offset = address - shown.address;
  if (offset < 0 || offset >= shown.length) return undefined;
  if (isGraphics(pc))
    return { x: offset % WIDTH, y: Math.floor(offset / WIDTH), width: 1, height: 1 };
  const [cell, columns] = [offset >> 1, columnsOf(pc)];
  const y = Math.floor(cell / columns) * TEXT_HEIGHT;
  return { x: (cell % columns) * 8, y, width: 8, height: TEXT_HEIGHT };
}

/** Nothing blinks, and there is no cursor, so that equal memory always gives an equal picture. */
function drawText(pc: Pc, address: number, columns: number): Uint8Array {
  const { bytes } = pc.memory;
  const pixels = new Uint8Array(columns * 8 * ROWS * TEXT_HEIGHT);
  for (let y = 0, at = 0; y < ROWS * TEXT_HEIGHT; y++) {
    for (let column = 0; column < columns; column++) {
      const cell = address + ((y >> 4) * columns + column) * 2;
      const row = bytes[VGA.font + bytes[cell] * TEXT_HEIGHT + (y & 15)];
      const ink = bytes[VGA.attributes + (bytes[cell + 1] & 15)];
      const paper = bytes[VGA.attributes + ((bytes[cell + 1] >> 4) & (pc.devices.blinks ? 7 : 15))];
      for (let bit = 0x80; bit > 0; bit >>= 1) pixels[at++] = row & bit ? ink : paper;
    }
  }
  return pixels;
}

export function screenOf(pc: Pc): Screen {
  const { bytes } = pc.memory;
  const palette = new Uint32Array(256).map((_, colour) => {
    const at = VGA.palette + colour * 3;
    return dacColour(bytes[at], bytes[at + 1], bytes[at + 2]);
  });
  const { address, length } = screenMemory(pc);
  if (isGraphics(pc)) {
    return {
      width: WIDTH,
      height: HEIGHT,
      pixels: bytes.slice(address, address + length),
      palette,
    };
  }
  const columns = columnsOf(pc);
  const pixels = drawText(pc, address, columns);
  return { width: columns * 8, height: ROWS * TEXT_HEIGHT, pixels, palette };
}

/** Whether what follows the `in` throws away the bit that changes on every line. */
function ignoresBlanking({ cpu }: Pc): boolean {
  const { name, target, targetShift, source, immediate, address, length } = cpu.instructions.at(
    cpu.next,
  );
  if (target !== AX || targetShift !== 0 || source !== NONE || immediate & BLANKING) return false;
  const jump = cpu.instructions.at(address + length);
  const loops =
    jump.name === 'jcc' && jump.address + jump.length + jump.immediate <= cpu.current.address;
  return name === 'and' || (name === 'test' && loops);
}

function rasterStatus(pc: Pc): number {
  const cyclesALine = pc.cyclesPerSecond / LINES_A_SECOND;
  const line = (pc.cpu.cycle / cyclesALine) % LINES;
  const edge = [RETRACE_START, RETRACE_END, LINES + RETRACE_START].find((each) => each > line) ?? 0;
  pc.cpu.steadyUntil(ignoresBlanking(pc) ? pc.cpu.cycle + (edge - line) * cyclesALine - 1 : 0);
  pc.devices.attributeTakesData = false;
  const blank = line >= SHOWN_LINES || line % 1 >= SHOWN_PART_OF_LINE;
  return (blank ? BLANKING : 0) | (edge === RETRACE_END ? RETRACE : 0);
}

export function readVga(pc: Pc, port: number): number {
  const { memory, devices } = pc;
  const controller = INDEXED[port & ~1];
  if (controller) {
    return memory.get(port & 1 ? registerAt(controller, memory.get(controller, 1)) : controller, 1);
  }
  if (port === 0x3da) return rasterStatus(pc);
  if (port === 0x3c1) return memory.get(VGA.attributes + devices.attributeIndex, 1);
  if (port === 0x3c8) return Math.floor(devices.paletteWrite / 3);
  if (port !== 0x3c9) return port === 0x3cc ? 0x63 : 0xff;
  pc.cpu.steadyUntil(0);
  const level = memory.get(VGA.palette + devices.paletteRead, 1);
  devices.paletteRead = (devices.paletteRead + 1) % PALETTE_SIZE;
  return level;
}

export function writeVga(pc: Pc, port: number, value: number): void {
  const { memory, devices } = pc;
  const controller = INDEXED[port & ~1];
  if (controller) {
    const address = port & 1 ? registerAt(controller, memory.get(controller, 1)) : controller;
    if (
      address === registerAt(VGA.sequencer, MEMORY_MODE) &&
      isGraphics(pc) &&
      !(value & CHAINED)
    ) {
      lack('the planes of mode X');
    }
    memory.set(address, 1, value);
  } else if (port === 0x3c0) {
    if (!devices.attributeTakesData) devices.attributeIndex = value & 0x1f;
    else if (devices.attributeIndex === ATTRIBUTE_MODE) devices.blinks = (value & BLINK) !== 0;
    else memory.set(VGA.attributes + devices.attributeIndex, 1, value & 63);
    devices.attributeTakesData = !devices.attributeTakesData;
  } else if (port === 0x3c7) devices.paletteRead = value * 3;
  else if (port === 0x3c8) devices.paletteWrite = value * 3;
  else if (port === 0x3c9) {
    memory.set(VGA.palette + devices.paletteWrite, 1, value & 63);
    devices.paletteWrite = (devices.paletteWrite + 1) % PALETTE_SIZE;
  }
}
