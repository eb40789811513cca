import { dirname } from 'pathe';
import { sameBytes } from '../base/bytes.ts';
import type { InputFile, WriteResult } from '../formats/format.ts';
import type { Build } from '../formats/source/build.ts';
import type { Files } from './files.ts';

interface Seen {
  bytes?: Uint8Array;
  readAgain(): Promise<Uint8Array | undefined>;
}

/**
 * The files as one reading found them. Everything is read through it, so it knows every file that
 * a level depends on. A save stages its changes here, and later steps of the save read those.
 */
export class Disk {
  /** What has been merged already as this reading found it, by `readingKey` or by path. */
  readonly merged = new Set<string>();
  private readonly seen = new Map<string, Seen>();
  private readonly unreadable = new Set<string>();
  private readonly staged = new Map<string, Uint8Array>();
  private readonly found = new Map<string, Promise<string>>();
  private readonly listings = new Map<string, { names: string; list(): Promise<string[]> }>();

  constructor(
    private readonly files: Files,
    private readonly home: string,
  ) {}

  /** Each file that was looked for, whether or not it was there. */
  get paths(): string[] {
    return [...this.seen.keys(), ...this.unreadable];
  }

  /** Takes `bytes` as what the file holds. */
  note(path: string, bytes: Uint8Array | undefined): void {
    this.seen.set(path, { bytes, readAgain: () => this.files.read(path) });
  }

  async read(path: string): Promise<Uint8Array | undefined> {
    if (!this.seen.has(path)) {
      this.unreadable.add(path);
      this.note(path, await this.files.read(path));
      this.unreadable.delete(path);
    }
    return this.staged.get(path) ?? this.seen.get(path)!.bytes;
  }

  /** The path that the home file means by `named`, which may not be one that it may read. */
  pathOf(named: string): Promise<string> {
    return this.lookUp(`\0${named}`, () => this.files.pathBeside(this.home, named));
  }

  /** The path of a file that the home file names, and may read. */
  locate(named: string): Promise<string> {
    return this.lookUp(named, () => this.files.resolveNamed(this.home, named, 'read'));
  }

  /** The path of a file that `file` includes. */
  locateBeside(file: string, named: string): Promise<string> {
    const find = () => this.files.readBeside(this.home, file, named);
    return this.lookUp(`${file}\0${named}`, async () => {
      const known =
        dirname(file) === dirname(this.home) && (await this.found.get(named)?.catch(() => {}));
      if (known && this.seen.has(known)) return known;
      const { path, bytes } = await find();
      if (!this.seen.has(path))
        this.seen.set(path, { bytes, readAgain: async () => (await find()).bytes });
      return path;
    });
  }

  /** Reads files that the home file names all at once, since in the window each read is a round trip. */
  async readAhead(named: string[]): Promise<void> {
    // A failure is met again, and reported, where the file is needed.
    await Promise.allSettled(
      [...new Set(named)].map(async (each) => this.read(await this.locate(each))),
    );
  }

  /** Undefined if there is no such file. */
  async open(path: string, build?: Build): Promise<InputFile | undefined> {
    const bytes = await this.read(path);
    if (!bytes) return undefined;
    const readBeside = async (named: string) => this.read(await this.locateBeside(path, named));
    const listBeside = async (folder: string) => {
      const list = () => this.files.listBeside(this.home, path, folder);
      const names = await list();
      this.listings.set(`${path}\0${folder}`, { names: names.join('/'), list });
      return names;
    };
    return { name: path, bytes, build, readBeside, listBeside };
  }

  /** Whether every file is still as it was found. */
  async isCurrent(): Promise<boolean> {
    const files = [...this.seen.values()].map(async ({ bytes, readAgain }) =>
      sameBytes(bytes, await readAgain()),
    );
    const folders = [...this.listings.values()].map(
      async ({ names, list }) => (await list()).join('/') === names,
    );
    const answers = await Promise.all(
      [...files, ...folders].map((same) => same.catch(() => false)),
    );
    return this.unreadable.size === 0 && answers.every(Boolean);
  }

  /** Outside the home file's folder, the user is asked whether it may be written. */
  async stage(path: string, bytes: Uint8Array): Promise<void> {
    const { files, home } = this;
    if (sameBytes(await this.read(path), bytes)) return;
    if (path !== home) await files.resolveNamed(home, await files.nameFrom(home, path), 'write');
    this.staged.set(path, bytes);
  }

  /** Stages a rewritten file and those beside it, and gives their paths. */
  async stageAll(file: InputFile, { bytes, beside = [] }: WriteResult): Promise<string[]> {
    const paths = await Promise.all(beside.map(({ path }) => this.locateBeside(file.name, path)));
    for (const [index, path] of paths.entries()) await this.stage(path, beside[index].bytes);
    await this.stage(file.name, bytes);
    return [...paths, file.name];
  }

  unstage(): void {
    this.staged.clear();
  }

  /** Writes what is staged for `path`, unless it holds that already. True if it was written. */
  async commit(path: string): Promise<boolean> {
    const [before, bytes] = [this.seen.get(path)?.bytes, this.staged.get(path)];
    if (!bytes || sameBytes(before, bytes)) return false;
    await this.files.write(path, bytes, { expected: before ?? null });
    this.note(path, bytes);
    return true;
  }

  private lookUp(key: string, find: () => Promise<string>): Promise<string> {
    if (!this.found.has(key)) this.found.set(key, find());
    return this.found.get(key)!;
  }
}
