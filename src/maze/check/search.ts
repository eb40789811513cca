import { counted } from '../../base/words.ts';
import type { CheckOptions } from '../../debug/finding.ts';
import type { Maze } from '../../level/level.ts';
import { type Bitset, createBitset, setBit } from '../bitset.ts';
import { STEP_X, STEP_Y, type Way } from '../directions.ts';
import { Mover } from '../mover.ts';
import { Clips } from './clips.ts';
import { Frontier } from './frontier.ts';
import { Graph, type Node, Visit, visitOf } from './graph.ts';
import { hasMoreOpenGround } from './open-ground.ts';
import { Openings } from './openings.ts';
import { StrayReads } from './stray-reads.ts';
import { tooLarge } from './visited-nodes.ts';
import { WallJumps } from './wall-jumps.ts';
import { WallTiles } from './wall-tiles.ts';
import { Zones } from './zones.ts';

const MAX_POSITIONS = 100_000_000;
const POSITIONS_PER_REPORT = 1 << 16;
const LAST_LOOK_AHEAD = 1 << 20;

/** A breadth-first search of every position that one actor can reach. */
export class Search {
  readonly graph: Graph;
  readonly start: Node;
  readonly strays: StrayReads;
  readonly clips: Clips;
  readonly jumps: WallJumps;
  readonly openings: Openings;
  /** The cells that the pickup probe has been on. */
  readonly area: Bitset;
  positions = 0;
  private readonly frontier = new Frontier();
  private readonly notePickupCell = (cell: number) => setBit(this.area, cell);
  private readonly zones: Zones;
  private readonly sameFromAllSides: boolean;

  constructor(
    readonly mover: Mover,
    private readonly options: CheckOptions = {},
    /** Watches the tile set's walls that the rules leave out. */
    readonly omittedWallClips?: Clips,
  ) {
    this.graph = new Graph(mover);
    this.start = { ...mover.settle(...mover.rules.start), layer: 0 };
    this.strays = new StrayReads(this.graph);
    this.clips = new Clips(new WallTiles(mover));
    this.jumps = new WallJumps(this.graph, this.clips.tiles);
    this.openings = new Openings(this.graph);
    this.zones = new Zones(this.graph);
    const { probes, tunnels } = mover.rules;
    this.sameFromAllSides =
      Array.isArray(probes) && tunnels.length === 0 && this.graph.layers === 1;
    this.area = createBitset(mover.level.grid);
  }

  run(): this {
    const { x, y } = this.start;
    if (!this.graph.includes(x, y)) return this;
    this.reach(x, y, 0, Visit.start);
    this.frontier.drain(this);
    return this;
  }

  /** Tries the four moves from a node. Most lead where the search has been, and cost one look. */
  visit(column: number, row: number, layer: number): void {
    const { visited, layers, columns, rows } = this.graph;
    const across = columns.stride;
    const down = rows.stride;
    if (this.jumps.ways.length > 0) {
      this.jumps.watch(columns.positionOf(column), rows.positionOf(row), layer);
    }
    if (layers > 1 || !this.zones.isInland(column, row)) {
      for (let way = 0; way < 4; way++) {
        const nextColumn = column + STEP_X[way] * across;
        const nextRow = row + STEP_Y[way] * down;
        if (this.wasProbed(nextColumn, nextRow)) continue;
        this.probe(column, row, layer, way, this.zones.isPlain(nextColumn, nextRow));
      }
      return;
    }
    const unvisited = visited.unvisitedAround(column, row, across, down);
    if (unvisited & 1) this.enter(column - across, row, column, row, 0);
    if (unvisited & 2) this.enter(column + across, row, column, row, 1);
    if (unvisited & 4) this.enter(column, row - down, column, row, 2);
    if (unvisited & 8) this.enter(column, row + down, column, row, 3);
  }

  /** Whether a step has led here already, and a step from another side could show nothing new. */
  private wasProbed(column: number, row: number): boolean {
    const { visited, columns, rows } = this.graph;
    if (!this.sameFromAllSides) return false;
    if (column < 0 || row < 0 || column >= columns.count || row >= rows.count) return false;
    const arrival = visited.bytes[visited.slot(column, row, 0)] & Visit.arrival;
    return arrival !== 0 && arrival < Visit.leap;
  }

