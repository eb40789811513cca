import { centreOf, type Point, type Rect } from '../base/geometry.ts';
import { clamp, hex } from '../base/numbers.ts';
import type { Maze } from '../level/level.ts';
import type { MazeDetail, ProbeReading } from '../maze/tracer.ts';
import { namesOf } from '../maze/wording.ts';
import { COLOURS } from './colours.ts';
import { cellRect } from './grid.ts';
import type { Painter } from './painter.ts';

/** In screen pixels. */
const LABEL = { character: 7, pitch: 17, gap: 12 };
const RING = 2;
/** From this zoom on, there is room for a probe's number on its own pixel. */
const NUMBERED_SCALE = 4;

interface Marker {
  probe: ProbeReading;
  index: number;
  /** The middle of the probe's pixel, in level pixels. */
  at: Point;
  colour: string;
  text: string;
  inHand: boolean;
}

function colourOf({ status, fault }: ProbeReading, inHand: boolean): string {
  if (status === 'wall') return COLOURS.hit;
  if (status === 'open') return fault ? COLOURS.warning : COLOURS.open;
  return inHand ? COLOURS.focus : status === 'skipped' ? COLOURS.muted : COLOURS.text;
}

function captionOf(probe: ProbeReading, readsPixels: boolean): string {
  const { status, offset, value, fault } = probe;
  if (probe.offLimits) return status === 'wall' ? 'off, wall' : 'off';
  if (offset === undefined) return status === 'skipped' ? 'skipped' : '?';
  const colour = readsPixels && typeof value === 'number' && hex(value);
  const astray = { 'row-wrap': 'wraps', 'outside-table': 'outside', 'word-overflow': 'overflows' };
  return [offset, colour, fault && astray[fault], status === 'wall' && 'wall']
    .filter((part) => part !== false && part !== undefined)
    .join(', ');
}

function drawRead(painter: Painter, level: Maze, { probe, at, colour, inHand }: Marker): void {
  if (!probe.cell) return;
  const area = cellRect(level, probe.cell.column, probe.cell.row);
  if (probe.status === 'wall') painter.fill(area, `${colour}55`);
  painter.outline(area, colour, { width: inHand || probe.status === 'wall' ? 2 : 1 });
  if (probe.fault) painter.line(at, centreOf(area), colour, { dashed: true });
}

function middleOf({ rules: { origin } }: Maze, { x, y }: ProbeReading): Point {
  return { x: x - origin[0] + 0.5, y: y - origin[1] + 0.5 };
}

/** In screen pixels. */
function radiusAt(scale: number): number {
  return scale < NUMBERED_SCALE ? 2.5 : clamp(scale, 7, 11);
}

/** The most that a probe's disc covers, with its ring. */
export function discRect({ scale }: Painter, level: Maze, probe: ProbeReading): Rect {
  const [{ x, y }, reach] = [middleOf(level, probe), (radiusAt(scale) + RING) / scale];
  return { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach };
}

function drawPoint(painter: Painter, { probe, index, at, colour, inHand }: Marker): void {
  const numbered = painter.scale >= NUMBERED_SCALE;
  const radius = radiusAt(painter.scale);
  const skipped = probe.status === 'skipped';
  painter.disc(at, radius + (inHand ? RING : 1), inHand ? COLOURS.text : COLOURS.ink);
  painter.disc(at, radius, colour);
  if (skipped) painter.disc(at, radius - 1, COLOURS.ink);
  if (numbered) painter.label(String(index), at, skipped ? colour : COLOURS.ink);
}

/** Labels stand in a column on each side of the sprite, or all on one where the view ends. */
function drawLabels(painter: Painter, markers: Marker[], sprite: Rect): void {
  const { scale, visible } = painter;
  const [gap, pitch] = [LABEL.gap / scale, LABEL.pitch / scale];
  const widest =
    (Math.max(...markers.map(({ text }) => text.length + 1)) * LABEL.character) / scale;
  const [leftEdge, rightEdge] = [sprite.x - gap, sprite.x + sprite.width + gap];
  const fitsLeft = leftEdge - widest >= visible.x;
  const fitsRight = rightEdge + widest <= visible.x + visible.width;
  const goesLeft = ({ at }: Marker) =>
    fitsLeft === fitsRight ? at.x < sprite.x + sprite.width / 2 : fitsLeft;
  for (const left of [true, false]) {
    const column = markers.filter((marker) => goesLeft(marker) === left);
    const spacing = Math.max(pitch, sprite.height / column.length);
    const half = (spacing * (column.length - 1)) / 2;
    const [highest, lowest] = [visible.y + pitch / 2, visible.y + visible.height - pitch / 2];
    const middle = sprite.y + sprite.height / 2;
    const nudge = clamp(middle, highest + half, lowest - half) - middle;
    const top = middle - half + clamp(nudge, -sprite.height - half, sprite.height + half);
    column.sort((a, b) => a.at.y - b.at.y);
    column.forEach(({ probe, at, colour, text }, place) => {
      const end = { x: left ? leftEdge : rightEdge, y: top + place * spacing };
      const unread = probe.offset === undefined && !probe.offLimits;
      painter.line(at, end, colour, { dashed: probe.status === 'skipped' });
      painter.label(text, end, unread ? colour : COLOURS.ink, {
        background: unread ? COLOURS.ink : colour,
        anchor: { x: Number(left), y: 0.5 },
      });
    });
  }
}

/** The numbered probes, the tile that each reads, and its offset beside `sprite` if that is given. */
export function drawProbes(
  painter: Painter,
  level: Maze,
  { probes, current }: MazeDetail,
  variable: string,
  sprite?: Rect,
): void {
  const { reads } = level.rules;
  const { unit } = namesOf(level.rules);
  const markers = probes.map((probe, index): Marker => {
    const inHand = index === current || variable.replace(/[XY]$/, '') === `${unit}${index}`;
    const at = middleOf(level, probe);
    const text = `${index}: ${captionOf(probe, reads === 'pixels')}`;
    return { probe, index, at, inHand, text, colour: colourOf(probe, inHand) };
  });
  for (const marker of markers) drawRead(painter, level, marker);
  if (sprite) drawLabels(painter, markers, sprite);
  for (const marker of markers) drawPoint(painter, marker);
}
