import { InputError } from '../../base/errors.ts';
import { hex, parseInteger } from '../../base/numbers.ts';
import type { Grid } from '../../level/grid.ts';
import type { InputFile } from '../format.ts';
import { codec as picture } from '../text-picture/codec.ts';
import { encodeText } from '../text.ts';
import { openRows } from './codec.ts';
import { summarize } from './list-tables.ts';
import { scanFile } from './scan.ts';

const DATA = String.raw`(?:[.!]?(?:d[bwd]|byte|word)|\.hword|\.short|def[bw]|dc\.[bw])`;
const DIRECTIVE = new RegExp(String.raw`(?:^|[\s:])${DATA}[ \t]+\S`, 'im');
const BARE_NUMBERS = /^[\s,;]*(?:(?:[$%#&-]|0x)?[\da-f_]+h?(?:[\s,;]+|$))+$/i;

/** With a colon, alone on its line or before data; or without one, before data. */
const LABEL = new RegExp(
  String.raw`^[ \t]*(?:[\w.@$?]*:+(?=[ \t]*(?:$|;|${DATA}\s))|[\w.@$?]+(?=[ \t]+${DATA}\s))`,
  'gim',
);

interface Source {
  extension: string;
  text: string;
  /** Says how digits were read that could have been read another way. */
  note?: string;
}

/** Bare digits are hex if they have a letter among them, or are set out as a hex dump is. */
function bareRows(text: string): Source {
  const lines = text.split(/[\r\n]+/).map((line) => line.split(/[\s,;]+/).filter(Boolean));
  const rows = lines.filter((row) => row.length > 0);
  const words = rows.flat();
  const isPadded = [/^[\da-f]{2}$/i, /^[\da-f]{4}$/i].some((form) =>
    words.every((word) => form.test(word)),
  );
  const hasLetter = isPadded && words.some((word) => /[a-f]/i.test(word));
  const couldBeHex = isPadded && !hasLetter && words.some((word) => word.startsWith('0'));
  const isHex = hasLetter || (couldBeHex && !/[,;\t]/.test(text.trim()));
  const spell = (word: string) => (isHex ? `$${word}` : word.replace(/^0+(?=\d+$)/, ''));
  const isWide = words.some((word) => (parseInteger(spell(word)) ?? 0) > 0xff);
  const doubtful = couldBeHex ? words.find((word) => Number(word) > 9) : undefined;
  const read =
    doubtful &&
    `${isHex ? 'hex' : 'decimal'}: ${doubtful} is ${hex(parseInteger(spell(doubtful))!)}`;
  return {
    extension: 'asm',
    text: rows.map((row) => `def${isWide ? 'w' : 'b'} ${row.map(spell).join()}`).join('\n'),
    note: read && `The numbers were read as ${read}.`,
  };
}

/** Wraps pasted text, which may be only some rows of a table, as a source file that can be scanned. */
function asSource(text: string): Source {
  // A label among the rows would begin another table.
  if (DIRECTIVE.test(text)) return { extension: 'asm', text: text.replace(LABEL, ' ') };
  const isNumbers = text
    .split(/[\r\n]+/)
    .every(
      (line) =>
        line.trim() === '' ||
        BARE_NUMBERS.test(line.slice(0, 200).replace(/(?<=.{150})[\s,;].*/, '')),
    );
  // One run of digits on a line is a row of a picture.
  if (isNumbers && (/\w[ \t,;]+\S/.test(text) || /^\s*\S{1,4}\s*$/.test(text)))
    return bareRows(text);
  if (!/^\s*(?:[[{("']|\/[/*]|[\w$]+\s*,)|=\s*[[{("']/.test(text))
    return { extension: 'txt', text };
  const isC = text.includes('{') || /"\s*\n\s*"/.test(text);
  const extension = isC ? 'c' : /^[^"'\n]*#/m.test(text) ? 'py' : 'js';
  if (/=\s*[[{("']/.test(text)) return { extension, text };
  const rows = text.trim().replace(/;$/, '');
  const isWhole =
    /^[[{]\s*[[{"']/.test(rows) ||
    (isC && !/\{|"\s*,/.test(rows)) ||
    /^[[{][^\]}]*[\]}]$/.test(rows);
  const list = isWhole ? rows : isC ? `{${rows}\n}` : `[${rows}\n]`;
  return { extension, text: `${isC ? 'int ' : ''}pasted = ${list}` };
}

/** The cells of table text from a code editor: `db 1,2,3`, `{1,2},{3,4}`, `01 0A 0F` or a picture. */
export async function readPastedTable(text: string): Promise<Grid & { note?: string }> {
  const { extension, text: source, note } = asSource(text);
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
    const unread = scanned.tables.filter(({ lines }) => lines > 0)[height ?? 1];
    if (unread) {
      const { line } = scanned.source.placeOf(unread.at.start);
      throw new InputError('another table begins; copy one at a time', { line });
    }
    return { ...openRows(scanned, { label: first?.label, height }).grid(), note };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const line = error.place.line === undefined ? '' : ` (line ${error.place.line})`;
    throw new InputError(
      `the text on the clipboard is no table: ${error.reason.replace(/\. If .*/, '')}${line}`,
    );
  }
}