  private enter(column: number, row: number, fromColumn: number, fromRow: number, way: Way): void {
    const { zones } = this;
    if (zones.isClear(column, row) && zones.isAligned(fromColumn, fromRow, way)) {
      const { visited } = this.graph;
      const slot = visited.claim(column, row, 0);
      visited.bytes[slot] = visitOf(way + 1, 0);
      this.frontier.push(column, row, 0);
      this.count(column, row);
    } else this.probe(fromColumn, fromRow, 0, way, true);
  }

  private probe(column: number, row: number, layer: number, way: Way, plain: boolean): void {
    const { graph, strays } = this;
    const { to } = graph;
    const x = graph.columns.positionOf(column);
    const y = graph.rows.positionOf(row);
    if (!plain) {
      strays.watch(x, y, layer, way);
      if (strays.overflow) this.zones.ignoreOverflow();
    }
    if (!graph.follow(x, y, layer, way)) this.openings.watch(x, y, layer, way);
    else if (plain) this.reach(to.x, to.y, to.layer, visitOf(way + 1, layer));
    else this.reachFar(x, y, layer, way);
  }

  /** Ends a move that may have wrapped, jumped or left the searched area. */
  private reachFar(x: number, y: number, layer: number, way: Way): void {
    const { graph } = this;
    const { to, mover, leaps } = graph;
    if (!graph.includes(to.x, to.y)) {
      graph.exits.push({ x, y, layer, way });
      return;
    }
    const leapt = to.x !== x + mover.velocityX[way] || to.y !== y + mover.velocityY[way];
    const slot = this.reach(to.x, to.y, to.layer, visitOf(leapt ? Visit.leap : way + 1, layer));
    if (!leapt) return;
    const sources = leaps.get(slot) ?? [];
    sources.push({ x, y, layer, way });
    leaps.set(slot, sources);
  }

  private reach(x: number, y: number, layer: number, visit: number): number {
    const { graph, mover } = this;
    const { visited } = graph;
    const column = graph.columns.indexOf(x);
    const row = graph.rows.indexOf(y);
    const slot = visited.claim(column, row, layer);
    if (visited.bytes[slot] !== 0) return slot;
    const isNew = graph.layers === 1 || !graph.isReached(x, y);
    visited.bytes[slot] = visit;
    this.frontier.push(column, row, layer);
    if (!isNew) return slot;

    this.count(column, row);
    this.clips.watch(x, y, layer);
    this.omittedWallClips?.watch(x, y, layer);
    mover.forPickupCells(x, y, this.notePickupCell);
    if (graph.layers > 1) return slot;
    if (this.isOpenAllRound(x, y, visit)) this.zones.setClear(column, row);
    else graph.twoWay = false;
    return slot;
  }

  private isOpenAllRound(x: number, y: number, visit: number): boolean {
    const { mover } = this;
    // With one list of probes for all ways, the step that led here has tested them all.
    if (Array.isArray(mover.rules.probes) && (visit & Visit.arrival) < Visit.leap) return true;
    for (const probes of mover.probes) if (mover.collides(probes, x, y)) return false;
    return true;
  }

  private count(column: number, row: number): void {
    if ((++this.positions & (POSITIONS_PER_REPORT - 1)) === 0) this.reportProgress(column, row);
  }

  private reportProgress(column: number, row: number): void {
    const { graph, positions } = this;
    const { columns, rows } = graph;
    const here = { x: columns.positionOf(column), y: rows.positionOf(row) };
    // Tried again whenever the count doubles, since it finds nothing from beside a wall.
    const looksAhead = (positions & (positions - 1)) === 0 && positions <= LAST_LOOK_AHEAD;
    if (
      positions > MAX_POSITIONS ||
      (looksAhead && hasMoreOpenGround(graph, here, MAX_POSITIONS))
    ) {
      throw tooLarge(`over ${counted(MAX_POSITIONS, 'position')} can be reached`);
    }
    this.options.onProgress?.(this.positions / Math.min(columns.count * rows.count, MAX_POSITIONS));
  }
}

/** The cells that the player's pickup probe can reach. */
export function reachableCells(level: Maze): Bitset {
  return new Search(new Mover(level)).run().area;
}
