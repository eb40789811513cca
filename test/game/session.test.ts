import { expect, test } from 'vitest';
import { Checkpoints } from '../../src/game/checkpoints.ts';
import { Game } from '../../src/game/game.ts';
import { Inspector } from '../../src/game/inspection.ts';
import { peek, runGameCase } from '../../src/game/play.ts';
import { recordCase } from '../../src/game/record-case.ts';
import { build, roomGame, roomSession } from '../support/games.ts';

const hero = (session) => peek(session.game, ['hero'])[0].value;

function lineInHand({ game }) {
  const { line } = game.symbols.lineAt(game.machine.next);
  return game.built.sources[0].text.split('\n')[line - 1].trim();
}

function walk(session, stride, heading, count) {
  return Array.from({ length: count }, () => (session.step(stride, heading), lineInHand(session)));
}

/** Plays as the window does, in uneven ticks. */
function playFor(session, seconds) {
  const { machine } = session;
  const end = machine.cycle + seconds * machine.cyclesPerSecond;
  while (machine.cycle < end) if (!session.play(Math.min(end, machine.cycle + 41_000), 1)) return;
}

test.for(['polled', 'handler'])(
  'any frame of a live run can be had again: %s',
  async (keyboard, context) => {
    const session = await roomSession(context, '', { keyboard });
    const states = new Map();
    for (const key of ['Right', 'Right', 'Down', 'Left', 'Up', 'Right']) {
      session.press(key);
      session.down.clear();
      playFor(session, 0.2);
      states.set(session.frame, session.machine.fingerprint());
    }
    expect(hero(session)).toBe(21);
    for (const [frame, state] of [...states].reverse()) {
      session.seek(frame);
      session.catchUp();
      expect(session.machine.fingerprint()).toBe(state);
    }
  },
);

test('a key takes the place of what was recorded after it', async (context) => {
  const session = await roomSession(context, 'Right*6');
  session.seek(2);
  session.catchUp();
  session.press('Down');
  session.down.clear();
  walk(session, 'frame', 1, 3);
  expect([hero(session), session.frames]).toEqual([36, 5]);
});

test('steps go into, over and out of calls, and back the same way', async (context) => {
  const session = await roomSession(context, 'Right*3');
  session.seek(1);
  session.catchUp();
  expect(lineInHand(session)).toBe('call pace');
  expect(walk(session, 'over', 1, 2)).toEqual(['call readKey', 'mov bx, [hero]']);
  expect(walk(session, 'unit', 1, 1)).toEqual(['mov al, [maze + bx]']);
  expect(walk(session, 'into', 1, 3)).toEqual(['test al, al', 'ret', 'pop bx']);
  expect(walk(session, 'into', -1, 5)).toEqual([
    'ret',
    'test al, al',
    'mov al, [maze + bx]',
    'call isWall',
    'push bx',
  ]);
  walk(session, 'into', 1, 2);
  expect(walk(session, 'out', 1, 1)).toEqual(['pop bx']);
  expect(walk(session, 'over', -1, 2)).toEqual(['call isWall', 'push bx']);
  expect(walk(session, 'frame', -1, 1)).toEqual(['call pace']);
  expect([session.frame, hero(session)]).toEqual([1, 19]);
  expect(walk(session, 'into', -1, 1)).toEqual(['jmp mainLoop']);
});

test.for([
  [{ on: 'read', cell: { column: 5, row: 1 } }, 3, 'mov al, [maze + bx]'],
  [{ on: 'write', variable: 'passes' }, 1, 'inc word [passes]'],
  [{ on: 'outside' }, 18, 'mov al, [maze + bx]'],
])('play stops at %j, either way', async ([breakpoint, frame, line], context) => {
  const session = await roomSession(context, 'Right*7 Down*2 Right*2 Up*2 Right*3 Up*2 .*3');
  session.seek(0);
  session.catchUp();
  session.choose({ breakpoints: [breakpoint], shown: {} });
  playFor(session, 1);
  expect([session.hit?.breakpoint, session.frame, lineInHand(session)]).toEqual([
    breakpoint,
    frame,
    line,
  ]);
  const { cycle } = session.machine;
  session.step('frame', 1);
  expect(session.play(0, -1)).toBe(false);
  expect(session.machine.cycle).toBe(cycle);
});

test('a breakpoint on the first line of the loop stops each frame once', async (context) => {
  const session = await roomSession(context, '.*3');
  const { file, line } = session.game.symbols.lineAt(session.game.loop);
  session.choose({ breakpoints: [{ on: 'line', file, line }], shown: {} });
  const frames = [1, 2, 3].map(() => (playFor(session, 1), session.frame));
  expect(frames).toEqual([3, 4, 5]);
});

test('a rebuild replays the keys so far, though the timing has changed', async (context) => {
  const session = await roomSession(context, 'Right*4');
  const source = roomGame({ pace: 'the clock' }).replace('hero: dw 18', 'hero: dw 17');
  session.change(new Game(await build(context, source)), session.level);
  session.catchUp();
  expect([session.frame, hero(session)]).toEqual([4, 21]);
});

test('the inspection names the calls and the variables, and lights what has changed', async (context) => {
  const session = await roomSession(context, 'Right*2');
  const inspector = new Inspector(session.game);
  session.step('unit', -1);
  expect(inspector.inspect(session).stack.map(({ routine }) => routine)).toEqual([
    'isWall',
    'mainLoop',
  ]);
  walk(session, 'into', 1, 6);
  const { variables, registers } = inspector.inspect(session);
  expect(variables.map(({ name, value, changed }) => [name, value, changed])).toEqual([
    ['hero', 20, true],
    ['passes', 1, false],
  ]);
  expect(registers.find(({ name }) => /^e?sp$/i.test(name)).changed).toBe(true);
});

test.for(['polled', 'handler'])(
  'a live run past a title becomes a case that passes: %s',
  async (keyboard, context) => {
    const session = await roomSession(context, '', { keyboard, title: 'polled' });
    for (const key of ['Enter', 'Right']) {
      playFor(session, 0.3);
      session.press(key);
      playFor(session, 0.05);
      session.down.clear();
    }
    const saved = recordCase(session, 'right', ['hero', 'passes']);
    expect(saved.expect.hero).toBeGreaterThan(18);
    expect(runGameCase(session.game, saved, session.level)).toBeUndefined();
    expect(runGameCase(session.game, { ...saved, expect: { hero: 18 } })).toBe(
      `hero is ${saved.expect.hero}, not 18`,
    );
  },
);

test('checkpoints thin out when they outgrow their memory, and keep the first', () => {
  const at = (cycle) => ({ snapshot: { cycle, size: 10 }, progress: {} });
  const checkpoints = new Checkpoints(at(0), 1, 100);
  while (checkpoints.due <= 1000) checkpoints.add(at(checkpoints.due));
  const kept = new Set(
    Array.from({ length: 1001 }, (_, cycle) => checkpoints.before(cycle).snapshot.cycle),
  );
  expect([...kept]).toEqual([0, 128, 256, 384, 512, 640, 768, 896]);
});
