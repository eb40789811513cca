import { MAX_SIDE } from '../../base/limits.ts';

/** Far more places than are ever listed. Past it, a search notes no new ones. */
const MAX_PLACES = 50_000;
const ROW = MAX_SIDE * 4;

export function siteKey(column: number, row: number): number {
  return row * ROW + column;
}

/** The first time that a search saw one kind of trouble at each place. */
export class FaultSites<Seen> {
  private readonly firsts = new Map<number, Seen>();

  /** Places that lie `reach` cells apart or less share a cause. */
  constructor(private readonly reach = 1) {}

  get any(): boolean {
    return this.firsts.size > 0;
  }

  wants(key: number): boolean {
    return this.firsts.size < MAX_PLACES && !this.firsts.has(key);
  }

  add(key: number, seen: Seen): void {
    if (this.wants(key)) this.firsts.set(key, seen);
  }

  /** Each cause, earliest first, with its places and the first fault among them. */
  groups(counts: (seen: Seen) => boolean = () => true): { first: Seen; keys: number[] }[] {
    const left = new Map([...this.firsts].filter(([, seen]) => counts(seen)));
    const groups = [];
    for (const [key, first] of left) {
      const keys = [key];
      left.delete(key);
      for (const near of keys) {
        for (let down = -this.reach; down <= this.reach; down++) {
          for (let across = -this.reach; across <= this.reach; across++) {
            const neighbour = near + down * ROW + across;
            if (left.delete(neighbour)) keys.push(neighbour);
          }
        }
      }
      groups.push({ first, keys });
    }
    return groups;
  }
}
