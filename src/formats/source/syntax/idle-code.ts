import { directiveOf } from '../assembly/directives.ts';
import { ASSIGNMENT } from '../assembly/statement.ts';
import { WRAPPER } from '../lists/values.ts';
import type { Dialect } from './dialect.ts';
import { FUNCTIONS } from './operators.ts';
import type { Token, TokenKind } from './tokens.ts';

/**
 * Most of a game is statements that hold no table and define no constant, and passing over them
 * whole is far quicker than taking them apart. To miss one costs only time.
 */
interface IdleCode {
  /** Whether a statement starts on the line after this token. */
  follows(token: Token): boolean;
  /** Sticky. Its first group is one line, or less, after any blank lines and comments. */
  statement: RegExp;
  isIdle(found: RegExpExecArray): boolean;
}

/** A block that is not idle to its end is looked at again, once for each block around it. */
const MAX_DEPTH = 8;
const SHORT_STRING = String.raw`"[^"\\\r\n]{0,200}"|'[^'\\\r\n]{0,200}'`;
/** A string, or an `=` that is part of a comparison. */
const IN_SCRIPT = `${SHORT_STRING}|(?=(?<=[=!]|[^<>][<>])|==)=`;
/** As in `score += 10` or `let x = f()`. */
const VARIABLE = String.raw`(?:(?:var|let|const) )?(?<variable>[A-Za-z_][\w.]{0,99}) ?(?<update>[-+*/|&]?)=(?!=)`;

function statementAfter(comment: string, statement: string): RegExp {
  const blankLine = String.raw`[ \t]*(?:${comment}[^\r\n\\]*)?[\r\n]+(?![\r\n])`;
  return new RegExp(String.raw`(?:${blankLine}){0,20}[ \t]*(?![ \t])(${statement})`, 'y');
}

/** Text on one line with its brackets in pairs, no list in it, and none of `marks` but as `more`. */
function balanced(marks: string, more: string, depth = 3): string {
  const inner = depth > 0 ? balanced(marks.replace(',', ''), more, depth - 1) : '';
  const brackets = inner && String.raw`|\(${inner}\)|(?<=[\w\])])\[${inner}\]`;
  return String.raw`(?:[^${marks}()[\]{}'"\`#;/\\\r\n]|/ |${more}${brackets}){0,200}`;
}

function instructions(comment: string): IdleCode {
  const operand = String.raw`(?=[ \t]+([%!#]?[\w.]+|[[(#$<>])|[ \t]*[${comment}\r\n])`;
  const rest = String.raw`([^${comment}/\\\r\n]{0,200})(?=[${comment}\r\n])`;
  return {
    follows: ({ text }) => text !== ',' && text !== '(',
    statement: statementAfter(comment, `([A-Za-z]+)${operand}${rest}`),
    // `add db 5` and `sub equ 1` define names, and a list goes on after a comma.
    isIdle: ({ 2: mnemonic, 3: next = '', 4: operands }) =>
      directiveOf(mnemonic)?.role === 'code' &&
      (directiveOf(next) ? /^\s*\w+\s*(?:\[|ptr\b)/i.test(operands) : !ASSIGNMENT.test(next)) &&
      !/[,(]\s*$|;/.test(operands),
  };
}

/** A statement up to its semicolon, or what opens or closes a block. */
function inBraces(statement: string, condition: string, isIdle: IdleCode['isIdle']): IdleCode {
  const opening = String.raw`(?:(?:else )?(?:if|while|for) ?\(${condition}\)|else)\s{0,80}\{`;
  return {
    follows: ({ text }) => text === ';' || text === '{' || text === '}',
    statement: statementAfter('//', String.raw`\}|${opening}|${statement};`),
    isIdle,
  };
}

/** Whether what a script's statement assigns, if anything, is known only as the game runs. */
function assignsNoConstant({ 1: text, groups }: RegExpExecArray): boolean {
  if (!groups?.variable) return true;
  if (/["']/.test(text)) return false;
  const use = /([\w.]+)([[(])/.exec(text);
  const isCall = use && !WRAPPER.test(use[1]) && !FUNCTIONS.has(use[1].toLowerCase());
  return Boolean(groups.update || isCall);
}

const IDLE_CODE: Record<string, () => IdleCode> = {
  assembly: () => instructions(';'),
  gnu: () => instructions('#'),
  c: () =>
    inBraces(
      balanced(',', SHORT_STRING),
      balanced('', `${SHORT_STRING}|;`),
      // A bare declaration may be the member that gives a struct the type of its elements.
      ({ 1: text }) =>
        /[(={}+-]|^(?:return|break)\b/.test(text) &&
        !/\b(?:const|constexpr|final|enum|typedef|using|extern)\b|=[^(]*(?:\(\s*)?"/.test(text),
    ),
  javascript: () =>
    inBraces(
      `(?:${VARIABLE})?${balanced(',=:', IN_SCRIPT)}`,
      balanced('=:', IN_SCRIPT),
      (found) =>
        !/\+\+|--|\b(?:import|enum|function|default|return\[)/.test(found[1]) &&
        assignsNoConstant(found),
    ),
  python() {
    const text = balanced('=:', IN_SCRIPT);
    const kinds = String.raw`(?:(?:el)?if|while|for|else)\b${text}:|(?:${VARIABLE}|(?=[\w.]+\())${balanced(',=:', IN_SCRIPT)}`;
    return {
      follows: ({ kind, text: last }) =>
        kind === 'word' ? !/^(?:in|if|else|and|or|not)$/.test(last) : ':)]}'.includes(last),
      statement: statementAfter('#', String.raw`(?<=[ \t])(?:${kinds})(?=[ \t]*[#\r\n])`),
      isIdle: assignsNoConstant,
    };
  },
};

type AddToken = (kind: TokenKind, text: string, start: number) => void;

/**
 * Gives a function that passes over the idle statements from the start of a line, and says where
 * they end. It adds a few tokens that do to a table all that the statements would.
 */
export function idleCodeOf({ id, family }: Dialect) {
  const { follows, statement, isIdle } = IDLE_CODE[id === 'gnu' ? id : family]();
  const hasBraces = family === 'c' || family === 'javascript';
  const standIn = (found: RegExpExecArray, isFirst: boolean, inBlock: boolean, add: AddToken) => {
    const { 0: whole, 1: text, index, groups } = found;
    const start = index + whole.length - text.length;
    if (groups?.variable) {
      // Either makes it no constant, and `+=` a local one.
      add('word', groups.variable, start + text.indexOf(groups.variable));
      add('mark', groups.update || inBlock ? '+=' : '=', start + text.indexOf('='));
    } else if (isFirst) add('word', family === 'assembly' ? found[2] : '_', start);
    else return;
    const last = start + text.length - 1;
    if (hasBraces) add('mark', ';', last);
    else if (groups?.variable) add('newline', '\n', last);
  };
  return (text: string, start: number, before: Token, add: AddToken): number => {
    let end = (statement.lastIndex = start);
    if (!follows(before)) return end;
    const pending: RegExpExecArray[] = [];
    let depth = 0;
    for (let found; depth < MAX_DEPTH && (found = statement.exec(text)) && isIdle(found);) {
      const last = hasBraces && text[statement.lastIndex - 1];
      if (last === '{') depth++;
      else if (last === '}' && depth-- === 0) break;
      pending.push(found);
      if (depth > 0) continue;
      for (const each of pending) standIn(each, each.index === start, pending.length > 1, add);
      pending.length = 0;
      end = statement.lastIndex;
    }
    return end;
  };
}
