import { extendSpans, type Span } from '../machine.ts';

const PAGE_WORDS = 64;

/** The pages of one snapshot. Those that have not changed are shared with the one before. */
export type SavedPages = readonly Int32Array[];

/** Memory that is saved a page at a time. */
export class Pages {
  /** Set by whoever may have written. */
  isTouched = true;
  /** The bytes that the last `save` could not share. */
  newBytes = 0;
  private readonly words: Int32Array;
  private saved: SavedPages = [];

  constructor(
    readonly bytes: Uint8Array,
    readonly address = 0,
  ) {
    this.words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  }

  private holds(page: Int32Array | undefined, index: number): boolean {
    if (!page) return false;
    const { words } = this;
    for (let at = 0; at < page.length; at++)
      if (page[at] !== words[index * PAGE_WORDS + at]) return false;
    return true;
  }

  save(): SavedPages {
    this.newBytes = 0;
    if (!this.isTouched) return this.saved;
    this.isTouched = false;
    const pages = this.saved.slice();
    for (let index = 0; index * PAGE_WORDS < this.words.length; index++) {
      if (this.holds(pages[index], index)) continue;
      pages[index] = this.words.slice(index * PAGE_WORDS, (index + 1) * PAGE_WORDS);
      this.newBytes += 4 * PAGE_WORDS;
    }
    return this.newBytes === 0 ? this.saved : (this.saved = pages);
  }

  /** Whether anything may have changed. */
  restore(pages: SavedPages): boolean {
    const { isTouched, saved } = this;
    if (!isTouched && pages === saved) return false;
    pages.forEach((page, index) => {
      if (isTouched || page !== saved[index]) this.words.set(page, index * PAGE_WORDS);
    });
    [this.saved, this.isTouched] = [pages, false];
    return true;
  }

  changesSince(pages: SavedPages): Span[] {
    if (!this.isTouched && pages === this.saved) return [];
    const spans: Span[] = [];
    pages.forEach((page, index) => {
      if (this.holds(page, index)) return;
      new Uint8Array(page.buffer).forEach((before, at) => {
        const offset = 4 * PAGE_WORDS * index + at;
        if (this.bytes[offset] !== before) extendSpans(spans, this.address + offset);
      });
    });
    return spans;
  }
}
