import { type Rect, union } from '../base/geometry.ts';
import { counted, listed } from '../base/words.ts';
import { valueSetOf } from '../level/value-set.ts';

/** "0x0C is not a wall.", or nothing if none of `values` passes `test`. */
export function bytesThat(
  values: number[],
  test: (byte: number) => boolean,
  one: string,
  many: string,
): string[] {
  const flags = new Uint8Array(Math.max(0, ...values) + 1);
  for (const value of values.filter(test)) flags[value] = 1;
  const set = valueSetOf(flags);
  if (set.length === 0) return [];
  return [`${listed(set)} ${set.length > 1 || set[0].includes('-') ? many : one}.`];
}

/** Some positions: how many, and the box that holds them. */
export class Positions {
  count = 0;
  private box: Rect | undefined;

  add(x: number, y: number): void {
    this.count++;
    this.box = union(this.box, { x, y, width: 1, height: 1 });
  }

  /** "x 256 to 304 and y 12" */
  toString(): string {
    const { x, y, width, height } = this.box ?? { x: 0, y: 0, width: 1, height: 1 };
    const range = (from: number, length: number) =>
      length === 1 ? from : `${from} to ${from + length - 1}`;
    return `x ${range(x, width)} and y ${range(y, height)}`;
  }
}

/** The routine's answers that what was observed of it does not predict. */
export class Mispredictions {
  /** Disagreements that it does not predict. */
  readonly unexplained = new Positions();
  /** Those of them where it has the routine read outside the table. */
  outside = 0;
  /** Answers that agree with the rules, and that it does not predict either. */
  readonly strays = new Positions();

  miss(x: number, y: number, disagrees: boolean, readsOutside: boolean): void {
    if (!disagrees) return readsOutside ? undefined : this.strays.add(x, y);
    this.unexplained.add(x, y);
    if (readsOutside) this.outside++;
  }

  sentences(disagreements: number): string[] {
    const { unexplained, outside, strays } = this;
    const all = counted(disagreements, 'disagreement');
    const sentences = [];
    if (unexplained.count === 0 && disagreements > 0) {
      sentences.push('This accounts for every disagreement.');
    } else if (unexplained.count === disagreements && disagreements > 0) {
      sentences.push(`This does not account for the ${all}, found at ${unexplained}.`);
    } else if (disagreements > 0) {
      const some = counted(unexplained.count, 'disagreement');
      sentences.push(`This does not account for ${some}, found at ${unexplained}.`);
    }
    if (outside > 0) {
      const which = outside === unexplained.count ? 'There' : `In ${counted(outside, 'case')}`;
      sentences.push(`${which} it would read outside the table, where anything may lie.`);
    }
    if (strays.count > 0) {
      const calls = counted(strays.count, 'other call');
      sentences.push(`It is not the whole story: ${calls} did not follow it, at ${strays}.`);
    }
    return sentences;
  }
}
