import type { RememberedExport } from '../../../src/level/exports.ts';
import { RemoveButton } from '../../ui/buttons.tsx';
import { Checkbox } from '../../ui/fields.tsx';

interface Props {
  exports: RememberedExport[];
  onChange(exports: RememberedExport[]): void;
}

export function RememberedExports({ exports, onChange }: Props) {
  if (exports.length === 0) return null;
  return (
    <ul className="export-remembered" aria-label="Remembered exports">
      {exports.map((each, index) => (
        <li key={index} className="row">
          <span className="muted">Remembered</span>
          <span className="mono ellipsis spacer" title={each.path}>
            {each.path}
          </span>
          <Checkbox
            label="On every save"
            checked={each.onSave}
            onChange={(onSave) => onChange(exports.with(index, { ...each, onSave }))}
          />
          <RemoveButton
            label={`Forget ${each.path}`}
            onRemove={() => onChange(exports.toSpliced(index, 1))}
          />
        </li>
      ))}
    </ul>
  );
}
