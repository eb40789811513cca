import { attempt, type InputError } from '../../../base/errors.ts';
import { argumentsOf } from '../items.ts';
import type { BinaryFile } from '../syntax/includes.ts';
import type { Pass } from '../syntax/pass.ts';
import { errorAt, type SourceText } from '../syntax/source-text.ts';
import type { SourceSymbols } from '../syntax/symbols.ts';
import { excerpt, type Token } from '../syntax/tokens.ts';
import { directiveOf } from './directives.ts';
import type { Statement } from './statement.ts';

/** The file that an `include` or an `incbin` names, with or without quotes, or through a macro. */
function pathIn(operands: Token[], symbols: SourceSymbols, time: number): string {
  const expanded = operands.length === 1 && attempt(() => symbols.expand(operands, time));
  const tokens = Array.isArray(expanded) && expanded[0]?.kind === 'string' ? expanded : operands;
  return tokens[0].source.text
    .slice(tokens[0].start, tokens.at(-1)!.end)
    .replace(/^["'`<]|["'`>]$/g, '');
}

function notFound(head: Token, path: string): InputError {
  return errorAt(head, `${excerpt(path)} is not found; -I says where it is`);
}

/** The source that an `include` reads. `open` are the files that are being read. */
export async function includedBy(
  { head, operands }: Statement,
  pass: Pass,
  open: SourceText[],
  time: number,
): Promise<SourceText | InputError> {
  const path = pathIn(operands, pass.symbols, time);
  const included = await pass.includes.read(path, head!, open);
  if (included) return included;
  const error = notFound(head!, path);
  pass.miss(path);
  if (/charmap/i.test(path)) pass.symbols.characters.lose(time, error);
  return error;
}

export async function binaryOf(
  { head, operands }: Statement,
  pass: Pass,
  time: number,
): Promise<BinaryFile | InputError> {
  const [name] = argumentsOf(operands);
  const named = name[0]?.kind === 'string' ? name.slice(0, 1) : name;
  const path = name.length > 0 ? pathIn(named, pass.symbols, time) : '';
  return (path && (await pass.includes.binary(path, head!))) || notFound(head!, path);
}

/** The part of its file that an `incbin` takes. */
export function rangeOf(
  head: Token,
  operands: Token[],
  { bytes, path }: BinaryFile,
  symbols: SourceSymbols,
  time: number,
): { offset: number; count: number } {
  const [name, ...given] = argumentsOf(operands);
  const isUnsure = given.length > 0 && symbols.dialects.every((each) => each.unsureIncbinRange);
  if (given.length > 2 || isUnsure || (name[0].kind === 'string' && name.length > 1))
    throw errorAt(
      head,
      `what follows the name of the file in this ${head.text} cannot be followed`,
    );
  const numbers = given.map((each) => (each.length > 0 ? symbols.value(each, time) : undefined));
  const directive = directiveOf(head.text);
  const isCountFirst = directive?.role === 'binary' && directive.isCountFirst;
  const offset = numbers[Number(Boolean(isCountFirst))] ?? 0;
  const rest = bytes.length - offset;
  const asked = numbers[Number(!isCountFirst)] ?? rest;
  const count = symbols.dialects[0].clipsIncbin ? Math.min(asked, rest) : asked;
  if (offset >= 0 && count >= 0 && count <= rest) return { offset, count };
  throw errorAt(head, `${excerpt(path)} has ${bytes.length} bytes, and this reaches outside them`);
}
