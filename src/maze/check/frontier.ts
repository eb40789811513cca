/** The queue of a breadth-first search. It holds two frames' nodes at most. */
export class Frontier {
  private waiting = new Int32Array(3 * 256);
  private spare = new Int32Array(3 * 256);
  private length = 0;

  push(x: number, y: number, layer: number): void {
    if (this.length === this.waiting.length) {
      const grown = new Int32Array(this.length * 2);
      grown.set(this.waiting);
      this.waiting = grown;
    }
    const { waiting, length } = this;
    waiting[length] = x;
    waiting[length + 1] = y;
    waiting[length + 2] = layer;
    this.length = length + 3;
  }

  /** Visits every node in the order of pushing, those that `visitor` pushes too. */
  drain(visitor: { visit(x: number, y: number, layer: number): void }): void {
    while (this.length > 0) {
      const { waiting: nodes, length } = this;
      this.waiting = this.spare;
      this.spare = nodes;
      this.length = 0;
      for (let at = 0; at < length; at += 3) visitor.visit(nodes[at], nodes[at + 1], nodes[at + 2]);
    }
  }
}
