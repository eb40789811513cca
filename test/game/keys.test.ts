import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { parseKeys, parseStartKeys, spellExactly, spellPresses } from '../../src/game/keys.ts';

const KEYS = ['Left', 'Up', 'Enter', 'A'].map((name) => ({ name, code: `Code${name}` }));
const spelt = (text) =>
  parseKeys(text, KEYS).inputs.map(({ frame, key, down }) => `${frame}${down ? '+' : '-'}${key}`);

test('a key is pressed in each of its frames, and released after the last', () => {
  expect(spelt('left*2 . UP+a')).toEqual([
    '1+Left',
    '2+Left',
    '3-Left',
    '4+Up',
    '4+A',
    '5-Up',
    '5-A',
  ]);
  expect(parseKeys(' Left*20\n. Up ', KEYS).frames).toBe(22);
  expect(parseKeys('', KEYS)).toEqual({ inputs: [], frames: 0 });
  expect(parseStartKeys('Enter*2 a', KEYS)).toEqual(['Enter', 'Enter', 'A']);
});

test.each([
  ['Lft', '"Lft" is not a key; the keys are Left Up Enter A'],
  ['Left*', '"Left*" is not a key'],
  ['Left*-1', 'is not a key'],
  ['.*99999999999', 'past the limit'],
])('%s is refused', (text, reason) => {
  expect(() => parseKeys(text, KEYS)).toThrow(reason);
});

test('any script can be spelt exactly', () => {
  const input = fc.record({
    frame: fc.integer({ min: 1, max: 9 }),
    after: fc.nat(2),
    key: fc.constantFrom('Left', 'A'),
    down: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(input), (unsorted) => {
      const inputs = unsorted.toSorted((a, b) => a.frame - b.frame || a.after - b.after);
      const script = { inputs, frames: 9 };
      expect(parseKeys(spellExactly(script), KEYS)).toEqual(script);
    }),
    { seed: 1 },
  );
});

test('any text is read, or refused with a reason', () => {
  const piece = fc.constantFrom('Left', 'a', '.', '*', '+', '-', '@', '7', ' ', ',', '\n', '😀');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
      for (const parse of [parseKeys, parseStartKeys]) {
        try {
          parse(pieces.join(''), KEYS);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('presses are spelt as a user would', () => {
  expect(spellPresses(parseKeys('+Left . -Left .*3 Up*2', KEYS))).toBe('Left .*3 Up*2');
});
