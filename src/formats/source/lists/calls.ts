import { argumentsOf } from '../items.ts';
import { closingIndex, isName, splitAt, type Token } from '../syntax/tokens.ts';
import { itemOf, KNOWN_CALLS, listOf, type ValueType } from './known-calls.ts';

/** Some data, and what calls have made of it: a shape, or the call that was not understood. */
export interface Flow<Data> {
  data: Data;
  shape?: ValueType;
  unknown?: Token;
}

/** The data that tokens are, if they are any: a list or a string, or a function's parameter. */
type FlowOf<Data> = (tokens: Token[]) => Flow<Data> | undefined;

/** In Python these take the function first. */
const DATA_SECOND = /^(?:map|filter)$/;
const CONSTRUCTOR = /(?:^|[.:])[A-Z]\w*$/;

const word = (at: Token, text: string): Token => ({ ...at, kind: 'word', text });
const isOpen = (token: Token | undefined, bracket: string) =>
  token?.kind === 'mark' && token.text === bracket;

/** The parameter and the result of `x => …`, `function (x) { return … }` or `lambda x: …`. */
function lambdaOf(tokens: Token[]): [parameter: Token, body: Token[]] | undefined {
  const [{ text }] = tokens;
  const arrow = tokens.findIndex((token) => token.text === (text === 'lambda' ? ':' : '=>'));
  const head = text === 'function' ? closingIndex(tokens, 1) : arrow;
  const parameter = tokens
    .slice(Number(text === 'function' || text === 'lambda'), head)
    .find(isName);
  if (head < 1 || !parameter) return undefined;
  const body = tokens.slice(head + 1);
  if (!isOpen(body[0], '{')) return [parameter, body];
  const result = body.slice(2, body.at(-2)?.text === ';' ? -2 : -1);
  return body[1]?.text === 'return' ? [parameter, result] : undefined;
}

/** The shape that `body` makes of `item`, which it knows as `parameter`. */
function bodyOf(parameter: Token, body: Token[], item: ValueType): ValueType | undefined {
  const flowOf: FlowOf<true> = (tokens) =>
    tokens.length === 1 && tokens[0].text === parameter.text
      ? { data: true, shape: item }
      : follow(tokens, flowOf);
  return body.length > 0 ? flowOf(body)?.shape : undefined;
}

function through(tokens: Token[], item: ValueType): ValueType | undefined {
  if (tokens.length === 0) return undefined;
  const lambda = lambdaOf(tokens);
  if (lambda) return bodyOf(...lambda, item);
  // `map` would give parseInt each index for a radix.
  if (tokens.length > 1 || tokens[0].text.endsWith('parseInt')) return undefined;
  return call({ data: true, shape: item }, tokens[0], []).shape;
}

function call<Data>(flow: Flow<Data>, at: Token, rest: Token[][]): Flow<Data> {
  if (!flow.shape) return flow;
  const shape = KNOWN_CALLS.get(at.text)?.(flow.shape, { at, rest, through });
  return shape ? { data: flow.data, shape } : { data: flow.data, unknown: at };
}

/** `item for name in data if test`, without its brackets. */
function comprehension<Data>(tokens: Token[], flowOf: FlowOf<Data>): Flow<Data> | undefined {
  const [item, loop, ...inner] = splitAt(tokens, 'for');
  const [names, source] = loop ? splitAt(loop, 'in') : [];
  const [data, test] = source ? splitAt(source, 'if') : [];
  let flow = data?.length ? flowOf(data) : undefined;
  if (!flow?.shape) return flow;
  const at = tokens[item.length];
  const unknown = { data: flow.data, unknown: at };
  if (names.length !== 1) return unknown;
  if (test) flow = call(flow, word(at, 'filter'), [[names[0], word(at, '=>'), ...test]]);
  const each = flow.shape && itemOf(flow.shape);
  // A second loop makes one list of all that it gives.
  const body = inner.length > 0 ? [...item, ...tokens.slice(item.length + 1 + loop.length)] : item;
  const made = each && bodyOf(names[0], body, each);
  const shape = inner.length > 0 ? made : listOf(made);
  return shape ? { data: flow.data, shape } : unknown;
}

/** What an arrow function gives, or else the argument itself. */
function resultOf(argument: Token[]): Token[] {
  const result = splitAt(argument, '=>').at(-1)!;
  return result.length > 0 ? result : argument;
}

