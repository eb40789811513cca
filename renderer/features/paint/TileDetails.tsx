import { MoveHorizontal, MoveVertical } from 'lucide-react';
import { hex } from '../../../src/base/numbers.ts';
import { hasRule } from '../../../src/level/kinds.ts';
import type { Level } from '../../../src/level/level.ts';
import {
  nameChanges,
  roleChanges,
  type RoleChoice,
  twinChanges,
} from '../../../src/level/tile-roles.ts';
import { tileSetOf } from '../../../src/level/tile-set.ts';
import { activeDoc, useActive } from '../../state/documents.ts';
import { changeLevel } from '../../state/edits.ts';
import { Segmented } from '../../ui/buttons.tsx';
import { Checkbox, TextInput } from '../../ui/fields.tsx';
import { showingErrors } from '../../ui/notices.ts';
import { ValueInput } from './ValueInput.tsx';
import { useBrush } from './brush-state.ts';
import { chooseValue } from './paint-tools.ts';

const MARKS = [
  ['empty', 'Empty'],
  ['open', 'Open'],
  ['wall', 'Wall'],
  ['pickup', 'Pickup'],
] as const;

const FLIPS = [
  ['flipX', 'Twin, left to right', MoveHorizontal],
  ['flipY', 'Twin, top to bottom', MoveVertical],
] as const;

function change(label: string, changesOf: (level: Level) => Partial<Level>): void {
  const doc = activeDoc()!;
  void showingErrors(() => changeLevel(doc, label, changesOf(doc.level)), { topic: 'tile' });
}

/** The chosen value, and what the tile set says of it. */
export function TileDetails() {
  const value = useBrush((brush) => brush.byte);
  const level = useActive((doc) => doc.level)!;
  const tiles = tileSetOf(level);
  const role = tiles.roleOf(value);
  const marked = role === 'open' && value === tiles.empty ? 'empty' : role;
  const mark = (as: RoleChoice) => {
    if (as !== marked) change(`Mark ${hex(value)} as ${as}`, (now) => roleChanges(now, value, as));
  };
  return (
    <div className="tile-details">
      <div className="row">
        <ValueInput label="Chosen tile" level={level} value={value} onChange={chooseValue} />
        <TextInput
          key={value}
          aria-label={`Name of ${hex(value)}`}
          placeholder="Name"
          value={tiles.nameOf(value)}
          onChange={(name) => change('Name a tile', (now) => nameChanges(now, value, name))}
        />
      </div>
      {hasRule(level, 'walls') ? (
        <Segmented<RoleChoice> label="Role" value={marked} options={MARKS} onChange={mark} />
      ) : (
        <Checkbox
          label="This is the empty cell"
          checked={marked === 'empty'}
          disabled={marked === 'empty'}
          onChange={() => mark('empty')}
        />
      )}
      <div className="row">
        <span className="muted spacer" title="What a flip or a mirror turns this value into">
          Twins
        </span>
        {FLIPS.map(([flip, label, Icon]) => (
          <label key={flip} className="twin">
            <Icon aria-hidden />
            <ValueInput
              label={label}
              level={level}
              value={tiles.twins(flip).get(value) ?? value}
              onChange={(twin) =>
                change('Set a twin', (now) => twinChanges(now, value, flip, twin))
              }
            />
          </label>
        ))}
      </div>
    </div>
  );
}
