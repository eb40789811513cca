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

test("a hole's effects are marked only while it is chosen, and a sealed room's pellets always", () => {
  const marked = (kinds, isChosen) => {
    const cause = { severity: 'error', kind: kinds[0], column: 1, row: 1 };
    const effects = kinds.slice(1).map((kind, at) => ({ ...cause, kind, column: 2 + at, cause }));
    return draw([cause, ...effects], { chosen: isChosen && cause }).disc.mock.calls.length;
  };
  const hole = ['row-wrap', 'row-wrap', 'clip'];
  expect([marked(hole), marked(hole, true)]).toEqual([1, 3]);
  expect(marked(['unreachable-pickup', 'unreachable-pickup'])).toBe(2);
});
