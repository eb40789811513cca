import { attempt, InputError } from '../../../base/errors.ts';
import { argumentsOf } from '../items.ts';
import type { Definition, Doubt } from '../syntax/definition.ts';
import { splitCommaLists, tokenize } from '../syntax/lexer.ts';
import { errorAt } from '../syntax/source-text.ts';
import { decodeString } from '../syntax/strings.ts';
import type { SourceSymbols } from '../syntax/symbols.ts';
import { textMacro } from '../syntax/text-macros.ts';
import { textOf, type Token } from '../syntax/tokens.ts';
import { ASSIGNMENT, parseStatement, type Statement } from './statement.ts';

type Defined = Pick<Definition, 'name' | 'kind' | 'body' | 'parameters' | 'plus'>;

function assigned(name: Token, operator: Token, body: Token[], symbols: SourceSymbols): Defined {
  const [first, last] = [body[0], body.at(-1)];
  const mark = (text: string): Token => ({ ...operator, kind: 'mark', text });
  const bracketed = () => [mark('('), ...body, mark(')')];
  const update = /^([^:]+)=$/.exec(operator.text)?.[1];
  if (update) return { name, kind: 'value', body: [name, mark(update), ...bracketed()] };
  // DASM works this out where it is used, but as one value.
  if (/^eqm$/i.test(operator.text)) return { name, kind: 'text', body: bracketed() };
  if (first?.text === '<' && last?.text === '>')
    return { name, kind: 'text', body: body.slice(1, -1) };
  if (/^equs$/i.test(operator.text) && first?.kind === 'string') {
    const inner = { start: first.start + 1, end: first.end - 1 };
    return { name, kind: 'text', body: tokenize(first.source, symbols.dialects[0], inner) };
  }
  // MASM's equ is text where it is no number.
  const isText =
    argumentsOf(body).length > 1 ||
    (body.length === 1 && first.kind === 'string' && first.text.length > 4);
  return { name, kind: isText ? 'text' : 'value', body };
}

/** What `X equ 1`, `%define X 1`, `.set X, 1` and their kin define. */
export function definitionOf(
  statement: Statement,
  symbols: SourceSymbols,
  time: number,
): Defined | undefined {
  const { label, head, directive } = statement;
  if (!statement.assigns && directive?.role !== 'define') return undefined;
  const operands = splitCommaLists(statement.operands);
  if (directive?.role !== 'define') return assigned(label!, head!, operands, symbols);
  const [name, second] = operands;
  if (directive.kind === 'opaque') return { name, kind: 'value', body: [] };
  if (second && ASSIGNMENT.test(second.text))
    return assigned(name, second, operands.slice(2), symbols);
  if (second?.text === ',') return { name, kind: 'value', body: operands.slice(2) };
  if (directive.kind === 'text') return textMacro(operands);
  if (directive.kind !== 'expanded') return { name, kind: directive.kind, body: operands.slice(1) };
  const macro = textMacro(operands);
  const body = attempt(() => symbols.expand(macro.body, time));
  return body instanceof InputError ? { name, kind: 'value', body: [] } : { ...macro, body };
}

/** Follows a change to the character map if it is of one character, and gives up on it otherwise. */
export function changeCharacterMap(
  { head, operands }: Statement,
  symbols: SourceSymbols,
  time: number,
  doubt?: Doubt,
): void {
  const [directive, what] = [head!.text.toLowerCase(), textOf(operands).toLowerCase()];
  if (
    directive === '.feature'
      ? !what.includes('string_escapes')
      : /^"?(?:none|raw|ascii)"?$/.test(what) && !symbols.characters.at(time)
  )
    return;
  if (doubt) return symbols.characters.lose(time, doubt.error);
  const [from, to, extra] = argumentsOf(operands);
  const followed = attempt(() => {
    if (!/^\.?charmap$/.test(directive) || !from?.length || !to?.length || extra) return false;
    const isString = from.length === 1 && from[0].kind === 'string';
    const codes = isString
      ? decodeString(from[0], symbols.dialects[0]).codes
      : [symbols.value(from, time)];
    // Names such as "<END>" matter to a game's dialogue, and are not what a map is drawn in.
    if (codes.length !== 1) return /^"(?:<\w+>|\[\w+\])"$/.test(from[0].text);
    if (codes[0] >= 0 && codes[0] <= 0xff)
      symbols.characters.set(time, codes[0], symbols.value(to, time));
    return true;
  });
  if (followed === true) return;
  symbols.characters.lose(
    time,
    errorAt(head!, 'this changes what characters stand for, in a way that cannot be followed'),
  );
}

/** Whatever lines that are not followed would define is not known after `time`. */
export function doubtNamesIn(
  lines: Token[][],
  error: InputError,
  symbols: SourceSymbols,
  time: number,
): void {
  const doubt = { error, until: time };
  for (const line of lines.filter(({ length }) => length > 0)) {
    const statement = parseStatement(line, { dialects: symbols.dialects, isMacro: () => false });
    if (statement.directive?.role === 'charmap')
      changeCharacterMap(statement, symbols, time, doubt);
    const defined = definitionOf(statement, symbols, time);
    if (defined) symbols.define({ ...defined, time, doubt });
  }
}
