import { encoder, Field } from 'tetris-fumen';
import { InputError } from '../../base/errors.ts';
import { hex } from '../../base/numbers.ts';
import type { Level } from '../../level/level.ts';
import type { Codec } from '../format.ts';
import { decodeText, encodeText } from '../text.ts';
import { GARBAGE, letterBySprite, spriteByLetter } from './colours.ts';
import { FUMEN_HEIGHT, FUMEN_WIDTH, levelFromPage, pagesIn } from './pages.ts';

const VIEWER = 'https://fumen.zui.jp/?';
/** A comment holds 4,095 characters, and one that is not ASCII takes six. */
const MAX_TITLE = 680;

function fumenOf(level: Level): { fumen: string; notes: string[] } {
  if (level.kind !== 'playfield') {
    throw new InputError('a fumen holds a playfield, and this level is a maze');
  }
  const { width, height, cells } = level.grid;
  const letters = letterBySprite(level.rules);
  const field = Field.create();
  const unknown = new Set<string>();
  const sprites = spriteByLetter(level.rules);
  const changed = new Map<number, number>();
  cells.forEach((byte, index) => {
    if (byte === level.rules.empty) return;
    const [column, row] = [index % width, Math.floor(index / width)];
    if (column >= FUMEN_WIDTH || height - row > FUMEN_HEIGHT) {
      throw new InputError(
        `the block at column ${column}, row ${row} does not fit a fumen's ${FUMEN_WIDTH}x${FUMEN_HEIGHT} cells`,
      );
    }
    if (!letters.has(byte)) unknown.add(hex(byte));
    else if (sprites[letters.get(byte)!] !== byte) changed.set(byte, sprites[letters.get(byte)!]);
    field.set(column, height - 1 - row, letters.get(byte) ?? GARBAGE);
  });
  const notes = [];
  if (width !== FUMEN_WIDTH) notes.push(`a fumen is ${FUMEN_WIDTH} cells wide, not ${width}`);
  if (unknown.size > 0)
    notes.push(`no piece has the sprite ID ${[...unknown].join(', ')}, so those blocks are grey`);
  if (changed.size > 0) {
    const pairs = [...changed].map(([from, to]) => `${hex(from)} as ${hex(to)}`);
    notes.push(`a fumen keeps only each block's colour, so it gives back ${pairs.join(', ')}`);
  }
  const comment = level.title.slice(0, MAX_TITLE).replace(/^#Q=/, '');
  return { fumen: encoder.encode([{ field, comment }]), notes };
}

export const codec: Codec = {
  read: ({ bytes }, options) => levelFromPage(pagesIn(decodeText(bytes)), options),

  write(level, { url }) {
    const { fumen, notes } = fumenOf(level);
    return { bytes: encodeText(`${url ? VIEWER : ''}${fumen}\n`), notes };
  },

  checkReplace({ bytes }, _level, { force }) {
    if (force) return;
    const pages = pagesIn(decodeText(bytes));
    const { notes } = levelFromPage(pages, { height: FUMEN_HEIGHT });
    if (notes.length === 0) return;
    throw new InputError(
      'this fumen holds more than one field, which would be lost: choose another name; --force replaces it even so',
    );
  },
};
