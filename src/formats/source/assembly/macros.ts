import { argumentsOf } from '../items.ts';
import type { Dialect } from '../syntax/dialect.ts';
import { splitCommaLists } from '../syntax/lexer.ts';
import { errorAt } from '../syntax/source-text.ts';
import { bracketStep, textOf, type Token } from '../syntax/tokens.ts';
import { directiveOf } from './directives.ts';
import type { Statement } from './statement.ts';

export interface Macro {
  parameters: string[];
  /** For NASM's `%macro`, which is called only in its own letter case. */
  exactName?: string;
  /** NASM's `%macro row 2+`, or `:vararg`: the last argument takes all that are left. */
  greedyFrom?: number;
  /** Undefined if it cannot be expanded. */
  lines?: Token[][];
}

const isParameter = ({ kind, text }: Token) => kind === 'word' && !/^\d/.test(text);

export function macroOf({ label, head, operands }: Statement, lines?: Token[][]): [string, Macro] {
  const tokens = splitCommaLists(operands);
  const name = (label ?? tokens.shift())?.text ?? '';
  const exactName = head!.text.toLowerCase() === '%macro' ? name : undefined;
  // MARS has them in brackets, each with a `%` or a `$` before it.
  const listed = argumentsOf(tokens[0]?.text === '(' ? tokens.slice(1, -1) : tokens);
  const parameters = listed.flatMap((parameter) => parameter.find(isParameter)?.text ?? []);
  const takesRest = /:vararg$/i.test(textOf(tokens)) ? parameters.length : undefined;
  const greedyFrom = tokens[1]?.text === '+' ? Number(tokens[0].text) : takesRest;
  return [name.toLowerCase(), { parameters, exactName, greedyFrom, lines }];
}

/** To MASM and SjASMPlus, `<1, 2>` is one argument. */
function givenArguments(tokens: Token[]): Token[][] {
  const parts = argumentsOf(tokens);
  const joined: Token[][] = [];
  let open: number | undefined;
  let start = 0;
  for (const part of parts) {
    if (part[0]?.text === '<') open ??= start;
    start += part.length + 1;
    if (open === undefined) joined.push(part);
    else if (part.at(-1)?.text === '>') {
      joined.push(tokens.slice(open + 1, start - 2));
      open = undefined;
    }
  }
  // One that is never closed is the low byte of a value.
  return open === undefined ? joined : parts;
}

/** Whether the assembler would put an argument inside this token, or join one to it. */
function takesArgument(token: Token, next: Token | undefined, macro: Macro, dialect: Dialect) {
  const { joinsArguments, argumentInString } = dialect;
  if (token.kind !== 'string')
    return (
      joinsArguments && token.text === '%' && next?.start === token.end && /^\d/.test(next.text)
    );
  return [...(argumentInString ? token.text.matchAll(argumentInString) : [])].some(
    ([, ...names]) => names.length === 0 || names.some((name) => macro.parameters.includes(name)),
  );
}

function spellingsOf(parameter: string, [first]: Token[], dialect: Dialect): string[] {
  if (!dialect.backslashParameters || /^[%$]/.test(parameter)) return [parameter, `\\${parameter}`];
  // The quotes would be taken off, which is not followed.
  return first?.text[0] === '"' ? [] : [`\\${parameter}`];
}

function checkPlain(line: Token[], macro: Macro, dialect: Dialect): void {
  if (!line.some(({ text }) => directiveOf(text)?.role === 'data')) return;
  const built = line.find((token, index) => takesArgument(token, line[index + 1], macro, dialect));
  if (built) throw errorAt(built, 'an argument is pasted into this text, which cannot be followed');
}

/** The lines of a macro with its arguments in place. Each token still knows where it was written. */
export function expandMacro(
  macro: Macro,
  head: Token,
  operands: Token[],
  dialect: Dialect,
): Token[][] {
  let tokens = splitCommaLists(operands);
  const inBrackets =
    tokens[0]?.text === '(' && tokens[0].start === head.end && bracketStep(tokens.at(-1)!) < 0;
  if (inBrackets) tokens = tokens.slice(1, -1);
  const given = givenArguments(tokens);
  const last = given[(macro.greedyFrom ?? 0) - 1];
  if (last) given[macro.greedyFrom! - 1] = tokens.slice(tokens.indexOf(last[0]));
  const values = new Map<string, Token[]>([['\\#', tokens]]);
  for (const count of ['%0', '_NARG', '.paramcount']) {
    values.set(count, [{ ...head, kind: 'word', text: String(given.length), end: 0 }]);
  }
  given.forEach((argument, index) => {
    const name = macro.parameters[index];
    const named = name ? spellingsOf(name, argument, dialect) : [`%${index + 1}`];
    const spellings = [`\\${index + 1}`, ...named];
    for (const spelling of spellings) values.set(spelling, argument);
  });
  return macro.lines!.map((written) => {
    const line = splitCommaLists(written);
    checkPlain(line, macro, dialect);
    return line.flatMap((token) => values.get(token.text) ?? token);
  });
}
