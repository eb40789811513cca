import { attempt, InputError } from '../../../base/errors.ts';
import type { GridSize } from '../../../level/grid.ts';
import { parseNumber } from '../syntax/numbers.ts';
import { factorsOf, widthAmong } from '../syntax/products.ts';
import { errorAt } from '../syntax/source-text.ts';
import { excerpt, isName, textOf, type Token } from '../syntax/tokens.ts';
import type { PlainRows, TableRows } from '../table-rows.ts';
import type { TextEdit } from './edits.ts';
import { spellNumber, styleOf } from './number-style.ts';
import type { TableText } from './table-text.ts';

type Declared = Pick<TableText, 'table' | 'elements'>;

interface SizeEdit extends TextEdit {
  /** Tells the user what changes. */
  note: string;
}

/** Changes the one number that `size` comes down to, so that it is `more` larger. */
export function growSize(
  sized: Declared,
  size: Token[],
  more: number,
  names: string[] = [],
): SizeEdit[] {
  if (more === 0 || size.length === 0) return [];
  const { symbols, time, label } = sized.table;
  const [dialect] = symbols.dialects;
  const operands = size.filter(({ kind }) => kind === 'word');
  const isSum = size.every(({ kind, text }) => kind === 'word' || '()+'.includes(text));
  // In COLUMNS + 1 it is the name that counts the columns.
  const term = isSum ? (operands.find(isName) ?? operands[0]) : undefined;
  const literal = term && parseNumber(term.text, dialect);
  if (term && term.source !== sized.elements.source) {
    throw errorAt(term, `this sets the size of ${label} from another file. Change both by hand`);
  }
  if (literal && literal.value + more > 0) {
    return [
      {
        start: term.start,
        end: term.end,
        text: spellNumber(literal.value + more, styleOf([literal], []), dialect),
        note: `${names.at(-1) ?? `the declared size of ${label}`} (line ${term.source.placeOf(term.start).line}) was ${literal.value} and is now ${literal.value + more}`,
      },
    ];
  }
  const definition = term && names.length < 8 ? symbols.find(term.text, time) : undefined;
  if (definition?.body.length && !definition.plus)
    return growSize(sized, definition.body, more, [...names, term!.text]);
  throw errorAt(
    size[0],
    `the declared size ${excerpt(textOf(size))} cannot be changed to fit. Change it by hand, or leave it open`,
  );
}

function declarationEdits(tableRows: PlainRows, size: GridSize, sizes: Token[][] = []): SizeEdit[] {
  const { table, shape, elements } = tableRows;
  const { symbols, time } = table;
  const rows = size.height - shape.height;
  const columns =
    shape.stride === undefined ? tableRows.rowLength(size.width) - tableRows.rowLength() : 0;
  if (sizes.length === 0) return [];
  if (sizes.length > 1 || elements.hasRows)
    return [
      ...growSize(tableRows, sizes[0], rows),
      ...growSize(tableRows, sizes[1] ?? [], columns),
    ];
  const pitch =
    shape.height > 1
      ? tableRows.elementOf(0, 1) - tableRows.elementOf(0, 0)
      : tableRows.rowLength();
  const factors = factorsOf(symbols, sizes[0], time);
  if (factors.length !== 2)
    return growSize(tableRows, sizes[0], (pitch + columns) * size.height - pitch * shape.height);
  const isPitch = (factor: Token[]) => symbols.value(factor, time) === pitch;
  const across = [widthAmong(factors), factors[1], factors[0]].find(
    (factor) => factor && isPitch(factor),
  );
  if (!across) return growSize(tableRows, sizes[0], 1);
  return [
    ...growSize(tableRows, across, columns),
    ...growSize(
      tableRows,
      factors.find((factor) => factor !== across)!,
      rows,
    ),
  ];
}

/** The elements of a header that give the width and the height, with their new values. */
export function headerValues(tableRows: PlainRows, size: GridSize): Map<number, number> {
  const { elements, shape, options, table } = tableRows;
  const header = Array.from(elements.values.subarray(0, options.skip ?? 0));
  const pairs = header.flatMap((value, index) => {
    const next = header[index + 1];
    const asWritten = value === shape.width && next === shape.height ? [[index, index + 1]] : [];
    return value === shape.height && next === shape.width
      ? [...asWritten, [index + 1, index]]
      : asWritten;
  });
  if (pairs.length === 0) return new Map();
  if (pairs.length > 1 && (pairs.length > 2 || size.width !== size.height)) {
    throw errorAt(
      elements.textPositionOf(pairs[0][0]),
      `the header of ${table.label} holds its size, but not which is the width. Resize it by hand`,
    );
  }
  const values = new Map([
    [pairs[0][0], size.width],
    [pairs[0][1], size.height],
  ]);
  for (const [index, value] of values) {
    if (value <= 0xff || elements.notationAt(index).size !== 1) continue;
    throw errorAt(
      elements.textPositionOf(index),
      `the header of ${table.label} holds its size in bytes, and ${value} does not fit one`,
    );
  }
  return values;
}

