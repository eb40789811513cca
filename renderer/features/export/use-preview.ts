import { useCallback } from 'react';
import { hexDigits } from '../../../src/base/numbers.ts';
import type { WriteOptions } from '../../../src/formats/format.ts';
import { writeLevel } from '../../../src/formats/formats.ts';
import { decodeText } from '../../../src/formats/text.ts';
import type { Level } from '../../../src/level/level.ts';
import { useOutcome } from '../../ui/use-outcome.ts';

const SHOWN_BYTES = { text: 1 << 15, raw: 1 << 13 };
const SHOWN_COLUMNS = 400;

function hexDump(bytes: Uint8Array, rowBytes: number): string {
  const rows = Array.from({ length: Math.ceil(bytes.length / rowBytes) }, (_, row) => {
    const digits = Array.from(bytes.subarray(row * rowBytes, (row + 1) * rowBytes), (byte) =>
      hexDigits(byte),
    );
    return `${hexDigits(row * rowBytes, 4)}  ${digits.join(' ')}`;
  });
  return rows.join('\n');
}

/** The start of a file. With `rowBytes` it is raw, and shown in hex. */
function previewText(bytes: Uint8Array, rowBytes?: number): string {
  const start = bytes.subarray(0, rowBytes ? SHOWN_BYTES.raw : SHOWN_BYTES.text);
  const lines = (rowBytes ? hexDump(start, rowBytes) : decodeText(start))
    .split('\n')
    .map((line) => (line.length > SHOWN_COLUMNS ? `${line.slice(0, SHOWN_COLUMNS)}…` : line));
  return lines.join('\n') + (start.length < bytes.length ? '\n…' : '');
}

export function usePreview(level: Level, choices: Omit<WriteOptions, 'name'>, name: string) {
  const write = useCallback(async () => {
    const { bytes, notes } = await writeLevel(level, { ...choices, name });
    const rowBytes = choices.format === 'bin' ? bytes.length / level.grid.height : undefined;
    return { text: previewText(bytes, rowBytes), size: bytes.length, notes };
  }, [level, choices, name]);
  return useOutcome(write);
}
