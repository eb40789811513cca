import { basename } from 'pathe';
import { spellColour } from '../../../src/graphics/palette.ts';
import type { Art, Sheet } from '../../../src/level/art.ts';
import { Field, Select } from '../../ui/fields.tsx';
import { attempt } from '../../ui/notices.ts';
import { chooseArtFile } from './art-files.ts';
import { TableField } from './TableField.tsx';

/** As many as a picture of 2 bits a pixel has. */
const EDITED_COLOURS = 4;

type Choice = 'default' | 'listed' | 'file' | 'choose';

interface Props {
  docId: number;
  palette: Art['palette'];
  /** The pictures as they look now, if they have few enough colours to pick one by one. */
  fewColours: Sheet | undefined;
  onChange(palette: Art['palette']): void;
}

export function PaletteFields({ docId, palette, fewColours, onChange }: Props) {
  const listed = Array.isArray(palette) ? palette : undefined;
  const file = Array.isArray(palette) ? undefined : palette;
  const options: [Choice, string][] = [['default', 'Default']];
  if (listed || fewColours) options.push(['listed', 'My own colours']);
  if (file) options.push(['file', basename(file.path)]);
  options.push(['choose', 'From a file…']);

  async function pick(choice: Choice) {
    if (choice === 'default') onChange(undefined);
    if (choice === 'listed' && fewColours) {
      onChange(Array.from(fewColours.palette.subarray(0, EDITED_COLOURS), spellColour));
    }
    const path = choice === 'choose' && (await chooseArtFile(docId, 'Choose a palette'));
    if (path) onChange({ path });
  }

  return (
    <>
      <Field label="Palette">
        <Select<Choice>
          value={listed ? 'listed' : file ? 'file' : 'default'}
          options={options}
          onChange={(choice) => void attempt(() => pick(choice))}
        />
      </Field>
      {file && (
        <TableField
          label="Palette table"
          {...{ docId, file }}
          onChange={(changes) => onChange({ ...file, ...changes })}
        />
      )}
      {listed && (
        <Field label="Colours">
          {listed.slice(0, EDITED_COLOURS).map((colour, index) => (
            <input
              key={index}
              type="color"
              aria-label={`Colour ${index}`}
              value={colour}
              onChange={({ target }) => onChange(listed.with(index, target.value))}
            />
          ))}
        </Field>
      )}
    </>
  );
}
