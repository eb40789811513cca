import { attempt, InputError } from '../../base/errors.ts';
import type { Grid } from '../../level/grid.ts';
import { DEFAULT_SIZE } from '../../level/level.ts';
import { type PackingId, PACKINGS, showsWidth } from '../../level/storage.ts';
import type { ReadOptions } from '../format.ts';
import { likelyWidths, lineUp, shareRepeated } from '../likely-widths.ts';
import { cellsPerElement } from '../table-shape.ts';
import { elementsIn } from './bytes.ts';
import { Mapping, type StoredElements } from './mapping.ts';
import { Strips } from './strips.ts';

/** Options that read all of a table as a whole rectangle. */
export interface Suggestion {
  options: ReadOptions;
  grid: Grid;
  /** Above 1 where the table's own structure shows the form, and not just the look of the result. */
  score: number;
}

/** Packing is for small machines, and trying every form takes some passes. */
const MOST_ELEMENTS = 1 << 16;
const MOST_CELLS = 1 << 20;
const FEWEST_ELEMENTS = 6;
const FEWEST_CELLS = 20;
const LONGEST_USUAL_RUN = 40;
const LONGEST_HEADER = 6;
const MOST_ZEROS = 0.4;
const LEAST_SCORE = 0.08;

function tried<Result>(work: () => Result): Result | undefined {
  const result = attempt(work);
  return result instanceof InputError ? undefined : result;
}

/** Each way that a width and a height among the first elements account for all the rest. */
function headersFor(values: ArrayLike<number>, marks: number): ReadOptions['header'][] {
  const headers: ReadOptions['header'][] = [];
  for (let length = 2; length <= LONGEST_HEADER; length++) {
    for (let at = 0; at + 1 < length; at++) {
      const [one, other] = [values[at], values[at + 1]];
      if (Math.min(one, other) < 2 || one * other !== values.length - length - marks) continue;
      const blank = Array<'-'>(length - 2).fill('-');
      headers.push([...blank.slice(0, at), 'width', 'height', ...blank.slice(at)]);
      if (one !== other)
        headers.push([...blank.slice(0, at), 'height', 'width', ...blank.slice(at)]);
    }
  }
  return headers;
}

const isUsualMark = (value: number) => [0, 0x80, 0xffff].includes(value) || value >> 4 === 0xf;

/** Whether a table with no marks could be runs: one quick pass, as a file may have thousands. */
function mayBePacked(values: ArrayLike<number>, packed: PackingId): boolean {
  let [sum, runs] = [0, 0];
  // Past what may be a header.
  for (let at = 2; at < values.length - 1; at += packed === 'nibbles' ? 1 : 2) {
    const count = packed === 'nibbles' ? values[at] & 15 : values[at + Number(packed !== 'pairs')];
    if (count === 0) return false;
    sum += count;
    runs++;
  }
  return sum <= runs * LONGEST_USUAL_RUN;
}

function* formsToTry(values: ArrayLike<number>, withRuns: boolean): Generator<ReadOptions> {
  const [last, beforeLast] = [values[values.length - 1], values[values.length - 2]];
  for (const header of headersFor(values, 0)) yield { header };
  for (const header of isUsualMark(last) ? headersFor(values, 1) : []) yield { header, end: last };
  if (last === 0 && beforeLast === values[0]) yield { packed: 'tag' };
  // The last row may end with the table's mark alone, which is most often next to that of a row.
  const rowEnds = [...new Set([beforeLast, last - 1, last + 1, 0, 0xff])].filter(
    (mark) => mark !== last && isUsualMark(mark),
  );
  const ended = [
    { end: last },
    { rowEnd: last },
    ...rowEnds.map((rowEnd) => ({ rowEnd, end: last })),
  ];
  let zeros = 0;
  for (let at = 0; at < values.length; at++) if (values[at] === 0) zeros++;
  // Many a sprite ends in 0, but has far more zeros than could be marks or the values of runs.
  const isEnded = isUsualMark(last) && (last > 0 || zeros < MOST_ZEROS * values.length);
  const marks = [{}, ...(isEnded ? ended : [])];
  const packings = withRuns
    ? PACKINGS.filter((each) => each !== 'tag' && (isEnded || mayBePacked(values, each)))
    : [];
  for (const packed of [undefined, ...packings]) {
    for (const mark of marks.slice(packed ? 0 : 1)) yield { packed, ...mark };
    for (const mark of packed ? marks.slice(0, 2) : [])
      yield { header: ['width', 'height'], packed, ...mark };
  }
}

/** Whoever packs a level joins equal runs, so data with many that could be joined is not packed. */
function isPackedWell({ reader, strips, rowLength, options }: Mapping): boolean {
  let [runs, loose, cells] = [0, 0, 0];
  for (const strip of strips) {
    let previous = { value: NaN, count: 0 };
    reader.walk(strip, ({ value, count }, position) => {
      const isFull = previous.count >= (options.packed === 'nibbles' ? 15 : 127);
      if (value === previous.value && position % rowLength > 0 && !isFull) loose++;
      previous = { value, count };
      runs++;
      cells += count;
    });
  }
  // Other data read as pairs gives runs that are far too long.
  return loose * 8 <= runs && cells <= runs * LONGEST_USUAL_RUN;
}

