import { clsx } from 'clsx';
import { type PointerEvent, useState } from 'react';
import { type Rect, union } from '../../../src/base/geometry.ts';
import { clamp } from '../../../src/base/numbers.ts';
import { spriteFor } from '../../../src/graphics/sheet-for.ts';
import type { Maze } from '../../../src/level/level.ts';
import { type Direction, MAZE_LIMITS, type Offset } from '../../../src/level/maze-rules.ts';
import { BitmapView } from '../../ui/Thumbnail.tsx';
import { changeRules } from './rules.ts';

const SIDE = 160;
const MARGIN = 2;

interface Props {
  level: Maze;
  facing: Direction;
  probes: Offset[];
  onChange(probes: Offset[], gesture: unknown): void;
}

interface Drag {
  /** The area shown stays as it was at the press, so that it does not run from the pointer. */
  area: Rect;
  from: Offset;
  pointer: Offset;
}

const rectOf = ([x, y, width, height]: number[]): Rect => ({ x, y, width, height });

function areaOf({ rules }: Maze, probes: Offset[]): Rect {
  const { probe, size = [1, 1] } = rules.pickups;
  const { x, y, width, height } = probes
    .map((point) => rectOf([...point, 1, 1]))
    .concat(rectOf(rules.hitBox), rectOf([...probe, ...size]))
    .reduce(union, { x: 0, y: 0, width: rules.spriteSize[0], height: rules.spriteSize[1] });
  const side = Math.max(width, height) + 2 * MARGIN;
  const corner = { x: x - ((side - width) >> 1), y: y - ((side - height) >> 1) };
  return { ...corner, width: side, height: side };
}

/** The sprite, magnified, with its probes, hit box and pickup probe to drag. */
export function MagnifiedSprite({ level, facing, probes, onChange }: Props) {
  const [drag, setDrag] = useState<Drag>();
  const { hitBox, pickups, spriteSize } = level.rules;
  const area = drag?.area ?? areaOf(level, probes);
  const zoom = area.width > SIDE ? SIDE / area.width : Math.floor(SIDE / area.width);
  const at = (x: number, y: number) => ({ left: (x - area.x) * zoom, top: (y - area.y) * zoom });
  const sized = (width: number, height: number) => ({ width: width * zoom, height: height * zoom });

  const dragging = (from: Offset, move: (to: Offset, gesture: Drag) => void) => ({
    onPointerDown(event: PointerEvent) {
      event.currentTarget.setPointerCapture(event.pointerId);
      setDrag({ area, from, pointer: [event.clientX, event.clientY] });
    },
    onPointerMove({ clientX, clientY }: PointerEvent) {
      if (!drag) return;
      const [x, y] = [clientX, clientY].map((pointer, axis) => {
        const wanted = drag.from[axis] + Math.round((pointer - drag.pointer[axis]) / zoom);
        const first = axis === 0 ? area.x : area.y;
        const shown = clamp(wanted, first, first + area.width - 1);
        return clamp(shown, -MAZE_LIMITS.sprite, MAZE_LIMITS.sprite);
      });
      if (x !== from[0] || y !== from[1]) move([x, y], drag);
    },
    onLostPointerCapture: () => setDrag(undefined),
  });

  const [left, top, width, height] = hitBox;
  const resize = ([right, bottom]: Offset, gesture: Drag) => {
    const [across, down] = [right - left + 1, bottom - top + 1].map((side) =>
      clamp(side, 1, MAZE_LIMITS.sprite),
    );
    changeRules('Resize the hit box', { hitBox: [left, top, across, down] }, { gesture });
  };
  return (
    <div className="maze-magnified" role="img" aria-label="The sprite with its probes and hit box">
      <div
        className={clsx(zoom >= 4 && 'ruled')}
        style={{ ...sized(area.width, area.height), backgroundSize: `${zoom}px ${zoom}px` }}
      >
        <div className="maze-sprite" style={{ ...at(0, 0), ...sized(...spriteSize) }}>
          <BitmapView bitmap={spriteFor(level, facing)} zoom={zoom} />
        </div>
        <div
          className="maze-hit-box"
          title="The hit box"
          style={{ ...at(left, top), ...sized(width, height) }}
          {...dragging([left, top], (to, gesture) =>
            changeRules('Move the hit box', { hitBox: [...to, width, height] }, { gesture }),
          )}
        />
        <div
          className="maze-hit-box-corner"
          title="The size of the hit box"
          style={at(left + width, top + height)}
          {...dragging([left + width - 1, top + height - 1], resize)}
        />
        {pickups.size && (
          <div
            className="maze-pickup-box"
            style={{ ...at(...pickups.probe), ...sized(...pickups.size) }}
          />
        )}
        <div
          className="maze-pin pickup"
          title="The pickup probe"
          style={at(pickups.probe[0] + 0.5, pickups.probe[1] + 0.5)}
          {...dragging(pickups.probe, (probe, gesture) =>
            changeRules('Move the pickup probe', { pickups: { ...pickups, probe } }, { gesture }),
          )}
        >
          P
        </div>
        {probes.map((probe, index) => (
          <div
            key={index}
            className="maze-pin"
            style={at(probe[0] + 0.5, probe[1] + 0.5)}
            {...dragging(probe, (to, gesture) => onChange(probes.with(index, to), gesture))}
          >
            {index}
          </div>
        ))}
      </div>
    </div>
  );
}
