import { attempt, InputError } from '../../base/errors.ts';
import { contains, type Rect } from '../../base/geometry.ts';
import { type SliceOptions, slicePicture } from '../../formats/art/slice.ts';
import { paintStored } from '../../formats/storage/bytes.ts';
import { createSheet, pixelsOf } from '../../graphics/sheet.ts';
import { MOST_ART_PIXELS, type TilePictures } from '../../level/art.ts';
import type { Screen } from '../../machines/machine.ts';
import { commonest, commonestIn, groupsOf, highest, range } from '../counting.ts';
import type { PlacedTable } from './find-table.ts';
import { areaOfLevel, cellOfIndex, type Placed, shownCells } from './placing.ts';
import type { StartUp } from './start-up.ts';

type Pictures = Map<number, Uint8Array>;

const TILE_SIZES = [8, 16, 10, 12, 6];
/** A value in fewer cells may be under a sprite in most of them. */
const FEW_CELLS = 5;

/** Each pixel as most of the pictures have it. */
export function blended(pictures: Uint8Array[]): Uint8Array {
  const [usual] = groupsOf(pictures);
  if (usual.length * 2 > pictures.length) return usual[0];
  return usual[0].map((_, at) => groupsOf(pictures, (picture) => picture[at])[0][0][at]);
}

/** The same cells, but that each rare value is put in more places. */
function withMoreOfRare({ grid, stored }: PlacedTable, isBlank: (value: number) => boolean) {
  const byValue = groupsOf(grid.cells.keys(), (at) => grid.cells[at]);
  const rare = byValue.filter(({ length }) => length < FEW_CELLS).map(([at]) => grid.cells[at]);
  // What is drawn over the other cells, as pellets may be, would be taken for part of the picture.
  const spare =
    byValue.find((all) => all.length >= 2 * FEW_CELLS && isBlank(grid.cells[all[0]])) ?? byValue[0];
  const more = { ...grid, cells: grid.cells.slice() };
  const count = Math.min(rare.length * FEW_CELLS, spare.length >> 1);
  for (const index of range(count)) {
    const cell = cellOfIndex(grid, spare[Math.floor((index * spare.length) / count)]);
    paintStored(more, stored, cell, rare[index % rare.length]);
  }
  return count > 0 ? more : undefined;
}

/** The picture of each value, as the game's own screen has it. */
export function picturesOf(startUp: StartUp, table: PlacedTable): Pictures {
  const cells = shownCells(table, startUp.screen);
  const grid = withMoreOfRare(table, (value) => {
    const { picture } =
      commonest(
        cells.filter((cell) => cell.value === value),
        ({ hash }) => hash,
      ) ?? {};
    return new Set(picture).size === 1;
  });
  const bytes = grid && attempt(() => table.stored.bytesWith(grid));
  if (grid && bytes instanceof Uint8Array && bytes.length === table.stored.byteLength) {
    const addresses = table.tables.map(({ address }) => address);
    cells.push(...shownCells({ ...table, grid }, startUp.screenWith(addresses, bytes)));
  }
  const byValue = groupsOf(cells, ({ value }) => value);
  return new Map(byValue.map((all) => [all[0].value, blended(all.map(({ picture }) => picture))]));
}

/** The commonest colour around the level, if the screen has room around it. */
export function backgroundOf(placed: Placed, { pixels, width }: Screen): number | undefined {
  const level = areaOfLevel(placed);
  const around = pixels.filter((_, at) => !contains(level, at % width, Math.floor(at / width)));
  return around.length > 0 ? commonestIn(around) : undefined;
}

/** A picture for each value from the least to the greatest. Those not in use are blank. */
export function sheetOf(pictures: Pictures, { tileSize }: Placed, screen: Screen): TilePictures {
  const first = Math.min(...pictures.keys());
  const most = Math.floor(MOST_ART_PIXELS / (tileSize[0] * tileSize[1]));
  const bytes = range(Math.min(Math.max(...pictures.keys()) - first + 1, most)).map(
    (at) => first + at,
  );
  const sheet = createSheet(tileSize, screen.palette, bytes.length);
  sheet.pixels.fill(commonestIn(screen.pixels));
  bytes.forEach((value, index) => pixelsOf(sheet, index).set(pictures.get(value) ?? []));
  return { ...sheet, bytes };
}

/** For a game whose table was not found: its screen, cut into the tiles that tell it most briefly. */
export function cutScreen(
  screens: Screen[],
  character?: Rect,
): (Placed & { pictures: Pictures }) | undefined {
  const image = {
    ...screens[0],
    pixels: Uint32Array.from(blended(screens.map(({ pixels }) => pixels))),
  };
  const ways: SliceOptions[] = character
    ? [{ tileSize: [character.width, character.height], origin: { x: 0, y: 0 } }]
    : TILE_SIZES.map((side) => ({ tileSize: [side, side] }));
  const cuts = ways.flatMap((way) => {
    try {
      return slicePicture(image, { ...way, zoom: 1, kind: 'maze' });
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
  const best = highest(cuts, ({ tiles, level }) => -tiles.pixels.length - level.grid.cells.length);
  if (!best) return undefined;
  const { level, tiles, origin } = best;
  const values = [...new Set(level.grid.cells)];
  return {
    grid: level.grid,
    tileSize: [tiles.width, tiles.height],
    origin: [origin.x, origin.y],
    pictures: new Map(values.map((value) => [value, pixelsOf(tiles, value)])),
  };
}
