import { expect, test } from 'vitest';
import { CELLAR, cellarWith, CLOCKS, exploreCellar, GHOSTS, positionsIn } from './cellar.ts';

const SOUND = { reachable: positionsIn(), complete: true, findings: [], notes: [] };

test.for(Object.keys(GHOSTS))(
  'a ghost that %s hides no corridor and adds no state',
  async (ghost, context) => {
    const report = await exploreCellar(context, { ghost });
    expect(report).toMatchObject(SOUND);
    expect(report.states).toBe(report.reachable);
  },
);

test.for(Object.keys(CLOCKS))('a hero paced by %s gets everywhere', async (clock, context) => {
  const report = await exploreCellar(context, { clock, ghost: 'sends it home' });
  expect(report).toMatchObject(SOUND);
  expect(report.states).toBeLessThanOrEqual(4 * report.reachable);
});

test.for(['blocking', 'handler'])('a %s keyboard is served', async (keyboard, context) => {
  expect(await exploreCellar(context, { keyboard, title: 'polled' })).toMatchObject(SOUND);
});

test('a door that a key opens is neither a wall entered nor the end of the level', async (context) => {
  const rows = cellarWith([
    [1, 5, 'k'],
    [10, 4, 'D'],
  ]);
  expect(await exploreCellar(context, { rows, walls: [1, 4] })).toMatchObject(SOUND);
});

test('a tunnel and a plate that sends the hero away are no faults', async (context) => {
  const rows = cellarWith([
    [1, 3, '*'],
    [10, 4, '#'],
  ]);
  const plate = 'mov word [heroX], 56\n mov word [heroY], 40';
  const afterMove = `cmp word [heroX], 80
    jne rest
    cmp word [heroY], 40
    jne rest
    mov word [heroY], 8`;
  const { kinds, complete } = await exploreCellar(context, { rows, plate, afterMove });
  expect([kinds, complete]).toEqual([[], true]);
});

test('the next level is not held to the walls of this one', async (context) => {
  const plate = `push ds
    pop es
    mov di, cellar + 13
    mov cx, 58
    mov al, 0
    rep stosb
    mov word [heroX], 48
    mov word [heroY], 16`;
  const rows = cellarWith([[1, 5, '*']]);
  expect((await exploreCellar(context, { rows, plate })).kinds).toEqual([]);
});

test('a search that runs out of time says so, and calls nothing unreachable', async (context) => {
  const rows = cellarWith([[10, 4, '#']]);
  const report = await exploreCellar(context, { rows }, { budget: -1 });
  expect(report).toMatchObject({ complete: false, findings: [] });
  expect(report.notes.join()).toContain('stopped at its budget');
  expect(report.reachable).toBeLessThan(positionsIn(rows));
});

test('each position is told as it is reached', async (context) => {
  const told = new Set();
  await exploreCellar(context, {}, { onPosition: ({ x, y }) => told.add(`${x},${y}`) });
  expect(told.size).toBe(positionsIn(CELLAR));
});

test('rules that put the player elsewhere than the game does give no findings', async (context) => {
  const report = await exploreCellar(context, { position: { shift: [16, 0] } });
  expect(report).toMatchObject({ complete: false, findings: [] });
  expect(report.notes).toEqual([expect.stringContaining('where the rules have no wall')]);
});

test('a game that hangs on a pickup which real play has eaten by then is sound', async (context) => {
  const rows = cellarWith([[10, 4, 'c']]);
  const before = 'cmp word [heroX], 80\n jne .framed\n cmp word [heroY], 28\n jne .framed';
  const eachFrame = `${before}\n cmp byte [cellar + 58], 2\n je $`;
  expect(await exploreCellar(context, { rows, eachFrame })).toMatchObject(SOUND);
});

test('a position that is also carried in a register is refused', async (context) => {
  const eachFrame = 'cmp word [frames], 1\n jne .later\n mov bp, 8\n.later: mov [heroX], bp';
  const exploring = exploreCellar(
    context,
    { eachFrame, afterMove: 'mov bp, [heroX]' },
    { budget: 1 },
  );
  await expect(exploring).rejects.toThrow('in the register bp');
});

test('two keys that are both refused near the start are still told apart', async (context) => {
  const rows = [
    '####################',
    '#                  #',
    '################## #',
    '#c                 #',
    '####################',
  ];
  const eachFrame = `xchg ah, [count]
    mov bx, 8
  .code: sub bx, 2
    js top
    cmp ah, [arrows + bx]
    jne .code
    mov [way], bx`;
  const report = await exploreCellar(context, { rows, eachFrame });
  expect(report).toMatchObject({ findings: [], reachable: positionsIn(rows), complete: true });
});

test('a teleport is followed in a game that reads its table only here and there', async (context) => {
  const rows = ['############', '#    #    c#', '############'];
  const sides = [12, 17, 23].map((cell) => `cmp bx, ${cell}\n je rest`).join('\n');
  const report = await exploreCellar(context, {
    rows,
    look: `cmp bx, 12\n jb rest\n cmp bx, 24\n jae rest\n ${sides}\n mov al, 0`,
    mayPickUp: 'cmp bx, 14\n jbe .may\n cmp bx, 22\n jne .done\n.may:',
    afterMove: `cmp cx, 32\n jne .left\n mov word [heroX], 56
      .left: cmp cx, 48\n jne .stay\n mov word [heroX], 24\n .stay:`,
  });
  // Each room has the even positions up to its teleport.
  expect(report).toMatchObject({ findings: [], notes: [], reachable: 12 + 16, complete: true });
});
