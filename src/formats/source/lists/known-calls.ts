import { textOf, type Token } from '../syntax/tokens.ts';
import type { Effect, Ends } from './effects.ts';

/** What the program holds at some point in a chain of calls. */
export interface ValueType {
  /** The lists around each leaf. */
  depth: number;
  /** A `line` was split from a string, and `joined` made of several. A `cell` is a character or a number. */
  leaf: 'string' | 'line' | 'joined' | 'cell' | 'done';
  /** Line breaks have been dealt with. */
  isSplit?: boolean;
  /** An array on which `+` and `*` are arithmetic. */
  isNumeric?: boolean;
  /** `replace` changes every match, and a bare `split` splits at spaces. */
  hasPythonMethods: boolean;
  effects: Effect[];
}

export interface CallSite {
  at: Token;
  /** All but the data. */
  rest: Token[][];
  /** The shape that the function written as `tokens` makes of `item`. */
  through(tokens: Token[], item: ValueType): ValueType | undefined;
}

/** Undefined where the effect is not known. */
type CallRule = (shape: ValueType, call: CallSite) => ValueType | undefined;

const WHITESPACE = ' \t\n\r\f\v';
const LINE_BREAK = /^(?:b?["'`](?:\\r)?\\n["'`]|\/(?:\\r\??)?\\n\+?\/g?|\/\[\\r\\n\]\+\/g?)$/;
const NOTHING = /^["'`]{2}$/;
/** Tests that leave out only blank lines. */
const NOT_BLANK =
  /^(?:Boolean|None|\(?(\w+)(?::string)?\)?=>\1(?:\.(?:trim|strip)\(\))?(?:\.length(?:>0)?|!==?["']{2})?)$/;

const argumentsIn = ({ rest }: CallSite) => rest.map(textOf).join();
const isText = ({ depth, leaf }: ValueType) =>
  depth === 0 && (leaf === 'string' || leaf === 'line');

function add(shape: ValueType, effect: Effect, changes?: Partial<ValueType>): ValueType {
  return { ...shape, ...changes, effects: [...shape.effects, effect] };
}

/** What a loop over it gives. */
export function itemOf(shape: ValueType): ValueType | undefined {
  if (shape.depth > 0) return { ...shape, depth: shape.depth - 1 };
  return shape.leaf === 'cell' || shape.leaf === 'done' ? undefined : { ...shape, leaf: 'cell' };
}

export const listOf = (item: ValueType | undefined): ValueType | undefined =>
  item && { ...item, depth: item.depth + 1, isNumeric: false };

const same: CallRule = (shape, { rest }) => (rest.length === 0 ? shape : undefined);

const map: CallRule = (shape, { rest, through }) => {
  const item = itemOf(shape);
  return listOf(item && rest.length === 1 ? through(rest[0], item) : undefined);
};

const list: CallRule = (shape, call) =>
  call.rest.length > 0 ? map(shape, call) : listOf(itemOf(shape));

const trim =
  (ends: Ends): CallRule =>
  (shape, call) => {
    const given = /^b?(["'])((?:\\[nrt]| )+)\1$/.exec(argumentsIn(call))?.[2];
    if (!isText(shape) || (call.rest.length > 0 && !given)) return undefined;
    const blanks = given ? (JSON.parse(`"${given}"`) as string) : WHITESPACE;
    return add(shape, { at: call.at, kind: 'trim', eachLine: shape.leaf === 'line', ends, blanks });
  };

function digits(shape: ValueType, at: Token, radix = 10): ValueType {
  return add(shape, { at, kind: 'digits', radix, isSplit: shape.isSplit ?? false });
}

const number: CallRule = (shape, call) => {
  const radix = Number(argumentsIn(call) || 10);
  const isKnown = shape.depth === 0 && shape.leaf === 'cell' && (radix === 10 || radix === 16);
  return isKnown ? digits(shape, call.at, radix) : undefined;
};

const LINES = { depth: 1, leaf: 'line', isSplit: true } as const;

const split: CallRule = (shape, call) => {
  const given = argumentsIn(call);
  if (shape.depth > 0) return undefined;
  if (NOTHING.test(given)) return listOf(itemOf(shape));
  if (shape.leaf !== 'string') return undefined;
  if (LINE_BREAK.test(given)) return { ...shape, ...LINES };
  const atSpaces = (given === '' && shape.hasPythonMethods) || given === '/\\s+/';
  return atSpaces ? add(shape, { at: call.at, kind: 'words' }, LINES) : undefined;
};

const slice: CallRule = (shape, call) => {
  const given = argumentsIn(call).replace(/^0/, '').replace(/,$/, '');
  if (given === '') return shape;
  const ends = ({ '1': 'start', ',-1': 'end', '1,-1': 'both' } as Record<string, Ends>)[given];
  const eachLine = shape.depth === 1 && shape.leaf === 'line';
  // A second cut would have to know what the first has left.
  const isFirst = !shape.effects.some(({ kind }) => kind === 'cut' || kind === 'words');
  if (!ends || !isFirst || !(eachLine || (shape.depth === 0 && shape.leaf === 'string')))
    return undefined;
  return add(shape, { at: call.at, kind: 'cut', eachLine, ends });
};

const replace: CallRule = (shape, { at, rest }) => {
  const [from, to] = rest.map(textOf);
  const isAll = at.text === 'replaceAll' || from?.endsWith('/g') || shape.hasPythonMethods;
  if (!isText(shape) || rest.length !== 2 || !NOTHING.test(to) || !isAll) return undefined;
  if (LINE_BREAK.test(from)) return { ...shape, leaf: 'joined', isSplit: true };
  const effect: Effect = { at, kind: 'unspace' };
  if (/^\/\\s\+?\/g$/.test(from)) return add(shape, effect, { leaf: 'joined', isSplit: true });
  return /^(["'/]) \1g?$/.test(from) ? add(shape, effect) : undefined;
};

const join: CallRule = (shape, call) => {
  const given = argumentsIn(call);
  const isRows = shape.depth === 1 && (shape.leaf === 'string' || shape.leaf === 'line');
  if (isRows && NOTHING.test(given)) return { ...shape, depth: 0, leaf: 'joined' };
  return isRows && LINE_BREAK.test(given) ? { ...shape, depth: 0, leaf: 'done' } : undefined;
};

/** An array of one dimension whose numbers have so many bits. */
const typedArray =
  (bits: number, takesText = false): CallRule =>
  (shape, call) => {
    const all = call.rest.length > 0 || takesText ? list(shape, call) : shape;
    if (all?.depth !== 1 || all.leaf === 'string' || all.leaf === 'line') return undefined;
    return add(all.leaf === 'cell' ? digits(all, call.at) : all, {
      at: call.at,
      kind: 'fit',
      bits,
    });
  };

const numpyArray: CallRule = (shape, call) => {
  const type = argumentsIn(call).replace(/^dtype=|\b(?:np|numpy)\.|["']/g, '');
  const array = { ...shape, isNumeric: true };
  if (/^(?:|object|str|[<|]?[US]1|c)$/.test(type) && (type.length !== 2 || shape.leaf === 'cell'))
    return array;
  const [isNumber, bits = 64] = /^(?:u?int|float)(\d+)?$/.exec(type) ?? [];
  if (!isNumber || shape.leaf !== 'cell') return undefined;
  return add(digits(array, call.at), { at: call.at, kind: 'fit', bits: Number(bits) });
};

const reshape: CallRule = (shape, call) => {
  const width = Number(/^\(?-?\w+,(\d+)\)?$/.exec(argumentsIn(call))?.[1]);
  if (!width || shape.leaf !== 'cell') return undefined;
  return add(shape, { at: call.at, kind: 'reshape', width }, { depth: 2 });
};

const RULES: [names: string, step: CallRule][] = [
  ['copy deepcopy copy.copy copy.deepcopy structuredClone Object.freeze concat', same],
  ['F PSTR string std::string std::to_array', same],
  ['list tuple Array.from toCharArray tolist', list],
  ['map', map],
  [
    'flatMap',
    (shape, call) => {
      const mapped = map(shape, call);
      return mapped && { ...mapped, depth: Math.max(1, mapped.depth - 1) };
    },
  ],
  [
    'flat flatten ravel',
    (shape, call) => (shape.depth === 2 ? same({ ...shape, depth: 1 }, call) : undefined),
  ],
  [
    'filter',
    (shape, call) =>
      shape.depth === 1 && shape.leaf === 'line' && NOT_BLANK.test(argumentsIn(call))
        ? shape
        : undefined,
  ],
  ['trim strip str.strip', trim('both')],
  ['trimStart trimLeft lstrip', trim('start')],
  ['trimEnd trimRight rstrip str.rstrip', trim('end')],
  [
    'dedent textwrap.dedent',
    (shape, call) =>
      shape.leaf === 'string' && shape.depth === 0
        ? same(add(shape, { at: call.at, kind: 'dedent' }), call)
        : undefined,
  ],
  ['split', split],
  [
    'splitlines',
    (shape, call) =>
      shape.leaf === 'string' && shape.depth === 0 ? same({ ...shape, ...LINES }, call) : undefined,
  ],
  ['slice', slice],
  ['replace replaceAll', replace],
  ['join', join],
  ['Number int parseInt Number.parseInt', number],
  [
    'ord charCodeAt codePointAt',
    (shape, call) =>
      shape.depth === 0 && shape.leaf === 'cell' && /^0?$/.test(argumentsIn(call))
        ? { ...shape, leaf: 'done' }
        : undefined,
  ],
  [
    'bytes bytearray',
    (shape, { at, rest }) =>
      shape.depth <= 1 && rest.length === 0
        ? add(shape, { at, kind: 'fit', bits: 8 }, { depth: 1, leaf: 'done' })
        : undefined,
  ],
  ...[8, 16, 32].flatMap((bits): [string, CallRule][] => [
    [`Uint${bits}Array Int${bits}Array`, typedArray(bits)],
    [`Uint${bits}Array.from Int${bits}Array.from`, typedArray(bits, true)],
  ]),
  ['np.array numpy.array np.asarray numpy.asarray astype', numpyArray],
  ['reshape', reshape],
];

/** The functions and methods whose effect on a table is known. Any other makes it a computed one. */
export const KNOWN_CALLS = new Map(
  RULES.flatMap(([names, step]) => names.split(' ').map((name) => [name, step] as const)),
);