/** `name(arguments)`, where the data is one of the arguments. */
function functionCall<Data>(name: Token, inside: Token[], flowOf: FlowOf<Data>) {
  const all = splitAt(inside).filter(({ length }) => length > 0);
  const isKnown = KNOWN_CALLS.has(name.text);
  const place = DATA_SECOND.test(name.text) ? 1 : 0;
  for (const [index, argument] of all.entries()) {
    const isPlace = isKnown && index === place;
    const flow =
      (isPlace || argument.length > 1 || !isName(argument[0])) &&
      flowOf(isPlace ? argument : resultOf(argument));
    if (flow)
      return isPlace
        ? call(flow, name, all.toSpliced(index, 1))
        : { data: flow.data, unknown: flow.unknown ?? name };
  }
  return undefined;
}

/** The first operand of a chain, and the index of what follows it. */
function primary<Data>(tokens: Token[], flowOf: FlowOf<Data>): [Flow<Data> | undefined, number] {
  const [first] = tokens;
  const at = Number(first.text === 'new');
  const name = tokens[at];
  if (name?.kind === 'word' && isOpen(tokens[at + 1], '(')) {
    const close = closingIndex(tokens, at + 1);
    if (close < 0) return [undefined, tokens.length];
    const inside = tokens.slice(at + 2, close);
    const [, owner, method] = /^(.+)\.(\w+)$/.exec(name.text) ?? [];
    const own =
      KNOWN_CALLS.has(method) && !KNOWN_CALLS.has(name.text) && flowOf([word(name, owner)]);
    if (own) return [call(own, word(name, method), argumentsOf(inside)), close + 1];
    // An object only holds what it is given.
    const isObject = !KNOWN_CALLS.has(name.text) && (at > 0 || CONSTRUCTOR.test(name.text));
    if (isObject && close === tokens.length - 1) return [undefined, tokens.length];
    return [functionCall(name, inside, flowOf), close + 1];
  }
  if (first.kind === 'string' && tokens[2]?.text === 'join' && isOpen(tokens[3], '(')) {
    const close = closingIndex(tokens, 3);
    const flow = close > 4 ? flowOf(tokens.slice(4, close)) : undefined;
    return [flow && call(flow, tokens[2], [[first]]), close + 1];
  }
  const end = closingIndex(tokens, 0) + 1;
  if (end < tokens.length) return [end > 0 ? flowOf(tokens.slice(0, end)) : undefined, end];
  const inside = tokens.slice(1, -1);
  if (
    isOpen(first, '[') &&
    inside.length > 3 &&
    inside.slice(0, 3).every(({ text }) => text === '.')
  ) {
    const flow = splitAt(inside).length === 1 ? flowOf(inside.slice(3)) : undefined;
    return [flow && call(flow, word(first, 'list'), []), end];
  }
  return [comprehension(inside, flowOf), end];
}

/** As in `load().with(data)`, where the data comes in after something that is not known. */
function laterCall<Data>(tokens: Token[], from: number, flowOf: FlowOf<Data>) {
  for (let open = Math.max(1, from); open < tokens.length; open++) {
    const [name, close] = [tokens[open - 1], closingIndex(tokens, open)];
    if (close < 0) break;
    const isCall = isOpen(tokens[open], '(') && !CONSTRUCTOR.test(name.text);
    const flow = isCall && functionCall(name, tokens.slice(open + 1, close), flowOf);
    if (flow) return { data: flow.data, unknown: flow.unknown ?? name };
    open = close;
  }
  return undefined;
}

/** Follows data through the calls, slices and comprehensions around it. */
export function follow<Data>(tokens: Token[], flowOf: FlowOf<Data>): Flow<Data> | undefined {
  if (splitAt(tokens, 'for').length > 1) return comprehension(tokens, flowOf);
  if (tokens.length === 2 && tokens[0].text === '+') {
    const flow = flowOf(tokens.slice(1));
    return flow && call(flow, word(tokens[0], 'Number'), []);
  }
  let [flow, next] = primary(tokens, flowOf);
  if (!flow) return laterCall(tokens, next, flowOf);
  while (next < tokens.length) {
    const token = tokens[next];
    // A type says nothing of the value.
    if (token.text === 'as' || token.text === 'satisfies') break;
    const isMethod = token.text === '.' && isOpen(tokens[next + 2], '(');
    const open = isMethod ? next + 2 : next;
    const close = isMethod || isOpen(token, '[') ? closingIndex(tokens, open) : -1;
    if (close < 0)
      return {
        data: flow.data,
        unknown: flow.unknown ?? (token.text === '.' ? (tokens[next + 1] ?? token) : token),
      };
    const inside = tokens.slice(open + 1, close);
    const bounds = splitAt(inside, ':');
    if (isMethod) flow = call(flow, tokens[next + 1], argumentsOf(inside));
    else flow = call(flow, word(token, bounds.length === 2 ? 'slice' : '['), bounds);
    next = close + 1;
  }
  return flow;
}
