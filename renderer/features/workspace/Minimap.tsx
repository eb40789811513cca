import { type PointerEvent, useMemo } from 'react';
import { useShallow } from 'zustand/shallow';
import { cellRect } from '../../../src/overlays/grid.ts';
import { centreOn, useCamera, visibleArea } from '../../canvas/camera.ts';
import { type Doc, useActive } from '../../state/documents.ts';
import { useLayout, useWorkspace } from '../../state/workspace.ts';
import { BitmapView, drawThumbnail } from '../../ui/Thumbnail.tsx';

const SIDE = 132;

function Overview({ doc }: { doc: Doc }) {
  const { level } = doc;
  const view = useWorkspace((state) => state.view);
  const seen = useCamera(useShallow(visibleArea));
  const bitmap = useMemo(() => drawThumbnail(doc.level, SIDE, SIDE, view), [doc, view]);
  const scale = bitmap.width / cellRect(level, 0, 0, level.grid.width).width;
  const look = ({ buttons, nativeEvent: { offsetX, offsetY } }: PointerEvent) =>
    buttons === 1 && centreOn({ x: offsetX / scale, y: offsetY / scale });
  return (
    <div
      className="minimap"
      onPointerMove={look}
      onPointerDown={(event) => {
        (event.target as Element).setPointerCapture(event.pointerId);
        look(event);
      }}
    >
      <BitmapView bitmap={bitmap} label="Minimap" />
      <div
        style={{
          left: seen.x * scale,
          top: seen.y * scale,
          width: seen.width * scale,
          height: seen.height * scale,
        }}
      />
    </div>
  );
}

/** Appears when the level is much larger than the view. */
export function Minimap() {
  const doc = useActive((active) => active);
  const wanted = useLayout(({ showMinimap }) => showMinimap);
  const needed = useCamera(() => {
    const whole = doc && cellRect(doc.level, 0, 0, doc.level.grid.width, doc.level.grid.height);
    const seen = visibleArea();
    return whole && (whole.width > seen.width * 1.6 || whole.height > seen.height * 1.6);
  });
  return doc && wanted && needed && <Overview doc={doc} />;
}
