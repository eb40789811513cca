import { expect, test } from 'vitest';
import { Game } from '../../src/game/game.ts';
import { peek, playKeys, whyStopped } from '../../src/game/play.ts';
import { build, KEYBOARDS, PACES, roomGame } from '../support/games.ts';

const values = (game) => peek(game, ['hero', 'passes']).map(({ value }) => value);

const VARIANTS = [
  ...Object.keys(PACES).map((pace) => ({ pace })),
  { keyboard: 'handler' },
  { keyboard: 'handler', pace: 'a delay loop' },
  { title: 'blocking' },
  { title: 'polled', pace: 'the clock' },
  { pace: '' },
];

test.for(VARIANTS)('the loop is found, and a key is one pass: %j', async (variant, context) => {
  const built = await build(context, roomGame(variant));
  expect(new Game(built).loopName).toBe('mainLoop');
  const game = new Game(built, { startKeys: variant.title && 'Enter' });
  expect(game.loopName).toBe('mainLoop');
  expect(playKeys(game, 'Right*2 . Down Up Left').frames).toBe(6);
  expect(values(game)).toEqual([19, 6]);
});

test('the keys that pass a title are found, and a binary needs no symbols', async (context) => {
  const built = await build(context, roomGame({ title: 'polled' }));
  const symbols = { labels: [], constants: [], lines: [] };
  const game = new Game({ ...built, symbols });
  expect(game.titleKeys).toEqual(['Enter']);
  expect(game.loop).toBe(new Game(built, { loop: 'mainLoop' }).loop);
});

test('a game that waits for each key spends a frame on no key, and moves on the next', async (context) => {
  const game = new Game(await build(context, roomGame({ keyboard: 'blocking', pace: '' })));
  expect(game.loopName).toBe('mainLoop');
  const played = playKeys(game, 'Right . Right');
  expect([played.frames, played.stalls.count, ...values(game)]).toEqual([3, 1, 20, 2]);
});

test('a title may be part of the loop', async (context) => {
  const title =
    'cmp byte [on], 0\njne .go\ncmp ah, 0x1C\njne mainLoop\ninc byte [on]\njmp mainLoop\n.go:';
  const source = `${roomGame().replace('  mov bx, [hero]', `${title} mov bx, [hero]`)}on: db 0`;
  const game = new Game(await build(context, source), { startKeys: 'Enter' });
  playKeys(game, 'Right*2');
  expect([game.loopName, ...values(game)]).toEqual(['mainLoop', 20, 2]);
});

test('a game that polls until there is a key has moved by the end of its frame', async (context) => {
  const idle = 'test ah, ah\njz mainLoop\n  mov bx, [hero]';
  const game = new Game(
    await build(context, roomGame({ pace: '' }).replace('  mov bx, [hero]', idle)),
  );
  playKeys(game, 'Right*2');
  expect(values(game)).toEqual([20, 2]);
});

test('so has one that goes back to its poll from a branch for each key', async (context) => {
  const branch = (code, step) =>
    `cmp ah, ${code}\njne .not${code}\nadd word [hero], ${step}\njmp poll\n.not${code}:`;
  const source = `org 0x100
poll: mov ah, 1
  int 0x16
  jz poll
  mov ah, 0
  int 0x16
  inc word [passes]
  ${[75, 77, 72, 80].map((code, way) => branch(code, [-1, 1, -16, 16][way])).join('\n')}
  jmp poll
hero: dw 100
passes: dw 0`;
  const game = new Game(await build(context, source));
  const played = playKeys(game, 'Right . Down Right');
  expect([game.loopName, played.stalls.count, ...values(game)]).toEqual(['poll', 1, 118, 3]);
});

test('a game that spins only until its first key has its usual loop', async (context) => {
  const wait = 'test ah, ah\njz .none\ninc byte [on]\n.none: cmp byte [on], 0\nje ask\n';
  const source = `org 0x100
top: ${PACES.retrace}
  inc word [passes]
ask: ${KEYBOARDS.polled.replaceAll('.none', '.asked')}
  ${wait}
  inc word [hero]
  jmp top
on: db 0
hero: dw 0
passes: dw 0`;
  const game = new Game(await build(context, source), { startKeys: '' });
  playKeys(game, 'Right . .');
  expect([game.loopName, ...values(game)]).toEqual(['top', 3, 3]);
});

test('the loop is not on the branch for no key, though the game enters it there', async (context) => {
  const source = `org 0x100
  jmp noKey
top: ${PACES.retrace}
  inc word [passes]
  mov ah, 1
  int 0x16
  jz noKey
  mov ah, 0
  int 0x16
  inc word [hero]
  jmp top
noKey: nop
  jmp top
hero: dw 0
passes: dw 0`;
  const game = new Game(await build(context, source));
  playKeys(game, 'Right*3 .');
  expect([game.loopName, ...values(game)]).toEqual(['top', 3, 4]);
});

test('a long pause is part of its frame', async (context) => {
  const pace = `mov dx, 100\n.outer: mov cx, 60000\n.inner: loop .inner\ndec dx\njnz .outer`;
  const game = new Game(await build(context, roomGame({ pace })), { loop: 'mainLoop' });
  playKeys(game, 'Right*3');
  expect(values(game)).toEqual([21, 3]);
});

test('a hang ends the run, and names its line', async (context) => {
  const source = roomGame({ pace: 'cmp word [passes], 2\n.stuck: je .stuck' });
  const game = new Game(await build(context, source), { loop: 'mainLoop' });
  const line = source.split('\n').findIndex((text) => text.startsWith('.stuck')) + 1;
  expect(whyStopped(game, playKeys(game, '.*5'))).toMatch(
    new RegExp(`in frame 3.*game.asm:${line}$`),
  );
});
