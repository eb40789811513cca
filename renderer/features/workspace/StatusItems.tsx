import { hex } from '../../../src/base/numbers.ts';
import { VIEWS } from '../../../src/graphics/sheet-for.ts';
import { byteAt, digitsOf } from '../../../src/level/grid.ts';
import { commonRules, hasRule, KIND_TRAITS } from '../../../src/level/kinds.ts';
import { cellSize, rowLength } from '../../../src/level/level.ts';
import { tileSetOf } from '../../../src/level/tile-set.ts';
import { camera, useCamera } from '../../canvas/camera.ts';
import { activeTool, shownGrid, useScope } from '../../registry.ts';
import { type Doc, useActive } from '../../state/documents.ts';
import { usePointer } from '../../state/pointer.ts';
import { useLayout, useWorkspace } from '../../state/workspace.ts';
import { describeSize } from '../../ui/Thumbnail.tsx';
import { CommandButton } from '../../ui/buttons.tsx';

function describeHover(doc: Doc): string | undefined {
  const { level } = doc;
  const { hover } = usePointer.getState();
  const byte = hover && byteAt(shownGrid(doc), hover);
  if (!hover || byte === undefined) return undefined;
  const [across, down] = cellSize(level);
  const { column, row, x = column * across, y = row * down } = hover;
  const offset = row * rowLength(level) + column;
  const [left, top] = commonRules(level).origin;
  // The value comes early, since a narrow window cuts the line short.
  return [
    `cell ${column},${row}`,
    `${hex(byte, digitsOf(level.grid))} ${tileSetOf(level).nameOf(byte)}`.trim(),
    `${KIND_TRAITS[level.kind].words.offset} ${offset} (${hex(offset, 4)})`,
    ...(hasRule(level, 'origin') ? [`pixel ${left + x},${top + y}`] : []),
  ].join(' · ');
}

export function PointerStatus() {
  useScope();
  useWorkspace(({ toolId }) => toolId);
  usePointer(({ hover }) => hover);
  const text = useActive(describeHover);
  return (
    <span id="pointer-status" className={`ellipsis spacer ${text ? 'mono reading' : ''}`}>
      {text ?? `${activeTool().label}: ${activeTool().hint}`}
    </span>
  );
}

export function ViewControls() {
  const view = useWorkspace((state) => state.view);
  const showGrid = useLayout((layout) => layout.showGrid);
  const size = useActive(({ level }) => describeSize(level));
  // A fitted view's zoom follows the level's size in pixels, and the room that the mode's overlays take.
  useActive(({ level }) => level);
  useScope();
  const zoom = useCamera(() => (camera().scale * 100) / devicePixelRatio);
  return (
    <span className="row view-controls">
      <CommandButton command="level.resize" className="flat" icon={undefined}>
        {size}
      </CommandButton>
      {VIEWS.map((each) => (
        <CommandButton key={each} command={`view.${each}`} aria-pressed={view === each} />
      ))}
      <CommandButton command="view.grid" aria-pressed={showGrid} />
      <CommandButton command="view.zoomOut" />
      <span id="zoom-status">{zoom < 10 ? zoom.toFixed(1) : Math.round(zoom)}%</span>
      <CommandButton command="view.zoomIn" />
      <CommandButton command="view.fit" />
    </span>
  );
}
