import { describe, expect, test } from 'vitest';
import { refitted } from '../../src/level/refit.ts';
import { duplicateLevel, nextName } from '../../src/project/add-level.ts';
import { follow } from '../../src/project/follow.ts';
import { parseProject } from '../../src/project/project-file.ts';
import { save } from '../../src/project/save.ts';
import { fuzz, FUZZ_TIMEOUT } from '../support/fuzz.ts';
import { cellsOf, Desk, levelFile, paint, projectFile, setRules } from './desk.ts';

const table = (label, value) => `${label}: db ${value}, 1\n db 1, 1\n`;
const PROJECT = projectFile(
  [
    { name: 'one', links: [{ path: 'levels.inc', label: 'one' }] },
    { name: 'two', links: [{ path: 'levels.inc', label: 'two' }], rules: { speed: 4 } },
    { name: 'raw', links: [{ path: 'raw.bin', width: 2 }] },
    { name: 'filed', path: 'levels/filed.json' },
  ],
  {
    build: { root: 'main.asm', defines: ['HARD'], includeDirs: ['inc'] },
    rules: { speed: 1, start: [8, 8] },
  },
);

async function opened() {
  const desk = new Desk({
    'tileprobe.json': PROJECT,
    'main.asm': '%include "tiles.inc"\n%include "levels.inc"\n',
    'inc/tiles.inc': '%ifdef HARD\nFLOOR equ 9\n%else\nFLOOR equ 0\n%endif\n',
    'levels.inc': table('one', 'FLOOR') + table('two', 2),
    'raw.bin': 'abcd',
    'levels/filed.json': levelFile([[3, 3]], { rules: { speed: 8, wordBits: 32 } }),
  });
  const { project } = await desk.open('tileprobe.json');
  const [one, two, raw, filed] = project.documents;
  const speeds = () => project.documents.map(({ level }) => level.rules.speed);
  return { desk, project, one, two, raw, filed, speeds };
}

test('its levels are tables as its build reads them, raw files and level files', async () => {
  const { project, filed, speeds } = await opened();
  expect(project.documents.map(cellsOf)).toEqual([
    [9, 1, 1, 1],
    [2, 1, 1, 1],
    [97, 98, 99, 100],
    [3, 3],
  ]);
  expect([speeds(), filed.level.rules.wordBits]).toEqual([[1, 4, 1, 1], 32]);
});

test('a save of every level writes only the files that differ', async () => {
  const { desk, project, one, two, filed } = await opened();
  await save(project);
  expect(desk.writes).toEqual([]);
  for (const open of [one, two, filed]) paint(open, 1, 5);
  await save(project);
  expect(desk.writes).toEqual(['/game/levels.inc', '/game/levels/filed.json']);
  expect(desk.text('levels.inc')).toBe('one: db FLOOR, 5\n db 1, 1\ntwo: db 2, 5\n db 1, 1\n');
  expect(desk.json('levels/filed.json').rules.speed).toBe(8);
});

