import type { Token } from '../syntax/tokens.ts';
import { directiveOf } from './directives.ts';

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
