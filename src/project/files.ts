/** Writing includes reading. */
export type Use = 'read' | 'write';

export interface WriteGuard {
  /** The bytes that the file must still hold, or null if it must not exist. */
  expected?: Uint8Array | null;
}

/**
 * All that a project needs of the machine. Only the host knows how its paths are spelled, so it
 * also does their arithmetic. `home` is the level, project or source file that the user opened.
 */
export interface Files {
  /** Undefined if there is no such file. */
  read(path: string): Promise<Uint8Array | undefined>;
  write(path: string, bytes: Uint8Array, guard?: WriteGuard): Promise<void>;
  /** The path that `home` means by `named`. Outside its folder, that takes the user's consent. */
  resolveNamed(
    home: string | undefined,
    named: string,
    use: Use,
    askAgain?: boolean,
  ): Promise<string>;
  /** A file that `file` includes. It has no bytes if it is missing or may not be read. */
  readBeside(home: string, file: string, named: string): Promise<FoundFile>;
  /** The names in a folder, by its path from `file`. */
  listBeside(home: string, file: string, folder: string): Promise<string[]>;
  /** The path that `file` means by `named`. */
  pathBeside(file: string, named: string): Promise<string>;
  /** How `file` names `path`: from its own folder, if there is a way from there. */
  nameFrom(file: string, path: string): Promise<string>;
  /** Equal for two paths to one file, through links or letter case. */
  identity(path: string): Promise<string>;
}

export interface FoundFile {
  path: string;
  bytes?: Uint8Array;
}