/** The sizes that a form gives: its own, or else those that use all its values, the likeliest first. */
export function sizesOfForm(stored: StoredElements, form: ReadOptions): [number, number][] {
  const sizes = tried((): [number, number][] => {
    if (showsWidth(form)) {
      const { width, height } = new Mapping(stored, { ...form, width: undefined }).shape;
      return [[width, height]];
    }
    const { values, elementBits } = stored;
    const start = (form.skip ?? 0) + (form.header?.length ?? 0);
    const tag = form.packed === 'tag' ? values[start] : undefined;
    const reader = new Strips(values, form, 0xff, tag);
    const all = reader.read(
      { start: start + Number(tag !== undefined), end: values.length },
      MOST_CELLS,
    );
    if (all.stop === 'full') return [];
    const cells = new Uint16Array(all.count);
    reader.walk(all, ({ value, count }, at) => void cells.fill(value, at, at + count));
    // A NES screen, with or without its attributes. Some packers add a byte.
    const screen =
      tag !== undefined && [960, 1024].includes(all.count - (all.count % 2)) ? [32] : [];
    const perElement = cellsPerElement({ bits: form.bits ?? 8, elementBits });
    return [...new Set([...screen, ...likelyWidths(cells)])].map((width) => [
      width * perElement,
      Math.floor(all.count / width),
    ]);
  });
  return sizes ?? [];
}

/** How much a table that is read so looks like a level, if it does at all. */
export function judge(mapping: Mapping, options: ReadOptions): Suggestion | undefined {
  const { width, height } = mapping.shape;
  const { packed, rowEnd, header, rowPointers } = options;
  if (width * height > MOST_CELLS || (packed && packed !== 'tag' && !isPackedWell(mapping)))
    return undefined;
  const grid = mapping.grid();
  const stored = mapping.strips.reduce((sum, { count }) => sum + count, 0);
  const filled = Math.min(1, stored / (width * height));
  // Among many elements, two whose product fits are found by chance.
  const isShown = header?.length === 2 || packed === 'tag';
  const [leastWidth, leastCells] = rowPointers ? [3, 9] : [5, FEWEST_CELLS];
  // Lists of records are narrow, and other data read as runs comes out long and low.
  const isShaped =
    width >= leastWidth &&
    height >= 3 &&
    width * height >= leastCells &&
    Math.max(width / height, height / width) <= (packed ? 12 : 20);
  if (isShown ? width * height < FEWEST_ELEMENTS : !isShaped || filled < 0.7) return undefined;
  // Bare cells have stretches of one value. Among them a 0 is a mark only if it ends every row.
  const isLoose = shareRepeated(grid.cells, 1) < 0.15 || (rowEnd === 0 && filled < 1);
  if (!isShown && !packed && isLoose && !rowPointers) return undefined;
  // Rows do not come out even by chance.
  const evenness =
    rowEnd === undefined && !(packed && rowPointers) ? 0 : filled ** 2 * (packed ? 1 : 0.5);
  const score = lineUp(grid.cells, width) + (isShown ? 2 : evenness);
  if (score <= (rowPointers && !packed ? -LEAST_SCORE : LEAST_SCORE)) return undefined;
  const empty = mapping.isRagged ? mapping.empty : undefined;
  const all = Object.entries({ ...options, empty }).filter(([, value]) => value !== undefined);
  return { options: Object.fromEntries(all), grid, score };
}

/**
 * The stored forms that use up all the elements and give a whole rectangle, the likeliest first.
 * `width` is that of bare rows, if the table can be read as those: a form must then do better.
 */
export function suggestForms(
  stored: StoredElements,
  width?: number,
  withRuns = true,
): Suggestion[] {
  const { values } = stored;
  if (values.length < FEWEST_ELEMENTS || values.length > MOST_ELEMENTS) return [];
  const found: Suggestion[] = [];
  // Bare rows have long stretches of one value, and runs have none.
  const mayBeRuns = withRuns && shareRepeated(values, 1) < 0.45;
  for (const form of formsToTry(values, mayBeRuns)) {
    const suggestion = tried(() => {
      const [width, height] = showsWidth(form) ? [] : (sizesOfForm(stored, form)[0] ?? []);
      if (!width && !showsWidth(form)) return undefined;
      const whole = tried(() => new Mapping(stored, { ...form, width }));
      const mapping =
        whole ?? (height ? new Mapping(stored, { ...form, width, height }) : undefined);
      if (mapping?.length !== values.length) return undefined;
      const spare = mapping.strips[0].count - mapping.shape.width * mapping.shape.height;
      return spare <= Number(!whole) ? judge(mapping, mapping.options) : undefined;
    });
    // Pairs line up at any even width, so as bare rows they look better than they are.
    const rival = form.packed || !width || !suggestion ? 0 : Math.max(0, lineUp(values, width));
    if (suggestion && suggestion.score > (form.header && !form.packed ? 0 : rival) + LEAST_SCORE)
      found.push(suggestion);
  }
  return found.sort((one, other) => other.score - one.score);
}

/** In a map of words, the high bytes are few and are not like the low ones. */
function looksLikeWords(bytes: Uint8Array): boolean {
  const sample = bytes.subarray(0, MOST_ELEMENTS);
  const [low, high] = [0, 1].map((half) => new Set(sample.filter((_, at) => at % 2 === half)).size);
  return (
    bytes.length % 2 === 0 && high < low && shareRepeated(sample, 1) * 2 < shareRepeated(sample, 2)
  );
}

/** For raw bytes: their forms, and how they are likeliest to be bare rows. */
export function suggestForBytes(bytes: Uint8Array): { forms: Suggestion[]; bare?: ReadOptions } {
  const usual = Object.values(DEFAULT_SIZE).find(
    ([across, down]) => across * down === bytes.length,
  );
  const width = usual?.[0] ?? likelyWidths(bytes)[0];
  const forms = suggestForms({ values: bytes, elementBits: 8 }, width);
  const inWords = !usual && looksLikeWords(bytes) && likelyWidths(elementsIn(bytes, 16))[0];
  return { forms, bare: inWords ? { bits: 16, width: inWords } : width ? { width } : undefined };
}
