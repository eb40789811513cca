import * as v from 'valibot';
import { hex, parseInteger } from '../../base/numbers.ts';
import { counted } from '../../base/words.ts';
import { type Storage, StorageSchema } from '../../level/storage.ts';
import { CHECKSUM_MARK } from '../checksum.ts';

/** The comment at the top of an exported file, by which its table is read back as it was written. */
export interface ExportHeading extends Storage {
  width: number;
  height: number;
}

/** The comments come first, and a title is at most a few hundred bytes. */
const SEARCHED = 2048;
export const HEADING =
  /(?<=^(?:;|#|\/\/|\/\*) )(\d+)x(\d+) cells, (\d+) bits? each((?:, [\w ,-]+)?)\./m;
/** Says what the pellet count counts, so that painting can keep it true. */
export const PELLETS = /^(?:;|#|\/\/|\/\*) Pellets: ([\w ,&$-]*)\./m;

export function spellHeading({ width, height, bits, ...form }: ExportHeading): string {
  const { stride, header, packed, rowEnd, end, rowPointers } = form;
  const parts = [
    `${width}x${height} cells`,
    `${counted(bits, 'bit')} each`,
    stride && `stride ${stride}`,
    rowPointers && `row pointers ${rowPointers.join(',')}`,
    header && `header ${header.join(',')}`,
    packed && `packed ${packed}`,
    rowEnd !== undefined && `row end ${hex(rowEnd)}`,
    end !== undefined && `end ${hex(end)}`,
  ];
  return `${parts.filter(Boolean).join(', ')}.`;
}

export function readHeading(text: string): ExportHeading | undefined {
  const top = text.slice(0, SEARCHED);
  const match = top.includes(CHECKSUM_MARK) ? HEADING.exec(top) : null;
  if (!match) return undefined;
  const [width, height, bits] = match.slice(1, 4).map(Number);
  const form = match[4]
    .split(', ')
    .slice(1)
    .map((part) => {
      const [key, value = ''] = part
        .replace(/^row (.)/, (_, letter: string) => `row${letter.toUpperCase()}`)
        .split(' ');
      const isList = key === 'header' || key === 'rowPointers';
      return [key, isList ? value.split(',') : (parseInteger(value) ?? value)];
    });
  const storage = v.safeParse(StorageSchema, { bits, ...Object.fromEntries(form) });
  return storage.success && width > 0 && height > 0
    ? { width, height, ...storage.output }
    : undefined;
}
