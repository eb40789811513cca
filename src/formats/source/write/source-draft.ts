import { InputError } from '../../../base/errors.ts';
import { MAX_INPUT_BYTES } from '../../../base/limits.ts';
import type { InputFile, WriteResult } from '../../format.ts';
import { applySplices } from '../../storage/splices.ts';
import { scanFile, type ScannedFile } from '../scan.ts';
import { applyEdits, type BinaryEdit, type TextEdit } from './edits.ts';
import type { Painted } from './paint.ts';

/** The edited text did not read back as it should. */
export class Mismatch extends InputError {}

/** A source file as it is being rewritten. It is scanned again after each step. */
export class SourceDraft {
  readonly notes: string[] = [];
  /** More than tokens changed: a repeat was written out, or a table resized. */
  needsReview = false;
  resized = false;
  readonly #beside = new Map<string, { before: Uint8Array; bytes: Uint8Array }>();
  readonly #original: InputFile;

  constructor(
    public file: InputFile,
    public scanned: ScannedFile,
    /** Writes no name and edits no macro argument. For a second try, after one changed its meaning. */
    readonly numbersOnly: boolean,
  ) {
    this.#original = file;
  }

  get result(): WriteResult & { needsReview: boolean } {
    const { file, notes, needsReview, resized } = this;
    const beside = [...this.#beside].map(([path, change]) => ({ path, ...change }));
    return { bytes: file.bytes, notes, needsReview, resized, ...(beside.length > 0 && { beside }) };
  }

  /** Says whether there was anything to do. */
  async apply(edits: TextEdit[], binaryEdits: BinaryEdit[] = []): Promise<boolean> {
    if (edits.length + binaryEdits.length === 0) return false;
    for (const [path, { bytes: old }] of new Map(binaryEdits.map((edit) => [edit.path, edit]))) {
      const splices = binaryEdits.filter((edit) => edit.path === path);
      splices.sort((one, other) => one.start - other.start);
      // The same bytes may be included twice.
      const distinct = splices.filter(
        ({ start }, index) => start >= (splices[index - 1]?.end ?? 0),
      );
      const bytes = applySplices(old, distinct, (length) => new Uint8Array(length));
      this.#beside.set(path, { before: this.#beside.get(path)?.before ?? old, bytes });
    }
    const { source } = this.scanned;
    const bytes = edits.length > 0 ? source.encode(applyEdits(source, edits)) : this.file.bytes;
    if (bytes.length > MAX_INPUT_BYTES)
      throw new InputError('it would grow past 64 MiB', { file: source.name });
    const readBeside = async (path: string) =>
      this.#beside.get(path)?.bytes ?? this.#original.readBeside(path);
    this.file = { ...this.file, bytes, readBeside };
    this.scanned = await scanFile(this.file);
    return true;
  }

  paint(painted: Painted[]): Promise<boolean> {
    for (const { start, isFill } of painted.flatMap(({ expanded }) => expanded).slice(0, 5)) {
      this.needsReview = true;
      const what = isFill ? 'the zeros that C filled in' : 'a repeat or a macro';
      const { line } = this.scanned.source.placeOf(start);
      this.notes.push(`${what} on line ${line} had to be written out`);
    }
    return this.apply(
      painted.flatMap(({ edits }) => edits),
      painted.flatMap(({ binaryEdits }) => binaryEdits),
    );
  }

  mismatch(label: string): Mismatch {
    const reason = `${label} cannot be rewritten safely: the edited text would not give these cells. Nothing was changed`;
    return new Mismatch(reason, { file: this.file.name });
  }
}