describe('a change of a rule', () => {
  test('reaches each level that does not override it, as one step to undo', async () => {
    const { one, raw, speeds } = await opened();
    setRules(one, { speed: 4 });
    expect([speeds(), raw.dirty]).toEqual([[4, 4, 4, 4], true]);
    one.undo();
    expect([speeds(), raw.dirty, one.dirty]).toEqual([[1, 4, 1, 1], false, false]);
    one.redo();
    expect(speeds()).toEqual([4, 4, 4, 4]);
  });

  test("is not undone by another level's undo", async () => {
    const { one, raw } = await opened();
    setRules(raw, { wrap: 'x' });
    setRules(one, { speed: 3 });
    raw.undo();
    expect(one.level.rules).toMatchObject({ speed: 3, wrap: 'none' });
  });

  test('stays with one level if it is a start, an override, or asked to', async () => {
    const { desk, project, one, two, raw } = await opened();
    setRules(one, { start: [0, 0] });
    setRules(two, { speed: 5 });
    project.setScope('level');
    setRules(raw, { wrap: 'x' });
    await save(project, [one, two]);
    const { rules, levels } = desk.json('tileprobe.json');
    expect(rules).toEqual(PROJECT.rules);
    expect(levels.map((entry) => entry.rules)).toEqual([
      { start: [0, 0] },
      { speed: 5 },
      undefined,
      undefined,
    ]);
    expect(raw.dirty).toBe(true);
    two.dropOverrides();
    expect(two.level.rules.speed).toBe(1);
  });

  test("that doubles the tiles keeps every level's start in its cell", async () => {
    const { one, raw } = await opened();
    const alone = refitted(raw.level, { tileSize: [16, 16] }).rules.start;
    one.change('Tile art', refitted(one.level, { tileSize: [16, 16] }));
    expect(raw.level.rules).toMatchObject({ tileSize: [16, 16], start: alone });
    one.undo();
    expect(raw.level.rules).toMatchObject({ tileSize: [8, 8], start: [8, 8] });
  });

  test('is merged with one made outside, and survives a crash', async () => {
    const { desk, one } = await opened();
    setRules(one, { wrap: 'x' });
    const draft = desk.draft(one);
    desk.edit('tileprobe.json', '"speed":1', '"speed":3');
    await save((await desk.recover(draft)).project);
    expect(desk.json('tileprobe.json').rules).toMatchObject({ speed: 3, wrap: 'x' });
  });
});

test('a level that cannot be read keeps no other from being opened or saved', async () => {
  const { desk } = await opened();
  desk.edit('levels.inc', 'db 2', 'db NOPE');
  const { project } = await desk.open('tileprobe.json');
  paint(project.documents[2], 0, 0x41);
  const { failures } = await save(project);
  expect(failures.map(({ message }) => message)).toEqual([
    expect.stringMatching(/levels.inc:3:9: .*NOPE/),
  ]);
  expect(desk.text('raw.bin')).toBe('Abcd');
  desk.edit('levels.inc', 'NOPE', '2');
  await follow(project);
  expect(cellsOf(project.documents[1])).toEqual([2, 1, 1, 1]);
});

test('a project file that is half typed is not saved over', async () => {
  const { desk, project, one } = await opened();
  setRules(one, { wrap: 'x' });
  desk.put('tileprobe.json', '{ "format": "tileprobe-project", "ver');
  const { failures } = await save(project);
  expect([failures.length, desk.writes, one.dirty]).toEqual([1, [], true]);
});

test('two levels of one set of text pictures are saved together', async () => {
  const set = (first, second) => `; 1\n####\n#${first} #\n####\n\n; 2\n####\n# ${second}#\n####\n`;
  const levels = ['1', '2'].map((label) => ({ name: label, links: [{ path: 'set.txt', label }] }));
  const desk = new Desk({ 'set.txt': set('@', '@'), 'tileprobe.json': projectFile(levels) });
  const { project } = await desk.open('tileprobe.json');
  project.documents.forEach((open, index) => paint(open, 5 + index, 0x24));
  await save(project);
  expect(desk.text('set.txt')).toBe(set('$', '$'));
});

test('a level that is taken off the list keeps its unsaved work', async () => {
  const { desk, project, raw } = await opened();
  paint(raw, 0, 0x41);
  desk.put('tileprobe.json', { ...PROJECT, levels: PROJECT.levels.slice(0, 2) });
  await follow(project);
  expect([project.documents.length, raw.dirty]).toEqual([2, true]);
  await save(raw.project);
  expect(desk.text('raw.bin')).toBe('Abcd');
});

test('a level that is closed unsaved is read again', async () => {
  const { project, two } = await opened();
  paint(two, 0, 5);
  setRules(two, { speed: 5 });
  two.close();
  await follow(project);
  expect([cellsOf(two)[0], two.level.rules.speed, two.dirty]).toEqual([2, 4, false]);
});

