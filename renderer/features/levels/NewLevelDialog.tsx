import { useState } from 'react';
import type { GridSize } from '../../../src/level/grid.ts';
import { createBlankLevel, DEFAULT_SIZE, type Kind, type Level } from '../../../src/level/level.ts';
import { Segmented } from '../../ui/buttons.tsx';
import { Dialog } from '../../ui/dialogs.tsx';
import { KIND_OPTIONS, KIND_WORDS } from '../../ui/kind-words.ts';
import { SizeFields } from './SizeFields.tsx';

const CELL_WIDTHS = [
  [8, '8 bits'],
  [16, '16 bits'],
] as const;

function usualSize(kind: Kind): GridSize {
  const [width, height] = DEFAULT_SIZE[kind];
  return { width, height };
}

export default function NewLevelDialog({ done }: { done(level: Level): void }) {
  const [kind, setKind] = useState<Kind>('maze');
  const [size, setSize] = useState(usualSize(kind));
  const [bits, setBits] = useState<8 | 16>(8);
  return (
    <Dialog
      title="New level"
      width={480}
      submit={{
        label: 'Create',
        run: () => done(createBlankLevel(kind, size.width, size.height, bits)),
      }}
    >
      <div className="field">
        <span>Kind</span>
        <Segmented
          label="Kind"
          value={kind}
          options={KIND_OPTIONS}
          onChange={(next) => {
            setKind(next);
            setSize(usualSize(next));
          }}
        />
      </div>
      <p className="hint field-hint">{KIND_WORDS[kind].description}</p>
      <SizeFields size={size} onChange={setSize} />
      <div className="field">
        <span>Cell size</span>
        <Segmented label="Cell size" value={bits} options={CELL_WIDTHS} onChange={setBits} />
      </div>
    </Dialog>
  );
}
