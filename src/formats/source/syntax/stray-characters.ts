import { hexDigits } from '../../../base/numbers.ts';
import { readable } from './source-text.ts';

/** Unicode's spaces and characters of no width, in UTF-8. Text pasted from a web page has them. */
export const INVISIBLE = /\xc2\xa0|\xe2\x80[\x80-\x8f\xaf]|\xe2\x81\xa0|\xe3\x80\x80|\xef\xbb\xbf/;

const ESCAPE = 0x1b;

/** Why `text` cannot be read, if it has a character that the user cannot see. */
export function invisibleIn(text: string): string | undefined {
  const found = INVISIBLE.exec(text);
  if (!found) return undefined;
  const code = found[0] === '\xef\xbb\xbf' ? 0xfeff : readable(found[0]).charCodeAt(0);
  return code === 0xa0
    ? 'there is a no-break space here, not a space'
    : `there is an invisible character here, U+${hexDigits(code, 4)}`;
}

/** Why a control character cannot stand outside a string or a comment. */
export function controlCharacter(code: number): string {
  return code === ESCAPE
    ? "there is an escape character here, as in a terminal's colour code: delete the code"
    : `there is a control character here, U+${hexDigits(code, 4)}: delete it`;
}
