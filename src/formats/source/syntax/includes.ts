import { basename, dirname, join, normalize } from 'pathe';
import { InputError } from '../../../level/errors.ts';
import { MAX_INPUT_BYTES } from '../../../level/limits.ts';
import type { InputFile } from '../../format.ts';
import { tokenize } from './lexer.ts';
import { faultAt, readable, SourceText } from './source-text.ts';
import type { Symbols } from './symbols.ts';
import { checkDepth, type Token } from './tokens.ts';

export interface Included {
  /** From the main file's folder. */
  path: string;
  source: SourceText;
  tokens: Token[];
}

const MAX_INCLUDES = 2000;

/** Reads the files that a source includes, each once. */
export class Includes {
  readonly #files = new Map<string, Included | undefined>();
  #count = 0;
  #bytes = 0;

  constructor(
    readonly file: InputFile,
    readonly source: SourceText,
    readonly symbols: Symbols,
  ) {}

  get found(): Included[] {
    return [...this.#files.values()].filter((included) => included !== undefined);
  }

  /** As `find`, but a file that is missing is remembered, and a circle is refused. */
  async read(
    named: string,
    at: Token,
    open: SourceText[],
    once?: Set<SourceText>,
  ): Promise<Included | undefined> {
    checkDepth(open.length, at);
    const included = await this.find(named, at);
    if (!included) this.symbols.missingFiles.push(readable(named));
    else if (once?.has(included.source)) return { ...included, tokens: [] };
    // A guard ends the second visit to a file, so only a third shows that there is none.
    else if (open.filter((source) => source === included.source).length > 1) {
      throw faultAt(at, `${included.path} includes itself, and nothing ends the circle`);
    }
    return included;
  }

  async find(named: string, at: Token): Promise<Included | undefined> {
    if (++this.#count > MAX_INCLUDES)
      throw faultAt(at, `more than ${MAX_INCLUDES} files are included`);
    const path = normalize(readable(named));
    const includer = this.found.find(({ source }) => source === at.source)?.path ?? '';
    const besideIncluder = join(dirname(includer), path);
    // Assemblers look in the folder they run in, compilers beside the file that includes.
    const isAssembly = this.symbols.dialects[0].family === 'assembly';
    const [first, second] = isAssembly ? [path, besideIncluder] : [besideIncluder, path];
    return (await this.#load(first, at)) ?? (await this.#load(second, at));
  }

  async #load(path: string, at: Token): Promise<Included | undefined> {
    if (this.#files.has(path)) {
      const known = this.#files.get(path);
      // Most of a second visit is passed over by a guard, which is quick.
      this.symbols.budget.spendTokens((known?.tokens.length ?? 0) / 4, at);
      return known;
    }
    const bytes = await this.file.readBeside(path).catch((error: unknown) => {
      // A file that may not be read matters only if a table needs it, and is named then.
      if (error instanceof InputError) return undefined;
      throw error;
    });
    this.#bytes += bytes?.length ?? 0;
    if (this.#bytes > MAX_INPUT_BYTES)
      throw faultAt(at, 'the included files hold more than 64 MiB');
    // The main file may have been edited since it was read.
    const isMain = path.toLowerCase() === basename(this.file.name).toLowerCase();
    const source = isMain
      ? this.source
      : bytes && new SourceText(join(dirname(this.file.name), path), bytes);
    const included = source && { path, source, tokens: tokenize(source, this.symbols.dialects[0]) };
    this.#files.set(path, included);
    return included;
  }
}
