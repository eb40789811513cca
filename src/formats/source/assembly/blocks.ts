import { argumentsOf } from '../items.ts';
import { withoutRuns } from '../syntax/lexer.ts';
import { bracketStep, isName, type Token } from '../syntax/tokens.ts';
import { directiveOf } from './directives.ts';
import type { Statement } from './statement.ts';

export const BLOCK_ROLES = new Set<string | undefined>([
  'macro',
  'repeat',
  'opaque',
  'struct',
  'enum',
]);

function opensBraces(line: Token[]): boolean {
  return line.some(({ text }) => text === '{') && /^[.!]/.test(line[0].text);
}

/** For each line that opens a block, the line that closes it. */
export function blockEnds(lines: Token[][]): Map<number, number> {
  const ends = new Map<number, number>();
  const [blocks, braces]: number[][] = [[], []];
  lines.forEach((line, index) => {
    if (opensBraces(line) || line[0]?.text === '}') {
      let opener = index;
      for (const token of line) {
        // `} else {` carries the same block on.
        if (token.text === '{') braces.push(opener);
        else if (token.text === '}') ends.set((opener = braces.pop() ?? index), index);
      }
      return;
    }
    const hasColon = line[1]?.text === ':';
    const next = line[hasColon ? 2 : 1]?.text;
    const second = directiveOf(next)?.role;
    const own = hasColon || second === 'data' ? undefined : directiveOf(line[0]?.text)?.role;
    const role = own ?? (second === 'repeat' && next.toLowerCase() === 'dup' ? undefined : second);
    if (role === 'endblock' && blocks.length > 0) ends.set(blocks.pop()!, index);
    else if (BLOCK_ROLES.has(role) && (role !== 'repeat' || line.length > 1)) blocks.push(index);
  });
  return ends;
}

export interface Macro {
  parameters: string[];
  /** NASM's `%macro row 2+`: the last argument takes all that are left. */
  greedyFrom?: number;
  /** Undefined if it cannot be expanded. */
  lines?: Token[][];
}

export function macroOf({ label, operands }: Statement, lines?: Token[][]): [string, Macro] {
  const tokens = withoutRuns(operands);
  const name = (label ?? tokens.shift())?.text.toLowerCase() ?? '';
  const parameters = argumentsOf(tokens).flatMap((parameter) => parameter.find(isName)?.text ?? []);
  const greedyFrom = tokens[1]?.text === '+' ? Number(tokens[0].text) : undefined;
  return [name, { parameters, greedyFrom, lines }];
}

/** The lines of a macro with its arguments in place. Each token still knows where it was written. */
export function expandMacro(macro: Macro, head: Token, operands: Token[]): Token[][] {
  let tokens = withoutRuns(operands);
  const inBrackets =
    tokens[0]?.text === '(' && tokens[0].start === head.end && bracketStep(tokens.at(-1)!) < 0;
  if (inBrackets) tokens = tokens.slice(1, -1);
  const given = argumentsOf(tokens);
  const last = given[(macro.greedyFrom ?? 0) - 1];
  if (last) given[macro.greedyFrom! - 1] = tokens.slice(tokens.indexOf(last[0]));
  const values = new Map<string, Token[]>([['\\#', tokens]]);
  for (const count of ['%0', '_NARG', '.paramcount']) {
    values.set(count, [{ ...head, kind: 'word', text: String(given.length), end: 0 }]);
  }
  given.forEach((argument, index) => {
    const name = macro.parameters[index];
    const spellings = [`\\${index + 1}`, ...(name ? [name, `\\${name}`] : [`%${index + 1}`])];
    for (const spelling of spellings) values.set(spelling, argument);
  });
  return macro.lines!.map((line) =>
    withoutRuns(line).flatMap((token) => values.get(token.text) ?? token),
  );
}
