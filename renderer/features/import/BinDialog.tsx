import { basename } from 'pathe';
import { useCallback, useMemo, useState } from 'react';
import { InputError } from '../../../src/base/errors.ts';
import { MAX_SIDE } from '../../../src/base/limits.ts';
import { clamp } from '../../../src/base/numbers.ts';
import { counted } from '../../../src/base/words.ts';
import type { InputFile, ReadOptions } from '../../../src/formats/format.ts';
import { readLevel } from '../../../src/formats/formats.ts';
import { likelyWidths } from '../../../src/formats/likely-widths.ts';
import { elementsIn } from '../../../src/formats/storage/bytes.ts';
import { sizesOfForm, suggestForBytes } from '../../../src/formats/storage/suggest.ts';
import { describeForm } from '../../../src/formats/storage/wording.ts';
import { cellsPerElement, rowElements } from '../../../src/formats/table-shape.ts';
import { DEFAULT_SIZE } from '../../../src/level/level.ts';
import { type CellBits, isPlain, showsWidth } from '../../../src/level/storage.ts';
import { StorageFields } from '../../ui/StorageFields.tsx';
import { RowFields } from '../../ui/TableFields.tsx';
import { openDialog } from '../../ui/dialogs.tsx';
import type { Imported } from '../files/api.ts';
import { ImportDialog } from './ImportDialog.tsx';

const SUGGESTIONS = 4;

function elementsAfter(bytes: Uint8Array, bits: CellBits, skip: number): number {
  return Math.floor(bytes.length / Math.max(1, bits / 8)) - skip;
}

/** Sizes that use every element, the usual ones and then the likeliest. */
function sizesFor(bytes: Uint8Array, bits: CellBits, skip: number): [number, number][] {
  const count = elementsAfter(bytes, bits, skip);
  const step = Math.max(1, bits / 8);
  const lowBytes = bytes.subarray(skip * step, (skip + count) * step);
  const elements = step === 1 ? lowBytes : lowBytes.filter((_, index) => index % step === 0);
  const usual = Object.values(DEFAULT_SIZE)
    .filter(([width, height]) => rowElements({ bits, width }) * height === count)
    .map(([width]) => width);
  const likely = likelyWidths(elements).map((width) => width * cellsPerElement({ bits }));
  return [...new Set([...usual, ...likely])]
    .filter((width) => width <= MAX_SIDE)
    .slice(0, SUGGESTIONS)
    .map((width) => [width, count / rowElements({ bits, width })]);
}

/** The same for a stored form, if it can be read at all. */
function storedSizes(bytes: Uint8Array, options: ReadOptions): [number, number][] {
  const { bits = 8 } = options;
  const elementBits = Math.max(8, bits) as 8 | 16 | 32;
  return sizesOfForm({ values: elementsIn(bytes, bits), elementBits }, options).slice(
    0,
    SUGGESTIONS,
  );
}

/** Where the rows do not come out even, the whole ones are shown and the rest is left in the file. */
async function readRows(
  file: InputFile,
  options: ReadOptions & { width: number },
): Promise<Imported> {
  const { bits = 8, skip = 0, width } = options;
  const inRow = rowElements({ bits, width });
  const spare = elementsAfter(file.bytes, bits, skip) - inRow;
  const stride = options.stride ?? inRow;
  const rows = Math.floor(spare / stride) + 1;
  const isEven = options.height === undefined && spare % stride === 0 && rows <= MAX_SIDE;
  if (!isEven) options = { ...options, skip, height: options.height ?? clamp(rows, 1, MAX_SIDE) };
  return readLevel(file, options);
}

function BinDialog({ file, onOpen }: { file: InputFile; onOpen(imported?: Imported): void }) {
  const { forms, bare } = useMemo(() => suggestForBytes(file.bytes), [file]);
  const [chosen, setChosen] = useState<ReadOptions>(forms[0]?.options ?? { bits: bare?.bits });
  const choose = (change: ReadOptions) => setChosen({ ...chosen, ...change });
  const { bytes } = file;
  const { bits = 8, skip = 0 } = chosen;
  const isBare = isPlain(chosen);
  const bareSizes = useMemo(() => sizesFor(bytes, bits, skip), [bytes, bits, skip]);
  const sizes = useMemo(
    () => (isBare ? bareSizes : storedSizes(bytes, chosen)),
    [isBare, bareSizes, bytes, chosen],
  );
  const cells = Math.max(1, elementsAfter(bytes, bits, skip)) * cellsPerElement({ bits });
  const width = chosen.width ?? sizes[0]?.[0] ?? Math.min(cells, DEFAULT_SIZE.maze[0]);
  const read = useCallback(() => {
    const options = { ...chosen, format: 'bin' };
    if (isPlain(chosen)) return readRows(file, { ...options, width });
    return readLevel(file, showsWidth(chosen) ? options : { ...options, width });
  }, [file, chosen, width]);
  const widest = Math.min(Math.ceil(Math.sqrt(cells) * 3), MAX_SIDE);
  return (
    <ImportDialog title={`Open ${basename(file.name)}`} read={read} onOpen={onOpen}>
      <p className="hint">
        {counted(bytes.length, 'byte')},{' '}
        {isBare ? 'with no size of their own' : `stored ${describeForm(chosen)}`}.
        {!showsWidth(chosen) && ' Change the width until the picture lines up.'}
      </p>
      <RowFields
        {...{ chosen, widest }}
        found={{ width }}
        fitting={sizes.map((size) => [size[0], size.join('×')])}
        onChange={choose}
      />
      <StorageFields
        {...{ chosen, forms }}
        onChange={(change) =>
          choose({ ...change, ...(showsWidth(change) && { width: undefined }) })
        }
        onReset={(options) => setChosen({ ...options, kind: chosen.kind })}
      />
    </ImportDialog>
  );
}

export function importBin(file: InputFile): Promise<Imported | undefined> {
  if (file.bytes.length === 0) throw new InputError('the file is empty');
  return openDialog<Imported>((close) => <BinDialog file={file} onOpen={close} />);
}
