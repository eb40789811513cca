import type { InputError } from '../../../base/errors.ts';
import { adviceOn } from '../syntax/agreed.ts';
import type { Dialect } from '../syntax/dialect.ts';
import { errorAt } from '../syntax/source-text.ts';
import type { Token } from '../syntax/tokens.ts';
import { directiveOf } from './directives.ts';

/** The error of a line that may be part of the comment above it. */
export function continuedComment(head: Token, dialects: Dialect[]): InputError | undefined {
  const { source } = head;
  const { text } = source;
  const dialect = dialects.find(({ continuedComments }) => continuedComments);
  if (!dialect) return undefined;
  const line = source.lineStart(head.start);
  const end = line - (text.startsWith('\r\n', line - 2) ? 3 : 2);
  if (text[end] !== '\\' || !text.slice(source.lineStart(end), end).includes(';')) return undefined;
  return errorAt(
    head,
    `${dialect.name} leaves this line out, because the comment above it ends in a backslash`,
  );
}

/** The error of a comment after a line's last token, if it may be a statement with data. */
export function unsureComment({ source, end }: Token, dialects: Dialect[]): InputError | undefined {
  const [first] = dialects;
  const other = !first.separator && dialects.find(({ separator }) => separator);
  const found =
    other &&
    /^([ \t]*);[ \t]*(?:[\w.$]+:[ \t]*)?(\.\w+)[ \t]/.exec(source.text.slice(end, end + 100));
  if (!found || !/^(?:data|binary)$/.test(directiveOf(found[2])?.role ?? '')) return undefined;
  return errorAt(
    { source, start: end + found[1].length },
    `this ";" starts a comment to ${first.name} but more data to ${other.name}. ${adviceOn(first, other)}`,
  );
}
