import { dataViewOf } from '../../base/bytes.ts';
import type { ArtFile } from '../../level/art.ts';
import type { InputFile } from '../format.ts';
import { artKindOf } from './art-file.ts';

export interface NumberTable {
  values: Uint8Array | Int32Array;
  /** How many values the source writes on each line, if that is always the same. */
  lineLength?: number;
}

/** A table in source, whatever the type of its elements, or a raw file of bytes or of `words`. */
export async function readNumbers(
  file: InputFile,
  { label, skip = 0 }: ArtFile,
  words = false,
): Promise<NumberTable> {
  if (artKindOf(file.name) === 'source') {
    const { values, lineLength } = await (
      await import('../source/table-bytes.ts')
    ).numbersIn(file, label);
    return { values: values.subarray(skip), lineLength };
  }
  const bytes = file.bytes.subarray(skip);
  if (!words) return { values: bytes };
  const view = dataViewOf(bytes);
  return { values: new Int32Array(bytes.length >> 1).map((_, at) => view.getUint16(at * 2, true)) };
}
