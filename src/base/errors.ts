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
