import { byteAt } from '../../../src/level/grid.ts';
import { hex } from '../../../src/base/numbers.ts';
import { useActive } from '../../state/documents.ts';
import { usePointer } from '../../state/pointer.ts';
import { runByteTable } from './byte-table.ts';
import './bytes.css';
import { valueSize } from './byte-sheet.ts';
import { GUTTER } from './draw-bytes.ts';

const attach = (scroller: HTMLDivElement) => runByteTable(scroller);

/** Says in words what the canvas only draws. */
function CursorReading() {
  const cursor = usePointer((pointer) => pointer.cursor);
  const byte = useActive(({ level }) => byteAt(level.grid, cursor));
  return (
    <span id="byte-reading" className="visually-hidden" aria-live="polite">
      {byte !== undefined && `Cell ${cursor.column},${cursor.row} holds ${hex(byte)}`}
    </span>
  );
}

export function ByteTable() {
  const grid = useActive(({ level }) => level.grid)!;
  return (
    <div className="byte-panel">
      <canvas aria-hidden />
      <div
        ref={attach}
        className="byte-table"
        role="application"
        aria-label="Bytes. The arrow keys move, and hex digits set a value."
        tabIndex={0}
      >
        <div
          style={{
            width: GUTTER.width + grid.width * valueSize(grid).width,
            height: GUTTER.height + grid.height * valueSize(grid).height,
          }}
        />
      </div>
      <CursorReading />
    </div>
  );
}
