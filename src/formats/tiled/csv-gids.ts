import { InputError } from '../../base/errors.ts';
import { quoted } from '../text.ts';
import type { TileSink } from './tile-sink.ts';

const MAX_GID = 0xffffffff;
const encoder = new TextEncoder();
/** A piece of the text, which is read in half the time as bytes. */
const codes = new Uint8Array(1 << 15);
const gids = new Int32Array(codes.length / 2 + 1);

/** The number that a piece of the text ended in. */
interface Unfinished {
  gid: number;
  digits: number;
  /** White space has followed it. */
  ended: boolean;
}

function addPiece(sink: TileSink, text: string, start: number, last: Unfinished): number {
  const { read, written } = encoder.encodeInto(text.slice(start, start + codes.length), codes);
  let { gid, digits, ended } = last;
  let filled = 0;
  for (let at = 0; at < written; at++) {
    const code = codes[at];
    if (code >= 0x30 && code <= 0x39 && !ended && gid <= 429496729) {
      gid = gid * 10 + (code - 0x30);
      digits++;
    } else if (code === 0x2c && digits > 0 && gid <= MAX_GID) {
      gids[filled++] = gid;
      gid = digits = 0;
      ended = false;
    } else if (code <= 0x20) {
      ended = digits > 0;
    } else {
      const found = quoted(text.slice(start + at - digits, start + at + 1).trim());
      throw new InputError(`${found} at ${sink.place(filled)} is not a tile id`);
    }
  }
  if (start + read === text.length && digits > 0) gids[filled++] = Math.min(gid, MAX_GID);
  sink.addGids(gids, filled);
  last.gid = gid;
  last.digits = digits;
  last.ended = ended;
  return start + read;
}

export function addCsv(sink: TileSink, text: string): void {
  const last = { gid: 0, digits: 0, ended: false };
  for (let at = 0; at < text.length;) at = addPiece(sink, text, at, last);
}
