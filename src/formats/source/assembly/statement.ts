import type { Dialect } from '../syntax/dialect.ts';
import { isName, textOf, type Token } from '../syntax/tokens.ts';
import { type Directive, directiveOf } from './directives.ts';

export interface Statement {
  label?: Token;
  head?: Token;
  directive?: Directive;
  operands: Token[];
  /** The head is `equ`, `=` or the like, and the label is the name that it defines. */
  assigns?: boolean;
  /** The label is `:`, `+` or the like. */
  isAnonymous?: boolean;
}

export const ASSIGNMENT = /^(?:\.?equ|\.?set|(?:[-:+*/|&^]|<<|>>)?=|defl|\.var|equs|textequ|eqm)$/i;
const MASM_TYPE = /^s?(?:byte|[dq]?word)$/i;
/** The word before one of these is a label, even if it is spelled like a directive. */
const NAMING = new Set([
  'data',
  'times',
  'binary',
  'macro',
  'struct',
  'label',
  'scope',
  'endscope',
]);

export function splitLines(tokens: Token[], dialect: Dialect): Token[][] {
  const lines: Token[][] = [];
  let start = 0;
  for (let index = 0; index <= tokens.length; index++) {
    const token = tokens[index];
    if (token && token.kind !== 'newline' && token.text !== dialect.separator) continue;
    const line = tokens.slice(start, index);
    start = index + 1;
    if (line.length === 0) continue;
    // MASM carries a list on after a comma. Elsewhere a comma may end one, and a directive follows.
    const previous = lines[lines.length - 1];
    if (previous && continuesList(previous, line[0], dialect))
      for (const each of line) previous.push(each);
    else lines.push(line);
  }
  return lines;
}

const restOf = ({ source, end }: Token) => source.text.slice(end, end + 200);

