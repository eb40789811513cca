import { expect, test, vi } from 'vitest';
import { drawFindings } from '../../src/overlays/findings.ts';
import { boxedMaze } from '../check/boxed-maze.ts';

function draw(findings, emphasis) {
  const visible = { x: 0, y: 0, width: 160, height: 200 };
  const painter = { visible, fill: vi.fn(), outline: vi.fn(), disc: vi.fn(), label: vi.fn() };
  drawFindings(painter, boxedMaze(), findings, emphasis);
  return painter;
}

const FINDINGS = [
  { severity: 'error', column: 10, row: 5 },
  { severity: 'error', column: 30, row: 5 },
  { severity: 'warning', column: 2, row: 3 },
];

test('the findings in view are marked, and told apart by more than colour', () => {
  const { outline, label } = draw(FINDINGS);
  expect(outline.mock.calls.map(([{ x, y }, , { dashed }]) => [x, y, dashed])).toEqual([
    [16, 24, true],
    [80, 40, false],
  ]);
  expect(label.mock.calls.map(([text]) => text)).toEqual(['!', 'x']);
});

test('beside a test, only the chosen finding has its cell outlined', () => {
  const { fill, outline, label } = draw(FINDINGS, { badgesOnly: true, chosen: FINDINGS[0] });
  expect(outline.mock.calls.map(([{ x, y }]) => [x, y])).toEqual([[80, 40]]);
  expect(fill).not.toHaveBeenCalled();
  expect(label).toHaveBeenCalledTimes(2);
});

test('effects of another kind are marked only while their fault is chosen', () => {
  const hole = { severity: 'error', kind: 'row-wrap', column: 1, row: 1 };
  const effect = (kind, column) => ({ ...hole, kind, column, cause: hole });
  const findings = [hole, effect('row-wrap', 2), effect('clip', 3)];
  const marked = (chosen) => draw(findings, { chosen }).disc.mock.calls.length;
  expect([undefined, hole, findings[1]].map(marked)).toEqual([2, 3, 3]);
});
