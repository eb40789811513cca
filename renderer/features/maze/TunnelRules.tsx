import { Plus } from 'lucide-react';
import { counted } from '../../../src/base/words.ts';
import type { Maze } from '../../../src/level/level.ts';
import { type Jump, MAZE_LIMITS } from '../../../src/level/maze-rules.ts';
import { Button, RemoveButton } from '../../ui/buttons.tsx';
import { Field, NumberInput, Select } from '../../ui/fields.tsx';
import { COORDINATE, Group } from './fields.tsx';
import { changeRules } from './rules.ts';

const WRAPS = [
  ['none', 'None'],
  ['x', 'Left and right'],
  ['y', 'Top and bottom'],
  ['both', 'All four'],
] as const;
const OUTSIDES = [
  ['memory', 'A probe reads on'],
  ['wall', 'A probe finds a wall'],
  ['open', 'A probe finds no wall'],
] as const;
const AXES = (['x', 'y'] as const).map((axis) => [axis, axis] as const);
const TESTS = [
  ['<=', '≤'],
  ['>=', '≥'],
  ['==', '='],
] as const;

/** By turns, the left and the right half of a side tunnel that keeps the sprite on the maze. */
function nextJump({ grid, rules }: Maze): Jump {
  const { origin, tileSize, spriteSize, speed, start, tunnels } = rules;
  const [left, right] = [origin[0], origin[0] + grid.width * tileSize[0] - spriteSize[0]];
  // The far end lies a whole number of moves from the start, or no opening would line up again.
  const moves = (distance: number) => Math.floor((distance - 1) / speed) * speed;
  return tunnels.length % 2 === 0
    ? { axis: 'x', test: '<=', limit: left, to: start[0] + moves(right - start[0]) }
    : { axis: 'x', test: '>=', limit: right, to: start[0] - moves(start[0] - left) };
}

function JumpRow({ tunnels, index }: { tunnels: Jump[]; index: number }) {
  const jump = tunnels[index];
  const name = `Jump ${index + 1}`;
  const change = (part: Partial<Jump>) =>
    changeRules('Change a jump', { tunnels: tunnels.with(index, { ...jump, ...part }) });
  return (
    <div className="row maze-jump">
      If
      <Select
        aria-label={`${name} axis`}
        value={jump.axis}
        options={AXES}
        onChange={(axis) => change({ axis })}
      />
      <Select
        aria-label={`${name} test`}
        value={jump.test}
        options={TESTS}
        onChange={(test) => change({ test })}
      />
      <NumberInput
        aria-label={`${name} limit`}
        value={jump.limit}
        {...COORDINATE}
        onChange={(limit) => change({ limit })}
      />
      go to
      <NumberInput
        aria-label={`${name} to`}
        value={jump.to}
        {...COORDINATE}
        onChange={(to) => change({ to })}
      />
      <RemoveButton
        label={`Remove jump ${index + 1}`}
        onRemove={() => changeRules('Remove a jump', { tunnels: tunnels.toSpliced(index, 1) })}
      />
    </div>
  );
}

export function TunnelRules({ level }: { level: Maze }) {
  const { wrap, outside, tunnels } = level.rules;
  const kinds = [
    outside !== 'memory' && `${outside} outside`,
    wrap !== 'none' && 'edges wrap',
    tunnels.length && counted(tunnels.length, 'jump'),
  ];
  return (
    <Group title="Edges and tunnels" summary={kinds.filter(Boolean).join(', ') || 'unchecked'}>
      <Field label="Outside">
        <Select
          value={outside}
          options={OUTSIDES}
          onChange={(finds) => changeRules('Change the bounds check', { outside: finds })}
        />
      </Field>
      <Field label="Edges wrap">
        <Select
          value={wrap}
          options={WRAPS}
          onChange={(edges) => changeRules('Wrap the edges', { wrap: edges })}
        />
      </Field>
      {tunnels.map((_, index) => (
        <JumpRow key={index} {...{ tunnels, index }} />
      ))}
      <Button
        icon={Plus}
        disabled={tunnels.length === MAZE_LIMITS.jumps}
        onClick={() => changeRules('Add a jump', { tunnels: [...tunnels, nextJump(level)] })}
      >
        Add a jump
      </Button>
    </Group>
  );
}
