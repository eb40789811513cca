import { intersect } from '../base/geometry.ts';
import type { Finding } from '../debug/finding.ts';
import type { Level } from '../level/level.ts';
import { COLOURS } from './colours.ts';
import { cellRect } from './grid.ts';
import type { Painter } from './painter.ts';

/** Past this many markers in view, badges would hide the level and slow the frame. */
const MOST_BADGES = 200;
const MOST_MARKERS = 2000;
const BADGE_RADIUS = 6;
/** Effects of these kinds are one fault in many places, where their cause is of their kind. */
const MARKED_TOGETHER = [
  'clip',
  'missed-opening',
  'wall-jump',
  'unreachable-pickup',
  'unreachable-object',
  'object-off-maze',
];

interface Emphasis {
  chosen?: Finding;
  /** For Debug, where a red cell would pass for the wall that a probe has found. */
  badgesOnly?: boolean;
}

/** Marks each finding's cell: errors with a solid line and "x", warnings dashed with "!". */
export function drawFindings(
  painter: Painter,
  level: Level,
  findings: Finding[],
  { chosen, badgesOnly }: Emphasis = {},
): void {
  const areaOf = ({ column, row }: Finding) => cellRect(level, column, row);
  const inView: Finding[] = [];
  for (const finding of findings) {
    // Marks all over the maze would hide their one cause, so they wait until it is chosen.
    const { cause, kind } = finding;
    const isHidden = cause && !(cause.kind === kind && MARKED_TOGETHER.includes(kind));
    if (isHidden && cause !== (chosen?.cause ?? chosen)) continue;
    if (intersect(areaOf(finding), painter.visible)) inView.push(finding);
    if (inView.length === MOST_MARKERS) break;
  }
  const crowded = inView.length > MOST_BADGES;
  // Errors come first in a report, and are drawn last so that they lie on top.
  for (const finding of inView.reverse()) {
    const area = areaOf(finding);
    const error = finding.severity === 'error';
    const colour = error ? COLOURS.hit : COLOURS.warning;
    if (!badgesOnly) painter.fill(area, `${colour}40`);
    if (!badgesOnly || crowded) painter.outline(area, colour, { dashed: !error });
    if (crowded) continue;
    const corner = { x: area.x + area.width, y: area.y };
    painter.disc(corner, BADGE_RADIUS, colour);
    painter.label(error ? 'x' : '!', corner, COLOURS.ink);
  }
  if (chosen) painter.outline(areaOf(chosen), COLOURS.text, { width: 2 });
}
