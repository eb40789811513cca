import { basename } from 'pathe';
import { useCallback, useState } from 'react';
import { MAX_VALUE } from '../../../src/base/limits.ts';
import { loadArt } from '../../../src/formats/art/load-art.ts';
import type { InputFile, ReadOptions } from '../../../src/formats/format.ts';
import { identify } from '../../../src/formats/formats.ts';
import { parseMap } from '../../../src/formats/tiled/codec.ts';
import type { TiledMap } from '../../../src/formats/tiled/map.ts';
import { readMap } from '../../../src/formats/tiled/read-map.ts';
import { proposeFor, withProposal } from '../../../src/level/propose/proposal.ts';
import { KindField } from '../../ui/TableFields.tsx';
import { openDialog } from '../../ui/dialogs.tsx';
import { Field, OptionalNumber, Select } from '../../ui/fields.tsx';
import type { Imported } from '../files/api.ts';
import { ImportDialog } from './ImportDialog.tsx';

interface Props {
  file: InputFile;
  map: TiledMap;
  onOpen(imported?: Imported): void;
}

function MapDialog({ file, map, onOpen }: Props) {
  const [options, setOptions] = useState<ReadOptions>({});
  const choose = (change: ReadOptions) => setOptions({ ...options, ...change });
  const read = useCallback(async () => {
    const { level, notes } = await readMap(map, file, options);
    return { level: (await loadArt(level, file.readBeside)).level, notes, options };
  }, [map, file, options]);
  const paths = [...new Set(map.layers.map(({ path }) => path))];
  return (
    <ImportDialog title={`Open ${basename(file.name)}`} read={read} onOpen={onOpen}>
      <p className="hint">One layer opens as a level of its own. The map is never saved over.</p>
      <Field label="Layer">
        <Select
          value={options.layer ?? paths[0]}
          options={paths.map((path) => [path, path || '(no name)'] as const)}
          onChange={(path) => choose({ layer: path === paths[0] ? undefined : path })}
        />
      </Field>
      <KindField value={options.kind} onChange={(kind) => choose({ kind })} />
      <Field label="Empty">
        <OptionalNumber
          value={options.empty}
          min={0}
          max={MAX_VALUE}
          placeholder="free"
          onChange={(empty) => choose({ empty })}
        />
        <span className="hint">the value for no tile</span>
      </Field>
    </ImportDialog>
  );
}

/** A map of one layer in the default tiles, which loses nothing, leaves nothing to ask. */
export async function importMap(file: InputFile): Promise<Imported | undefined> {
  const map = await parseMap(file, identify(file).id);
  const plain = map.layers.length <= 1 ? await readMap(map, file, {}) : undefined;
  const proposal = plain?.notes.length === 0 && proposeFor(plain.level);
  if (proposal && proposal.isDefault)
    return { level: withProposal(plain.level, proposal), notes: [], options: {} };
  return openDialog<Imported>((close) => <MapDialog file={file} map={map} onOpen={close} />);
}
