import { basename } from 'pathe';
import { useState } from 'react';
import { MAX_SIDE } from '../../../src/base/limits.ts';
import { hexDigits } from '../../../src/base/numbers.ts';
import { counted } from '../../../src/base/words.ts';
import { checkPngName } from '../../../src/formats/art/art-file.ts';
import {
  linkSheet,
  sheetToPng,
  type Sliced,
  type SliceOptions,
} from '../../../src/formats/art/slice.ts';
import type { InputFile } from '../../../src/formats/format.ts';
import { pictureCount } from '../../../src/graphics/sheet.ts';
import { MAX_ZOOM } from '../../../src/level/art.ts';
import { MAZE_LIMITS } from '../../../src/level/maze-rules.ts';
import { proposalOf } from '../../../src/level/propose/proposal.ts';
import { addDocument } from '../../state/documents.ts';
import { Button } from '../../ui/buttons.tsx';
import { Dialog } from '../../ui/dialogs.tsx';
import { Field, NumberInput, PairField, SIZE_PARTS } from '../../ui/fields.tsx';
import { ProposalView } from '../../ui/proposal/ProposalView.tsx';
import { useProposal } from '../../ui/proposal/use-proposal.ts';
import { chooseFileToSave, writeFile } from '../files/api.ts';
import { SheetView } from './SheetView.tsx';
import { PNG_FILTERS } from './art-files.ts';
import { useSliced } from './use-sliced.ts';
import './art.css';

function countOf({ tiles, notes }: Sliced): string {
  return [counted(pictureCount(tiles), 'different tile'), ...notes].join('; ');
}

export default function SliceDialog({ file, close }: { file: InputFile; close(): void }) {
  const [options, setOptions] = useState<SliceOptions>({ tileSize: [8, 8] });
  const change = (changes: Partial<SliceOptions>) => setOptions({ ...options, ...changes });
  const { value: sliced, problem, isCurrent } = useSliced(file.bytes, options);
  // Another cut numbers the tiles anew, so corrections last for one.
  const { proposed } = useProposal(sliced?.level, sliced, proposalOf);
  const origin = options.origin ?? sliced?.origin ?? { x: 0, y: 0 };
  const { width = 1, height = 1 } = { ...sliced?.level.grid, ...options };

  async function create(result: Sliced) {
    const stem = file.name.replace(/\.png$/i, '');
    const path = await chooseFileToSave({
      title: 'Save the tile sheet',
      suggested: `${stem}-tiles.png`,
      filters: PNG_FILTERS,
      forNewLevel: true,
    });
    if (!path) return;
    checkPngName(path);
    await writeFile(path, sheetToPng(result.tiles));
    addDocument(basename(stem), linkSheet(result, path), { dirty: true });
    close();
  }

  return (
    <Dialog
      title={`New level from ${basename(file.name)}`}
      width="large"
      submit={{
        label: 'Save the tiles and open…',
        disabled: !sliced || !isCurrent,
        run: () => create({ ...sliced!, level: proposed!.level }),
      }}
    >
      <div className="columns art-columns">
        <div className="stack">
          <PairField
            live
            label="Tile size"
            parts={SIZE_PARTS}
            value={options.tileSize}
            min={1}
            max={MAZE_LIMITS.tile}
            onChange={(tileSize) => change({ tileSize })}
          />
          <Field label="Zoom">
            <NumberInput
              live
              min={1}
              max={MAX_ZOOM}
              value={options.zoom ?? sliced?.zoom ?? 1}
              onChange={(zoom) => change({ zoom })}
            />
            <span className="hint">as the emulator enlarged it</span>
          </Field>
          <PairField
            live
            label="First tile at"
            value={[origin.x, origin.y]}
            min={0}
            max={MAZE_LIMITS.origin}
            onChange={([x, y]) => change({ origin: { x, y } })}
          />
          <PairField
            live
            label="Cells"
            parts={['columns', 'rows']}
            value={[width, height]}
            min={1}
            max={MAX_SIDE}
            onChange={([columns, rows]) => change({ width: columns, height: rows })}
          />
          <div className="row">
            <Button onClick={() => setOptions({ tileSize: options.tileSize })}>
              Work out zoom and grid again
            </Button>
          </div>
          {sliced && (
            <SheetView
              sheet={sliced.tiles}
              label="Its tiles"
              captionOf={(byte) => hexDigits(byte)}
            />
          )}
          <p role="status" className={problem ? 'callout warn' : 'muted'}>
            {problem ?? (sliced ? countOf(sliced) : 'Reading the picture…')}
          </p>
        </div>
        {proposed && <ProposalView proposed={proposed} label="The new level" />}
      </div>
    </Dialog>
  );
}
