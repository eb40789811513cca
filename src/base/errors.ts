export interface Place {
  file?: string;
  /** Counted from 1, as editors do. */
  line?: number;
  column?: number;
}

/** Something that the user can put right. It reads `file:line:column: reason`. */
export class InputError extends Error {
  override name = 'InputError';

  constructor(
    readonly reason: string,
    readonly place: Place = {},
  ) {
    const where = [place.file, place.line, place.column].filter((part) => part !== undefined);
    super(where.length > 0 ? `${where.join(':')}: ${reason}` : reason);
  }
}

/** Names `file` in an input error that names none yet. Any other error is returned as it is. */
export function inFile(file: string, error: unknown): unknown {
  if (!(error instanceof InputError) || error.place.file !== undefined) return error;
  return new InputError(error.reason, { ...error.place, file });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A clause starts after a semicolon or a full stop, and ends before the next or a closing bracket. */
const CLAUSE = /(?:; |\. (?=[A-Z]))(?:(?!; |\. [A-Z])[^()\n]|\([^()\n]*\))*/g;
const COMMAND_LINE = /(?<![\w-])(?:--[a-z]|-[DI]\b)|(?:run:?|with) tileprobe /;

/**
 * A message for the window, where there is no command line. The core's messages give the cause
 * first, and any flag or command that helps in a later clause of its own, which this drops.
 */
export function withoutFlags(message: string): string {
  return message.replace(CLAUSE, (clause) => (COMMAND_LINE.test(clause) ? '' : clause));
}

/** The result of `work`, or what was wrong with the input. */
export function attempt<T>(work: () => T): T | InputError {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
