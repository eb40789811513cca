import { Dices } from 'lucide-react';
import { useMemo, useState } from 'react';
import {
  generateMaze,
  LARGEST_SEED,
  randomSeed,
  SMALLEST_MAZE,
} from '../../../src/draw/generate.ts';
import type { Level } from '../../../src/level/level.ts';
import { Thumbnail } from '../../ui/Thumbnail.tsx';
import { Button } from '../../ui/buttons.tsx';
import { Dialog } from '../../ui/dialogs.tsx';
import { Field, NumberInput } from '../../ui/fields.tsx';
import { SizeFields } from './SizeFields.tsx';

const MOST_CELLS_PREVIEWED = 256 * 256;

export default function GenerateDialog({ done }: { done(level: Level): void }) {
  const [size, setSize] = useState({ width: 40, height: 25 });
  const [seed, setSeed] = useState(randomSeed);
  const { width, height } = size;
  const preview = useMemo(
    () => (width * height <= MOST_CELLS_PREVIEWED ? generateMaze(width, height, seed) : undefined),
    [width, height, seed],
  );
  const run = () => done(preview ?? generateMaze(width, height, seed));
  return (
    <Dialog title="Generate a maze" width="large" submit={{ label: 'Create', run }}>
      <div className="generate-fields">
        <SizeFields size={size} smallest={SMALLEST_MAZE} onChange={setSize} />
        <Field label="Seed">
          <NumberInput
            live
            aria-label="Seed"
            min={0}
            max={LARGEST_SEED}
            value={seed}
            onChange={setSeed}
          />
        </Field>
        <Button icon={Dices} onClick={() => setSeed(randomSeed())}>
          Another
        </Button>
      </div>
      <Thumbnail level={preview} label="The maze" empty="A maze this large has no preview." />
    </Dialog>
  );
}
