import { SYNTAXES } from '../../../src/formats/export/syntaxes.ts';
import { FORMATS } from '../../../src/formats/formats.ts';
import {
  type RememberedExport,
  SYNTAX_EXTENSIONS,
  SYNTAX_IDS,
  type SyntaxId,
} from '../../../src/level/exports.ts';
import type { Kind } from '../../../src/level/level.ts';

/** A format or, for source, one of its languages. */
export interface Target {
  name: string;
  format: string;
  syntax?: SyntaxId;
  extensions: string[];
}

const TARGETS = FORMATS.flatMap(({ id, name, extensions }): Target[] =>
  id === 'source'
    ? SYNTAX_IDS.map((syntax) => ({
        name: SYNTAXES[syntax].name,
        format: id,
        syntax,
        extensions: SYNTAX_EXTENSIONS[syntax],
      }))
    : [{ name, format: id, extensions }],
);

export function targetsFor(kind: Kind): Target[] {
  return TARGETS.filter(
    ({ format }) => format !== 'level' && (format !== 'fumen' || kind === 'playfield'),
  );
}

export function isFor(target: Target, { format, syntax }: RememberedExport): boolean {
  return target.format === format && (syntax === undefined || target.syntax === syntax);
}
