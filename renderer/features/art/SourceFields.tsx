import { artKindOf } from '../../../src/formats/art/art-file.ts';
import { PIXEL_LAYOUTS } from '../../../src/formats/art/raw-pictures.ts';
import { ART_LIMITS, type Pictures, PIXEL_FORMATS } from '../../../src/level/art.ts';
import type { Doc } from '../../state/documents.ts';
import { Field, NumberInput, Select } from '../../ui/fields.tsx';
import { TableField } from './TableField.tsx';

const FORMAT_OPTIONS = PIXEL_FORMATS.map((format) => [format, PIXEL_LAYOUTS[format].name] as const);

interface Props {
  doc: Doc;
  source: Pictures;
  onChange(changes: Partial<Pictures>): void;
}

/** How the pictures lie in their file. */
export function SourceFields({ doc, source, onChange }: Props) {
  const kind = artKindOf(source.path);
  const amount = (key: 'skip' | 'columns' | 'margin' | 'spacing', label: string, hint: string) => {
    const [min, max] = ART_LIMITS[key];
    return (
      <Field label={label}>
        <NumberInput
          live
          {...{ min, max }}
          value={source[key] ?? min}
          onChange={(value) => onChange({ [key]: value === min ? undefined : value })}
        />
        <span className="hint">{hint}</span>
      </Field>
    );
  };
  return kind === 'png' ? (
    <>
      {amount('margin', 'Margin', 'pixels around them all')}
      {amount('spacing', 'Spacing', 'pixels between them')}
    </>
  ) : (
    <>
      <TableField label="Table" doc={doc} file={source} onChange={onChange} />
      <Field label="Format">
        <Select
          value={source.format ?? 'vga'}
          options={FORMAT_OPTIONS}
          onChange={(format) => onChange({ format })}
        />
      </Field>
      {amount('skip', 'Skip', 'bytes of header')}
      {amount('columns', 'Side by side', 'if it is one wide image')}
    </>
  );
}
