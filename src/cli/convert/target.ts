import { statSync } from 'node:fs';
import type { Format } from '../../formats/format.ts';
import { formatOf, FORMATS, requireFormat } from '../../formats/formats.ts';
import { SYNTAX_EXTENSIONS, SYNTAX_IDS, type SyntaxId } from '../../level/exports.ts';

export interface OutputFormat {
  format: Format;
  extension: string;
  syntax?: SyntaxId;
}

/** What `--to` names: an extension, a format or a language. */
export function outputFormatNamed(to: string): OutputFormat {
  const name = to.replace(/^\./, '').toLowerCase();
  const syntax = SYNTAX_IDS.find((id) => id === name);
  const byId = FORMATS.find(({ id }) => id === name);
  const extension = syntax ? SYNTAX_EXTENSIONS[syntax][0] : (byId?.extensions[0] ?? name);
  const format = formatOf(`.${extension}`) ?? requireFormat(`--to ${to}`);
  return { format, extension, syntax };
}

/** Equal for two paths to one file, through links or letter case. Undefined if there is none. */
export function inodeOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return ino === 0n ? path : `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}
