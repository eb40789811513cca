import * as v from 'valibot';
import { MAX_VALUE } from '../base/limits.ts';
import { parseInteger } from '../base/numbers.ts';
import { integer } from '../base/schema.ts';

/** A cell's value in the rules: a number, or a hex string that is read as one. */
export const CellValueSchema = v.union(
  [
    integer(0, MAX_VALUE),
    v.pipe(
      v.string(),
      v.regex(/^(0[xX]|\$)[\dA-Fa-f]{1,4}$/),
      v.transform((text) => parseInteger(text)!),
    ),
  ],
  ({ received }) => `${received} is not a cell's value, such as 239 or "0xEF"`,
);
