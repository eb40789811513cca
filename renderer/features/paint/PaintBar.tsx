import { useMemo, useState } from 'react';
import { sheetFor } from '../../../src/graphics/sheet-for.ts';
import { hex } from '../../../src/base/numbers.ts';
import { tileSetOf } from '../../../src/level/tile-set.ts';
import { activeTool, all, inScope, useScope } from '../../registry.ts';
import { useActive } from '../../state/documents.ts';
import { useView } from '../../state/view.ts';
import { Choice, DropDown } from '../../ui/menus.tsx';
import { BitmapView } from '../../ui/Thumbnail.tsx';
import { chooseValue } from './paint-tools.ts';
import { drawStrip, useTileList } from './tile-list.ts';
import { ValueInput } from './ValueInput.tsx';

const PITCH = 28;

function ToolMenu() {
  useScope();
  useView(({ toolId }) => toolId);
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
          <Choice
            key={id}
            role="menuitemradio"
            text={label}
            keys={keys[0]}
            checked={id === inHand.id}
            onSelect={() => useView.setState({ toolId: id })}
          />
        ))}
    </DropDown>
  );
}

/** The tools and the tiles in one row, for the modes in which painting is not the main work. */
export function PaintBar() {
  const level = useActive((doc) => doc.level)!;
  const { order, chosen, listProps, optionProps, placesFrom } = useTileList(level);
  const [scrolled, setScrolled] = useState(0);
  const first = Math.min(scrolled, order.length - 1);
  const most = Math.ceil(Math.max(screen.width, innerWidth) / PITCH);
  const inView = useMemo(() => order.slice(first, first + most), [order, first, most]);
  const sheet = sheetFor(level, 'art');
  const density = devicePixelRatio;
  const strip = useMemo(
    () => drawStrip(sheet, inView, 'across', PITCH, density),
    [sheet, inView, density],
  );
  const tiles = tileSetOf(level);
  return (
    <>
      <ToolMenu />
      <ValueInput label="Chosen tile" level={level} value={chosen} onChange={chooseValue} />
      <div
        {...listProps}
        className="tile-row"
        aria-orientation="horizontal"
        onScroll={({ currentTarget }) => setScrolled(Math.floor(currentTarget.scrollLeft / PITCH))}
        onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
      >
        <span style={{ width: order.length * PITCH, paddingLeft: first * PITCH }}>
          <BitmapView bitmap={strip} zoom={1 / density} />
        </span>
        {placesFrom(first, inView.length).map((place) => (
          <div
            key={order[place]}
            {...optionProps(place)}
            title={`${hex(order[place])} ${tiles.nameOf(order[place])}`}
            style={{ left: place * PITCH }}
          />
        ))}
      </div>
    </>
  );
}
