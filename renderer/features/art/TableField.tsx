import { useCallback } from 'react';
import { artKindOf, openArtFile } from '../../../src/formats/art/art-file.ts';
import type { ArtFile } from '../../../src/level/art.ts';
import { Field, Select } from '../../ui/fields.tsx';
import { useOutcome } from '../../ui/use-outcome.ts';
import { readerFor } from './art-files.ts';

interface Props {
  label: string;
  docId: number;
  file: ArtFile;
  onChange(changes: Pick<ArtFile, 'label'>): void;
}

/** Offers the tables of a source file. For any other file it shows nothing. */
export function TableField({ label, docId, file, onChange }: Props) {
  const { path } = file;
  const isSource = artKindOf(path) === 'source';
  const { value: tables = [] } = useOutcome(
    useCallback(async () => {
      if (!isSource) return [];
      // Not `listTables`, which takes a table of zeros for a buffer. Here it is the empty tile.
      const { scanFile } = await import('../../../src/formats/source/scan.ts');
      const scanned = await scanFile(await openArtFile(path, readerFor(docId)));
      return scanned.tables.filter(({ isUnlisted, items }) => !isUnlisted && items > 0);
    }, [docId, path, isSource]),
  );
  if (!isSource) return null;
  const options = new Map<string | undefined, string>([[undefined, 'Choose a table']]);
  if (file.label) options.set(file.label, file.label);
  for (const table of tables) options.set(table.label, table.label);
  return (
    <Field label={label}>
      <Select
        value={file.label}
        options={[...options]}
        onChange={(name) => onChange({ label: name })}
      />
    </Field>
  );
}
