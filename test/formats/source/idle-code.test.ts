import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { listTables } from '../../../src/formats/source/list-tables.ts';
import { tokenize } from '../../../src/formats/source/syntax/lexer.ts';
import { detectDialects } from '../../../src/formats/source/syntax/detect-dialects.ts';
import { SourceText } from '../../../src/formats/source/syntax/source-text.ts';
import { inputFile } from '../../support/input-file.ts';

const shortcut = vi.hoisted(() => ({ isOn: true }));

vi.mock('../../../src/formats/source/syntax/idle-code.ts', async (original) => {
  const { idleCodeOf } = await original();
  return {
    idleCodeOf(dialect) {
      const passOver = idleCodeOf(dialect);
      return (text, start, ...rest) => (shortcut.isOn ? passOver(text, start, ...rest) : start);
    },
  };
});

/** Idle lines, tables, and lines that look idle and are not. */
const LINES = {
  'a.asm': `maze:| db 1, 2, N, 4| db 5, 6, 7, 8,| mov ax, [bx + 2] ; db 1| jne .on|ret| PUSH word [x]
    | cmp al, ';'|add db 1, 2, 3, 4| j dc.b 1, 2, 3, 4| sub: db 4, 3, 2, 1|N equ 3| di equ 9
    | db di, 1, 2, 3| invoke f,| %rep 2| %endrep|; note|| inc N \\`,
  'a.c': `void f() {\n  g(1);\n}|  g(a, b[1]);|  x = y << 2;|  const int N = 4;|  return;|  // note;
    |#define N 3|int m[][2] = {\n  {1, N},\n  {3, 4}};|int k[] = {\n  g(1, 2),\n  3, 4, 5};|  s = "#..#";
    |  s += "#oo#";|typedef struct {\n  uint8_t cells[4];\n} T;|T t = {1, 2, 3, 300};|  if (a) b(';');
    |  if (a) {\n  g("x");\n  }\n  else {\n  const int N = 5;\n  }`,
  'a.js': `function f() {\n  g(1);\n}|  g(a, "b");|  if (a <= b) c();|  N = 2;|  N++;|  N >>= 1;|// note;
    |  draw([[1, 2], [3, 4]]);|  return[[1, N], [3, 4]];|var m = [\n  [1, N],\n  [3, 4]];|  s = "#..#";
    |  s += "#oo#";|  return a === b;|  let N = g(1);|  N += 1;|  if (a) {\n  N -= g(2);\n  }|const N = (3);`,
  'a.py': `def f():|class C:|  g(a, "b")|  if a == b:|  else:|  N = 2|N = 3|  g(N=1)|# note
    |  draw([[1, 2], [3, 4]])|m = [[1, N], [3, 4]]|m = [[1, 2] for _ in\n  range(3)\n]|  s = "#..#"
    |  s += "#oo#"|  t = [[C.N, 2], [3, 4]]|  N = g(1)|  N += 1|  N = (2)|  N = ord('a')`,
};

const linesOf = (name) => LINES[name].split(/(?:\n +)?\|/);

test.for(Object.keys(LINES))('passing over idle code changes no table of %s', async (name) => {
  const list = async (text, isOn) => {
    shortcut.isOn = isOn;
    const tables = await listTables(inputFile(name, text));
    return tables.map((table) => ({ ...table, error: Boolean(table.error) }));
  };
  const lines = fc.array(fc.constantFrom(...linesOf(name)), { minLength: 6, maxLength: 16 });
  const sameTables = fc.asyncProperty(lines, fc.constantFrom('\n', '\r\n'), async (each, end) => {
    const text = each.join(end) + end;
    const [quick, whole] = [await list(text, true), await list(text, false)];
    const sound = (tables) => tables.filter(({ error }) => !error);
    expect(sound(quick)).toEqual(sound(whole));
  });
  await fc.assert(sameTables, { seed: 1, numRuns: 400 });
});

test.for([
  ['a.asm', 'start:', '  mov ax, [bx + 2] ; fetch'],
  ['a.c', 'void f() {', '  x[i] = g(a, b) / 2;'],
  ['a.js', 'function f() {', '  if (a <= b) draw("x", y[0]);'],
  ['a.py', 'def f():', '  draw("x", y[0])'],
])('the idle code of %s takes no tokens for each line', ([name, head, line]) => {
  shortcut.isOn = true;
  const text = `${head}\n${`${line}\n\n`.repeat(100)}`;
  const source = new SourceText(name, Buffer.from(text));
  expect(tokenize(source, detectDialects(name, text)[0]).length).toBeLessThan(12);
});
