import type { Point } from '../../../src/base/geometry.ts';
import {
  drawDisagreements,
  drawPointedAt,
  positionAt,
} from '../../../src/overlays/disagreements.ts';
import { disagreementAt } from '../../../src/verify/marks.ts';
import { nameOfDisagreement } from '../../../src/verify/report.ts';
import type { Handle, Overlay } from '../../feature.ts';
import type { Doc } from '../../state/documents.ts';
import { usePointer } from '../../state/pointer.ts';
import { useLayout, useWorkspace } from '../../state/workspace.ts';
import { showingErrors } from '../../ui/notices.ts';
import { debugAt } from './actions.tsx';
import { getVerification } from './state.ts';

/** How many level pixels a click may miss a mark by. A patch can be one pixel thin. */
const SLACK = [0, -1, 1];

/** The marks take clicks from the paint tools, so they are there only while their tab is. */
function shownResult({ id }: Doc) {
  const isShown = useLayout.getState().bottomPanel[useWorkspace.getState().mode] === 'verify';
  const { result } = getVerification(id);
  return isShown && result?.report.disagreements ? result : undefined;
}

function disagreementUnder(doc: Doc, { x, y }: Partial<Point> = {}) {
  const result = shownResult(doc);
  if (!result || x === undefined || y === undefined) return undefined;
  const { level, report } = result;
  return SLACK.flatMap((dy) => SLACK.map((dx) => positionAt(level, { x: x + dx, y: y + dy })))
    .map((position) => disagreementAt(level, report.marks, position))
    .find(Boolean);
}

export const marksOverlay: Overlay = {
  order: 5,
  draw(painter, doc) {
    const result = shownResult(doc);
    if (result) drawDisagreements(painter, result.level, result.report.marks);
  },
};

export const captionOverlay: Overlay = {
  order: 95,
  draw(painter, doc) {
    const result = shownResult(doc);
    const { pointedAt, opened } = getVerification(doc.id);
    const at = disagreementUnder(doc, usePointer.getState().hover) ?? pointedAt;
    if (!result || !at || at.field) return;
    if (useWorkspace.getState().mode === 'debug' && at.x === opened?.x && at.y === opened.y) return;
    drawPointedAt(painter, result.level, at, `${at.x},${at.y} ${nameOfDisagreement(at)}`);
  },
};

export const marksHandle: Handle = {
  cursor: 'pointer',
  hits: (at, doc) => disagreementUnder(doc, at) !== undefined,
  press: (at, doc) => void showingErrors(() => debugAt(doc, disagreementUnder(doc, at)!)),
};
