import { useMemo } from 'react';
import { hex } from '../../../src/base/numbers.ts';
import { DEFAULT_TILE_NAMES } from '../../../src/level/default-tiles.ts';
import type { Level } from '../../../src/level/level.ts';
import { tileSetOf } from '../../../src/level/tile-set.ts';
import { activeTool, all, inScope, useScope } from '../../registry.ts';
import { useActive } from '../../state/documents.ts';
import { useWorkspace } from '../../state/workspace.ts';
import { BitmapView } from '../../ui/Thumbnail.tsx';
import { DropDown, MenuItem } from '../../ui/menus.tsx';
import { ValueInput } from './ValueInput.tsx';
import { chooseValue } from './paint-tools.ts';
import { useTileList } from './tile-list.ts';

const PITCH = 28;

function ToolMenu() {
  useScope();
  useWorkspace(({ toolId }) => toolId);
  const inHand = activeTool();
  const face = (
    <>
      <inHand.icon />
      {inHand.label}
    </>
  );
  return (
    <DropDown label="Tool" face={face} align="start">
      {all('tools')
        .filter(inScope)
        .map(({ id, label, keys }) => (
          <MenuItem
            key={id}
            role="menuitemradio"
            text={label}
            keys={keys[0]}
            checked={id === inHand.id}
            onSelect={() => useWorkspace.setState({ toolId: id })}
          />
        ))}
    </DropDown>
  );
}

/** Any other unused value would be only its digits, and can be typed in the field. */
function picturedValues(level: Level): Uint16Array {
  const usual = tileSetOf(level).isDefault ? Object.keys(DEFAULT_TILE_NAMES[level.kind]) : [];
  const values = [...(level.loadedArt?.tiles?.bytes ?? usual), ...Object.keys(level.tiles)];
  return Uint16Array.from(new Set(values.map(Number))).sort();
}

/** The tools and the tiles in one row, for the modes in which painting is not the main work. */
export function PaintBar() {
  const level = useActive((doc) => doc.level)!;
  const tiles = tileSetOf(level);
  const pictured = useMemo(() => picturedValues(level), [level]);
  const { chosen, listProps, options, strip, stripOffset, extent } = useTileList(
    level,
    pictured,
    PITCH,
    'across',
  );
  return (
    <>
      <ToolMenu />
      <ValueInput label="Chosen tile" level={level} value={chosen} onChange={chooseValue} />
      <div
        {...listProps}
        className="tile-row"
        aria-orientation="horizontal"
        onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
      >
        <span style={{ width: extent, paddingLeft: stripOffset }}>
          <BitmapView bitmap={strip} zoom={1 / devicePixelRatio} />
        </span>
        {options.map(({ value, offset, props }) => (
          <div
            key={value}
            {...props}
            title={`${hex(value)} ${tiles.nameOf(value)}`}
            style={{ left: offset }}
          />
        ))}
      </div>
    </>
  );
}
