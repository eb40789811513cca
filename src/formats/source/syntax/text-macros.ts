import type { Budget } from './budget.ts';
import { checkCertain, type Definition } from './definition.ts';
import { splitCommaLists } from './lexer.ts';
import { errorAt } from './source-text.ts';
import { checkDepth, closingIndex, excerpt, splitAt, textOf, type Token } from './tokens.ts';

/** What follows `#define` or `%define`. It has parameters only if no space comes before the `(`. */
export function textMacro([name, ...rest]: Token[]): Pick<
  Definition,
  'name' | 'kind' | 'body' | 'parameters'
> {
  const close = rest[0]?.text === '(' && rest[0].start === name.end ? closingIndex(rest, 0) : -1;
  if (close < 0) return { name, kind: 'text', body: rest };
  const parameters = close === 1 ? [] : splitAt(splitCommaLists(rest.slice(1, close))).map(textOf);
  return { name, kind: 'text', parameters, body: rest.slice(close + 1) };
}

interface Macros {
  budget: Budget;
  find(name: string, time: number): Definition | undefined;
}

/** `active` are the macros being pasted in, which are not pasted into themselves. */
export function expandText(
  symbols: Macros,
  tokens: Token[],
  time: number,
  active: Definition[] = [],
): Token[] {
  const macroAt = (token: Token) => {
    const found = token.kind === 'word' ? symbols.find(token.text, time) : undefined;
    return found?.kind === 'text' && !active.includes(found) ? found : undefined;
  };
  if (!tokens.some((token) => token.kind === 'commaList' || macroAt(token))) return tokens;
  const plain = splitCommaLists(tokens);
  const expanded: Token[] = [];
  for (let index = 0; index < plain.length; index++) {
    const token = plain[index];
    const macro = macroAt(token);
    const close =
      macro?.parameters && plain[index + 1]?.text === '(' ? closingIndex(plain, index + 1) : -1;
    if (!macro || (macro.parameters && close < 0)) {
      expanded.push(token);
      continue;
    }
    checkDepth(active.length, token);
    checkCertain(macro, time);
    let { body } = macro;
    if (macro.parameters) {
      const given = splitAt(plain.slice(index + 2, close)).map((one) =>
        expandText(symbols, one, time, active),
      );
      if (given.length !== Math.max(1, macro.parameters.length)) {
        throw errorAt(token, `${excerpt(token.text)} takes ${macro.parameters.length} arguments`);
      }
      body = body.flatMap((each) => given[macro.parameters!.indexOf(each.text)] ?? each);
      index = close;
    }
    // A macro of one token adds no tokens, so it is not counted against the limit.
    if (body.length > 1) symbols.budget.spendTokens(body.length, token);
    for (const each of expandText(symbols, body, time, [...active, macro])) expanded.push(each);
  }
  return expanded;
}
