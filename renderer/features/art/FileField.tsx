import { basename } from 'pathe';
import { artKindOf } from '../../../src/formats/art/art-file.ts';
import { type Art, type ArtFile, artPaths } from '../../../src/level/art.ts';
import type { Doc } from '../../state/documents.ts';
import { Field, Select } from '../../ui/fields.tsx';
import { showingErrors } from '../../ui/notices.ts';
import { TableField, tablesIn } from './TableField.tsx';
import { chooseArtFile } from './art-files.ts';

export interface PartProps {
  doc: Doc;
  art: Art;
  onChange(changes: Art): void;
}

/** A way to do without a file. */
interface Choice {
  text: string;
  isChosen: boolean;
  choose(): void;
}

interface Props extends Pick<PartProps, 'doc' | 'art'> {
  label: string;
  /** What its table is called, where the file is source. */
  tableLabel: string;
  /** What games tend to call that table, the likeliest first. */
  usualNames: RegExp[];
  file: ArtFile | undefined;
  otherwise: Choice[];
  onChange(file: ArtFile): void;
}

/** Chooses a file, and a table if it is source. Source that is already in use is on offer. */
export function FileField({
  doc,
  art,
  label,
  tableLabel,
  usualNames,
  file,
  otherwise,
  onChange,
}: Props) {
  async function take(path: string | undefined) {
    if (!path) return;
    const tables = await tablesIn(doc, path);
    onChange({
      path,
      label: usualNames.flatMap((usual) => tables.filter((name) => usual.test(name)))[0],
    });
  }
  const paths = artPaths(art).filter((path) => path === file?.path || artKindOf(path) === 'source');
  const choices: (Omit<Choice, 'choose'> & { choose(): unknown })[] = [
    ...otherwise,
    ...[...new Set(paths)].map((path) => ({
      text: basename(path),
      isChosen: path === file?.path,
      choose: () => take(path),
    })),
    {
      text: 'From a file…',
      isChosen: false,
      choose: async () => take(await chooseArtFile(doc, `${label} from a file`)),
    },
  ];
  return (
    <>
      <Field label={label}>
        <Select
          value={choices.findIndex(({ isChosen }) => isChosen)}
          options={choices.map(({ text }, index) => [index, text] as const)}
          onChange={(index) => void showingErrors(choices[index].choose)}
        />
      </Field>
      {file && (
        <TableField
          label={tableLabel}
          {...{ doc, file }}
          onChange={(changes) => onChange({ ...file, ...changes })}
        />
      )}
    </>
  );
}