function continuesList(
  line: Token[],
  next: Token,
  { looseLists, continuedLists }: Dialect,
): boolean {
  // The MIPS and RISC-V simulators carry one on for as long as lines start with a value.
  if (looseLists && line.slice(0, 3).some(({ text }) => directiveOf(text)?.role === 'data')) {
    const rest = restOf(next);
    // `1:` is a label, but `1:8` is eight ones.
    if (/^[\d'",-]/.test(next.text)) return !/^:(?![ \t]*\d)/.test(rest);
    if (
      isName(next) &&
      !directiveOf(next.text) &&
      /^(?:[ \t]*(?:,|:[ \t]*\d)|(?:[ \t]+\w+){2})/.test(rest)
    )
      return true;
  }
  const { text } = line[line.length - 1];
  if (text !== ',' && !(text === '(' && continuedLists)) return false;
  if (next.kind !== 'word' || !isName(next)) return true;
  const rest = restOf(next);
  return (
    !directiveOf(next.text) &&
    /^[ \t]*(?:[,;+*|-]|dup\b|[\r\n]|$)/i.test(rest) &&
    (continuedLists || /^[ \t]*,/.test(rest))
  );
}

/** Makes one word of `#define` or `!byte`, which most dialects split after the mark. */
function joinHead(tokens: Token[]): Token[] {
  const { 0: mark, 1: word } = tokens;
  if (!word || !'#!'.includes(mark.text) || mark.end !== word.start) return tokens;
  return [
    { ...mark, kind: 'word', text: mark.text + word.text, end: word.end },
    ...tokens.slice(2),
  ];
}

/** A brace, `* = $C000` or NASM's `[section .data]`. */
function isBoundaryMark({ text }: Token, operands: Token[]): boolean {
  if (text === '[') return operands.at(-1)?.text === ']' && isName(operands[0]);
  return (
    text === '{' || text === '}' || text === '*=' || (text === '*' && operands[0]?.text === '=')
  );
}

function withHead(label: Token | undefined, tokens: Token[], at = 0): Statement {
  const head: Token | undefined = tokens[at];
  const operands = tokens.slice(at + 1);
  if (label && head && ASSIGNMENT.test(head.text)) return { label, head, operands, assigns: true };
  let directive = directiveOf(head?.text);
  const isBare = operands.length === 0;
  // With no operand `.text` starts a section, and MASM's `.repeat` is a loop at run time.
  if (isBare && directive?.role === 'data' && head.text === '.text')
    directive = { role: 'boundary' };
  if (isBare && (directive?.role === 'repeat' || directive?.role === 'define'))
    directive = { role: 'boundary' };
  // Kick Assembler's `.import binary "file"`.
  if (head?.text === '.import' && operands[1]?.kind === 'string')
    directive = { role: 'unreadable' };
  if (head && isBoundaryMark(head, operands)) directive = { role: 'boundary' };
  return { label, head, directive, operands };
}

interface Known {
  dialects: Dialect[];
  isMacro(name: string): boolean;
}

/** How many tokens at the start of a line are a label with no name: ca65's `:`, ACME's `--`. */
function anonymousLabelIn(tokens: Token[]): number {
  const [{ text }] = tokens;
  if (text !== ':' && text !== '+' && text !== '-') return 0;
  let count = 1;
  while (tokens[count]?.text === text || tokens[count]?.text === ':') count++;
  // ACME calls a macro as `+name`.
  return text !== ':' && tokens[count]?.start === tokens[count - 1].end ? 0 : count;
}

export function parseStatement(line: Token[], known: Known): Statement {
  const tokens = joinHead(line);
  const marks = anonymousLabelIn(tokens);
  if (marks > 0) {
    const label = { ...tokens[0], text: textOf(tokens.slice(0, marks)) };
    return { ...withHead(label, joinHead(tokens.slice(marks))), isAnonymous: true };
  }
  const { 0: first, 1: second, 2: third } = tokens;
  if (first.kind !== 'word') return withHead(undefined, tokens);
  if (second?.text === ':') return withHead(first, tokens, third?.text === ':' ? 3 : 2);
  // SjASMPlus repeats what follows `.3`, unless that stands at the margin as a label does.
  const isCount = first.text[0] === '.' && second && /^\.\d+$/.test(first.text);
  if (isCount && first.source.lineStart(first.start) < first.start)
    return { head: first, directive: { role: 'unreadable' }, operands: [] };
  const own = directiveOf(first.text);
  const following = directiveOf(second?.text);
  const labelled = () => withHead(first, tokens, 1);
  if (second && ASSIGNMENT.test(second.text) && own?.role !== 'define') return labelled();
  if (
    following &&
    NAMING.has(following.role) &&
    !(own && /^[.!%#]/.test(first.text) && own.role !== 'boundary')
  ) {
    // `push word 5` and `movzx word [x]` define nothing.
    const isOperand =
      MASM_TYPE.test(second.text) &&
      (own?.role === 'code' ||
        /^d[bwd]$/i.test(first.text) ||
        !third ||
        /^(?:\[|ptr)$/i.test(third.text));
    const isArgument =
      own &&
      (!third || ',:'.includes(third.text) || third.kind === 'commaList') &&
      following.role !== 'macro';
    // Nor does `jz .skip`.
    const isTarget = following.role === 'data' && !third;
    // `db module + 1` opens no scope.
    const isTerm = own && third?.kind === 'mark' && following.role.endsWith('scope');
    if (!isOperand && !isArgument && !isTarget && !isTerm) return labelled();
  }
  if (known.dialects[0].runTimeIf && /^\.(?:if|else|elseif|endif)$/i.test(first.text))
    return { head: first, directive: { role: 'code' }, operands: [] };
  if (own || known.isMacro(first.text) || !isName(first)) return withHead(undefined, tokens);
  const mayBeCode = known.dialects.some(({ codeAtMargin }) => codeAtMargin);
  const atMargin = first.source.lineStart(first.start) === first.start;
  if (!second)
    return atMargin || known.dialects[0].bareLabels ? labelled() : withHead(undefined, tokens);
  // `cursor COORD <1, 2>` and `handle HANDLE ?` have a type, where a macro's arguments have a comma.
  const isStructure =
    isName(second) &&
    third !== undefined &&
    (third.kind === 'word' || third.kind === 'string' || '<{'.includes(third.text));
  const hasLabel =
    (following &&
      following.role !== 'data' &&
      (atMargin || !mayBeCode || following.role === 'endblock')) ||
    known.isMacro(second.text) ||
    (atMargin && !mayBeCode && isName(second));
  return hasLabel || isStructure ? labelled() : withHead(undefined, tokens);
}

/** ACME and Kick Assembler put the body of a loop, a macro or a condition in braces. */
export function hasBraces({ head, directive, operands }: Statement): boolean {
  const mayHave =
    head &&
    '.!'.includes(head.text[0]) &&
    directive?.role !== 'data' &&
    directive?.role !== 'boundary';
  return mayHave === true && operands.some(({ text }) => text === '{');
}

/** Padding up to an address, such as a boot sector's, follows a table and is no part of it. */
export function padsToAddress(count: Token[]): boolean {
  return count.some(
    ({ text }, index) =>
      text === '$$' ||
      text === '@' ||
      (text === '*' && /^[-(]$/.test(count[index - 1]?.text ?? '-')),
  );
}
