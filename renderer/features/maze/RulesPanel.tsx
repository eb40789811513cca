import { useActive } from '../../state/documents.ts';
import { EmptyValueField } from '../../ui/EmptyValueField.tsx';
import { Field, NumberInput, OptionalNumber, PairField } from '../../ui/fields.tsx';
import { ActorRules } from './ActorRules.tsx';
import { PresetField } from './PresetField.tsx';
import { ProbeEditor } from './ProbeEditor.tsx';
import { ScreenRules, SizeRules, TurnRules } from './RuleGroups.tsx';
import { TunnelRules } from './TunnelRules.tsx';
import { COORDINATE, SPEED, ValueSetField } from './fields.tsx';
import { changeRules, moveStart, wallsRule } from './rules.ts';

export default function RulesPanel() {
  const level = useActive((doc) => (doc.level.kind === 'maze' ? doc.level : undefined));
  if (!level) return null;
  const { rules } = level;
  const [walls, wallsLabel] = wallsRule(rules);
  return (
    <div className="maze-rules">
      <PresetField level={level} />
      <ProbeEditor level={level} />
      <ValueSetField
        label={wallsLabel}
        value={rules[walls]}
        from={walls === 'walls' ? level.art.wallTable?.label : undefined}
        onChange={(set) => changeRules('Change the walls', { [walls]: set })}
      />
      <ValueSetField
        label="Pickups"
        value={rules.pickups.tiles}
        onChange={(tiles) =>
          changeRules('Change the pickups', { pickups: { ...rules.pickups, tiles } })
        }
      />
      <EmptyValueField
        level={level}
        hint="bare ground"
        onChange={(empty) => changeRules('Change the empty value', { empty })}
      />
      <Field label="Speed">
        <NumberInput
          aria-label="Speed"
          value={rules.speed}
          {...SPEED}
          onChange={(speed) => changeRules('Change the speed', { speed })}
        />
        <span className="hint">pixels a frame</span>
      </Field>
      <Field label="Up and down">
        <OptionalNumber
          value={rules.verticalSpeed}
          placeholder={String(rules.speed)}
          {...SPEED}
          onChange={(verticalSpeed) => changeRules('Change the speed', { verticalSpeed })}
        />
        <span className="hint">where it differs</span>
      </Field>
      <PairField
        label="Start"
        value={rules.start}
        {...COORDINATE}
        onChange={(start) => moveStart(rules, start)}
      />
      <div>
        <SizeRules level={level} />
        <TurnRules rules={rules} />
        <TunnelRules level={level} />
        <ActorRules level={level} />
        <ScreenRules level={level} />
      </div>
    </div>
  );
}