/** What a constant may be called that gives a size, with that size as it was and as it will be. */
type SizeName = [name: RegExp, was: number, now: number];

function sizeNames(was: GridSize, now: GridSize): SizeName[] {
  return [
    [/wid|col|(?:^|_)w$/i, was.width, now.width],
    [/hei|row|(?:^|_)h$/i, was.height, now.height],
    [/size|len|cells/i, was.width * was.height, now.width * now.height],
  ];
}

/**
 * Adds to the edits of a table's declarations those of the constants named after it, such as
 * `maze_WIDTH`. The notes name each that changes, and others that merely look like its size.
 */
function withConstants(sized: Declared, label: string, declared: SizeEdit[], meanings: SizeName[]) {
  const { table, elements } = sized;
  // Both declarations may come down to one constant.
  const edits = declared.filter(
    (edit, index) =>
      index === declared.findIndex(({ start, text }) => start === edit.start && text === edit.text),
  );
  const plain = (name: string) => name.replaceAll('_', '').toLowerCase();
  const stale: string[] = [];
  for (const { name, body } of table.symbols.definitions()) {
    const literal = body.length === 1 && parseNumber(body[0].text, table.symbols.dialects[0]);
    if (!literal || edits.some(({ start }) => start === body[0].start)) continue;
    const suffix = plain(name.text).slice(plain(label).length);
    const isOwn =
      name.source === elements.source &&
      plain(name.text).startsWith(plain(label)) &&
      /^(?:width|height|w|h|col(?:umn)?s|rows|size|len(?:gth)?|bytes)$/.test(suffix);
    // The "col" of collision_HEIGHT says nothing of what it measures.
    const measure = isOwn ? suffix : name.text;
    const [, was, now] =
      meanings.find(([pattern, was]) => pattern.test(measure) && was === literal.value) ?? [];
    if (was === now) continue;
    const raised = isOwn && attempt(() => growSize(sized, body, now! - was!, [name.text]));
    if (raised && !(raised instanceof InputError)) edits.push(...raised);
    else stale.push(`${name.text} (line ${name.source.placeOf(name.start).line}) is still ${was}`);
  }
  const doubt = `check whether these meant the old size: ${stale.slice(0, 6).join(', ')}`;
  return { edits, notes: [...edits.map(({ note }) => note), ...(stale.length > 0 ? [doubt] : [])] };
}

/** Keeps what is said of the size of a table of bare rows true. */
export function declaredSizeEdits(
  tableRows: PlainRows,
  size: GridSize,
): { edits: TextEdit[]; notes: string[] } {
  const { table, shape } = tableRows;
  const declared = [table.sizes, table.externSizes].flatMap((sizes) =>
    declarationEdits(tableRows, size, sizes),
  );
  return withConstants(tableRows, table.label, declared, sizeNames(shape, size));
}

/** The same for a list of row pointers, which is to have `height` items. */
export function pointerSizeEdits(list: Declared, shape: GridSize, height: number) {
  const { table } = list;
  const declared = [table.sizes, table.externSizes].flatMap((sizes) =>
    growSize(list, sizes?.[0] ?? [], height - shape.height),
  );
  return withConstants(list, table.label, declared, sizeNames(shape, { ...shape, height }));
}

/** The same for a part of a stored table, which is to have `more` elements. */
export function storedSizeEdits(part: Declared, whole: TableRows, size: GridSize, more: number) {
  const { table, elements } = part;
  const declared = [table.sizes, table.externSizes].flatMap((sizes) =>
    sizes?.length === 1 && !elements.hasRows ? growSize(part, sizes[0], more) : [],
  );
  const length: SizeName = [/size|len|bytes/i, elements.count, elements.count + more];
  const isWhole = whole.table.label === table.label;
  const meanings = [...(isWhole ? [length] : []), ...sizeNames(whole.shape, size)];
  return withConstants(part, whole.table.label, declared, meanings);
}
