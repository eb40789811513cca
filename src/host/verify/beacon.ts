/** The call that the emulator is in, in memory that another thread can read while it is stuck. */
export class Beacon {
  /** A count of calls, 1 during the routine or 2 during an init routine, and then x and y. */
  private readonly words: Int32Array;

  constructor(readonly buffer = new SharedArrayBuffer(16)) {
    this.words = new Int32Array(buffer);
  }

  enter(x: number, y: number): void {
    const { words } = this;
    words[0]++;
    words[1] = 1;
    words[2] = x;
    words[3] = y;
  }

  enterInit(): void {
    this.words[0]++;
    this.words[1] = 2;
  }

  leave(): void {
    this.words[1] = 0;
  }

  /** Undefined between calls. */
  get call(): { number: number; place: string } | undefined {
    const [number, kind, x, y] = this.words;
    if (kind === 0) return undefined;
    return { number, place: kind === 1 ? `the routine at ${x},${y}` : 'an init routine' };
  }
}
