import { Plus } from 'lucide-react';
import { useState } from 'react';
import { capitalised } from '../../../src/base/words.ts';
import type { Maze } from '../../../src/level/level.ts';
import { cornersOf } from '../../../src/level/maze-presets.ts';
import {
  type Direction,
  DIRECTIONS,
  MAZE_LIMITS,
  type MazeRules,
  type Offset,
  probesFor,
} from '../../../src/level/maze-rules.ts';
import { Button, RemoveButton, Segmented } from '../../ui/buttons.tsx';
import { Checkbox, PairInputs } from '../../ui/fields.tsx';
import { MagnifiedSprite } from './MagnifiedSprite.tsx';
import { OFFSET } from './fields.tsx';
import { changeRules } from './rules.ts';

const SETS = [
  ['probes', 'Moving'],
  ['turnProbes', 'Turning'],
] as const;
const SIDES = DIRECTIONS.map((name) => [name, capitalised(name)] as const);

/** A corner that has no probe yet, or else the next free pixel along the top of the hit box. */
function freeOffset(rules: MazeRules, probes: Offset[]): Offset {
  const [left, top] = rules.hitBox;
  const along = probes.map((_, index): Offset => [left + index + 1, top]);
  const isFree = ([x, y]: Offset) => !probes.some((probe) => probe[0] === x && probe[1] === y);
  return [...cornersOf(rules), ...along].find(isFree) ?? [left, top];
}

export function ProbeEditor({ level }: { level: Maze }) {
  const [set, chooseSet] = useState<(typeof SETS)[number][0]>('probes');
  const [direction, chooseDirection] = useState<Direction>('right');
  const all = level.rules[set];
  const shared = Array.isArray(all);
  const probes = probesFor(all, direction);
  const change = (label: string, list: Offset[], gesture?: unknown) =>
    changeRules(label, { [set]: shared ? list : { ...all, [direction]: list } }, { gesture });
  const split = (apart: boolean) => {
    const each = Object.fromEntries(DIRECTIONS.map((name) => [name, probes]));
    changeRules('Probes by direction', { [set]: apart ? each : probes });
  };

  return (
    <>
      <div className="row">
        <Segmented label="Probes for" value={set} options={SETS} onChange={chooseSet} />
        <span className="spacer" />
        <Checkbox label="By direction" checked={!shared} onChange={split} />
      </div>
      {!shared && (
        <Segmented label="Direction" value={direction} options={SIDES} onChange={chooseDirection} />
      )}
      <div className="maze-probe-editor">
        <MagnifiedSprite
          {...{ level, probes }}
          facing={direction}
          onChange={(list, gesture) => change('Move a probe', list, gesture)}
        />
        <div className="maze-probe-list">
          {probes.map((probe, index) => (
            <div key={index} className="row">
              <span className="maze-pin">{index}</span>
              <PairInputs
                label={`Probe ${index}`}
                value={probe}
                {...OFFSET}
                onChange={(to) => change('Move a probe', probes.with(index, to))}
              />
              <RemoveButton
                label={`Remove probe ${index}`}
                onRemove={() => change('Remove a probe', probes.toSpliced(index, 1))}
              />
            </div>
          ))}
          {probes.length === 0 && (
            <p className="hint">
              {set === 'probes'
                ? 'With no probe, nothing stops the sprite.'
                : 'Probes here are tested before a change of direction, and can refuse it.'}
            </p>
          )}
          <Button
            icon={Plus}
            disabled={probes.length === MAZE_LIMITS.probes}
            onClick={() => change('Add a probe', [...probes, freeOffset(level.rules, probes)])}
          >
            Add a probe
          </Button>
        </div>
      </div>
    </>
  );
}
