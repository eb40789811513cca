import { useEffect, useState } from 'react';
import { attempt, InputError } from '../../../src/base/errors.ts';
import { counted } from '../../../src/base/words.ts';
import { packedBytes } from '../../../src/formats/storage/pack.ts';
import { describeForm } from '../../../src/formats/storage/wording.ts';
import type { Grid } from '../../../src/level/grid.ts';
import type { Storage } from '../../../src/level/storage.ts';
import { TableReader } from '../../../src/project/tables.ts';
import { afterNextFrame } from '../../canvas/redraw.ts';
import { activeDoc, type Doc } from '../../state/documents.ts';
import { onCellsChanged } from '../../state/edits.ts';

/** A larger level is packed only when painting pauses. */
const CELLS_PACKED_AT_ONCE = 1 << 16;
const PAUSE_MS = 300;

type SizeWith = (grid: Grid) => number;

/** A linked table keeps the runs that are not painted, so only it can give the size exactly. */
async function sizerOf({ open, level }: Doc): Promise<SizeWith> {
  const [link] = level.links;
  const table = link && (await new TableReader(open.project).read(link).catch(() => undefined));
  return table?.sizeWith ?? ((grid) => packedBytes(grid, level.table));
}

export default function PackedSize({ grid, storage }: { grid: Grid; storage: Storage }) {
  const [size, setSize] = useState<number | InputError>();
  useEffect(() => {
    let cancel: (() => void) | undefined;
    const sizer = sizerOf(activeDoc()!);
    const refresh = () => {
      cancel?.();
      const pause = grid.cells.length > CELLS_PACKED_AT_ONCE ? PAUSE_MS : 0;
      cancel = afterNextFrame(async () => {
        const sizeWith = await sizer;
        setSize(attempt(() => sizeWith(grid)));
      }, pause);
    };
    refresh();
    const stop = onCellsChanged(({ level }) => level.grid === grid && refresh());
    return () => {
      stop();
      cancel?.();
    };
  }, [grid, storage]);
  if (size === undefined) return null;
  if (size instanceof InputError) {
    return (
      <span id="packed-size" className="ellipsis bad" title={size.reason}>
        {size.reason}
      </span>
    );
  }
  return (
    <span id="packed-size" title={`Stored ${describeForm(storage)}`}>
      {storage.packed ? 'Packed' : 'Stored'}: {counted(size, 'byte')}
    </span>
  );
}
