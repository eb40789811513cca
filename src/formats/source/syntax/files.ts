import { basename, dirname, isAbsolute, join, relative, resolve } from 'pathe';
import { InputError } from '../../../base/errors.ts';
import { MAX_INPUT_BYTES } from '../../../base/limits.ts';
import type { InputFile } from '../../format.ts';
import type { Dialect } from './dialect.ts';
import { tokenize } from './lexer.ts';
import { SourceText } from './source-text.ts';
import type { Token } from './tokens.ts';

/** The file that was asked for and those around it, each read once. Paths are from its folder. */
export class SourceFiles {
  readonly own: SourceText;
  readonly #bytes = new Map<string, Uint8Array | undefined>();
  readonly #sources = new Map<string, SourceText>();
  readonly #paths = new Map<SourceText, string>();
  readonly #tokens = new Map<Dialect, Map<SourceText, Token[]>>();
  #length = 0;

  constructor(readonly file: InputFile) {
    this.own = new SourceText(file.name, file.bytes);
    this.#paths.set(this.own, basename(file.name));
  }

  /** Makes a path from the working directory, such as `--root`, one from the file's folder. */
  pathTo(name: string): string {
    return relative(dirname(this.file.name), name) || '.';
  }

  /** The one spelling of `path` from `folder`. */
  pathIn(folder: string, path: string): string {
    return this.pathTo(resolve(dirname(this.file.name), folder, path));
  }

  pathOf(source: SourceText): string {
    return this.#paths.get(source)!;
  }

  /** DOS and Windows know no letter case. */
  isOwn(path: string): boolean {
    return path.toLowerCase() === this.pathOf(this.own).toLowerCase();
  }

  async bytesAt(path: string): Promise<Uint8Array | undefined> {
    if (this.#bytes.has(path)) return this.#bytes.get(path);
    const bytes = await this.file.readBeside(path).catch((error: unknown) => {
      // A file that may not be read matters only if a table needs it, and is named then.
      if (error instanceof InputError) return undefined;
      throw error;
    });
    if (this.#length + (bytes?.length ?? 0) > MAX_INPUT_BYTES)
      throw new InputError('the included files hold more than 64 MiB', { file: this.file.name });
    this.#length += bytes?.length ?? 0;
    this.#bytes.set(path, bytes);
    return bytes;
  }

  async sourceAt(path: string): Promise<SourceText | undefined> {
    // The bytes that were given count, not those on disk: they may hold an edit.
    if (this.isOwn(path)) return this.own;
    const bytes = await this.bytesAt(path);
    if (bytes && !this.#sources.has(path)) {
      const name = isAbsolute(path) ? path : join(dirname(this.file.name), path);
      const source = new SourceText(name, bytes);
      this.#sources.set(path, source);
      this.#paths.set(source, path);
    }
    return this.#sources.get(path);
  }

  tokensOf(source: SourceText, dialect: Dialect): Token[] {
    const known = this.#tokens.get(dialect) ?? new Map<SourceText, Token[]>();
    this.#tokens.set(dialect, known);
    if (!known.has(source)) known.set(source, tokenize(source, dialect));
    return known.get(source)!;
  }
}
