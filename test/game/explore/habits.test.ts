import { expect, test } from 'vitest';
import { tileprobe } from '../../support/cli.ts';
import { scratch } from '../../support/scratch.ts';
import { needTool } from '../../support/tools.ts';
import { habitGame } from '../adopt/habit-game.ts';

test.for([
  ["looks at its own handler's last code as a frame begins", { keyboard: 'handler' }],
  ['reads a whole row of bits beside its tunnel', { walls: 'bits', tunnel: true }],
])('a sound game that %s has no faults', { timeout: 90_000 }, ([, habits], context) => {
  needTool(context, 'nasm');
  const { source, positions } = habitGame(habits);
  const cwd = scratch({ 'main.asm': source });
  const run = (...args) => JSON.parse(tileprobe([...args, '--json'], { cwd }).stdout);
  const { game, written } = run('adopt', 'main.asm');
  expect(game.controls).toEqual({ left: 'Left', right: 'Right', up: 'Up', down: 'Down' });
  expect(written.join()).not.toContain('level.json');
  expect(run('check', 'tileprobe.json', '--game')).toMatchObject([
    { reachable: positions, complete: true, findings: [], notes: [] },
  ]);
});
