import { expect, test } from 'vitest';
import { tileprobe } from '../../support/cli.ts';
import { scratch } from '../../support/scratch.ts';
import { needTool } from '../../support/tools.ts';
import { positionGame, SHUT_IN } from './position-game.ts';

test.for([
  ['a pointer into the table', { position: 'pointer' }, { offset: 'here', table: 'plan' }],
  [
    'a cell and a place within it',
    { position: 'split' },
    { x: 'x:1', y: 'y:1', cell: { column: 'column:1', row: 'row:1', size: [10, 10] } },
  ],
  ['a cell that is marked in the table', { position: 'cells', marked: true }, { x: 'x', y: 'y' }],
  ['shown only after a key', { position: 'cells', drawsLate: true }, { x: 'x', y: 'y' }],
])('the position may be %s', { timeout: 90_000 }, ([, traits, position], context) => {
  needTool(context, 'nasm');
  const { source, positions, start } = positionGame(traits);
  const cwd = scratch({ 'main.asm': source });
  const run = (...args) => JSON.parse(tileprobe([...args, '--json'], { cwd }).stdout);
  const adopted = run('adopt', 'main.asm');
  expect(adopted.facts.filter(({ missing }) => missing)).toEqual([]);
  expect(adopted).toMatchObject({
    game: { position },
    rules: { start, wordBits: 16, pickups: { tiles: ['0x2E'] } },
    test: { positions, differing: 0 },
  });
  expect(run('check', 'tileprobe.json', '--game')).toMatchObject([
    { reachable: positions, findings: [{ kind: 'unreachable-pickup', ...SHUT_IN }], notes: [] },
  ]);
});
