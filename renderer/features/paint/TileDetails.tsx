import { type ByteSet, byteFlags, byteSetOf } from '../../../src/level/byte-set.ts';
import { hex } from '../../../src/level/numbers.ts';
import { tileName } from '../../../src/level/tile-names.ts';
import { activeDoc, useActive } from '../../state/documents.ts';
import { changeLevel } from '../../state/edits.ts';
import { Checkbox, TextInput } from '../../ui/fields.tsx';
import { useBrush } from './brush-state.ts';

/** The chosen tile's name, and what it is to the rules. */
export function TileDetails() {
  const byte = useBrush((brush) => brush.byte);
  const level = useActive((doc) => doc.level)!;
  const key = hex(byte);

  function rename(name: string): void {
    const { name: _old, ...rest } = level.tiles[key] ?? {};
    const tiles = { ...level.tiles, [key]: name.trim() ? { ...rest, name: name.trim() } : rest };
    if (Object.keys(tiles[key]).length === 0) delete tiles[key];
    changeLevel(activeDoc()!, 'Name a tile', { tiles });
  }
  const member = (label: string, set: ByteSet, rulesWith: (set: ByteSet) => typeof level.rules) => (
    <Checkbox
      label={label}
      checked={byteFlags(set)[byte] === 1}
      onChange={(checked) => {
        const rules = rulesWith(byteSetOf(byteFlags(set).with(byte, +checked)));
        changeLevel(activeDoc()!, `Mark as ${label.toLowerCase()}`, { rules } as Partial<
          typeof level
        >);
      }}
    />
  );
  return (
    <div className="tile-details">
      <TextInput
        key={key}
        aria-label={`Name of ${key}`}
        placeholder={`Name ${key}`}
        value={tileName(level, byte)}
        onChange={rename}
      />
      {level.kind === 'maze' && (
        <div className="row">
          <span className="mono muted spacer">{key} is a</span>
          {member('Wall', level.rules.walls, (walls) => ({ ...level.rules, walls }))}
          {member('Pickup', level.rules.pickups.tiles, (tiles) => ({
            ...level.rules,
            pickups: { ...level.rules.pickups, tiles },
          }))}
        </div>
      )}
    </div>
  );
}
