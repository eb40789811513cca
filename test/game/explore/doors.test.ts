import { expect, test } from 'vitest';
import { cellarWith, exploreCellar, positionsIn } from './cellar.ts';

const walls = [1, 4, 7];
/** The only way to the coin at column 6, row 5 is through column 10, row 4. */
const behind = (door, ...cells) => cellarWith([[10, 4, door], ...cells]);
const OPENS = { D: 'mov byte [hasKey], 1', '#': 'mov byte [cellar + 58], 0' };
const when = (test, jump, then) => `${test}\n ${jump} .framed\n ${then}`;

/** Each is given the code that opens the door. */
const OPENERS = {
  'a lever that is pushed': (open) => ({ cells: [[0, 5, 'L']], lever: open }),
  'a lever that takes a key of its own': (open) => ({
    cells: [[1, 5, '*']],
    eachFrame: `cmp ah, 0x39\n jne .framed\n cmp word [heroY], 40\n jne .framed\n ${when('cmp word [heroX], 8', 'jne', open)}`,
  }),
  'the second of two plates': (open) => ({
    cells: [
      [3, 1, '*'],
      [2, 5, '*'],
    ],
    plate: `cmp bx, 62\n jne .noPlate\n ${open}`,
  }),
  'a timer': (open) => ({ eachFrame: when('cmp word [frames], 900', 'jne', open) }),
};

const CASES = Object.keys(OPENERS).flatMap((opener) => ['D', '#'].map((door) => [opener, door]));

test.for(CASES)('%s opens the way through "%s"', async ([opener, door], context) => {
  const { cells = [], ...code } = OPENERS[opener](OPENS[door]);
  const rows = behind(door, ...cells);
  const report = await exploreCellar(context, { rows, walls, ghost: 'sends it home', ...code });
  expect(report).toMatchObject({
    reachable: positionsIn(),
    complete: true,
    findings: [],
    notes: [],
  });
});

test.for([
  ['shut', 'xor al, 0'],
  ['open', 'xor al, 1'],
])(
  'a door that opens and shuts by the clock, and is %s at first, is no fault',
  async ([, flip], context) => {
    const eachFrame = `mov ax, [frames]\n shr ax, 7\n and al, 1\n ${flip}\n mov [hasKey], al`;
    const report = await exploreCellar(context, { rows: behind('D'), walls, eachFrame });
    expect(report).toMatchObject({ reachable: positionsIn(), complete: true, findings: [] });
  },
);

test.for([
  ['a long timer', 'frames', '#', when('cmp word [frames], 30000', 'jne', OPENS['#'])],
  ['a count that no play raises', 'count', '#', when('cmp word [count], 7', 'jne', OPENS['#'])],
  ['a flag that no play sets', 'hasKey', 'D', ''],
])('what lies behind %s is not called unreachable', async ([, name, door, eachFrame], context) => {
  const report = await exploreCellar(context, { rows: behind(door), walls, eachFrame });
  expect(report.findings).toEqual([]);
  expect(report.notes).toEqual([expect.stringMatching(`column 6, row 5.* a value of ${name} `)]);
});

test('a walled-in coin is found beside a lever and a timer that open something else', async (context) => {
  const rows = behind('D', [0, 5, 'L'], [8, 5, '#']);
  const eachFrame = when('cmp word [frames], 900', 'jne', 'mov byte [cellar + 26], 0');
  expect(await exploreCellar(context, { rows, walls, lever: OPENS.D, eachFrame })).toMatchObject({
    findings: [{ kind: 'unreachable-pickup', column: 6, row: 5 }],
    notes: [],
  });
});

test('a room whose gate gives way after a while is no trap', async (context) => {
  const rows = behind('#', [5, 5, '>']);
  const eachFrame = when('cmp word [frames], 900', 'jne', 'mov byte [cellar + 65], 0');
  expect((await exploreCellar(context, { rows, eachFrame })).findings).toEqual([]);
});

test.for(['a lever that is pushed', 'a lever that takes a key of its own', 'a timer'])(
  'a crash is replayed by way of %s',
  async (opener, context) => {
    const { cells = [], ...code } = OPENERS[opener](OPENS.D);
    const afterMove = 'cmp bx, 67\n jne rest\n xor cx, cx\n div cx';
    const report = await exploreCellar(context, {
      rows: behind('D', ...cells),
      walls,
      afterMove,
      ...code,
    });
    expect(report.findings[0]).toMatchObject({ kind: 'crash', column: 7, row: 5 });
    expect(report.replay(report.findings[0]).ending).toBe('fault');
  },
);

test('a coin beyond a message that waits for a key is not called unreachable', async (context) => {
  const plate = 'mov ah, 0\n int 0x16\n cmp al, 13\n jne $ - 6';
  const report = await exploreCellar(context, { rows: behind('*'), plate });
  expect([report.findings, report.notes]).toEqual([
    [],
    [expect.stringContaining('no wall is in the way')],
  ]);
});

test('a wall that gives way to a push is neither a clip nor the end of the level', async (context) => {
  const rows = behind('L', [9, 5, 'L'], [8, 5, 'L']);
  const report = await exploreCellar(context, { rows, walls, lever: 'mov byte [cellar + bx], 0' });
  expect(report).toMatchObject({ reachable: positionsIn(), findings: [], notes: [] });
});
