import { SYNTAXES } from '../../../src/formats/export/syntaxes.ts';
import { FORMATS } from '../../../src/formats/formats.ts';
import {
  type RememberedExport,
  SYNTAX_EXTENSIONS,
  SYNTAX_IDS,
  type SyntaxId,
} from '../../../src/level/exports.ts';
import { hasRule } from '../../../src/level/kinds.ts';
import type { Level } from '../../../src/level/level.ts';

/** A format or, for source, one of its languages. */
export interface ExportTarget {
  name: string;
  format: string;
  syntax?: SyntaxId;
  extensions: string[];
}

const TARGETS = FORMATS.flatMap(({ id, name, extensions }): ExportTarget[] =>
  id === 'source'
    ? SYNTAX_IDS.map((syntax) => ({
        name: SYNTAXES[syntax].name,
        format: id,
        syntax,
        extensions: SYNTAX_EXTENSIONS[syntax],
      }))
    : [{ name, format: id, extensions }],
);

export function targetsFor(level: Level): ExportTarget[] {
  return TARGETS.filter(
    ({ format }) => format !== 'level' && (format !== 'fumen' || hasRule(level, 'pieces')),
  );
}

export function isFor(target: ExportTarget, { format, syntax }: RememberedExport): boolean {
  return target.format === format && (syntax === undefined || target.syntax === syntax);
}
