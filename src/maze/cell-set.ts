/** Cell indexes in a tree that branches on their bits, so that states share all but one path. */
export type CellSet = { cell: number; even?: CellSet; odd?: CellSet } | undefined;

export function includesCell(set: CellSet, cell: number): boolean {
  for (let bits = cell; set && set.cell !== cell; bits >>= 1) set = bits & 1 ? set.odd : set.even;
  return set !== undefined;
}

export function withCell(set: CellSet, cell: number, bits = cell): CellSet {
  if (!set) return { cell };
  const branch = bits & 1 ? 'odd' : 'even';
  return { ...set, [branch]: withCell(set[branch], cell, bits >> 1) };
}

export function forEachCell(set: CellSet, visit: (cell: number) => void): void {
  if (!set) return;
  visit(set.cell);
  forEachCell(set.even, visit);
  forEachCell(set.odd, visit);
}
