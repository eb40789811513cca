import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assemble } from '../../support/assemble.ts';
import { readRows } from '../../support/source.ts';

const ARITHMETIC = '+ - * / & | << >> < > <= >=';
const AS_IN_C = `${ARITHMETIC} % ^ == != && ||`;
const rowsOf =
  (tool, directive, label = 'maze') =>
  (cells) =>
    `; tileprobe: ${tool}\n${label}\n${cells.map((cell) => ` ${directive} ${cell}\n`).join('')}`;

/**
 * For each tool: its file, its binary and unary operators, and a table of one cell a row.
 * DASM is left out, as it gives a syntax error on some long expressions that are sound.
 */
const LANGUAGES = {
  nasm: ['a.asm', `${AS_IN_C} // >>>`, '- ~ !', rowsOf('nasm', 'db', 'maze:')],
  ca65: ['a.s', `${ARITHMETIC} .mod ^ = <> && ||`, '- ~ < >', rowsOf('ca65', '.byte', 'maze:')],
  acme: ['a.a', `${ARITHMETIC} % xor = != >>>`, '- < >', rowsOf('acme', '!byte')],
  '64tass': ['a.asm', `${AS_IN_C} **`, '- ~ ! < >', rowsOf('64tass', '.byte')],
  pasmo: [
    'a.asm',
    `${ARITHMETIC} % xor = != && ||`,
    '- not_ ! low_ high_',
    rowsOf('pasmo', 'db', 'maze:'),
  ],
  c: [
    'a.c',
    AS_IN_C,
    '- ~ ! (unsigned) (short) (signed_char)',
    (cells) => `unsigned char maze[][1] = {{${cells.join('},\n{')}}};`,
  ],
  js: ['a.mjs', AS_IN_C, '- ~ !', (cells) => `export const maze = [[${cells.join('],\n[')}]];`],
  python: [
    'a.py',
    `${ARITHMETIC.replace('/', '//')} % ^ == !=`,
    '- ~',
    (cells) => `maze = [[${cells.join('],\n[')}]]`,
  ],
};

function anyExpression(binary, unary) {
  const [infix, prefix] = [binary, unary].map((all) => fc.constantFrom(...all.split(' ')));
  const number = fc.oneof(fc.nat(8), fc.nat(8), fc.nat(700)).map(String);
  const chain = (term) =>
    fc
      .tuple(term, fc.array(fc.tuple(infix, term), { minLength: 1, maxLength: 3 }))
      .map((parts) => parts.flat(2).join(' '));
  const signed = fc
    .tuple(prefix, number)
    .map(([sign, digits]) => `(${sign.replace('_', ' ')}${digits})`);
  return chain(
    fc.oneof(
      number,
      number,
      signed,
      chain(number).map((text) => `(${text})`),
    ),
  );
}

test.for(Object.entries(LANGUAGES))(
  '%s: an expression is refused, or has the value that the real tool gives it',
  async ([tool, [name, binary, unary, table]], context) => {
    const read = new Map();
    for (const expression of fc.sample(anyExpression(binary, unary), 400)) {
      const cell = `255 & (${expression})`;
      await readRows(name, table([cell, 0, 0, 0]), { label: 'maze' }).then(
        ([[byte]]) => read.set(cell, byte),
        (error) => expect(error.message).toMatch(/:\d+:\d+: /),
      );
    }
    expect(read.size).toBeGreaterThan(120);
    const cells = [...read.keys()];
    const bytes = assemble(context, tool, name, { [name]: table(cells) });
    expect(read).toEqual(new Map(cells.map((cell, index) => [cell, bytes[index]])));
  },
);

test('a constant of C holds only what its type can', async (context) => {
  const text = `typedef unsigned char byte;
    static const byte MASK = ~1;
    const signed char LOW = 200;
    unsigned char maze[2][2] = {{MASK >> 1, MASK / 2}, {LOW < 0, LOW + 60}};`;
  const bytes = assemble(context, 'cpp', 'a.cpp', { 'a.cpp': text });
  expect((await readRows('a.cpp', text, { label: 'maze' })).flat()).toEqual(bytes);
});

// Debian has neither assembler. These bytes are those that builds of their sources gave.
test.for([
  ['rgbds', ['474 >>> 6', '5 && 8', '!0', '2 + 3 & 1'], [7, 1, 1, 3]],
  ['sjasm', ['474 >>> 6', '5 && 8', 'not 8', '0q17'], [7, 255, 0, 15]],
])('%s has operators of its own', async ([tool, cells, bytes]) => {
  const text = rowsOf(tool, 'db', 'maze:')(cells);
  expect((await readRows('a.asm', text, { label: 'maze' })).flat()).toEqual(bytes);
});
