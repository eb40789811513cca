import { InputError } from '../../level/errors.ts';
import type { Grid } from '../../level/grid.ts';
import type { InputFile } from '../format.ts';
import { encodeText } from '../text.ts';
import { viewOf } from './codec.ts';
import { summarize } from './list-tables.ts';
import { codec as picture } from './picture.ts';
import { scanFile } from './scan.ts';

const DIRECTIVE = /(?:^|[\s:])(?:[.!]?(?:d[bwd]|byte|word)|defb|dc\.b)[ \t]+\S/im;
const BARE_NUMBERS = /^[\s,;]*(?:(?:[$%#&-]|0x)?[\da-f_]+h?(?:[\s,;]+|$))+$/i;

/** Bare digits are hex if any of them can only be so: a letter, or pairs with a leading zero. */
function bareRows(text: string): string {
  const rows = text.split(/[\r\n]+/).map((line) => line.split(/[\s,;]+/).filter(Boolean));
  const words = rows.flat();
  const isDump =
    words.every((word) => /^[\da-f]{2}$/i.test(word)) &&
    words.some((word) => /^0|[a-f]/i.test(word));
  const lines = rows
    .filter((row) => row.length > 0)
    .map((row) => `defb ${row.map((word) => (isDump ? `$${word}` : word)).join()}`);
  return lines.join('\n');
}

/** Makes a file of what may be only some rows of a table. */
function asSource(text: string): [extension: string, source: string] {
  if (DIRECTIVE.test(text)) return ['asm', text];
  const isNumbers = text
    .split(/[\r\n]+/)
    .every(
      (line) =>
        line.trim() === '' ||
        BARE_NUMBERS.test(line.slice(0, 200).replace(/(?<=.{150})[\s,;].*/, '')),
    );
  // One run of digits on a line is a row of a picture.
  if (isNumbers && (/\w[ \t,;]+\S/.test(text) || /^\s*\S{1,4}\s*$/.test(text)))
    return ['asm', bareRows(text)];
  if (!/^\s*(?:[[{("']|\/[/*]|[\w$]+\s*,)|=\s*[[{("']/.test(text)) return ['txt', text];
  const isC = text.includes('{') || /"\s*\n\s*"/.test(text);
  const extension = isC ? 'c' : /^[^"'\n]*#/m.test(text) ? 'py' : 'js';
  if (/=\s*[[{("']/.test(text)) return [extension, text];
  const rows = text.trim().replace(/;$/, '');
  const isWhole =
    /^[[{]\s*[[{"']/.test(rows) || (isC && !rows.includes('{')) || /^[[{][^\]}]*[\]}]$/.test(rows);
  const list = isWhole ? rows : isC ? `{${rows}\n}` : `[${rows}\n]`;
  return [extension, `${isC ? 'int ' : ''}pasted = ${list}`];
}

/** The cells of table text from a code editor: `db 1,2,3`, `{1,2},{3,4}`, `01 0A 0F` or a picture. */
export async function readPastedTable(text: string): Promise<Grid> {
  const [extension, source] = asSource(text);
  const file: InputFile = {
    name: `pasted.${extension}`,
    bytes: encodeText(source),
    readBeside: async () => undefined,
  };
  try {
    if (extension === 'txt') return (await picture.read!(file, {})).level.grid;
    const scanned = await scanFile(file);
    const [first] = summarize(scanned);
    const height = first?.error ? undefined : first?.suggested?.height;
    return viewOf(scanned, { label: first?.label, height }).grid();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const line = error.place.line === undefined ? '' : ` (line ${error.place.line})`;
    throw new InputError(
      `the text on the clipboard is no table: ${error.reason.replace(/\. If .*/, '')}${line}`,
    );
  }
}
