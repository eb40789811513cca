import { dirname, join } from 'pathe';
import type { SourceFiles } from './files.ts';
import { errorAt, readable, type SourceText } from './source-text.ts';
import type { SourceSymbols } from './symbols.ts';
import { checkDepth, type Token } from './tokens.ts';

/** A file whose bytes are taken in as data. */
export interface BinaryFile {
  /** As `InputFile.readBeside` takes it. */
  path: string;
  bytes: Uint8Array;
}

const MAX_INCLUDES = 5000;

/** Finds the files that one pass includes, where its tool would look for them. */
export class Includes {
  /** Each file of the build, the root first, with those that it includes. */
  readonly tree = new Map<SourceText, Set<SourceText>>();
  readonly #folders: string[];
  readonly #lastFolders: string[];
  #count = 0;

  constructor(
    readonly files: SourceFiles,
    root: SourceText,
    readonly symbols: SourceSymbols,
  ) {
    const home = dirname(files.pathOf(root));
    const given = (files.file.build?.includeDirs ?? []).map((folder) => files.pathTo(folder));
    this.#folders = symbols.dialects[0].includesBeside ? [...given, home] : [home, ...given];
    // Last guesses: the tool may run from the folder above, or have this file's folder as an -I.
    this.#lastFolders = [join(home, '..'), '.'];
    this.#enter(root);
  }

  tokensOf(source: SourceText): Token[] {
    return this.files.tokensOf(source, this.symbols.dialects[0]);
  }

  /** `open` are the files that are being read. One in `<>` is not first sought beside its includer. */
  async read(
    named: string,
    at: Token,
    open: SourceText[],
    isSystem = false,
  ): Promise<SourceText | undefined> {
    checkDepth(open.length, at);
    const included = await this.#find(this.#pathsFor(named, at, isSystem), at);
    // An include guard lets a file be entered again before it stops the circle.
    if (included && open.filter((source) => source === included).length > 2)
      throw errorAt(at, `${readable(named)} includes itself, and nothing ends the circle`);
    return included;
  }

  /** A script's module, which may go by any of `names`. */
  module(names: string[], at: Token): Promise<SourceText | undefined> {
    return this.#find(
      names.flatMap((name) => this.#pathsFor(name, at).slice(0, 1)),
      at,
    );
  }

  async binary(named: string, at: Token): Promise<BinaryFile | undefined> {
    for (const path of this.#pathsFor(named, at)) {
      const bytes = await this.files.bytesAt(path);
      if (bytes) return { path, bytes };
    }
    return undefined;
  }

  #pathsFor(named: string, at: Token, isSystem = false): string[] {
    const beside = dirname(this.files.pathOf(at.source));
    const first = this.symbols.dialects[0].includesBeside && !isSystem ? [beside] : [];
    const folders = new Set([...first, ...this.#folders, beside, ...this.#lastFolders]);
    // Source from DOS names its files in capitals, whatever they are called by now.
    const names = new Set([readable(named), readable(named).toLowerCase()]);
    return [...names].flatMap((name) => [...folders].map((each) => this.files.pathIn(each, name)));
  }

  async #find(paths: string[], at: Token): Promise<SourceText | undefined> {
    if (++this.#count > MAX_INCLUDES)
      throw errorAt(at, `more than ${MAX_INCLUDES} files are included`);
    for (const path of paths) {
      const source = await this.files.sourceAt(path);
      if (!source) continue;
      this.tree.get(at.source)!.add(source);
      // A file that is included again costs little, since its guard skips most of it.
      if (this.tree.has(source))
        this.symbols.budget.spendTokens(this.tokensOf(source).length / 16, at);
      else this.#enter(source);
      return source;
    }
    return undefined;
  }

  #enter(source: SourceText): void {
    this.tree.set(source, new Set());
    this.symbols.budget.allow(source.text.length);
  }
}
