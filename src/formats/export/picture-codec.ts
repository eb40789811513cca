import { InputError } from '../../base/errors.ts';
import type { Codec, InputFile } from '../format.ts';
import { codec as pictures } from '../text-picture/codec.ts';
import { decodeText } from '../text.ts';

async function isPicture(file: InputFile): Promise<boolean> {
  try {
    // Any one line is a picture one cell high.
    const { level, chosen } = await pictures.read!(file, {});
    // Nor may a caption be lost, and what tileprobe wrote has no short rows.
    return (
      level.grid.height > 1 &&
      chosen?.empty === undefined &&
      decodeText(file.bytes)
        .trim()
        .split(/\r\n?|\n/).length <= level.grid.height
    );
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** A .txt is more often somebody's notes than a picture. */
export const codec: Codec = {
  ...pictures,
  async checkReplace(file, _level, { force }) {
    if (force || (await isPicture(file))) return;
    throw new InputError(
      'this text is not just a picture: choose another name; --force replaces it even so',
    );
  },
};
