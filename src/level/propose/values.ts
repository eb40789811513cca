import { neighboursOf, type Sample } from './areas.ts';

const SPACE = 0x20;
const codesOf = (text: string) => [...text].map((character) => character.charCodeAt(0));
/** What these characters mean in a level that is drawn as text. */
export const DRAWN_GROUND = codesOf(' .');
export const DRAWN_WALLS = codesOf('#|');
/** Characters that are never the floor, but may be doors. */
export const DRAWN_LINES = codesOf('+-');

/** Cells with more neighbours of their own value than this fill a room or a block. */
export const FILLED_COHESION = 2.5;

export type CellsByValue = Map<number, number[]>;

export function cellsByValue(
  { cells }: Sample,
  area: Iterable<number> = cells.keys(),
): CellsByValue {
  const byValue: CellsByValue = new Map();
  for (const at of area) {
    if (!byValue.has(cells[at])) byValue.set(cells[at], []);
    byValue.get(cells[at])!.push(at);
  }
  return byValue;
}

/** Whether the cells are characters, in which a space and a "#" mean what they look like. */
export function isText(byValue: CellsByValue): boolean {
  const values = [...byValue.keys()];
  const isPlain =
    values.every((value) => value < 0x7f) || DRAWN_GROUND.every((each) => byValue.has(each));
  return isPlain && values.every((value) => value >= SPACE);
}

/** What a table holds where its author put nothing. */
export function blankOf(byValue: CellsByValue): number {
  return isText(byValue) ? SPACE : 0;
}

/** How many of a cell's four neighbours hold its value, on average. A line has 2, and a room 4. */
export function cohesion(sample: Sample, cells: number[]): number {
  const isAlike = (next: number) => sample.cells[next] === sample.cells[cells[0]];
  return cells.flatMap((at) => neighboursOf(sample, at).filter(isAlike)).length / cells.length;
}