describe('a duplicate', () => {
  test.for([
    ['a.asm', 'm1: db 1, 2 ; top\r\n    times 2 db 3\r\n', 'size equ $ - m1\r\n', 'ret\r\n'],
    ['a.asm', 'm1:\n%rep 2\n db 1, 2\n%endrep\n', '.end:\n', 'ret\n'],
    ['a.asm', 'm1: db 1, 2\n db 3, 4\n dw handler\n', '', 'other: db 0\n'],
    ['a.c', 'const char m1[2][2] = {\n  {1, 2},\n  {3, 4},\n};\n', '', 'int x;\n'],
    ['a.py', 'm1 = [\n    [1, 2],\n    [3, 4],\n]\n', '', 'print(m1)\n'],
  ])(
    'of a table in %s goes below it, past what measures it',
    async ([path, text, measure, rest]) => {
      const entry = {
        name: 'm1',
        links: [{ path, label: 'm1', width: 2, height: 2 }],
        rules: { speed: 4 },
      };
      const desk = new Desk({
        [path]: text + measure + rest,
        'tileprobe.json': projectFile([entry]),
      });
      const open = await desk.open('tileprobe.json');
      paint(open, 0, 7);
      desk.answers = [true];
      const copy = await duplicateLevel(open, nextName(open.project, 'm1'));
      const [newline] = /\r?\n/.exec(text);
      expect(desk.text(path)).toBe(text + measure + newline + text.replace('m1', 'm2') + rest);
      expect(desk.json('tileprobe.json').levels[1]).toMatchObject({
        name: 'm2',
        rules: { speed: 4 },
      });
      expect([cellsOf(copy), copy.dirty, open.dirty]).toEqual([cellsOf(open), true, true]);
    },
  );

  test('of a raw file or a level file goes beside it', async () => {
    const { desk, raw, filed } = await opened();
    await duplicateLevel(raw, 'raw2');
    await duplicateLevel(filed, 'filed2');
    expect([desk.text('raw2.bin'), desk.json('levels/filed2.json').cells]).toEqual([
      'abcd',
      ['03 03'],
    ]);
  });

  test('under a name that is taken, or that is declined, writes nothing', async () => {
    const { desk, one, raw } = await opened();
    await expect(duplicateLevel(one, 'FLOOR')).rejects.toThrow('is taken');
    await expect(duplicateLevel(raw, 'two')).rejects.toThrow('has this name already');
    desk.answers = [false];
    expect(await duplicateLevel(one, 'three')).toBeUndefined();
    expect(desk.writes).toEqual([]);
  });
});

const parse = (json) =>
  parseProject('tileprobe.json', Buffer.from(JSON.stringify(json, undefined, 1)));

test.for([
  [{ rules: { speed: 0 } }, /json:\d+:\d+: rules.speed: expected at least 1/],
  [
    { levels: [{ name: 'a', path: 'a.json', art: { tile: {} } }] },
    'levels[0].art.tile: there is no such key',
  ],
  [{ levels: [{ name: 'a' }] }, 'a level needs "links"'],
  [
    { levels: [PROJECT.levels[0], { ...PROJECT.levels[0], name: 'b' }] },
    'has one in levels.inc already',
  ],
  [{ levels: [{ name: 'a', path: 'a.json', cases: [] }] }, 'this belongs in a.json'],
  [{ version: 2 }, 'update tileprobe'],
])('a faulty project file is refused with its place: %j', ([change, message]) => {
  expect(() => parse({ ...PROJECT, ...change })).toThrow(message);
});

test('the project file survives mutations', { timeout: FUZZ_TIMEOUT }, async () => {
  const { accepted, refused } = await fuzz([JSON.stringify(PROJECT, undefined, 1)], (bytes) =>
    parseProject('tileprobe.json', bytes),
  );
  expect(Math.min(accepted, refused)).toBeGreaterThan(0);
});
