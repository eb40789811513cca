import { printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../base/errors.ts';
import { type KeyPath, ValueError } from '../base/schema.ts';
import { placeAt } from './text.ts';

/** More would fill the heap before anything could be checked. */
const MAX_VALUES = 1_500_000;

const SYNTAX_PROBLEMS: Record<string, string> = {
  InvalidCommentToken: 'JSON has no comments',
  InvalidSymbol: 'this is not JSON; keys and text take "double quotes", and so does hex',
  PropertyNameExpected: 'expected a "key"; JSON allows no comma before a closing brace',
  ValueExpected: 'expected a value; JSON allows no comma before a closing bracket',
};

function checkValueCount(text: string): void {
  const starts = /[,[{]/g;
  for (let count = 0; text.length > MAX_VALUES && starts.test(text); count++) {
    if (count > MAX_VALUES) throw new InputError('it holds more values than any level could');
  }
}

function syntaxError(text: string): InputError {
  if (text.trim() === '') return new InputError('the file is empty');
  const onError = (code: number, offset: number, length: number) => {
    const name = printParseErrorCode(code);
    const problem =
      offset + length >= text.length &&
      name !== 'InvalidSymbol' &&
      /^[^\]}]*$/.test(text.slice(offset))
        ? 'the JSON ends too soon; the file may be cut short'
        : (SYNTAX_PROBLEMS[name] ??
          `invalid JSON: ${name.replace(/\B[A-Z]/g, ' $&').toLowerCase()}`);
    throw new InputError(problem, placeAt(text, offset));
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch (error) {
    if (error instanceof InputError) return error;
  }
  return new InputError('this is not valid JSON');
}

/** The offset of the value at `path` or, if it is missing, of the nearest value that holds it. */
export function offsetOf(text: string, path: KeyPath): number {
  let found = 0;
  const consider = (offset: number, pathHere: () => KeyPath) => {
    const leadsThere = pathHere().every((key, depth) => key === path[depth]);
    if (leadsThere) found = offset;
    return leadsThere;
  };
  try {
    visit(text, {
      onObjectBegin: (offset, _length, _line, _column, pathHere) => consider(offset, pathHere),
      onArrayBegin: (offset, _length, _line, _column, pathHere) => consider(offset, pathHere),
      // Without these, jsonc-parser never resumes after a value that it was told to skip.
      onObjectEnd: () => {},
      onArrayEnd: () => {},
      onLiteralValue: (_value, offset, _length, _line, _column, pathHere) =>
        void consider(offset, pathHere),
    });
  } catch {
    // Nesting too deep to walk: the nearest place so far will do.
  }
  return found;
}

/** Parses `text` and hands it to `read`. An error in either is given its line and column. */
export function readJson<Result>(text: string, read: (json: unknown) => Result): Result {
  checkValueCount(text);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw syntaxError(text);
  }
  try {
    return read(json);
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    throw new InputError(error.reason, placeAt(text, offsetOf(text, error.path)));
  }
}
