import { hex } from '../../../src/base/numbers.ts';
import { artKindOf } from '../../../src/formats/art/art-file.ts';
import { ART_LIMITS, type SpriteSource, type TileSource } from '../../../src/level/art.ts';
import { DIRECTIONS } from '../../../src/level/maze-rules.ts';
import { parseValue } from '../../../src/level/value-set.ts';
import { Field, NumberInput, OptionalNumber, ParsedInput, Select } from '../../ui/fields.tsx';

const ENTRY_OPTIONS = [
  [undefined, "A tile's number"],
  ['gba', 'A GBA map entry'],
  ['snes', 'A SNES map entry'],
] as const;

interface Props<Source> {
  source: Source;
  onChange(changes: Partial<Source>): void;
}

/** From "1=door 0x02=gum". */
function parseLabels(text: string): Pick<TileSource, 'labels'> | undefined {
  const labels: Record<string, string> = {};
  for (const pair of text
    .replace(/\s*=\s*/g, '=')
    .split(/[\s,;]+/)
    .filter(Boolean)) {
    const [key, label] = pair.split('=');
    const byte = parseValue(key);
    if (byte === undefined || !label) return undefined;
    labels[hex(byte)] = label;
  }
  return { labels: Object.keys(labels).length > 0 ? labels : undefined };
}

export function TileFields({ source, onChange }: Props<TileSource>) {
  const [min, max] = ART_LIMITS.firstByte;
  return (
    <>
      <Field label="First byte">
        <NumberInput
          live
          {...{ min, max }}
          value={source.firstByte ?? 0}
          onChange={(byte) => onChange({ firstByte: byte || undefined })}
        />
        <span className="hint">that of the first picture</span>
      </Field>
      <Field label="How many">
        <OptionalNumber
          min={ART_LIMITS.count[0]}
          max={ART_LIMITS.count[1]}
          placeholder="all"
          value={source.count}
          onChange={(count) => onChange({ count })}
        />
        <span className="hint">if other data follows</span>
      </Field>
      <Field label="A value is">
        <Select
          value={source.entries}
          options={ENTRY_OPTIONS}
          onChange={(entries) => onChange({ entries })}
        />
      </Field>
      {artKindOf(source.path) === 'source' && (
        <Field label="Other tables">
          <ParsedInput
            live
            className="mono"
            placeholder="1=door 2=pellet"
            expects="Bytes with their labels, as in 1=door 2=pellet."
            text={Object.entries(source.labels ?? {})
              .map((pair) => pair.join('='))
              .join(' ')}
            parse={parseLabels}
            onChange={onChange}
          />
        </Field>
      )}
    </>
  );
}

export function SpriteFields({ source, onChange }: Props<SpriteSource>) {
  const frames = source.frames ?? { left: 0, right: 0, up: 0, down: 0 };
  return (
    <>
      <Field label="Picture facing">
        {DIRECTIONS.map((direction, index) => (
          <span key={direction} className="row">
            <span aria-hidden>{'←→↑↓'[index]}</span>
            <NumberInput
              live
              aria-label={`Picture facing ${direction}`}
              min={0}
              max={255}
              value={frames[direction]}
              onChange={(frame) => onChange({ frames: { ...frames, [direction]: frame } })}
            />
          </span>
        ))}
      </Field>
      <Field label="Clear colour">
        <OptionalNumber
          min={0}
          max={255}
          placeholder="auto"
          value={source.transparent}
          onChange={(transparent) => onChange({ transparent })}
        />
        <span className="hint">the index not drawn</span>
      </Field>
    </>
  );
}
