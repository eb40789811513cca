import { useMemo, useState } from 'react';
import type { Point } from '../../../src/base/geometry.ts';
import { hex } from '../../../src/base/numbers.ts';
import { counted } from '../../../src/base/words.ts';
import { resized } from '../../../src/draw/resize.ts';
import { countBytes } from '../../../src/level/grid.ts';
import { withProperties } from '../../../src/level/history.ts';
import { KIND_TRAITS } from '../../../src/level/kinds.ts';
import { tileSetOf } from '../../../src/level/tile-set.ts';
import { fit } from '../../canvas/camera.ts';
import type { Doc } from '../../state/documents.ts';
import { changeLevel } from '../../state/edits.ts';
import { Thumbnail } from '../../ui/Thumbnail.tsx';
import { Button } from '../../ui/buttons.tsx';
import { Dialog } from '../../ui/dialogs.tsx';
import { SizeFields } from './SizeFields.tsx';

const ANCHORS = ['Top', 'Middle', 'Bottom'].flatMap((down, row) =>
  ['left', 'centre', 'right'].map((across, column) => ({
    name: `${down} ${across}`,
    x: column / 2,
    y: row / 2,
  })),
);

export default function ResizeDialog({ doc, close }: { doc: Doc; close(): void }) {
  const { level } = doc;
  const [size, setSize] = useState({ width: level.grid.width, height: level.grid.height });
  const [anchor, setAnchor] = useState(KIND_TRAITS[level.kind].anchor);
  const isAnchor = ({ x, y }: Point) => x === anchor.x && y === anchor.y;
  const { floor } = tileSetOf(level);
  const { changes, after, lost } = useMemo(() => {
    const changes = resized(level, size.width, size.height, anchor);
    const after = withProperties(level, changes);
    const [before, kept] = [level, after].map(
      ({ grid }) => grid.cells.length - countBytes(grid)[floor],
    );
    return { changes, after, lost: before - kept };
  }, [level, size, anchor, floor]);
  const run = () => {
    if (size.width !== level.grid.width || size.height !== level.grid.height)
      changeLevel(doc, 'Resize', changes);
    fit();
    close();
  };
  return (
    <Dialog title="Resize the level" width={700} submit={{ label: 'Resize', run }}>
      <div className="resize-body">
        <div className="stack">
          <SizeFields size={size} onChange={setSize} />
          <div className="field">
            <span>Anchor</span>
            <div className="anchors" role="group" aria-label="Anchor">
              {ANCHORS.map((each) => (
                <Button
                  key={each.name}
                  aria-label={each.name}
                  aria-pressed={isAnchor(each)}
                  onClick={() => setAnchor(each)}
                >
                  {isAnchor(each) ? '●' : '·'}
                </Button>
              ))}
            </div>
          </div>
          <p className={lost > 0 ? 'callout warn' : 'hint'} role="status">
            {lost > 0
              ? `This cuts off ${counted(lost, 'painted cell')}.`
              : `New cells are ${hex(floor)}.`}
          </p>
        </div>
        <Thumbnail level={after} width={336} height={216} label="The level at its new size" />
      </div>
    </Dialog>
  );
}
