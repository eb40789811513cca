import { centreOf, intersect, type Rect } from '../base/geometry.ts';
import { clamp, hex } from '../base/numbers.ts';
import type { Read } from '../game/read.ts';
import type { Level } from '../level/level.ts';
import { COLOURS } from './colours.ts';
import { cellRect } from './grid.ts';
import type { Painter } from './painter.ts';

/** In screen pixels. */
const LABEL = { character: 7, height: 16, gap: 9 };
/** With more places than this, their labels have room for numbers only. */
const MOST_CAPTIONS = 6;
const MOST_LABELS = 14;
const MOST_NUMBERS = 5;
const RINGS = 4;
/** Where a label may stand, best first. */
const SIDES = [0, -1, 1]
  .flatMap((x) => [-1, 1, 0].map((y) => ({ x, y })))
  .filter(({ x, y }) => x || y);

/** All the reads of one place. */
interface ReadMarker {
  area: Rect;
  read: Read;
  numbers: number[];
  colour: string;
  inHand: boolean;
  isMade: boolean;
}

function areaOf(level: Level, { screen, cells, offset, of }: Read): Rect | undefined {
  if (screen)
    return { x: Math.floor(screen.pixel.x), y: Math.floor(screen.pixel.y), width: 1, height: 1 };
  const { width, height } = level.grid;
  if (of === 'outside') {
    const row = Math.floor(offset / width);
    return cellRect(level, offset - row * width, row < 0 ? -1 : clamp(row, height, height + 1));
  }
  const [first, last] = [cells[0], cells.findLast(({ row }) => row === cells[0].row)];
  return last && cellRect(level, first.column, first.row, last.column - first.column + 1);
}

/** Those nearest in time to the read in hand come first. */
function markersOf(level: Level, reads: Read[], cycle: number, inHand: number): ReadMarker[] {
  const markers = new Map<string, ReadMarker>();
  reads.forEach((read, index) => {
    const area = areaOf(level, read);
    if (!area) return;
    const key = `${area.x} ${area.y} ${area.width}`;
    const isMade = read.cycle <= cycle;
    const colour = !isMade ? COLOURS.muted : read.of === 'outside' ? COLOURS.hit : COLOURS.open;
    const marker = markers.get(key) ?? { area, read, numbers: [], colour, isMade, inHand: false };
    marker.numbers.push(index + 1);
    if (index === inHand) Object.assign(marker, { read, inHand: true, colour: COLOURS.warning });
    markers.set(key, marker);
  });
  const centre = inHand < 0 ? reads.length : inHand + 1;
  const distance = ({ numbers }: ReadMarker) =>
    Math.min(...numbers.map((each) => Math.abs(each - centre)));
  return [...markers.values()].sort((a, b) => distance(a) - distance(b));
}

function captionOf({ numbers, read }: ReadMarker, isFull: boolean): string {
  const listed =
    numbers.slice(0, MOST_NUMBERS).join() + (numbers.length > MOST_NUMBERS ? '...' : '');
  if (!isFull) return listed;
  const where = read.screen ? '' : `${read.offset}=`;
  return `${listed}: ${where}${hex(read.value, 2 * read.size)}${read.of === 'outside' ? ' outside' : ''}`;
}

/** The nearest place that is in view and covers nothing. */
function placeLabel({ scale, visible }: Painter, area: Rect, text: string, taken: Rect[]) {
  const [width, height] = [((text.length + 1) * LABEL.character) / scale, LABEL.height / scale];
  const middle = centreOf(area);
  for (let ring = 0; ring < RINGS; ring++) {
    const gap = LABEL.gap / scale + ring * height;
    for (const side of SIDES) {
      const x = middle.x + side.x * (gap + (area.width + width) / 2) - width / 2;
      const y = middle.y + side.y * (gap + (area.height + height) / 2) - height / 2;
      const box = { x, y, width, height };
      const seen = intersect(box, visible);
      const isWhole = seen && seen.width * seen.height > 0.99 * width * height;
      if (isWhole && !taken.some((other) => intersect(box, other))) return box;
    }
  }
  return undefined;
}

/** The reads of a frame, numbered from 1. Those after `cycle` are still to come. */
export function drawReads(
  painter: Painter,
  level: Level,
  reads: Read[],
  cycle: number,
  inHand: number,
) {
  const markers = markersOf(level, reads, cycle, inHand);
  const taken = markers.map(({ area }) => area);
  const labels = markers.slice(0, MOST_LABELS).flatMap((marker) => {
    const text = captionOf(marker, marker.inHand || markers.length <= MOST_CAPTIONS);
    const box = placeLabel(painter, marker.area, text, taken);
    if (box) taken.push(box);
    return box ? [{ ...marker, text, at: centreOf(box) }] : [];
  });
  for (const { area, at, colour, isMade } of labels) {
    painter.line(centreOf(area), at, colour, { dashed: !isMade });
  }
  for (const { area, read, colour, isMade, inHand: lit } of markers.toReversed()) {
    if (read.screen) {
      painter.disc(centreOf(area), lit ? 4.5 : 3.5, COLOURS.ink);
      painter.disc(centreOf(area), lit ? 3.5 : 2.5, colour);
    } else {
      if (isMade) painter.fill(area, `${colour}44`);
      painter.outline(area, colour, { width: lit ? 2 : 1, dashed: !isMade });
    }
  }
  for (const { text, at, colour } of labels)
    painter.label(text, at, COLOURS.ink, { background: colour });
}
