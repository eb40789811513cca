import type { Rect } from '../../base/geometry.ts';
import { byteAt } from '../../level/grid.ts';
import { propose } from '../../level/propose/proposal.ts';
import { byteFlags } from '../../level/value-set.ts';
import type { Span } from '../../machines/machine.ts';
import { holds } from '../copies.ts';
import { commonest, commonestIn, groupsOf, range } from '../counting.ts';
import type { LevelMemory } from '../tables.ts';
import { findWalls } from './find-probes.ts';
import type { PlacedTable } from './find-table.ts';
import type { MoveRunner } from './move-runner.ts';
import { cellsIn, cellUnder, type Placed } from './placing.ts';
import type { AreaRead } from './probe-reads.ts';
import { Sandbox } from './sandbox.ts';
import { tableSource } from './table-source.ts';
import { characterSource, type FilledArea, pixelSource, type WallSource } from './wall-source.ts';

const MOST_VALUES = 32;

/** The level as the screen shows it. */
export interface Scene extends Placed {
  table?: PlacedTable;
  pictures: Map<number, Uint8Array>;
  background?: number;
}

/** The screen's memory, and any that a frame copies to it whole. */
function buffersOf({ controller }: MoveRunner, screen: Span): Span[] {
  const buffers = new Map([[screen.address, screen]]);
  const copy = (from: number, to: number, length: number) => {
    const address = from - (to - screen.address);
    if (holds(screen, to) && 2 * length > screen.length)
      buffers.set(address, { ...screen, address });
  };
  controller.driver.restore(controller.strides.flat()[0].state);
  controller.driver.frame([], { copy });
  return [...buffers.values()];
}

function screenSource(runner: MoveRunner, scene: Scene): WallSource | undefined {
  const { driver, strides } = runner.controller;
  const { machine } = driver;
  driver.restore(strides.flat()[0].state);
  const screen = machine.screenMemory;
  if (!screen) return undefined;
  return machine.screenArea(screen.address)?.width === 1
    ? pixelSource(machine, buffersOf(runner, screen))
    : characterSource(machine, screen, scene);
}

/** The value that the middle of the player was most often over. */
function floorOf({ controller }: MoveRunner, scene: Scene, body: Rect): number {
  const [dx, dy] = [body.x + (body.width >> 1), body.y + (body.height >> 1)];
  const values = controller.strides.flat().flatMap(({ from }) => {
    return byteAt(scene.grid, cellUnder(scene, { x: from.x + dx, y: from.y + dy })) ?? [];
  });
  return commonest(values) ?? commonest(scene.grid.cells)!;
}

/** The values in use, with those that look like walls first. */
export function valuesOf({ grid }: Scene): number[] {
  const { roles } = propose(grid, 'maze');
  const values = groupsOf(grid.cells).map(([value]) => value);
  return values.sort((a, b) => Number(roles.get(b) === 'wall') - Number(roles.get(a) === 'wall'));
}

/** Those below the greatest that the level does not use, as when its only walls are on a later screen. */
function unusedValues({ grid }: Scene): number[] {
  const used = new Set(grid.cells);
  const greatest = Math.max(...used);
  return greatest < MOST_VALUES ? range(greatest).filter((value) => !used.has(value)) : [];
}

function coloursOf({ pictures, background }: Scene): number[] {
  const colours = [...pictures.values()].flatMap((picture) => [...picture]);
  return groupsOf(background === undefined ? colours : [...colours, background]).map(
    ([one]) => one,
  );
}

/** A game that reads the screen may redraw it from its table, so that a wall put there also stops it. */
function stopsUnseen(
  table: Sandbox,
  screen: Sandbox,
  { request, area }: AreaRead,
  wall: number,
): boolean {
  const lay = (patches: FilledArea[]) => {
    table.source.lay([
      { area: table.around(request.from), value: table.floor },
      { area, value: wall },
    ]);
    screen.source.lay(patches);
  };
  const { runner, placed, body, floor } = screen;
  return new Sandbox(runner, { ...screen.source, lay }, placed, body, floor).stops(request, []);
}

/** On a floor of pickups, the reads that take them would pass for probes, so what they leave is laid. */
function onEatenFloor(sandbox: Sandbox | undefined): Sandbox | undefined {
  if (!sandbox) return undefined;
  const { runner, source, placed, body, floor, home } = sandbox;
  const request = { from: home, heading: 1, key: 1 };
  sandbox.move(request);
  const [cells] = source
    .grids()
    .map((grid) => cellsIn(placed, sandbox.around(home)).map((at) => grid.cells[at]));
  const left = cells?.find((value) => value !== floor);
  const eaten = left === undefined ? sandbox : new Sandbox(runner, source, placed, body, left);
  return eaten === sandbox || eaten.stops(request, []) ? sandbox : eaten;
}

/** What the game reads to find a wall, and which of its values or colours are walls. */
export function findWallSource(
  runner: MoveRunner,
  scene: Scene,
  regions: LevelMemory[],
  body: Rect,
) {
  const floor = floorOf(runner, scene, body);
  const floorColour = commonestIn(scene.pictures.get(floor) ?? Uint8Array.of(0));
  const sandboxOn = (source: WallSource | undefined) =>
    source &&
    new Sandbox(runner, source, scene, body, source.reads === 'pixels' ? floorColour : floor);
  const wallsIn = (sandbox: Sandbox | undefined) => {
    if (!sandbox) return undefined;
    const values = sandbox.source.reads === 'pixels' ? coloursOf(scene) : valuesOf(scene);
    const among = (some: number[]) =>
      findWalls(
        sandbox,
        some.filter((each) => each !== sandbox.floor),
      );
    const found =
      among(values) ?? (sandbox.source.isDrawn ? undefined : among(unusedValues(scene)));
    return found && { ...found, sandbox, floor };
  };
  const { machine } = runner.controller.driver;
  const inTable = wallsIn(
    onEatenFloor(sandboxOn(scene.table && tableSource(machine, scene.table, regions))),
  );
  const screen = sandboxOn(screenSource(runner, scene));
  if (
    inTable &&
    (!screen || stopsUnseen(inTable.sandbox, screen, inTable.sample, inTable.walls[0]))
  )
    return inTable;
  return wallsIn(screen) ?? inTable;
}

/** The values whose pictures have any of the colours. */
export function valuesShowing({ pictures }: Scene, colours: number[]): number[] {
  const flags = byteFlags(colours);
  return [...pictures]
    .filter(([, picture]) => picture.some((each) => flags[each]))
    .map(([value]) => value);
}
