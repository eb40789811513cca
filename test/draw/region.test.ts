import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findingRuns, flooding, forEachSpan, RegionBuilder } from '../../src/draw/region.ts';
import { joinedLineCells, lineCells } from '../../src/draw/shapes.ts';
import { anyGrid, gridOf } from '../support/grids.ts';

const mostlyOpen = fc.oneof({ arbitrary: fc.constant(200), weight: 4 }, fc.constantFrom(1, 201));

function indexesOf(width, walk) {
  const indexes = [];
  walk((column, row, length) => {
    for (let step = 0; step < length; step++) indexes.push(row * width + column + step);
  });
  return indexes.sort((a, b) => a - b);
}

function plainFlood({ width, cells }, seed) {
  const found = new Set([seed]);
  for (const index of found) {
    const beside = [index % width > 0 && index - 1, (index + 1) % width > 0 && index + 1];
    for (const next of [index - width, index + width, ...beside]) {
      if (next !== false && cells[next] === cells[seed]) found.add(next);
    }
  }
  return [...found].sort((a, b) => a - b);
}

test('a flood visits once each cell that a plain search finds', () => {
  fc.assert(
    fc.property(anyGrid(mostlyOpen), fc.nat(), (grid, number) => {
      const seed = number % grid.cells.length;
      const cell = { column: seed % grid.width, row: Math.floor(seed / grid.width) };
      const pausingOften = (visit) => {
        for (const resume = flooding(grid, cell, visit); !resume(() => true););
      };
      expect(indexesOf(grid.width, pausingOften)).toEqual(plainFlood(grid, seed));
    }),
  );
});

test('a region of one byte holds exactly the cells with that byte', () => {
  fc.assert(
    fc.property(anyGrid(mostlyOpen), (grid) => {
      const builder = new RegionBuilder(grid);
      for (const resume = findingRuns(grid, 1, builder.add); !resume(() => true););
      const region = builder.finish();
      const wanted = [...grid.cells].flatMap((byte, index) => (byte === 1 ? [index] : []));
      expect(indexesOf(grid.width, (visit) => region && forEachSpan(region, visit))).toEqual(
        wanted,
      );
    }),
  );
});

test('a region is cut to the grid, and shrinks as spans are taken away', () => {
  const area = { x: -2, y: -1, width: 9, height: 4 };
  for (const from of [area, { ...area, mask: new Uint8Array(36).fill(1) }]) {
    const builder = new RegionBuilder(gridOf('....', '....'), from);
    builder.remove(0, 0, 4);
    builder.remove(-1, 1, 2);
    const mask = Uint8Array.of(1, 1, 1);
    expect(builder.finish()).toEqual({ x: 1, y: 1, width: 3, height: 1, mask });
  }
});

test('a line has no gaps, and a joined line no diagonal steps', () => {
  const cell = fc.record({ column: fc.integer({ min: -9, max: 60 }), row: fc.nat(60) });
  const steps = (cells) =>
    cells
      .slice(1)
      .map(({ column, row }, index) =>
        [column - cells[index].column, row - cells[index].row].map(Math.abs),
      );
  fc.assert(
    fc.property(cell, cell, (from, to) => {
      const line = lineCells(from, to);
      expect([line[0], line.at(-1)]).toEqual([{ ...from }, { ...to }]);
      expect(steps(line).every((step) => Math.max(...step) === 1)).toBe(true);
      expect(steps(joinedLineCells(from, to)).every(([x, y]) => x + y === 1)).toBe(true);
    }),
  );
});
