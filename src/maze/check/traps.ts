import { Frontier } from './frontier.ts';
import { type Graph, type Node, Visit } from './graph.ts';

/** Spreads a flag over nodes that the search has reached, along its moves or against them. */
class Flood {
  private readonly frontier = new Frontier();

  constructor(
    private readonly graph: Graph,
    private readonly flag: number,
    private readonly goes: 'backwards' | 'both ways',
  ) {}

  from(nodes: Node[]): void {
    for (const node of nodes) this.offer(node);
    this.frontier.drain(this);
  }

  visit(x: number, y: number, layer: number): void {
    const { graph } = this;
    const { mover, to, leaps } = graph;
    for (let way = 0; way < 4; way++) {
      if (this.goes === 'both ways' && graph.follow(x, y, layer, way)) this.offer(to);
      const fromX = x - mover.velocityX[way];
      const fromY = y - mover.velocityY[way];
      for (let from = 0; from < graph.layers; from++) {
        if (!this.awaits(fromX, fromY, from) || !graph.follow(fromX, fromY, from, way)) continue;
        if (to.x === x && to.y === y && to.layer === layer) this.take(fromX, fromY, from);
      }
    }
    if (leaps.size > 0) leaps.get(graph.slot(x, y, layer))?.forEach((leap) => this.offer(leap));
  }

  private awaits(x: number, y: number, layer: number): boolean {
    const { graph } = this;
    const visit = graph.includes(x, y) ? graph.visited.bytes[graph.slot(x, y, layer)] : 0;
    return visit !== 0 && (visit & (Visit.returns | Visit.reported)) === 0;
  }

  private offer({ x, y, layer }: Node): void {
    if (this.awaits(x, y, layer)) this.take(x, y, layer);
  }

  private take(x: number, y: number, layer: number): void {
    this.graph.visited.bytes[this.graph.slot(x, y, layer)] |= this.flag;
    this.frontier.push(x, y, layer);
  }
}

/** Less than a tile from the start is as good as back: a tunnel may shift the sprite by a pixel. */
function homeOf({ mover, layers }: Graph, start: Node): Node[] {
  const [width, height] = mover.rules.tileSize;
  const home: Node[] = [];
  for (let y = start.y - height + 1; y < start.y + height; y++) {
    for (let x = start.x - width + 1; x < start.x + width; x++) {
      for (let layer = 0; layer < layers; layer++) home.push({ x, y, layer });
    }
  }
  return home;
}

/** For each place with no way back to the start, up to `most`, a node at which it is entered. */
export function findTraps(graph: Graph, start: Node, most: number): Node[] {
  const { visited, columns, rows } = graph;
  if (graph.twoWay && graph.mover.rules.tunnels.length === 0) return [];

  // An exit counts as a way back: what lies beyond is unknown, and it is a finding already.
  new Flood(graph, Visit.returns, 'backwards').from([...homeOf(graph, start), ...graph.exits]);
  const returns = ({ x, y, layer }: Node) => visited.bytes[graph.slot(x, y, layer)] & Visit.returns;
  const trap = new Flood(graph, Visit.reported, 'both ways');
  const entrances: Node[] = [];
  visited.forEachWithout(Visit.returns | Visit.reported, (column, row, layer) => {
    if (entrances.length >= most) return;
    let entrance = { x: columns.positionOf(column), y: rows.positionOf(row), layer };
    for (let from = graph.arrivalAt(entrance)!; !returns(from); from = graph.arrivalAt(from)!) {
      entrance = from;
    }
    entrances.push(entrance);
    trap.from([entrance]);
  });
  return entrances;
}
