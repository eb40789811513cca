import { MAX_SIDE } from '../../../src/base/limits.ts';
import { PLAYFIELD_PRESETS, type PresetRules } from '../../../src/level/playfield-presets.ts';
import type { PlayfieldRules } from '../../../src/level/playfield-rules.ts';
import { EmptyValueField } from '../../ui/EmptyValueField.tsx';
import { Checkbox, Field, PairField, Select } from '../../ui/fields.tsx';
import { changeRules, useEdited } from './edit-rules.ts';

const BIT_ORDERS = [
  ['high-first', 'Bit 15, 0x8000'],
  ['low-first', 'Bit 0, 0x0001'],
] as const;

const PAIRS = [
  { key: 'windowOrigin', label: 'Window origin', min: 0, max: 3 },
  { key: 'spawn', label: 'Spawn', min: -MAX_SIDE, max: MAX_SIDE },
] as const;

function presetOf(rules: PlayfieldRules): string | undefined {
  const essence = ({ pieces, kicks, bitOrder, windowOrigin, spawn }: PresetRules) =>
    JSON.stringify([
      pieces.map((piece) => [piece.name, piece.masks, piece.sprites, kicks[piece.kicks ?? '']]),
      [bitOrder, windowOrigin, spawn],
    ]);
  return Object.keys(PLAYFIELD_PRESETS).find(
    (name) => essence(PLAYFIELD_PRESETS[name].rules) === essence(rules),
  );
}

export default function RulesPanel() {
  const { level } = useEdited();
  const { rules } = level;
  const preset = presetOf(rules);
  const presets = Object.keys(PLAYFIELD_PRESETS).map((name) => [name, name] as const);
  return (
    <>
      <Field label="Preset">
        <Select
          value={preset}
          options={preset ? presets : [[undefined, 'This level’s own'], ...presets]}
          onChange={(name) => name && changeRules(`Use ${name}`, PLAYFIELD_PRESETS[name].rules)}
        />
      </Field>
      {preset && <p className="hint">{PLAYFIELD_PRESETS[preset].description}</p>}
      <EmptyValueField
        level={level}
        hint="no block"
        onChange={(empty) => changeRules('Change the empty value', { empty })}
      />
      <Checkbox
        label="A ceiling above row 0"
        checked={rules.ceiling}
        onChange={(ceiling) => changeRules('Change the ceiling', { ceiling })}
      />
      <Field label="Top left cell">
        <Select
          value={rules.bitOrder}
          options={BIT_ORDERS}
          onChange={(bitOrder) => changeRules('Change the bit order', { bitOrder })}
        />
      </Field>
      {PAIRS.map(({ key, label, ...range }) => (
        <PairField
          key={key}
          {...{ label, ...range }}
          value={rules[key]}
          onChange={(pair) => changeRules(`Change the ${label.toLowerCase()}`, { [key]: pair })}
        />
      ))}
      <p className="hint">The origin is the cell of the 4×4 window that a piece's x, y names.</p>
    </>
  );
}
