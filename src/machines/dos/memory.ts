import { Fingerprint } from '../fingerprint.ts';
import { extendSpans, type Span } from '../machine.ts';

/** Addresses wrap at a megabyte, as they do with the A20 gate shut. */
export const ADDRESS_MASK = 0xfffff;

const PAGE_BITS = 10;
const PAGE_SIZE = 1 << PAGE_BITS;
const PAGE_WORDS = PAGE_SIZE / 4;
const GROUP_PAGES = 32;
/** One group more than a megabyte, for a double word that starts on the last byte. */
const GROUPS = 33;
const SIZE = GROUPS * GROUP_PAGES * PAGE_SIZE;
/** Marks a byte that has been decoded. It has every bit set, so it masks the bits that change. */
const CODE = 0xff;
/** What a page or a group costs in memory beyond its contents. */
const OVERHEAD = 200;

/** Memory at one moment, as groups of pages. None is ever changed, so images share them. */
export type MemoryImage = readonly (readonly Int32Array[])[];

const BLANK: MemoryImage = Array(GROUPS).fill(Array(GROUP_PAGES).fill(new Int32Array(PAGE_WORDS)));

const PRINTS = new WeakMap<Int32Array, number[]>();

/** Memory that knows which pages were written since its last image, and which bytes are code. */
export class Memory {
  readonly bytes = new Uint8Array(SIZE);
  private readonly view = new DataView(this.bytes.buffer);
  private readonly words = new Int32Array(this.bytes.buffer);
  private readonly written = new Uint8Array(SIZE / PAGE_SIZE);
  private readonly code = new Uint8Array(SIZE);
  private readonly codeView = new DataView(this.code.buffer);
  private readonly pagesWithCode = new Uint8Array(SIZE / PAGE_SIZE);
  private image = BLANK;
  /** Set by every write that makes a difference. */
  changed = false;
  onCodeChange = (_address: number, _size: number) => {};

  /** A byte or a word is unsigned, and a double word signed. */
  get(address: number, size: number): number {
    if (size === 1) return this.bytes[address];
    return size === 2 ? this.view.getUint16(address, true) : this.view.getInt32(address, true);
  }

  set(address: number, size: number, value: number): void {
    const { view, written } = this;
    const old = view.getInt32(address, true);
    const flips = (old ^ value) & (-1 >>> (32 - size * 8));
    if (flips === 0) return;
    view.setInt32(address, old ^ flips, true);
    written[address >> PAGE_BITS] = written[(address + size - 1) >> PAGE_BITS] = 1;
    this.changed = true;
    if ((this.codeView.getInt32(address, true) & flips) !== 0) this.onCodeChange(address, size);
  }

  put(address: number, bytes: ArrayLike<number>): void {
    if (this.claim(address, bytes.length)) this.bytes.set(bytes, address);
    else for (let at = 0; at < bytes.length; at++) this.set(address + at, 1, bytes[at]);
  }

  copy(from: number, to: number, length: number): void {
    if (length > 16 && this.claim(to, length)) this.bytes.copyWithin(to, from, from + length);
    else if (to < from) {
      for (let at = 0; at < length; at++) this.set(to + at, 1, this.bytes[from + at]);
    } else for (let at = length; at-- > 0;) this.set(to + at, 1, this.bytes[from + at]);
  }

  /** Repeats a value of `size` bytes over `length` bytes. */
  fill(to: number, length: number, size: number, value: number): void {
    if (length <= 16 || !this.claim(to, length)) {
      for (let at = 0; at < length; at += size) this.set(to + at, size, value);
      return;
    }
    this.set(to, size, value);
    for (let done = size; done < length; done *= 2) {
      this.bytes.copyWithin(to + done, to, to + Math.min(done, length - done));
    }
  }

  /** Readies a block to be written in bulk, unless there is code in it. */
  private claim(address: number, length: number): boolean {
    const last = (address + length - 1) >> PAGE_BITS;
    let isNearCode = false;
    for (let page = address >> PAGE_BITS; page <= last; page++) {
      isNearCode ||= this.pagesWithCode[page] !== 0;
      this.written[page] = 1;
    }
    if (isNearCode && this.code.subarray(address, address + length).includes(CODE)) return false;
    return (this.changed = true);
  }

  markCode(address: number, length: number): void {
    for (let at = address; at < address + length; at++) {
      this.code[at] = CODE;
      this.pagesWithCode[at >> PAGE_BITS] = 1;
    }
  }

  private holds(page: number, saved: Int32Array): boolean {
    const { words } = this;
    const start = page * PAGE_WORDS;
    for (let at = 0; at < PAGE_WORDS; at++) if (words[start + at] !== saved[at]) return false;
    return true;
  }

  /** The image, and the bytes that it does not share with the one before. */
  save(): { image: MemoryImage; size: number } {
    const image = [...this.image];
    let size = OVERHEAD + GROUPS * 8;
    for (let page = -1; (page = this.written.indexOf(1, page + 1)) >= 0;) {
      const [group, place] = [Math.floor(page / GROUP_PAGES), page % GROUP_PAGES];
      if (this.holds(page, image[group][place])) continue;
      if (image[group] === this.image[group]) size += OVERHEAD + GROUP_PAGES * 8;
      const saved = this.words.slice(page * PAGE_WORDS, (page + 1) * PAGE_WORDS);
      image[group] = image[group].with(place, saved);
      size += OVERHEAD + PAGE_SIZE;
    }
    this.written.fill(0);
    this.image = image;
    return { image, size };
  }

  /** Visits, in order, each word that differs from an image's. */
  private compare(image: MemoryImage, visit: (address: number, saved: number) => void): void {
    const { words, written } = this;
    let nextWritten = written.indexOf(1);
    for (let group = 0; group < GROUPS; group++) {
      const theirs = image[group];
      const ours = this.image[group];
      let page = group * GROUP_PAGES;
      if (nextWritten >= 0 && nextWritten < page) nextWritten = written.indexOf(1, page);
      if (theirs === ours && (nextWritten < 0 || nextWritten >= page + GROUP_PAGES)) continue;
      for (let place = 0; place < GROUP_PAGES; place++, page++) {
        const saved = theirs[place];
        if (written[page] === 0 && saved === ours[place]) continue;
        for (let at = 0, word = page * PAGE_WORDS; at < PAGE_WORDS; at++, word++) {
          if (words[word] !== saved[at]) visit(word * 4, saved[at]);
        }
      }
    }
  }

  restore(image: MemoryImage): void {
    this.compare(image, (address, saved) => {
      if (this.pagesWithCode[address >> PAGE_BITS] === 0) this.words[address >> 2] = saved;
      else this.set(address, 4, saved);
    });
    this.written.fill(0);
    this.image = image;
  }

  changesSince(image: MemoryImage): Span[] {
    const spans: Span[] = [];
    this.compare(image, (start, saved) => {
      for (let address = start; address < start + 4; address++, saved >>= 8) {
        if (this.bytes[address] !== (saved & 0xff)) extendSpans(spans, address);
      }
    });
    return spans;
  }

  /** Costs only the pages that were written, or that no earlier call has seen. */
  addTo(print: Fingerprint): void {
    const printOf = (page: Int32Array) => new Fingerprint().add(page).halves;
    let page = 0;
    for (const group of this.image) {
      for (const saved of group) {
        const start = page * PAGE_WORDS;
        if (this.written[page++] !== 0) {
          print.add(printOf(this.words.subarray(start, start + PAGE_WORDS)));
        } else print.add(PRINTS.get(saved) ?? PRINTS.set(saved, printOf(saved)).get(saved)!);
      }
    }
  }
}
