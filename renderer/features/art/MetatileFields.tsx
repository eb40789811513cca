import { ART_LIMITS, blockOf, MAX_METATILE_SIDE } from '../../../src/level/art.ts';
import { Field, OptionalNumber, PairField } from '../../ui/fields.tsx';
import { FileField, type PartProps } from './FileField.tsx';

export function MetatileFields({ doc, art, onChange }: PartProps) {
  const { metatiles } = art;
  return (
    <>
      <FileField
        {...{ doc, art }}
        label="Metatiles"
        tableLabel="Their table"
        usualNames={[/meta_?tile/i, /block/i]}
        file={metatiles}
        otherwise={[
          {
            text: 'None: a cell is one tile',
            isChosen: !metatiles,
            choose: () => onChange({ metatiles: undefined }),
          },
        ]}
        onChange={(file) => onChange({ metatiles: { ...metatiles, ...file } })}
      />
      {metatiles && (
        <>
          <PairField
            live
            label="Tiles in one"
            parts={['columns', 'rows']}
            value={blockOf(metatiles)}
            min={1}
            max={MAX_METATILE_SIDE}
            onChange={(size) => onChange({ metatiles: { ...metatiles, size } })}
          />
          <Field label="Record length">
            <OptionalNumber
              min={ART_LIMITS.stride[0]}
              max={ART_LIMITS.stride[1]}
              placeholder="auto"
              value={metatiles.stride}
              onChange={(stride) => onChange({ metatiles: { ...metatiles, stride } })}
            />
            <span className="hint">if more follows the tiles</span>
          </Field>
        </>
      )}
    </>
  );
}
