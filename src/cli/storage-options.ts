import { InvalidArgumentError, Option } from 'commander';
import { MAX_INPUT_BYTES, MAX_SIDE, MAX_VALUE } from '../base/limits.ts';
import { SHARED_ROW_CHOICES } from '../formats/storage/shared-rows.ts';
import type { ExportSettings } from '../level/exports.ts';
import { AXES, HEADER_FIELDS, type HeaderField, PACKINGS, type Storage } from '../level/storage.ts';
import { bitsOption, integerOption } from './option-values.ts';

const side = integerOption(1, MAX_SIDE);
const value = integerOption(0, MAX_VALUE);
const stride = integerOption(1, MAX_INPUT_BYTES);

function headerOption(text: string): HeaderField[] {
  return text.split(',').map((name) => {
    const field = HEADER_FIELDS.find((each) => each === name.trim().toLowerCase());
    if (field) return field;
    throw new InvalidArgumentError(`Expected some of ${HEADER_FIELDS.join(' ')}, with commas.`);
  });
}

function labelsOption(text: string): string[] {
  const labels = text.split(',').map((label) => label.trim());
  if (labels.length <= 2 && !labels.includes('')) return labels;
  throw new InvalidArgumentError('Expected a label, or those of the low and the high bytes.');
}

/** The stored forms that can be both read and exported. */
function formOptions(prefix: string, of: string): Option[] {
  return [
    new Option(`--${prefix}packed <form>`, `how runs are stored${of}`).choices(PACKINGS),
    new Option(`--${prefix}row-end <byte>`, `the mark that ends a row${of}`).argParser(value),
    new Option(`--${prefix}end <byte>`, `the mark that ends the cells${of}`).argParser(value),
    new Option(
      `--${prefix}header <fields>`,
      `elements before the cells${of}, as in width,height,-`,
    ).argParser(headerOption),
  ];
}

/** How the cells of IN are stored. Their values are `ReadOptions` as they stand. */
export function storageOptions(): Option[] {
  return [
    new Option('--width <n>', 'in cells, where the file does not say').argParser(side),
    new Option('--height <n>', 'in cells, where the file does not say').argParser(side),
    new Option('--bits <n>', 'the size of a cell: 1, 2, 4, 8, 16 or 32').argParser(bitsOption),
    new Option('--skip <n>', 'table elements before the first row').argParser(
      integerOption(0, MAX_INPUT_BYTES),
    ),
    new Option('--stride <n>', 'table elements from one row to the next').argParser(stride),
    new Option('--low-bits-first', 'of cells that share an element, the first is the lowest'),
    new Option('--by-columns', 'each row of the table is a column of the level'),
    new Option('--flip <axis>', 'the table runs right to left (x) or bottom up (y)').choices(AXES),
    new Option('--mirror <axis>', 'the table holds only the left (x) or top (y) half').choices(
      AXES,
    ),
    ...formOptions('', ''),
    new Option(
      '--row-pointers <label[,label]>',
      "a table of the rows' addresses, or its low and its high bytes",
    ).argParser(labelsOption),
    new Option('--empty <byte>', 'the value for empty cells and short rows').argParser(value),
  ];
}

type Exported = Pick<
  Storage,
  'bits' | 'stride' | 'packed' | 'rowEnd' | 'end' | 'header' | 'rowPointers'
>;
export type OutStorageOptions = {
  [Key in keyof Exported as `out${Capitalize<Key>}`]?: Exported[Key];
};

/** How the cells of OUT are stored. */
export function outStorageOptions(): Option[] {
  return [
    new Option('--out-bits <n>', 'the size of a cell in the table written').argParser(bitsOption),
    new Option('--out-stride <n>', 'table elements from one row written to the next').argParser(
      stride,
    ),
    ...formOptions('out-', ' in the table written'),
    new Option(
      '--out-row-pointers <label[,label]>',
      "writes a table of the rows' addresses, or its low and its high bytes",
    ).argParser(labelsOption),
  ];
}

export function exportSettingsOf(options: OutStorageOptions): ExportSettings {
  return {
    bits: options.outBits,
    stride: options.outStride,
    packed: options.outPacked,
    rowEnd: options.outRowEnd,
    end: options.outEnd,
    header: options.outHeader,
    rowPointers: options.outRowPointers,
  };
}

export function sharedRowsOption(): Option {
  return new Option(
    '--shared-rows <choice>',
    'paint all the rows that share a pointer, or give a painted row its own',
  ).choices(SHARED_ROW_CHOICES);
}
