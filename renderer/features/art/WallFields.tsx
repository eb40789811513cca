import { MAX_VALUE } from '../../../src/base/limits.ts';
import { Field, OptionalNumber } from '../../ui/fields.tsx';
import { FileField, type PartProps } from './FileField.tsx';

export function WallFields({ doc, art, onChange }: PartProps) {
  const { wallTable } = art;
  return (
    <>
      <FileField
        {...{ doc, art }}
        label="Walls"
        tableLabel="Wall table"
        usualNames={[/solid/i, /colli/i, /wall/i]}
        file={wallTable}
        otherwise={[
          {
            text: 'As the rules list them',
            isChosen: !wallTable,
            choose: () => onChange({ wallTable: undefined }),
          },
        ]}
        onChange={(file) => onChange({ wallTable: { ...wallTable, ...file } })}
      />
      {wallTable && (
        <Field label="Wall bits">
          <OptionalNumber
            min={1}
            max={MAX_VALUE}
            placeholder="any"
            value={wallTable.mask}
            onChange={(mask) => onChange({ wallTable: { ...wallTable, mask } })}
          />
          <span className="hint">of an entry, as in 0x40</span>
        </Field>
      )}
    </>
  );
}
